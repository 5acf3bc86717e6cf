// Threads' shares, as a map for `subview`.
#pragma once

#include "kiln/view/view.hpp"

namespace kiln {
namespace detail {

/// Index `i` is `(i / values) * round + thread * values + i % values`, where a round is `threads * values`.
template <class V>
struct share_map {
    V threads;
    V thread;
    V values;
    V round;

    KILN_FUNCTION V add_mode(tree<V>& modes, const node<V>& mode, outcome<V>& out) const {
        const V rounds = detail::quotient_up(mode.size(), round);
        // Only a lone thread's share can outgrow the mode.
        out.require(1 < threads || !(detail::quotient(V{out.highest_index}, values) < rounds));
        tree<V> pattern;
        pattern.add_leaf(values, 1);
        pattern.add_leaf(threads, values);
        pattern.add_leaf(rounds, round);
        tree<V> divided;
        detail::add_stepped(divided, mode, pattern, out);
        tree<V> own;
        own.add_leaves(divided.root()[0]);
        own.add_leaves(divided.root()[2]);
        detail::add_simplified(modes, own);
        return detail::offset_of(divided.root()[1], thread);
    }

    KILN_FUNCTION V count_below(const V& limit) const {
        const V rest = detail::remainder(limit, round);
        if (detail::is_surely(rest, 0)) {
            return detail::quotient(limit, round) * values;
        }
        const V first = thread * values;
        if (detail::is_surely(values, 1)) {
            return detail::quotient(limit + (round - 1 - first), round);
        }
        return detail::quotient(limit, round) * values +
               detail::select(first < rest, detail::smaller<V>(rest - first, values), 0);
    }

    KILN_FUNCTION bool surely_fills(const box<V>& view, index_t m, const V&) const {
        return view.surely_ends_at_size(m) && detail::is_surely(detail::remainder(view.end(m), round), 0);
    }
    KILN_FUNCTION index_t factor() const {
        return detail::is_surely(threads, 1) ? any_factor : detail::factor_or(values, 1);
    }
};

struct partitioning {
    static constexpr bool is_indexing = false;

    /// The coordinate of `id` in one mode of the threads' layout.
    template <class V>
    static KILN_FUNCTION V thread_in(const node<V>& mode, const V& id) {
        V coordinate = 0;
        V step = 1;
        for (const node<V>& n : mode) {
            if (n.is_leaf()) {
                coordinate = coordinate + detail::leaf_coordinate(n, id) * step;
                step = step * n.extent;
            }
        }
        return coordinate;
    }

    template <class V>
    static KILN_FUNCTION void cut(part_builder<V>& part, const node<V>& threads, const node<V>& id,
                                  const node<V>& values) {
        part.out.require(detail::is_onto_its_size(threads) && detail::is_below(id.extent, threads.size()));
        for (index_t m = 0; m < threads.rank(); ++m) {
            const V count = threads[m].size();
            const V most = detail::quotient(V{part.out.highest_index}, count);
            const V each = detail::required_within<V>(part.out, values[m].extent, 1, most);
            part.take(m, share_map<V>{count, thread_in(threads[m], id.extent), each, count * each});
        }
        part.keep_from(threads.rank());
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold,
                      "kiln::partition: the threads must be bijective, the id one of theirs, the values "
                      "positive and within the offset type, and all must step evenly through a nested mode");
    };

    static KILN_FUNCTION void refuse(auto layout, auto, auto, auto, auto threads, auto id, auto values) {
        constexpr const char* threads_must_be_bijective_and_hold_the_id =
            "kiln::partition: {} has no share for the threads {}, id {} and values {}: the threads "
            "must be bijective, the id one of theirs, the values positive and within the offset "
            "type, and all must step evenly through a nested mode";
        detail::fail(threads_must_be_bijective_and_hold_the_id, layout, threads, id, values);
    }
};

template <index_t ViewRank, index_t ThreadRank, index_t Values>
struct partition_rule {
    static constexpr bool holds = ThreadRank <= ViewRank && Values == ThreadRank;
    static_assert(ThreadRank <= ViewRank,
                  "kiln::partition: the layout of the threads must not have more modes than the view");
    static_assert(ThreadRank > ViewRank || Values == ThreadRank,
                  "kiln::partition: the values must be one integer for each mode of the threads");
};

} // namespace detail

/// The share of thread `id`. `threads` maps a coordinate to an id, one to one. In a mode with `T` threads,
/// `V` values and thread coordinate `t`, element `i` of the share is element
/// `(i / V) * T * V + t * V + i % V` of `v`. Further modes stay whole.
template <viewable V, strided_layout Threads, integer Id,
          integer_tuple Values = make_uniform_sequence<detail::layout_rank<Threads>, 1>>
KILN_INLINE auto partition(V&& v, Threads threads, Id id, Values values = Values{}) {
    using required = detail::partition_rule<detail::view_rank<V>, detail::layout_rank<Threads>,
                                            detail::flat_length<Values>>;
    if constexpr (required{}.holds) {
        return detail::subview<detail::partitioning>(kiln::as_view(v), threads, detail::as_integer(id),
                                                     values);
    }
}

KILN_NAMES_ITS_RULE(partition, takes_a_viewable_a_strided_layout_of_threads_and_an_id)

} // namespace kiln
