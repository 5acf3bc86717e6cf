// The layout of the gaps.
#pragma once

#include "kiln/algebra/coalesce.hpp"

namespace kiln {
namespace detail {

enum class gaps : unsigned char {
    /// Each leaf must start at a multiple of what those before it cover, so that copies fill every gap.
    filled,
    /// Each need only start past them. What has no room for a whole copy stays unused.
    may_remain,
};

/// Adds the places for copies of `a` within its own gaps, and gives what they all cover. It takes the leaves
/// in order of stride, and fills the gap up to each. Leaves of stride 0 or extent 1 cover nothing.
template <class V>
KILN_FUNCTION V add_places_within(tree<V>& places, const node<V>& a, gaps policy, outcome<V>& out) {
    V covered = 1;
    for (const node<V>& n : sorted_leaves<V>(a)) {
        const truth_t<V> is_idle = n.stride == 0 || n.extent == 1;
        const truth_t<V> starts_past = policy == gaps::filled
                                           ? 0 < n.stride && detail::is_multiple(n.stride, covered)
                                           : !(n.stride < covered);
        const truth_t<V> is_lawful = 0 < n.extent && (is_idle || starts_past);
        out.require(is_lawful);
        const truth_t<V> is_skipped = is_idle || detail::is_surely(is_lawful, 0);
        places.add_leaf(detail::select(is_skipped, 1, detail::quotient(n.stride, covered)), covered);
        covered = detail::select(is_skipped, covered, detail::saturated_product(n.stride, n.extent));
    }
    return covered;
}

template <class V>
KILN_FUNCTION void add_complement(tree<V>& result, const node<V>& a, const V& size, outcome<V>& out) {
    tree<V> places;
    const V covered = detail::add_places_within(places, a, gaps::filled, out);
    places.add_leaf(detail::quotient_up(size, covered), covered);
    detail::add_simplified(result, places);
}

struct complementing : operation {
    template <class V>
    static KILN_FUNCTION void run(outcome<V>& out, const node<V>& a, const node<V>& shape) {
        const V size = detail::required_size(out, shape, highest<long_index_t> - 1);
        detail::add_complement<V>(out, a, size, out);
        out.require_fit(out.root());
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::complement: each stride must be a positive multiple of what the "
                               "smaller ones cover, the layout not empty, and the size not negative");
    };

    static KILN_FUNCTION void refuse(auto a, auto size) {
        constexpr const char* strides_must_leave_even_gaps =
            "kiln::complement: {} has no complement in {}: each stride must be a positive multiple of what "
            "the smaller ones cover, the layout not empty, the size not negative, and the offsets must fit";
        detail::fail(strides_must_leave_even_gaps, a, size);
    }
};

} // namespace detail

/// Whether `complement(a, size)` succeeds. The size matters only if it is negative, or too large for the
/// type.
template <strided_layout A, integer_tuple Size = number<1>>
KILN_INLINE auto has_complement(A a, Size size = Size{}) {
    return detail::is_lawful<detail::complementing>(a, size);
}

/// The increasing layout of the places at which copies of `a` tile `size` offsets, rounded up, without
/// overlap: `complement(4:2, 24)` is `(2,3):(1,8)`. With no size, it fills the gaps within `a` alone.
template <strided_layout A, integer_tuple Size = number<1>>
KILN_INLINE auto complement(A a, Size size = Size{}) {
    return detail::evaluate<detail::complementing>(a, size);
}

} // namespace kiln
