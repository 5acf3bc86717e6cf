// The form of a layout type, and what else that type says of it.
#pragma once

#include "kiln/layout/validity.hpp"

namespace kiln::detail {

/// Says whether the two are nested alike. Run-time leaves count for nothing.
KILN_FUNCTION bool add_static_leaves(leaf_totals<long_index_t>& totals, const form& shape,
                                     const form& stride) {
    if (shape.kind != form_kind::tuple) {
        totals.add(shape.value, stride.value);
        return stride.kind != form_kind::tuple;
    }
    if (stride.kind != form_kind::tuple || stride.value != shape.value) {
        return false;
    }
    for (long_index_t i = shape.value - 1; i >= 0; --i) {
        if (!detail::add_static_leaves(totals, shape.parts[i], stride.parts[i])) {
            return false;
        }
    }
    return true;
}

struct layout_form : form {
    bool is_congruent;
    bool is_within_limit;
    bool may_fit_32_bits;
    bool may_be_valid;
};

KILN_FUNCTION layout_form layout_form_of(const form* parts) {
    const form& shape = parts[0];
    leaf_totals<long_index_t> totals;
    const bool is_congruent = detail::add_static_leaves(totals, shape, parts[1]);
    const bool may_fit_32_bits = !is_congruent || totals.fit(highest<index_t>);
    form whole = detail::compound_form(form_kind::layout, parts, 2);
    whole.needs_64_bits = whole.run_time_integers > 0 ? whole.has_64_bit_run_time : !may_fit_32_bits;
    return {whole, is_congruent, shape.integers <= max_leaves, may_fit_32_bits,
            may_fit_32_bits || (whole.needs_64_bits && totals.fit(highest<long_index_t>))};
}

template <class Shape, class Stride>
inline constexpr layout_form form_of<layout<Shape, Stride>> = detail::layout_form_of(forms_of<Shape, Stride>);

KILN_FUNCTION form swizzled_form(const form& strided) {
    form result = strided;
    result.has_other = true;
    return result;
}

/// As an operand, a swizzled layout stands for its strided part.
template <class Swizzle, class Layout, class Origin>
inline constexpr form form_of<swizzled_layout<Swizzle, Layout, Origin>> =
    detail::swizzled_form(form_of<remove_const_t<Layout>>);

template <class Layout>
using offset_t = conditional_t<form_of<Layout>.needs_64_bits, long_index_t, index_t>;

} // namespace kiln::detail
