// The ways to make a layout. There is no default order: each names its own.
#pragma once

#include "kiln/layout/evaluate.hpp"

namespace kiln {
namespace detail {

/// The operands as the modes of one layout.
struct joining : operation {
    static constexpr bool is_variadic = true;

    template <class V>
    static KILN_FUNCTION void run(outcome<V>& out, const node<V>& modes) {
        out.add(modes);
        out.require_fit(modes);
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::make_layout: the size and offsets must fit the offset type");
    };

    static KILN_FUNCTION void refuse(auto modes) {
        detail::fail("kiln::make_layout: the size and offsets must fit the offset type: {}", modes);
    }
};

enum class storage_order : unsigned char { row_major, col_major, nchw, nhwc, chw, hwc };

/// Gives a shape the strides that leave no gaps.
template <storage_order Order, class Index>
struct compacting : operation {
    template <class...>
    using index = Index;
    static constexpr bool is_variadic = true;

    /// Which of `count` nodes comes `i`-th, from the fastest. An image's channel is third from the end.
    static KILN_FUNCTION index_t visit(index_t i, index_t count) {
        if ((Order == storage_order::nhwc || Order == storage_order::hwc) && i < 3) {
            return i == 0 ? count - 3 : count - i;
        }
        return Order == storage_order::col_major ? i : count - 1 - i;
    }

    template <class V>
    static KILN_FUNCTION void run(outcome<V>& out, const node<V>& extents) {
        out.add(extents.rank() == 1 && !extents[0].is_leaf() ? extents[0] : extents);
        V stride = 1;
        for (index_t i = 0; i < out.count; ++i) {
            node<V>& n = out.nodes[visit(i, out.count)];
            if (n.is_leaf()) {
                n.stride = stride;
                stride = detail::cheap_product(stride, n.extent);
            }
        }
        out.require_fit(out.root(), /*has_gaps=*/false);
    }

    static KILN_FUNCTION void refuse(auto extents) {
        constexpr const char* names[] = {"row_major", "col_major", "nchw", "nhwc", "chw", "hwc"};
        constexpr const char* name = names[static_cast<index_t>(Order)];
        constexpr const char* strides_and_offsets_must_fit =
            "kiln::{}: extents must not be negative, and the size, strides and offsets must fit {} bits: {}";
        detail::fail(strides_and_offsets_must_fit, name, 8 * sizeof(Index), extents);
    }
};

/// A static extent does not widen the run-time ones.
template <storage_order Order, class... Extents>
using compacting_for =
    compacting<Order, conditional_t<form_of<tuple<Extents...>>.has_64_bit_run_time, long_index_t, index_t>>;

template <class Index, class T>
struct with_leaves {
    using type = Index;
};
template <class Index, class... Ts>
struct with_leaves<Index, tuple<Ts...>> {
    using type = tuple<typename with_leaves<Index, Ts>::type...>;
};

template <class T>
concept offset_integer = builtin_integer<T> && is_signed<T> && sizeof(T) >= sizeof(index_t);

} // namespace detail

/// The layout with these extents and strides, which are nested alike. It is refused if an extent is negative,
/// or if its size or an offset does not fit `offset_type`.
template <integer_tuple Shape, integer_tuple Stride>
KILN_INLINE auto make_layout([[maybe_unused]] Shape shape, [[maybe_unused]] Stride stride) {
    using result = layout<detail::canonical_t<Shape>, detail::canonical_t<Stride>>;
    if constexpr (__is_empty(result)) {
        return result{};
    } else {
        return detail::checked_layout<result>(shape, stride);
    }
}

/// Whether `make_layout(shape, stride)` would accept these values.
template <integer_tuple Shape, integer_tuple Stride>
    requires(detail::form_of<layout<Shape, Stride>>.is_congruent)
KILN_INLINE auto is_valid_layout([[maybe_unused]] Shape shape, [[maybe_unused]] Stride stride) {
    using result = layout<detail::canonical_t<Shape>, detail::canonical_t<Stride>>;
    constexpr bool is_within_limit = detail::form_of<result>.is_within_limit;
    if constexpr (detail::form_of<result>.run_time_integers == 0 || !is_within_limit) {
        return bool_constant<detail::form_of<result>.may_be_valid && is_within_limit>{};
    } else {
        return detail::is_valid_with<result>(detail::quote_as<result>(shape, stride).values);
    }
}

/// Each layout becomes one mode.
template <strided_layout... Modes>
KILN_INLINE auto make_layout(Modes... modes) {
    return detail::evaluate<detail::joining>(modes...);
}

/// The last extent is contiguous: `row_major(2, 3)` is `(2,3):(3,_1)`. One tuple is taken for the whole
/// shape.
template <integer_tuple... Extents>
KILN_INLINE auto row_major(Extents... extents) {
    return detail::evaluate<detail::compacting_for<detail::storage_order::row_major, Extents...>>(extents...);
}

/// The first extent is contiguous: `col_major(2, 3)` is `(2,3):(_1,2)`.
template <integer_tuple... Extents>
KILN_INLINE auto col_major(Extents... extents) {
    return detail::evaluate<detail::compacting_for<detail::storage_order::col_major, Extents...>>(extents...);
}

// Images. The name gives the order in memory; extents and indices are always (count,) channel, row, column.

template <integer N, integer C, integer H, integer W>
KILN_INLINE auto nchw(N n, C c, H h, W w) {
    return detail::evaluate<detail::compacting_for<detail::storage_order::nchw, N, C, H, W>>(n, c, h, w);
}

template <integer N, integer C, integer H, integer W>
KILN_INLINE auto nhwc(N n, C c, H h, W w) {
    return detail::evaluate<detail::compacting_for<detail::storage_order::nhwc, N, C, H, W>>(n, c, h, w);
}

template <integer C, integer H, integer W>
KILN_INLINE auto chw(C c, H h, W w) {
    return detail::evaluate<detail::compacting_for<detail::storage_order::chw, C, H, W>>(c, h, w);
}

template <integer C, integer H, integer W>
KILN_INLINE auto hwc(C c, H h, W w) {
    return detail::evaluate<detail::compacting_for<detail::storage_order::hwc, C, H, W>>(c, h, w);
}

/// The same layout with every leaf a run-time `Index`, so that layouts nested alike share a type.
template <detail::offset_integer Index = long_index_t, strided_layout Layout>
KILN_INLINE auto to_dynamic(Layout l) {
    using shape = typename detail::with_leaves<Index, decltype(l.shape())>::type;
    constexpr index_t count = detail::form_of<shape>.integers;
    static_assert(sizeof(Index) == 8 || detail::form_of<Layout>.may_fit_32_bits,
                  "kiln::to_dynamic: the size and offsets must fit the index type");
    const auto all = detail::leaves_of(l);
    if (sizeof(Index) < 8 && !detail::is_valid<index_t>(all)) {
        detail::fail("kiln::to_dynamic: the size, strides and offsets of {} must fit 32 bits",
                     detail::quote_as<Layout>(l));
    }
    long_index_t values[2 * detail::size_t{count} + 1]{};
    for (index_t i = 0; i < count; ++i) {
        values[i] = all.nodes[i].extent;
        values[count + i] = all.nodes[i].stride;
    }
    return detail::layout_with<layout<shape, shape>>(values);
}

} // namespace kiln
