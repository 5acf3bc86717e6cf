// The view of an mdspan.
#pragma once

#include "kiln/interop/mdspan.hpp"

namespace kiln {
namespace detail {

/// An mdspan's extent or stride, as the narrower of kiln's index types that holds all values of its type.
template <class Index>
KILN_INLINE auto from_mdspan_index(Index x) {
    if constexpr (uint64_t{highest<Index>} <= uint64_t{highest<index_t>}) {
        return index_t{x};
    } else {
        return detail::to_long_index(x);
    }
}

KILN_CALLS_USER_CODE
template <index_t Mode, class M>
KILN_INLINE auto extent_of_mdspan([[maybe_unused]] const M& m) {
    if constexpr (mdspan_static_extent<M, Mode> < 0) {
        return detail::from_mdspan_index(m.extent(size_t{Mode}));
    } else {
        return exact_constant<index_t, mdspan_static_extent<M, Mode>>{};
    }
}

KILN_CALLS_USER_CODE
template <class M, index_t... Modes>
KILN_INLINE auto view_of_mdspan(const M& m, sequence<Modes...>) {
    const auto shape = kiln::make_tuple(detail::extent_of_mdspan<Modes>(m)...);
    if constexpr (order_of_mdspan<M> == mdspan_order::row_major) {
        return kiln::make_view(m.data_handle(), kiln::row_major(shape));
    } else if constexpr (order_of_mdspan<M> == mdspan_order::col_major) {
        return kiln::make_view(m.data_handle(), kiln::col_major(shape));
    } else {
        const auto l =
            kiln::make_layout(shape, kiln::make_tuple(detail::from_mdspan_index(m.stride(size_t{Modes}))...));
        // A strided mapping of the user's own need not start at offset 0.
        const auto origin = kiln::size(l) == 0 ? 0 : m.mapping()(typename M::index_type{0 * Modes}...);
        return kiln::make_view(m.data_handle() + origin, l);
    }
}

} // namespace detail

/// The view of the same elements: `&from_mdspan(m)(i, j) == &m[i, j]`. Static extents stay static, and so do
/// the strides that follow from them: a `layout_right` of `(dynamic_extent, 8)` gives `(n,_8):(_8,_1)`.
template <strided_mdspan M>
KILN_INLINE auto from_mdspan(const M& m) {
    return detail::view_of_mdspan(m, make_index_sequence<detail::mdspan_rank<M>>{});
}

KILN_NAMES_ITS_RULE(from_mdspan, takes_a_strided_mdspan)

} // namespace kiln
