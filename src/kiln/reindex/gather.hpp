// A mode whose indices are read from a table.
#pragma once

#include "kiln/reindex/sums.hpp"

namespace kiln {
namespace detail {

/// A place that any thread may read. It is not const, so that it lies in the same memory as most ids.
template <class T>
KILN_HOST_DEVICE inline const T* idle_id() {
    static T unused;
    return &unused;
}

/// `ids(i)` if that exists, and else any value. A kernel reads it without a branch: behind one, the optimiser
/// would read the id anew for each vector, and wait for it before the next.
KILN_CALLS_USER_CODE
template <class Ids, class Index>
KILN_INLINE auto read_id(const Ids& ids, Index i, bool exists) {
    using id = typename Ids::value_type;
    if constexpr (KILN_ON_DEVICE != 0 && builtin_integer<id> && !Ids::alignment_type::is_in_array &&
                  pointer_facts<typename Ids::pointer>::kind == storage_kind::plain) {
        if (!__builtin_is_constant_evaluated()) {
            const id* const wanted =
                ids.data() +
                detail::looked_up_offset(ids.linear(), ids.bounds().guards(), array<Index, 1>{i});
            const id* const idle = detail::idle_id<id>();
            return detail::value_of(*(exists ? wanted : idle));
        }
    }
    return exists ? detail::value_of(static_cast<id>(ids(i))) : value_t<id>{};
}

namespace exposed {

/// An id exists from `Begin` up to `End`. `Tables` has the gathered mode of each earlier sum.
template <class Index, class Ids, class Begin, class End, class Tables>
struct id_lookup : storage_for<fields, id_lookup<Index, Ids, Begin, End, Tables>, Ids, Begin, End, Tables> {
    using index = Index;

    KILN_INLINE Ids ids() const { return leaf_at<0, id_lookup>::read(*this, 0); }
    KILN_INLINE Begin first_id() const { return leaf_at<1, id_lookup>::read(*this, 0); }
    KILN_INLINE End id_limit() const { return leaf_at<2, id_lookup>::read(*this, 0); }
    KILN_INLINE Tables tables() const { return leaf_at<3, id_lookup>::read(*this, 0); }

    KILN_CALLS_USER_CODE
    template <class Word>
    KILN_INLINE bool follow(Word sum, Word* earlier) const {
        const auto i = static_cast<Index>(sum);
        const bool exists = ids().in_bounds(i);
        const auto id = detail::read_id(ids(), i, exists);
        add(array<Index, 1>{static_cast<Index>(id)}, earlier, make_index_sequence<length_of<Tables>>{});
        // Judged in its own type, so that a wide id does not wrap into the mode.
        const bool is_in_mode = !kiln::less(id, first_id()) && kiln::less(id, id_limit());
        return exists && is_in_mode;
    }

    KILN_INLINE offset_range reach() const {
        const auto table = tables()[number<0>{}];
        return {detail::lowest_offset(table), detail::highest_offset(table)};
    }

private:
    template <class Word, index_t... Sums>
    KILN_INLINE void add(const array<Index, 1>& id, Word* earlier, sequence<Sums...>) const {
        const Tables all = tables();
        ((earlier[Sums] += detail::wrapped_offset<Word>(all[number<Sums>{}], id)), ...);
    }
};

} // namespace exposed

template <class Index, class Ids, class Begin, class End, class Tables>
struct text<id_lookup<Index, Ids, Begin, End, Tables>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const id_lookup<Index, Ids, Begin, End, Tables>& found) {
        sink.put("gathered from ");
        detail::write_text(sink, found.tables()[number<0>{}].shape());
    }
};

struct gathered_sum : looked_up_sum {
    integer_result first_id;
    integer_result id_limit;
};

template <index_t Mode, class Index>
struct gathering_mode : box_operation<gathering_mode<Mode, Index>> {
    template <class...>
    using index = Index;

    template <class V>
    static KILN_FUNCTION gathered_sum apply(outcome<V>& out, const box<V>& view, const node<V>& stride_factor,
                                            const node<V>& ids) {
        replacement<V> sum(view, Mode, Mode + 1, stride_factor);
        // A tile's size may not fit its own offset type, so `ids.size()` could wrap.
        sum.add_whole(detail::required_size(out, ids, highest<long_index_t> - 1), 0);
        return {sum.give_with_table(out, sum.offset_factor(Mode + 1)), out.give_integer(view.begin(Mode)),
                out.give_integer(view.end(Mode))};
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::gather: the size must fit the index type");
    };

    static KILN_FUNCTION void refuse(auto layout, auto, auto, auto, auto, auto ids) {
        constexpr const char* size_must_fit_the_index_type =
            "kiln::gather: the size of {} with the ids {} must fit {} bits; give either one long_index_t "
            "extent";
        detail::fail(size_must_fit_the_index_type, layout, ids, 8 * sizeof(Index));
    }
};

template <class Index, class Ids, class Offset, class... Guards>
KILN_INLINE auto id_guard(const Ids& ids, const Offset& offset, const Guards&... guards) {
    auto first = detail::read<&gathered_sum::first_id>(offset);
    auto limit = detail::read<&gathered_sum::id_limit>(offset);
    auto tables = kiln::make_tuple(detail::read<&looked_up_sum::table>(offset),
                                   detail::read<&looked_up_sum::table>(guards)...);
    using found = id_lookup<Index, Ids, decltype(first), decltype(limit), decltype(tables)>;
    return detail::lookup_guard<1>(offset, found{{{ids}, {first}, {limit}, {tables}}});
}

template <index_t Mode, class View, class Ids, index_t... Is>
KILN_INLINE auto gathered(const View& v, const Ids& ids, sequence<Is...>) {
    using index = reindex_t<View, typename Ids::strided_type>;
    using gather = gathering_mode<Mode, index>;
    [[maybe_unused]] const auto guards = v.bounds().guards();
    const auto shape = ids.shape();
    const auto offset = detail::reindex_offset<gather>(v, shape);
    return detail::view_from(
        v, offset,
        detail::guard_from(guards[number<Is>{}],
                           detail::reindex_guard<gather>(guards[number<Is>{}], shape))...,
        detail::id_guard<index>(ids, offset, detail::reindex_guard<gather>(guards[number<Is>{}], shape)...));
}

template <index_t Mode, index_t Rank, index_t IdRank>
struct gather_mode_rule : rule {
    static_assert(0 <= Mode && Mode < Rank, "kiln::gather: the mode must be one of the view's");
    static_assert(IdRank == 1, "kiln::gather: the ids must have one mode; slice them, or merge their modes");
};

} // namespace detail

/// Index `i` of mode `Mode` is its index `ids(i)`. It exists if `ids(i)` does, and lies among those of `v`
/// that do. The result borrows the ids, and reads one at each access.
template <index_t Mode, viewable V, viewable Ids>
    requires integer<typename detail::view_t<Ids>::value_type>
KILN_INLINE auto gather(V&& v, Ids&& ids) {
    static_assert(detail::gather_mode_rule<Mode, detail::view_rank<V>, detail::view_rank<Ids>>{}.holds);
    return detail::gathered<Mode>(kiln::as_view(v), kiln::as_view(ids),
                                  typename detail::view_t<V>::bounds_type::guard_positions{});
}

} // namespace kiln
