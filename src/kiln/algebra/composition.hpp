// One layout after another.
#pragma once

#include "kiln/algebra/coalesce.hpp"

namespace kiln {
namespace detail {

// One leaf `n:d` meets one mode of extent `e`. It skips the mode if `e` divides `d`, stops in it if all its
// steps fit, and crosses it if `d` divides `e` and `e / d` divides `n`.

KILN_FUNCTION bool stops_in_mode(long_index_t n, long_index_t d, long_index_t e) {
    return detail::saturated_product(n < 1 ? 0 : n - 1, d) < e;
}

KILN_FUNCTION bool crosses_mode(long_index_t n, long_index_t d, long_index_t e) {
    return d > 0 && e % d == 0 && n % (e / d) == 0;
}

KILN_FUNCTION long_index_t steps_evenly(long_index_t n, long_index_t d, long_index_t e) {
    return static_cast<long_index_t>(e <= 0 || d % e == 0 || detail::stops_in_mode(n, d, e) ||
                                     detail::crosses_mode(n, d, e));
}

/// A leaf that does not step evenly stops all the same, so that the result has its size.
KILN_FUNCTION long_index_t steps_in_mode(long_index_t n, long_index_t d, long_index_t e) {
    if (e <= 0 || d % e == 0) {
        return 1;
    }
    return !detail::stops_in_mode(n, d, e) && detail::crosses_mode(n, d, e) ? e / d : n;
}

KILN_FUNCTION long_index_t steps_left(long_index_t n, long_index_t taken, long_index_t) {
    return taken > 0 ? n / taken : 1;
}

KILN_FUNCTION long_index_t step_in_next_mode(long_index_t d, long_index_t e, long_index_t) {
    return e > 0 && d % e == 0 ? d / e : 1;
}

/// Walks the leaves of `b` through the coalesced modes of `a`. The offsets of the leaves add up to `a(b(i))`
/// as long as their shares of a mode never carry into the next, so the shares are summed.
template <class V>
struct mode_walk {
    tree<V> modes;
    V used[max_leaves + 2];

    KILN_FUNCTION void start(const node<V>& a, merging policy) {
        detail::add_coalesced(modes, a, policy, true);
        for (index_t i = 0; i < modes.count; ++i) {
            used[i] = 0;
        }
    }

    /// Adds the modes of `a` composed with `n:d`, and says whether they are right. If `only_if_sure`, gives
    /// up as soon as that is in doubt.
    KILN_FUNCTION truth_t<V> walk(V n, V d, tree<V>& out, bool only_if_sure) {
        truth_t<V> is_right = true;
        for (index_t i = 0; i + 1 < modes.count && !detail::is_surely(n, 1); ++i) {
            const V& e = modes.nodes[i].extent;
            const bool surely_skips =
                detail::is_surely(d, 0) ||
                (detail::is_known(d) && detail::is_known(e) && detail::surely(detail::is_multiple(d, e)));
            if (!surely_skips) {
                const V taken = detail::apply(steps_in_mode, n, d, e);
                is_right = is_right && static_cast<truth_t<V>>(detail::apply(steps_evenly, n, d, e));
                if (only_if_sure && !detail::surely(is_right)) {
                    return false;
                }
                out.add_leaf(taken, detail::saturated_product(d, modes.nodes[i].stride));
                used[i] = detail::apply(grow_above, used[i], taken, d);
                n = detail::apply(steps_left, n, taken, taken);
            }
            d = detail::is_surely(d, 0) || detail::is_surely(d, 1)
                    ? d
                    : detail::apply(step_in_next_mode, d, e, e);
        }
        if (!detail::is_surely(n, 1)) {
            out.add_leaf(n, detail::saturated_product(d, modes.nodes[modes.count - 1].stride));
        }
        return is_right;
    }

    KILN_FUNCTION truth_t<V> never_carries() const {
        truth_t<V> all = true;
        for (index_t i = 0; i + 1 < modes.count; ++i) {
            all = detail::is_surely(used[i], 0) ? all : all && used[i] < modes.nodes[i].extent;
        }
        return all;
    }
};

/// Which modes of `a` merge may be unknown until run time. But what succeeds on the unmerged modes also does
/// on the merged ones, with the same offsets: so a leaf that surely succeeds on the former keeps that more
/// static result, and the merged modes decide the rest.
template <class V>
struct composer {
    mode_walk<V> unmerged;
    mode_walk<V> merged;
    bool unmerged_is_sure = true;
    truth_t<V> merged_is_right{true};
    truth_t<V> goes_forward{true};

    KILN_FUNCTION void add(const node<V>& b, tree<V>& result) {
        if (!b.is_leaf()) {
            const index_t opened = result.open();
            for (index_t i = 0; i < b.modes; ++i) {
                add(b[i], result);
            }
            result.close(opened);
            return;
        }
        const truth_t<V> goes_back = b.stride < 0;
        goes_forward = goes_forward && (!goes_back || b.extent < 2);
        // The walk cannot go back, and an empty `b` must keep its extents even so.
        const V stride = detail::select(goes_back, 0, b.stride);
        tree<V> general;
        merged_is_right = merged.walk(b.extent, stride, general, false) && merged_is_right;
        if constexpr (same_as<V, term>) {
            tree<V> simple;
            if (detail::surely(unmerged.walk(b.extent, stride, simple, true))) {
                result.add_flat(simple);
                return;
            }
            unmerged_is_sure = false;
        }
        result.add_flat(general);
    }
};

/// Adds `a` composed with `b` to `result`; its preconditions go to `out`.
template <class V>
KILN_FUNCTION void add_composition(tree<V>& result, const node<V>& a, const node<V>& b, outcome<V>& out) {
    composer<V> work;
    work.merged.start(a, merging::always);
    if constexpr (same_as<V, term>) {
        work.unmerged.start(a, merging::known);
    }
    work.add(b, result);

    // Only the last leaf of `a` extends, so only it may be empty.
    truth_t<V> has_offsets = true;
    const node<V>* previous = nullptr;
    for (const node<V>& n : a) {
        has_offsets = n.is_leaf() && previous != nullptr ? has_offsets && 0 < previous->extent : has_offsets;
        previous = n.is_leaf() ? &n : previous;
    }
    const bool is_sure =
        same_as<V, term> && work.unmerged_is_sure && detail::surely(work.unmerged.never_carries());
    const truth_t<V> walks = is_sure ? truth_t<V>{true} : work.merged_is_right && work.merged.never_carries();
    out.require((walks && work.goes_forward && has_offsets) || b.size() == 0);
}

/// Applies `Operation::add(result, mode, tile, out)` to the modes that a list of tiles names.
template <class Operation, bool KeepsOtherModes>
struct by_mode {
    template <class V>
    static KILN_FUNCTION void add(tree<V>& result, const node<V>& a, const node<V>& tiler, outcome<V>& out) {
        if (!tiler.is_list) {
            // An integer is the one kind of tile that has not been checked.
            out.require(!(tiler.extent < 0));
            Operation::add(result, a, tiler, out);
            return;
        }
        const index_t opened = result.open();
        for (index_t i = 0; i < tiler.modes; ++i) {
            add(result, a[i], tiler[i], out);
        }
        result.add_modes(a, tiler.modes, KeepsOtherModes ? a.rank() : 0);
        result.close(opened);
    }

    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        add<V>(out, operands[0], operands[1], out);
    }
};

struct composing_one {
    template <class V>
    static KILN_FUNCTION void add(tree<V>& result, const node<V>& a, const node<V>& b, outcome<V>& out) {
        detail::add_composition(result, a, b, out);
    }
};

using composing = by_mode<composing_one, false>;

/// The job of an operation on a layout and a tiler.
template <class Algorithm, class Layout, class Tiler>
struct tiler_rule {
    static_assert(detail::guides(form_of<Tiler>, form_of<Layout>.parts[0], true),
                  "kiln: a tuple of tiles must not be longer than the rank of the layout");
    using type = exact_job<Algorithm, Layout, Tiler>;
};

template <class Algorithm, class Layout, class Tiler>
using tiler_job = typename tiler_rule<Algorithm, Layout, Tiler>::type;

} // namespace detail

/// A layout, an extent `n` (which means `n:1`), or a tuple of tilers, which acts mode by mode.
template <class T>
concept tiler = !detail::form_of<detail::remove_cvref_t<T>>.has_other;

/// Whether `composition(a, b)` succeeds.
template <strided_layout A, tiler B>
KILN_INLINE auto is_composable(const A& a, const B& b) {
    return detail::would_succeed<detail::tiler_job<detail::composing, A, B>>(a, b);
}

/// `composition(a, b)(i) == a(b(i))` for every `i < size(b)`, where `a` extends along its last leaf. The
/// result is nested as `b` is: `(10,2):(16,4)` with `(3,4):(1,5)` gives `(3,(2,2)):(16,(80,4))`.
template <strided_layout A, tiler B>
KILN_INLINE auto composition(const A& a, const B& b) {
    using work = detail::tiler_job<detail::composing, A, B>;
    static_assert(work::may_be_lawful, "kiln::composition: each leaf of the second layout must step evenly "
                                       "forward through the modes of the first, with no carry");
    const char* const leaves_must_step_evenly =
        "kiln::composition: {} cannot be composed with {}: each leaf of the second must step evenly forward "
        "through the modes of the first, with no carry, and the offsets must fit";
    return detail::checked_result<work>(leaves_must_step_evenly, a, b);
}

} // namespace kiln
