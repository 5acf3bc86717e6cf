// The ways to make a layout. There is no default order: each names its own.
#pragma once

#include "kiln/layout/job.hpp"

namespace kiln {
namespace detail {

/// The operands as the modes of one layout.
struct joining {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        out.add(operands);
    }
};

enum class storage_order : unsigned char { first_fastest, last_fastest, channels_last };

/// Strides that leave no gaps. The operand is the shape.
template <storage_order Order>
struct compacting {
    /// Which of `count` nodes comes `i`-th, from the fastest. The channel is third from the end.
    static KILN_FUNCTION index_t visit(index_t i, index_t count) {
        if (Order == storage_order::channels_last && i < 3) {
            return i == 0 ? count - 3 : count - i;
        }
        return Order == storage_order::first_fastest ? i : count - 1 - i;
    }

    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        out.add(operands.rank() == 1 && !operands[0].is_leaf() ? operands[0] : operands);
        V stride = 1;
        for (index_t i = 0; i < out.count; ++i) {
            node<V>& n = out.nodes[visit(i, out.count)];
            if (n.is_leaf()) {
                n.stride = stride;
                stride = detail::cheap_product(stride, n.extent);
            }
        }
    }
};

/// The layout of `Algorithm` on some arguments, checked as `make_layout` checks.
template <class Algorithm, class... Arguments>
KILN_INLINE auto made([[maybe_unused]] const char* caller, [[maybe_unused]] const Arguments&... arguments) {
    // A static extent does not widen the result, though a wide layout does.
    using all = tuple<Arguments...>;
    using index = conditional_t<form_of<all>.has_layout, common_offset_t<Arguments...>,
                                conditional_t<form_of<all>.has_64_bit_run_time, long_index_t, index_t>>;
    using work = job<checked<Algorithm, index>, index, long_index_t, Arguments...>;
    if constexpr (work::is_static) {
        return lifted_layout<work>{};
    } else {
        registers_of<work> state;
        state.run(arguments...);
        if (KILN_CHECKS_ARGUMENTS && !static_cast<bool>(detail::fetch_lawful<work>(state.r))) {
            detail::fail(strides_and_offsets_must_fit(), caller, 8 * sizeof(index),
                         detail::quote_as<all>(arguments...));
        }
        return detail::fetch_layout<work>(state.r);
    }
}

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
KILN_INLINE auto make_layout([[maybe_unused]] const Shape& shape, [[maybe_unused]] const Stride& stride) {
    using result = layout<detail::canonical_t<Shape>, detail::canonical_t<Stride>>;
    if constexpr (__is_empty(result)) {
        return result{};
    } else {
        return detail::checked_layout<result>(shape, stride);
    }
}

/// Whether `make_layout(shape, stride)` would accept these values.
template <integer_tuple Shape, integer_tuple Stride>
    requires(detail::congruent(detail::form_of<Shape>, detail::form_of<Stride>))
KILN_INLINE auto is_valid_layout([[maybe_unused]] const Shape& shape, [[maybe_unused]] const Stride& stride) {
    using result = layout<detail::canonical_t<Shape>, detail::canonical_t<Stride>>;
    constexpr detail::layout_facts facts = detail::facts_of<result>;
    if constexpr (detail::form_of<result>.run_time_integers == 0 || !facts.is_within_limit) {
        return bool_constant<facts.may_be_sound && facts.is_within_limit>{};
    } else {
        const auto given = detail::quote_as<result>(shape, stride); // nvcc 12.4 ends a temporary too soon.
        return detail::is_sound_with<result>(given.values);
    }
}

/// Each layout becomes one mode.
template <class... Shapes, class... Strides>
KILN_INLINE auto make_layout(const layout<Shapes, Strides>&... modes) {
    return detail::made<detail::joining>("make_layout", modes...);
}

/// The last extent is contiguous: `row_major(2, 3)` is `(2,3):(3,_1)`. One tuple is taken for the whole
/// shape.
template <integer_tuple... Extents>
KILN_INLINE auto row_major(const Extents&... extents) {
    return detail::made<detail::compacting<detail::storage_order::last_fastest>>("row_major", extents...);
}

/// The first extent is contiguous: `col_major(2, 3)` is `(2,3):(_1,2)`.
template <integer_tuple... Extents>
KILN_INLINE auto col_major(const Extents&... extents) {
    return detail::made<detail::compacting<detail::storage_order::first_fastest>>("col_major", extents...);
}

// Images. The name gives the order in memory; extents and indices are always (count,) channel, row, column.

template <integer N, integer C, integer H, integer W>
KILN_INLINE auto nchw(N n, C c, H h, W w) {
    return detail::made<detail::compacting<detail::storage_order::last_fastest>>("nchw", n, c, h, w);
}

template <integer N, integer C, integer H, integer W>
KILN_INLINE auto nhwc(N n, C c, H h, W w) {
    return detail::made<detail::compacting<detail::storage_order::channels_last>>("nhwc", n, c, h, w);
}

template <integer C, integer H, integer W>
KILN_INLINE auto chw(C c, H h, W w) {
    return detail::made<detail::compacting<detail::storage_order::last_fastest>>("chw", c, h, w);
}

template <integer C, integer H, integer W>
KILN_INLINE auto hwc(C c, H h, W w) {
    return detail::made<detail::compacting<detail::storage_order::channels_last>>("hwc", c, h, w);
}

/// The same layout with every leaf a run-time `Index`, so that layouts nested alike share a type.
template <detail::offset_integer Index = long_index_t, class Shape, class Stride>
KILN_INLINE auto to_dynamic(const layout<Shape, Stride>& l) {
    using leaves = typename detail::with_leaves<Index, Shape>::type;
    constexpr index_t count = detail::form_of<Shape>.integers;
    static_assert(sizeof(Index) == 8 || detail::facts_of<layout<Shape, Stride>>.may_fit_32_bits,
                  "kiln::to_dynamic: the size and offsets must fit the index type");
    const auto modes = detail::modes_of(l);
    if (KILN_CHECKS_ARGUMENTS && !detail::is_sound(modes.at, count, detail::highest<Index>)) {
        detail::fail("kiln::to_dynamic: the size, strides and offsets of {} must fit {} bits",
                     detail::quote_as<layout<Shape, Stride>>(l), 8 * sizeof(Index));
    }
    long_index_t values[2 * detail::size_t{count} + 1]{};
    for (index_t i = 0; i < count; ++i) {
        values[i] = modes.at[i].extent;
        values[count + i] = modes.at[i].stride;
    }
    return detail::layout_with<layout<leaves, leaves>>(values);
}

} // namespace kiln
