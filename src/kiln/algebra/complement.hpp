// The layout of the gaps.
#pragma once

#include "kiln/algebra/coalesce.hpp"

namespace kiln {
namespace detail {

/// In order of stride, each leaf must start at a multiple of what those before it cover; the complement fills
/// the gap up to it. Leaves of stride 0 or extent 1 cover nothing.
template <class V>
KILN_FUNCTION void add_complement(tree<V>& result, const node<V>& a, const V& size, outcome<V>& out) {
    tree<V> gaps;
    V covered = 1;
    for (const node<V>& n : sorted_leaves<V>(a)) {
        const truth_t<V> is_idle = n.stride == 0 || n.extent == 1;
        const truth_t<V> is_lawful =
            0 < n.extent && (is_idle || (0 < n.stride && detail::is_multiple(n.stride, covered)));
        out.require(is_lawful);
        const truth_t<V> is_skipped = is_idle || detail::is_surely(is_lawful, 0);
        gaps.add_leaf(detail::select(is_skipped, 1, detail::quotient(n.stride, covered)), covered);
        covered = detail::select(is_skipped, covered, detail::saturated_product(n.stride, n.extent));
    }
    gaps.add_leaf(detail::quotient_up(size, covered), covered);
    detail::add_simplified(result, gaps);
}

struct complementing {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        // Unlike a layout, the shape that gives the size has not been checked.
        V size = 1;
        for (const node<V>& n : operands[1]) {
            if (n.is_leaf()) {
                out.require(!(n.extent < 0));
                size = detail::saturated_product(size, detail::surely(n.extent < 0) ? V{1} : n.extent);
            }
        }
        out.require(size < highest<long_index_t>);
        detail::add_complement<V>(out, operands[0], size, out);
    }
};

} // namespace detail

/// Whether `complement(a, size)` succeeds. The size matters only if it is negative, or too large for the
/// type.
template <strided_layout A, integer_tuple Size = number<1>>
KILN_INLINE auto has_complement(const A& a, const Size& size = Size{}) {
    return detail::would_succeed<detail::exact_job<detail::complementing, A, Size>>(a, size);
}

/// The increasing layout of the places at which copies of `a` tile `size` offsets, rounded up, without
/// overlap: `complement(4:2, 24)` is `(2,3):(1,8)`. With no size, it fills the gaps within `a` alone.
template <strided_layout A, integer_tuple Size = number<1>>
KILN_INLINE auto complement(const A& a, const Size& size = Size{}) {
    using work = detail::exact_job<detail::complementing, A, Size>;
    static_assert(work::may_be_lawful,
                  "kiln::complement: each stride must be a positive multiple of what "
                  "the smaller ones cover, the layout not empty, and the size not negative");
    const char* const strides_must_leave_even_gaps =
        "kiln::complement: {} has no complement in {}: each stride must be a positive multiple of what the "
        "smaller ones cover, the layout not empty, the size not negative, and the offsets must fit";
    return detail::checked_result<work>(strides_must_leave_even_gaps, a, size);
}

} // namespace kiln
