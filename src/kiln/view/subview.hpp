// The one way to cut a part from a view. A cut says, for each mode, which of the view's coordinates the
// part's are. The part's layout, offset, box, guards and alignment all follow from that.
#pragma once

#include "kiln/view/alignment.hpp"
#include "kiln/view/existence.hpp"

namespace kiln {

template <element_pointer Pointer, any_layout Layout, class Alignment = detail::natural_alignment_of<Pointer>,
          class Bounds = detail::no_bounds>
struct tensor_view;

} // namespace kiln

namespace kiln::detail {

struct unchecked {};

/// The view with these members, unchecked.
template <class Alignment, class Pointer, class Layout, class Bounds>
KILN_INLINE tensor_view<Pointer, Layout, Alignment, Bounds> view_of(Pointer pointer, Layout l,
                                                                    Bounds bounds) {
    return {unchecked{}, pointer, l, bounds};
}

/// `mode` composed with each leaf of `pattern`. A leaf needs no more than a product for each, and no check.
template <class V>
KILN_FUNCTION void add_stepped(tree<V>& result, const node<V>& mode, const tree<V>& pattern,
                               outcome<V>& out) {
    tree<V> steps;
    steps.add_tuple(pattern.begin(), pattern.end());
    if (!mode.is_leaf()) {
        detail::add_composition(result, mode, steps.root(), out);
        return;
    }
    for (index_t i = 1; i < steps.count; ++i) {
        steps.nodes[i].stride = detail::cheap_product(steps.nodes[i].stride, mode.stride);
    }
    result.add(steps.root());
}

struct part_result : box_result {
    layout_result layout;
    /// Of the part's coordinate 0. It may have wrapped if the part has no element.
    integer_result offset;
    truth_result has_elements;
    index_t offset_factor;
    index_t stride_factor;
};

/// Collects a part mode by mode.
template <class V>
struct part_builder {
    const box<V>& view;
    outcome<V>& out;
    tree<V> modes;
    box_builder<V> bounds;
    V offset = 0;
    /// Whether the view has elements at the indices of the modes that are dropped.
    truth_t<V> is_inside{true};

    KILN_FUNCTION part_builder(const box<V>& whole_view, outcome<V>& results)
        : view(whole_view), out(results) {}

    /// Mode `m` stays as it is.
    KILN_FUNCTION void keep(index_t m) {
        modes.add(view.layout[m]);
        bounds.keep(view, m);
    }

    KILN_FUNCTION void keep_from(index_t first) {
        for (index_t m = first; m < view.rank(); ++m) {
            keep(m);
        }
    }

    /// Mode `m` is dropped, at `index`.
    KILN_FUNCTION void fix(index_t m, const V& index) {
        offset = offset + detail::offset_of(view.layout[m], index);
        is_inside = view.is_surely_whole(m) ? is_inside : is_inside && view.holds(m, index);
    }

    /// Mode `m` becomes the indices that `map` picks from it, in order. A map has:
    /// - `add_mode(modes, mode, out)`, which adds the new mode, and gives the offset of its first index;
    /// - `count_below(limit)`, how many of its indices are below `limit`;
    /// - `surely_fills(view, m, count)`, whether the `count` below the end of the mode are all of them;
    /// - `factor()`, a power of two that divides its first index, and the length of each run.
    template <class Map>
    KILN_FUNCTION void take(index_t m, const Map& map) {
        offset = offset + map.add_mode(modes, view.layout[m], out);
        const V end = view.end(m);
        const V count = map.count_below(end);
        bounds.add(map.count_below(view.begin(m)), count, map.surely_fills(view, m, count),
                   detail::common_factor(view.factor(m), map.factor()));
    }

    KILN_FUNCTION part_result give(index_t stride_factor) {
        if (!detail::surely(is_inside)) {
            bounds.make_empty_unless(is_inside);
        }
        truth_t<V> has_elements = true;
        for (index_t m = 0; m < bounds.ends.count; ++m) {
            has_elements = has_elements && bounds.begins.nodes[m].extent < bounds.ends.nodes[m].extent;
        }
        return {bounds.give(out),
                out.give_layout(modes),
                out.give_integer(offset),
                out.give_truth(has_elements),
                detail::sure_factor(offset, view.layout, stride_factor),
                detail::sure_stride_factor(modes, view.layout, stride_factor)};
    }
};

/// A `Cut` has `cut(part_builder&, operands...)`, and the `static_rule` and `refuse` of an operation if it
/// requires anything. `is_indexing` says that it is spelt `()`, and so is checked only with `KILN_CHECKS`.
template <class Cut, index_t StrideFactor>
struct cutting : Cut, box_operation<cutting<Cut, StrideFactor>> {
    static constexpr bool waits_for_checks = Cut::is_indexing;

    template <class V, class... Nodes>
    static KILN_FUNCTION part_result apply(outcome<V>& out, const box<V>& view, const Nodes&... operands) {
        part_builder<V> part(view, out);
        Cut::cut(part, operands...);
        return part.give(StrideFactor);
    }
};

/// An empty part stays where it is, since it may have no storage to move within. A kernel can afford such a
/// pointer, but not the test: its addresses would have to wait for its bounds.
KILN_INLINE bool may_move(bool has_elements) {
    return has_elements || (KILN_ON_DEVICE != 0 && !__builtin_is_constant_evaluated());
}

/// A guard is a layout over the same coordinates, so the same cut applies.
template <class Cut, class Guard, class... Operands>
KILN_INLINE auto cut_guard(const Guard& g, bool has_elements, const Operands&... operands) {
    const auto part = detail::evaluate_on<cutting<Cut, 1>>(g.layout(), no_bounds{}, operands...);
    auto offset = detail::read<&part_result::offset>(part);
    if constexpr (!static_integer<decltype(offset)>) {
        // A lookup's origin moves as the view's does, so that the two cancel along a merged mode.
        offset = (Guard::is_lookup ? detail::may_move(has_elements) : has_elements) ? offset : 0;
    }
    constexpr index_t grain = detail::common_factor(Guard::grain, decltype(part)::results.offset_factor);
    return detail::make_guard<grain>(detail::read<&part_result::layout>(part), g.origin() + offset,
                                     g.limit());
}

// No generic lambda, which NVRTC would take for a host function.
template <class Cut, class Guards, index_t... Is, class... Operands>
KILN_INLINE auto cut_guards([[maybe_unused]] const Guards& guards, sequence<Is...>, bool has_elements,
                            [[maybe_unused]] const Operands&... operands) {
    static_cast<void>(has_elements); // GCC loses a [[maybe_unused]] here by import.
    return kiln::make_tuple(detail::cut_guard<Cut>(kiln::get<Is>(guards), has_elements, operands...)...);
}

/// The view of `l` from `offset` on, where coordinate 0 may lie outside the storage. So the pointer stays,
/// and the offset joins the origin. But a kernel may hold such a pointer, and its addresses are cheaper so.
KILN_CALLS_USER_CODE
template <class Alignment, class View, class Layout, class Offset, class Bounds>
KILN_INLINE auto view_with_origin(const View& v, const Layout& l, Offset offset, const Bounds& bounds) {
    using pointer = typename View::pointer;
    pointer first = v.data();
    auto origin = detail::origin_of(v.linear()) + offset;
    if constexpr (swizzle_of<typename View::layout_type>.period > 1) {
        using swizzle_type = typename View::layout_type::swizzle_type;
        return detail::view_of<Alignment>(first, detail::under_swizzle<swizzle_type>(l, origin), bounds);
    } else {
        // A looked-up offset wraps, and is sure to fit its type only from where the pointer is.
        if constexpr (addressable<pointer> && !Alignment::is_in_array && !static_integer<decltype(origin)> &&
                      !Bounds::has_lookups) {
            if (detail::may_move(false)) {
                first = pointer(first + long_index_t{origin});
                origin = 0;
            }
        }
        return detail::view_of<Alignment>(first, detail::under_swizzle<no_swizzle>(l, origin), bounds);
    }
}

/// False for the broken rule that `evaluate` gives in their place. GCC and nvcc would report each use of it.
template <class Evaluation>
concept has_results = requires { Evaluation::results; };

/// The part of `v` that `Cut` picks. The pointer moves to the part's coordinate 0 where that element is sure
/// to be stored there; else the layout gets an origin.
KILN_CALLS_USER_CODE
template <class Cut, class View, class... Operands>
KILN_INLINE auto subview(const View& v, const Operands&... operands) {
    using known = typename View::alignment_type;
    using layout_type = typename View::layout_type;
    const auto part = detail::evaluate<cutting<Cut, known::stride_elements>>(
        v.strided(), v.bounds().begins(), v.bounds().ends(), typename View::bounds_type::factors_type{},
        operands...);

    if constexpr (has_results<decltype(part)>) {
        constexpr index_t offset_factor = decltype(part)::results.offset_factor;
        constexpr long_index_t offset_bits =
            long_index_t{detail::power_of_two_in(pointer_facts<typename View::pointer>::bits)} *
            offset_factor;
        using kept =
            alignment<(offset_bits < known::base_bits ? static_cast<index_t>(offset_bits) : known::base_bits),
                      decltype(part)::results.stride_factor, typename known::home>;

        const auto l = detail::read<&part_result::layout>(part);
        const auto has_elements = detail::read<&part_result::has_elements>(part);
        const auto bounds = detail::read_bounds(
            part, detail::cut_guards<Cut>(v.bounds().guards(), typename View::bounds_type::guard_positions{},
                                          has_elements, operands...));
        auto offset = detail::read<&part_result::offset>(part);

        // Moving the pointer by less than a period would change the bits that a swizzle sees.
        constexpr long_index_t period = swizzle_of<layout_type>.period;
        constexpr bool keeps_origin = swizzled<layout_type> && (period == 1 || offset_factor < period);
        if constexpr (keeps_origin || decltype(bounds)::has_begins || decltype(bounds)::has_guards) {
            if constexpr (!static_integer<decltype(offset)>) {
                offset = detail::may_move(has_elements) ? offset : 0;
            }
            return detail::view_with_origin<kept>(v, l, offset, bounds);
        } else {
            const long_index_t step = detail::may_move(has_elements) ? static_cast<long_index_t>(offset) : 0;
            return detail::view_of<kept>(typename View::pointer(v.data() + step),
                                         detail::with_strided(v.linear(), l), bounds);
        }
    }
}

/// The modes marked `Whole` stay, and the coordinate fixes the others.
template <bool... Whole>
struct slicing {
    static constexpr bool is_indexing = true;

    template <class V>
    static KILN_FUNCTION void cut(part_builder<V>& part, const node<V>& coordinate) {
        constexpr bool stays[] = {Whole...};
        for (index_t m = 0; m < part.view.rank(); ++m) {
            if (stays[m]) {
                part.keep(m);
            } else {
                const V index = detail::index_in(part.view.layout[m], coordinate[m]);
                part.out.require(detail::is_below(index, part.view.layout[m].size()));
                part.fix(m, index);
            }
        }
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(
            MayHold, "kiln::tensor_view: a coordinate must be at least 0 and less than the size of its mode");
    };

    static KILN_FUNCTION void refuse(auto layout, auto, auto, auto, auto coordinate) {
        detail::fail("kiln::tensor_view: the slice at {} is outside {}", coordinate, layout);
    }
};

} // namespace kiln::detail
