// From offsets back to coordinates.
#pragma once

#include "kiln/algebra/coalesce.hpp"

namespace kiln {
namespace detail {

/// Follows the leaves that, in order of stride, each start where the last ended.
struct inverting_right : operation {
    template <class V>
    static KILN_FUNCTION void run(outcome<V>& out, const node<V>& a) {
        // The leaves of a bijective layout are all followed, merged or not; unmerged, they stay static.
        const bool is_bijective = detail::surely(detail::is_onto_its_size(a));
        tree<V> merged;
        detail::add_coalesced(merged, a, is_bijective ? merging::known : merging::always, false);
        const sorted_leaves<V> leaves(merged);
        tree<V> inverse;
        V covered = 1;
        for (index_t i = 0; i < leaves.count; ++i) {
            const V extent = detail::select(leaves.nodes[i].stride == covered, leaves.nodes[i].extent, 1);
            inverse.add_leaf(extent, leaves.steps[i]);
            covered = detail::cheap_product(covered, extent);
        }
        inverse.add_leaf(!(a.size() == 0), 0);
        detail::add_simplified<V>(out, inverse);
    }
};

/// Each leaf's coordinate is read from the offset as a digit, whose base is the ratio to the next stride.
struct inverting_left : operation {
    template <class V>
    static KILN_FUNCTION void run(outcome<V>& out, const node<V>& a) {
        tree<V> merged;
        detail::add_coalesced(merged, a, merging::always, false);
        const sorted_leaves<V> leaves(merged);
        tree<V> inverse;
        V extent = 1;
        V stride = 1;
        V step = 0;
        truth_t<V> has_digits = true;
        for (index_t i = 0; i < leaves.count; ++i) {
            const node<V>& next = leaves.nodes[i];
            const V base = detail::quotient(next.stride, stride);
            const truth_t<V> is_digit =
                0 < next.stride && detail::is_multiple(next.stride, stride) && !(base < extent);
            const truth_t<V> is_skipped = next.extent < 2 || !is_digit;
            has_digits = has_digits && (next.extent < 2 || is_digit);
            inverse.add_leaf(detail::select(is_skipped, 1, base), step);
            extent = detail::select(is_skipped, extent, next.extent);
            stride = detail::select(is_skipped, stride, next.stride);
            step = detail::select(is_skipped, step, leaves.steps[i]);
        }
        inverse.add_leaf(extent, step);
        out.require(has_digits || a.size() == 0);
        detail::add_simplified<V>(out, inverse);
        out.require_fit(out.root());
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::left_inverse: the layout must be injective, and each stride a positive "
                               "multiple of the next smaller");
    };

    static KILN_FUNCTION void refuse(auto a) {
        constexpr const char* must_be_injective =
            "kiln::left_inverse: {} must be injective, each stride a positive multiple of the next smaller, "
            "and the inverse's size must fit";
        detail::fail(must_be_injective, a);
    }
};

} // namespace detail

/// A layout `r` with `a(r(i)) == i` for every `i < size(r)`, as long as the leaves of `a` allow. For a
/// bijective `a` it is the whole inverse.
template <strided_layout A>
KILN_INLINE auto right_inverse(A a) {
    return detail::evaluate<detail::inverting_right>(a);
}

/// Whether `left_inverse(a)` succeeds.
template <strided_layout A>
KILN_INLINE auto has_left_inverse(A a) {
    return detail::is_lawful<detail::inverting_left>(a);
}

/// A layout `r` with `r(a(i)) == i` for every `i < size(a)`.
template <strided_layout A>
KILN_INLINE auto left_inverse(A a) {
    return detail::evaluate<detail::inverting_left>(a);
}

} // namespace kiln
