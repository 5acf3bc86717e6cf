// Guards: what a view asks of a coordinate beyond its box.
//
// A coordinate gives a list of *sums*: the element's offset, and then one for each guard. Each is an origin
// plus a layout, so a cut or an unfolding acts on all of them alike. A plain guard compares its sum with a
// limit. A *lookup* does what no layout can: it splits its sum into digits, or reads an id there, and adds
// the outcome to the sums before it. So guards are followed from the last to the first.
#pragma once

#include "kiln/view/multiples.hpp"
#include "kiln/view/origin.hpp"

namespace kiln::detail {

/// Stands in the place of a guard's limit. It has:
/// - `index`, a type that holds whatever it adds;
/// - `follow(sum, earlier)`, which adds to the earlier sums, and says whether the element may exist. It takes
///   any sum, and wraps;
/// - `reach()`, an `offset_range` that holds what it adds to the offset of an element that exists.
template <class T>
concept lookup = requires { typename T::index; };

struct offset_range {
    long_index_t lowest = detail::highest<long_index_t>;
    long_index_t highest = detail::lowest<long_index_t>;
};

namespace exposed {

/// Its sum is `origin + layout(c)`, plus what later lookups add, and passes if `0 <= sum < limit`. The
/// layout's modes have the sizes of the view's, and none of its strides is negative.
///
/// `Grain` is a power of two. It divides the origin and what lookups add, and sums in one aligned group of
/// that many fare alike.
template <class Layout, class Origin, class Limit, index_t Grain>
struct guard : storage_for<fields, guard<Layout, Origin, Limit, Grain>, Layout, Origin, Limit> {
    using layout_type = Layout;
    static constexpr index_t grain = Grain;
    static constexpr bool is_lookup = lookup<Limit>;

    KILN_INLINE Layout layout() const { return leaf_at<0, guard>::read(*this, 0); }
    KILN_INLINE Origin origin() const { return leaf_at<1, guard>::read(*this, 0); }
    KILN_INLINE Limit limit() const { return leaf_at<2, guard>::read(*this, 0); }
};

} // namespace exposed

template <index_t Grain = 1, class Layout, class Origin, class Limit>
KILN_INLINE guard<Layout, Origin, Limit, Grain> make_guard(Layout l, Origin origin, Limit limit) {
    return {{{l}, {origin}, {limit}}};
}

template <class Guards>
inline constexpr bool has_lookup = false;
template <class... Guards>
inline constexpr bool has_lookup<tuple<Guards...>> = (Guards::is_lookup || ...);

template <class T>
inline constexpr bool needs_64_bit_offsets = form_of<T>.needs_64_bits;
template <class... Ts>
inline constexpr bool needs_64_bit_offsets<tuple<Ts...>> = (needs_64_bit_offsets<remove_cvref_t<Ts>> || ...);
template <lookup Lookup>
inline constexpr bool needs_64_bit_offsets<Lookup> = sizeof(typename Lookup::index) > sizeof(index_t);
template <class Layout, class Origin, class Limit, index_t Grain>
inline constexpr bool needs_64_bit_offsets<guard<Layout, Origin, Limit, Grain>> =
    needs_64_bit_offsets<Layout> || needs_64_bit_offsets<Origin> || needs_64_bit_offsets<Limit>;

/// The unsigned type in which sums of these are followed.
template <class... Parts>
using sum_t = conditional_t<needs_64_bit_offsets<tuple<Parts...>>, uint64_t, uint32_t>;

template <class Word, class Index, index_t Rank, class Offset, index_t... ExtentSlots,
          long_index_t... Extents, index_t... StrideSlots, long_index_t... Strides, index_t... Modes,
          bool... IsLast>
KILN_INLINE Word
add_leaves(const array<Index, Rank>& c, [[maybe_unused]] const Offset* values,
           leaf_steps<leaf_step<ExtentSlots, Extents, StrideSlots, Strides, Modes, IsLast>...>) {
    splitter<Word> digits[size_t{Rank}]{};
    ((digits[Modes].rest = static_cast<Word>(c.elements[Modes])), ...);
    Word sum = 0;
    ((sum += digits[Modes].take(static_cast<Word>(ExtentSlots < 0
                                                      ? Extents + (Extents == 0)
                                                      : values[ExtentSlots] + (values[ExtentSlots] == 0)),
                                IsLast) *
             static_cast<Word>(StrideSlots < 0 ? Strides : values[StrideSlots])),
     ...);
    return sum;
}

/// `l(c)` in wrapping arithmetic, and so defined for any `c`.
template <class Word, class Layout, class Index, index_t Rank>
KILN_INLINE Word wrapped_offset(const Layout& l, const array<Index, Rank>& c) {
    return detail::add_leaves<Word>(c, l.first_value(), steps_of<Layout, array<index_t, Rank>>{});
}

/// `sums` has those before the guard's own, which is at `Position`.
template <index_t Position, class Guard, class Word, class Coordinate>
KILN_INLINE bool follow_guard(const Guard& g, const Coordinate& c, Word* sums) {
    const Word sum = sums[Position] + static_cast<Word>(detail::value_of(g.origin())) +
                     detail::wrapped_offset<Word>(g.layout(), c);
    if constexpr (Guard::is_lookup) {
        return g.limit().follow(sum, sums);
    } else {
        return sum < static_cast<Word>(detail::value_of(g.limit()));
    }
}

template <class Word>
struct verdict {
    /// What the lookups add to the offset.
    Word shift;
    bool passes;
};

template <class Word, class Guards, class Coordinate, index_t... Is>
KILN_INLINE verdict<Word> follow_guards(const Guards& guards, const Coordinate& c, sequence<Is...>) {
    constexpr index_t count = sizeof...(Is);
    Word sums[size_t{count} + 1]{};
    bool passes = true;
    ((passes &= detail::follow_guard<count - Is>(guards[number<count - 1 - Is>{}], c, sums)), ...);
    return {sums[0], passes};
}

/// Follows one index for each mode through all the guards. The verdict counts only inside the view's box. No
/// step waits for a test, so the optimiser shares the work of a mode among all coordinates that agree in it.
template <class Word, class... Guards, class Coordinate>
KILN_INLINE verdict<Word> follow_guards(const tuple<Guards...>& guards, const Coordinate& c) {
    return detail::follow_guards<Word>(guards, c, make_index_sequence<index_t{sizeof...(Guards)}>{});
}

/// The offset of an element of a view with lookups, whose linear part is `l`.
template <class Layout, class Guards, class Coordinate>
KILN_INLINE long_index_t looked_up_offset(const Layout& l, const Guards& guards, const Coordinate& c) {
    using word = sum_t<Layout, decltype(detail::origin_of(l)), Guards>;
    const word sum = static_cast<word>(detail::value_of(detail::origin_of(l))) +
                     detail::wrapped_offset<word>(detail::strided_part(l), c) +
                     detail::follow_guards<word>(guards, c).shift;
    const auto offset =
        static_cast<conditional_t<sizeof(word) == sizeof(index_t), index_t, long_index_t>>(sum);
    if constexpr (swizzled<Layout>) {
        return typename Layout::swizzle_type{}(offset);
    } else {
        return offset;
    }
}

} // namespace kiln::detail
