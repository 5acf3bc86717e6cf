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
                used[i] = detail::apply(grow_above<long_index_t>, used[i], taken, d);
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
    bool has_overflowed = false;

    KILN_FUNCTION void add(const node<V>& b, tree<V>& result) {
        if (!b.is_leaf()) {
            const index_t opened = result.open();
            for (index_t i = 0; i < b.modes; ++i) {
                add(b[i], result);
            }
            result.close(opened);
            return;
        }
        if (result.count > max_nodes / 2) { // Each run-time leaf may give one for each mode of `a`.
            has_overflowed = true;
            result.add_leaf(1, 0);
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
    out.has_overflowed = out.has_overflowed || work.has_overflowed;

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

/// The base of an operation on a layout and a tiler. It applies `Tile::add(result, mode, tile, out)` to each
/// mode that the tiler names.
template <class Tile, bool KeepsOtherModes>
struct by_mode : operation { // NOLINT(bugprone-crtp-*): no object of it is ever made
    template <class V>
    static KILN_FUNCTION void add_each(tree<V>& result, const node<V>& a, const node<V>& tiler,
                                       outcome<V>& out) {
        if (!tiler.is_list) {
            // An integer is the one kind of tile that has not been checked.
            out.require(!(tiler.extent < 0));
            Tile::add(result, a, tiler, out);
            return;
        }
        const index_t opened = result.open();
        for (index_t i = 0; i < tiler.modes; ++i) {
            add_each(result, a[i], tiler[i], out);
        }
        result.add_modes(a, tiler.modes, KeepsOtherModes ? a.rank() : 0);
        result.close(opened);
    }

    template <class V>
    static KILN_FUNCTION void run(outcome<V>& out, const node<V>& a, const node<V>& tiler) {
        add_each<V>(out, a, tiler, out);
        out.require_fit(out.root());
    }
};

template <class Layout, class Tiler>
inline constexpr bool has_modes_for = detail::guides(form_of<Tiler>, form_of<Layout>.parts[0], true);

template <bool HasModes>
struct tiler_rule : rule {
    static_assert(HasModes, "kiln: a tuple of tiles must not be longer than the rank of the layout");
};

struct composing : by_mode<composing, false> {
    template <class V>
    static KILN_FUNCTION void add(tree<V>& result, const node<V>& a, const node<V>& b, outcome<V>& out) {
        detail::add_composition(result, a, b, out);
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::composition: each leaf of the second layout must step evenly forward "
                               "through the modes of the first, with no carry");
    };

    static KILN_FUNCTION void refuse(auto a, auto b) {
        constexpr const char* leaves_must_step_evenly =
            "kiln::composition: {} cannot be composed with {}: each leaf of the second must step evenly "
            "forward through the modes of the first, with no carry, and the offsets must fit";
        detail::fail(leaves_must_step_evenly, a, b);
    }
};

/// Only checks that a layout can be swizzled.
struct swizzling : operation {
    struct no_results {};

    template <class V>
    static KILN_FUNCTION no_results run(outcome<V>& out, const node<V>& l) {
        out.require(detail::reach_of(l, direction::down) == 0 || l.size() == 0);
        return {};
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::composition: a swizzled layout must have no negative offset");
    };

    static KILN_FUNCTION void refuse(auto l) {
        detail::fail("kiln::composition: a swizzled layout must have no negative offset, but {} has", l);
    }
};

} // namespace detail

/// A layout, an extent `n` (which means `n:1`), or a tuple of tilers, which acts mode by mode.
template <class T>
concept tiler = !detail::form_of<detail::remove_cvref_t<T>>.has_other;

/// Whether `composition(a, b)` succeeds.
template <any_layout A, tiler B>
KILN_INLINE auto is_composable(A a, B b) {
    static_assert(detail::tiler_rule<detail::has_modes_for<A, B>>{}.holds);
    return detail::is_lawful<detail::composing>(a, b);
}

/// `composition(a, b)(i) == a(b(i))` for every `i < size(b)`, where `a` extends along its last leaf. The
/// result is nested as `b` is: `(10,2):(16,4)` with `(3,4):(1,5)` gives `(3,(2,2)):(16,(80,4))`.
template <any_layout A, tiler B>
KILN_INLINE auto composition(A a, B b) {
    static_assert(detail::tiler_rule<detail::has_modes_for<A, B>>{}.holds);
    return detail::evaluate<detail::composing>(a, b);
}

/// `composition(s, l)(c) == s(l(c))`. No offset of `l` may be negative.
template <any_swizzle Swizzle, strided_layout Layout>
KILN_INLINE auto composition(Swizzle, Layout l) {
    [[maybe_unused]] const auto checked = detail::evaluate<detail::swizzling>(l);
    return detail::under_swizzle<Swizzle>(l, number<0>{});
}

} // namespace kiln
