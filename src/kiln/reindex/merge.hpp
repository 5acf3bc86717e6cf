// Several modes as one, the last fastest.
//
// The new mode is one leaf, so that it tiles by any shape, and a lookup splits its index. Where the last of
// the old modes has a stride of 1 in a sum, the leaf keeps that as its *slope*, and the lookup adds the
// difference. That changes only at the end of a row, so a walk finds its vectors as in any layout.
#pragma once

#include "kiln/reindex/sums.hpp"

namespace kiln {
namespace detail {

/// Gives the remainder, and leaves the quotient in `rest`.
struct digit_taker {
    template <class Digit, Digit Divisor>
    static KILN_INLINE Digit take(Digit& rest, constant<Divisor>) {
        const Digit whole = rest;
        rest = whole / Divisor;
        return whole % Divisor;
    }

    template <class Digit>
    static KILN_INLINE Digit take(Digit& rest, const fast_divisor<Digit>& divisor) {
        const Digit whole = rest;
        rest = divisor.reciprocal_.plain_quotient(whole);
        return whole + rest * divisor.negated_;
    }
};

namespace exposed {

/// `Divisors` has the sizes of the merged modes but the first. `Tables` and `Slopes` have an entry for each
/// earlier sum.
template <class Index, class Divisors, class Tables, class Slopes,
          class Positions = make_index_sequence<length_of<Slopes>>>
struct digit_lookup;

template <class Index, class Divisors, class Tables, index_t... Slopes, index_t... Sums>
struct digit_lookup<Index, Divisors, Tables, sequence<Slopes...>, sequence<Sums...>>
    : storage_for<fields, digit_lookup<Index, Divisors, Tables, sequence<Slopes...>, sequence<Sums...>>,
                  Divisors, Tables> {
    using index = Index;
    using digit = magnitude_t<Index>;
    static constexpr index_t places = length_of<Divisors>;

    KILN_INLINE Divisors divisors() const { return leaf_at<0, digit_lookup>::read(*this, 0); }
    KILN_INLINE Tables tables() const { return leaf_at<1, digit_lookup>::read(*this, 0); }

    template <class Word>
    KILN_INLINE bool follow(Word sum, Word* earlier) const {
        const auto digits = split(static_cast<digit>(sum), make_index_sequence<places>{});
        const Tables all = tables();
        ((earlier[Sums] += detail::wrapped_offset<Word>(all[number<Sums>{}], digits) - Word{Slopes} * sum),
         ...);
        return true; // The box, or a later guard, keeps the sum in range.
    }

    KILN_INLINE offset_range reach() const {
        const auto table = tables()[number<0>{}];
        constexpr index_t slopes[] = {Slopes...};
        return {detail::lowest_offset(table) - slopes[0] * (long_index_t{kiln::size(table)} - 1),
                detail::highest_offset(table)};
    }

private:
    template <index_t... Is>
    KILN_INLINE array<digit, places + 1> split(digit rest, sequence<Is...>) const {
        array<digit, places + 1> digits{};
        ((digits.elements[places - Is] = digit_taker::take(rest, divisors()[number<places - 1 - Is>{}])),
         ...);
        digits.elements[0] = rest;
        return digits;
    }
};

} // namespace exposed

template <class Index, class Divisors, class Tables, class Slopes, class Positions>
struct text<digit_lookup<Index, Divisors, Tables, Slopes, Positions>> {
    template <class Sink>
    static KILN_HOST_DEVICE void
    write(Sink& sink, const digit_lookup<Index, Divisors, Tables, Slopes, Positions>& found) {
        sink.put("merged ");
        detail::write_text(sink, found.tables()[number<0>{}].shape());
    }
};

struct merged_sum : looked_up_sum {
    /// Of the merged modes but the first.
    tuple_result inner_sizes;
    index_t slope;
    /// The slope alone gives the sum in this mode and in the later ones.
    index_t first_linear;
    /// For each mode, a power of two that divides the number of indices from one of its steps to the next;
    /// and so the longest run that is linear, if the later modes are.
    index_t step_factors[max_leaves];
};

/// A power of two that divides the size of a mode.
template <class V>
KILN_FUNCTION index_t size_factor(const box<V>& view, index_t m) {
    long_index_t factor = 1;
    for (const node<V>& n : view.layout[m]) {
        factor = n.is_leaf() ? detail::factor_of(factor * detail::factor_or(n.extent, 1)) : factor;
    }
    return view.surely_ends_at_size(m) && view.factor(m) > factor ? view.factor(m)
                                                                  : static_cast<index_t>(factor);
}

/// How far from the last mode a sum rises by the same 0 or 1 at each index.
template <class V>
struct linear_tail {
    index_t slope = 0;
    index_t first;

    KILN_FUNCTION linear_tail(const node<V>& layout, index_t begin, index_t end) : first(end) {
        V span = 1;
        for (; first > begin; --first) {
            const node<V>& mode = layout[first - 1];
            if (detail::is_surely(mode.size(), 1)) {
                continue;
            }
            slope =
                mode.is_leaf() && detail::is_surely(span, 1) && detail::is_surely(mode.stride, 1) ? 1 : slope;
            if (!mode.is_leaf() || !detail::surely(mode.stride == span * slope)) {
                break;
            }
            span = detail::cheap_product(span, mode.extent);
        }
    }
};

template <index_t Begin, index_t End, class Index>
struct merging_modes : box_operation<merging_modes<Begin, End, Index>> {
    template <class...>
    using index = Index;

    /// The box of the first mode is an interval of the new one. Those of the others must have become guards.
    template <class V>
    static KILN_FUNCTION merged_sum apply(outcome<V>& out, const box<V>& view, const node<V>& stride_factor) {
        merged_sum result{};
        tree<V> inner_sizes;
        V inner = 1;
        for (index_t m = Begin + 1; m < End; ++m) {
            inner_sizes.add_leaf(view.layout[m].size(), 0);
            inner = detail::saturated_product(inner, view.layout[m].size());
        }
        out.require(!detail::is_known(inner) ? !(out.highest_index < inner) : truth_t<V>{true});
        result.step_factors[End - 1] = 1;
        for (index_t m = End - 1; m > Begin; --m) {
            result.step_factors[m - 1] =
                detail::factor_of(long_index_t{result.step_factors[m]} * detail::size_factor(view, m));
        }

        const linear_tail<V> tail(view.layout, Begin, End);
        replacement<V> sum(view, Begin, End, stride_factor);
        sum.modes.add_leaf(detail::saturated_product(view.layout[Begin].size(), inner), tail.slope);
        sum.bounds.add(detail::cheap_product(view.begin(Begin), inner),
                       detail::cheap_product(view.end(Begin), inner), view.surely_ends_at_size(Begin),
                       detail::factor_of(long_index_t{view.factor(Begin)} * result.step_factors[Begin]));
        const index_t taken_back =
            tail.slope == 0 || tail.first == Begin ? any_factor : result.step_factors[tail.first - 1];

        static_cast<looked_up_sum&>(result) =
            sum.give_with_table(out, detail::common_factor(sum.offset_factor(tail.first), taken_back));
        result.inner_sizes = out.give_tuple(inner_sizes);
        result.slope = tail.slope;
        result.first_linear = tail.first;
        return result;
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::merge_row_major: the size must fit the index type");
    };

    static KILN_FUNCTION void refuse(auto layout, auto, auto, auto, auto) {
        constexpr const char* size_must_fit_the_index_type =
            "kiln::merge_row_major: the size and the offsets of {} must fit {} bits; give the view one "
            "long_index_t extent";
        detail::fail(size_must_fit_the_index_type, layout, 8 * sizeof(Index));
    }
};

/// An empty mode has no index to split, so any divisor serves.
template <class Index, class Size>
KILN_INLINE auto divisor_for([[maybe_unused]] Size size) {
    if constexpr (static_integer<Size>) {
        return constant<static_cast<magnitude_t<Index>>(Size::value > 0 ? Size::value : 1)>{};
    } else {
        return fast_divisor<magnitude_t<Index>>(static_cast<magnitude_t<Index>>(size > 0 ? size : 1));
    }
}

template <class Index, class Sizes, index_t... Is>
KILN_INLINE auto divisors_for([[maybe_unused]] const Sizes& sizes, sequence<Is...>) {
    return kiln::make_tuple(detail::divisor_for<Index>(sizes[number<Is>{}])...);
}

template <index_t Begin, index_t End, class Index, class Offset, class... Guards>
KILN_INLINE auto digit_guard(const Offset& offset, const Guards&... guards) {
    const auto divisors = detail::divisors_for<Index>(detail::read<&merged_sum::inner_sizes>(offset),
                                                      make_index_sequence<End - Begin - 1>{});
    const auto tables = kiln::make_tuple(detail::read<&looked_up_sum::table>(offset),
                                         detail::read<&looked_up_sum::table>(guards)...);
    using found = digit_lookup<Index, remove_const_t<decltype(divisors)>, remove_const_t<decltype(tables)>,
                               sequence<Offset::results.slope, Guards::results.slope...>>;
    constexpr index_t first_linear =
        (kiln::max)(Begin, Offset::results.first_linear, Guards::results.first_linear...);
    constexpr index_t grain =
        first_linear == Begin ? any_factor : Offset::results.step_factors[first_linear - 1];
    return detail::lookup_guard<grain>(offset, found{{{divisors}, {tables}}});
}

template <index_t Begin, index_t End, class View, class Guards, index_t... Is>
KILN_INLINE auto merged(const View& v, [[maybe_unused]] const Guards& guards, sequence<Is...>) {
    using merge = merging_modes<Begin, End, reindex_t<View>>;
    const auto offset = detail::reindex_offset<merge>(v);
    return detail::view_from(
        v, offset,
        detail::guard_from(guards[number<Is>{}], detail::reindex_guard<merge>(guards[number<Is>{}]))...,
        detail::digit_guard<Begin, End, reindex_t<View>>(
            offset, detail::reindex_guard<merge>(guards[number<Is>{}])...));
}

template <index_t Begin, index_t End, index_t Rank>
struct merge_rule : rule {
    static_assert(0 <= Begin && Begin < End && End <= Rank,
                  "kiln::merge_row_major: Begin up to End must be one or more of the view's modes");
};

} // namespace detail

/// Modes `Begin` up to `End` become one, the last fastest: of sizes (2, 3), index 4 is (1, 1). Run-time sizes
/// divide by a `fast_divisor` that is made here.
template <index_t Begin, index_t End, viewable V>
KILN_INLINE auto merge_row_major(V&& v) {
    static_assert(detail::merge_rule<Begin, End, detail::view_rank<V>>{}.holds);
    if constexpr (Begin + 1 == End && detail::is_plain_mode<detail::view_t<V>, Begin>) {
        return kiln::as_view(v);
    } else {
        const auto all = kiln::as_view(v);
        const auto guards = detail::guards_with_box_of(all, make_range<Begin + 1, End>{});
        return detail::merged<Begin, End>(all, guards,
                                          make_index_sequence<detail::length_of<decltype(guards)>>{});
    }
}

} // namespace kiln
