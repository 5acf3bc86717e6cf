// Sliding windows along one mode. Two strides take the place of one, so a strided view stays strided.
#pragma once

#include "kiln/reindex/merge.hpp"

namespace kiln {
namespace detail {

template <index_t Mode, class Index>
struct unfolding : box_operation<unfolding<Mode, Index>> {
    template <class...>
    using index = Index;

    /// The mode is a leaf, and its box must have become a guard.
    template <class V>
    static KILN_FUNCTION reindexed_sum apply(outcome<V>& out, const box<V>& view,
                                             const node<V>& stride_factor, const node<V>& size,
                                             const node<V>& step, const node<V>& dilation) {
        const node<V>& mode = view.layout[Mode];
        const V taps = detail::required_within<V>(out, size.extent, 1, out.highest_index);
        const V between_positions = detail::required_within<V>(out, step.extent, 1, out.highest_index);
        const V between_taps = detail::required_within<V>(out, dilation.extent, 1, out.highest_index);

        const V last_tap = detail::saturated_product(taps - 1, between_taps);
        const V starts = detail::select(last_tap < mode.extent, mode.extent - last_tap, 0);
        replacement<V> sum(view, Mode, Mode + 1, stride_factor);
        sum.add_whole(detail::quotient_up(starts, between_positions),
                      detail::saturated_product(between_positions, mode.stride));
        sum.add_whole(taps, detail::saturated_product(between_taps, mode.stride));
        return sum.give(out, any_factor);
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::unfold: the size and the offsets must fit the index type");
    };

    static KILN_FUNCTION void refuse(auto layout, auto, auto, auto, auto, auto size, auto step,
                                     auto dilation) {
        constexpr const char* arguments_must_be_positive_and_fit =
            "kiln::unfold: {} has no windows of size {}, step {} and dilation {}: each must be at least 1, "
            "and the result's size and offsets must fit {} bits";
        detail::fail(arguments_must_be_positive_and_fit, layout, size, step, dilation, 8 * sizeof(Index));
    }
};

template <index_t Mode, class View, class Guards, index_t... Is, class... Operands>
KILN_INLINE auto unfolded(const View& v, [[maybe_unused]] const Guards& guards, sequence<Is...>,
                          const Operands&... operands) {
    using unfold = unfolding<Mode, reindex_t<View, Operands...>>;
    const auto offset = detail::reindex_offset<unfold>(v, operands...);
    return detail::view_from(
        v, offset,
        detail::guard_from(guards[number<Is>{}],
                           detail::reindex_guard<unfold>(guards[number<Is>{}], operands...))...);
}

template <class T>
inline constexpr bool may_be_positive = true;
template <auto V>
inline constexpr bool may_be_positive<constant<V>> = V > 0;

template <index_t Mode, index_t Rank, class... Arguments>
struct unfold_rule {
    static constexpr bool has_mode = 0 <= Mode && Mode < Rank;
    static constexpr bool are_positive = (may_be_positive<Arguments> && ...);
    static constexpr bool holds = has_mode && are_positive;
    static_assert(has_mode, "kiln::unfold: the mode must be one of the view's");
    static_assert(are_positive, "kiln::unfold: size, step and dilation must be at least 1");
};

} // namespace detail

/// Mode `Mode` becomes two: `(p, t)` is its index `p * step + t * dilation`, for `t < size` and each `p`
/// whose last tap fits. Of 0 to 6, `unfold<0>(v, 3, 2)` has the rows (0, 1, 2), (2, 3, 4) and (4, 5, 6).
template <index_t Mode, viewable V, integer Size, integer Step = number<1>, integer Dilation = number<1>>
KILN_INLINE auto unfold(V&& v, Size size, Step step = Step{}, Dilation dilation = Dilation{}) {
    using required = detail::unfold_rule<Mode, detail::view_rank<V>, detail::integer_t<Size>,
                                         detail::integer_t<Step>, detail::integer_t<Dilation>>;
    if constexpr (required{}.holds) {
        // Taps would carry from leaf to leaf of a nested mode.
        const auto all = kiln::merge_row_major<Mode, Mode + 1>(v);
        const auto guards = detail::guards_with_box_of(all, sequence<Mode>{});
        return detail::unfolded<Mode>(all, guards, make_index_sequence<detail::length_of<decltype(guards)>>{},
                                      detail::as_integer(size), detail::as_integer(step),
                                      detail::as_integer(dilation));
    }
}

} // namespace kiln
