// Permuting offsets by exclusive or, to spread a tile over the banks of shared memory.
#pragma once

#include "kiln/algebra/tiling.hpp"

namespace kiln {

/// Flips `Bits` bits of an offset, from bit `Base` up, by the bits `Shift` places above them. It is its own
/// inverse.
template <index_t Bits, index_t Base, index_t Shift>
struct swizzle {
    static_assert(Bits >= 0 && Base >= 0, "kiln::swizzle: Bits and Base must not be negative");
    static_assert(Shift >= Bits,
                  "kiln::swizzle: Shift must be at least Bits, so that the two fields do not overlap");
    static_assert(long_index_t{Bits} + Base + Shift < 63,
                  "kiln::swizzle: the fields must lie within 62 bits");

    static constexpr index_t base = Base;
    static constexpr long_index_t mask = ((long_index_t{1} << Bits) - 1) << Base;

    template <integer Offset>
    KILN_INLINE auto operator()([[maybe_unused]] Offset x) const {
        if constexpr (static_integer<Offset>) {
            return constant<swizzle{}(Offset::value)>{};
        } else {
            using type =
                detail::conditional_t<(Bits + Base + Shift < 32), decltype(+x), decltype(x + long_index_t{})>;
            return type{x} ^ ((type{x} >> Shift) & static_cast<type>(mask));
        }
    }

    friend KILN_INLINE bool operator==(swizzle, swizzle) { return true; }
};

/// `Swizzle{}(origin + strided(coordinate))`. A part of a swizzled layout keeps its origin here, since moving
/// a pointer instead would change which bits are flipped.
template <class Swizzle, strided_layout Layout, integer Origin = number<0>>
struct swizzled_layout
    : detail::storage_for<detail::fields, swizzled_layout<Swizzle, Layout, Origin>, Layout, Origin> {
    using swizzle_type = Swizzle;
    using shape_type = typename Layout::shape_type;

    KILN_INLINE Layout strided() const { return detail::leaf_at<0, swizzled_layout>::read(*this, 0); }
    KILN_INLINE Origin origin() const { return detail::leaf_at<1, swizzled_layout>::read(*this, 0); }
    KILN_INLINE shape_type shape() const { return strided().shape(); }

    template <integer_tuple... Coordinates>
    KILN_INLINE auto operator()(const Coordinates&... coordinates) const {
        return Swizzle{}(origin() + strided()(coordinates...));
    }

    template <class OtherLayout, class OtherOrigin>
    friend KILN_INLINE bool operator==(const swizzled_layout& a,
                                       const swizzled_layout<Swizzle, OtherLayout, OtherOrigin>& b) {
        return a.strided() == b.strided() && a.origin() == b.origin();
    }
};

template <index_t Bits, index_t Base, index_t Shift>
struct is_known_at_compile_time<swizzle<Bits, Base, Shift>> : bool_constant<true> {};

template <class Swizzle, class Layout, class Origin>
struct is_known_at_compile_time<swizzled_layout<Swizzle, Layout, Origin>>
    : bool_constant<known_at_compile_time<Layout> && known_at_compile_time<Origin>> {};

namespace detail {

template <class T>
inline constexpr bool is_swizzled = false;
template <class Swizzle, class Layout, class Origin>
inline constexpr bool is_swizzled<swizzled_layout<Swizzle, Layout, Origin>> = true;

template <class T>
concept swizzled = is_swizzled<T>;

template <class Swizzle, class Layout, class Origin>
KILN_INLINE swizzled_layout<Swizzle, Layout, Origin> under_swizzle(Layout l, Origin origin) {
    return {{{l}, {origin}}};
}

/// The layout without its swizzle, if it has one.
template <class Layout>
KILN_INLINE auto strided_part(const Layout& l) {
    if constexpr (swizzled<Layout>) {
        return l.strided();
    } else {
        return l;
    }
}

template <class Layout>
using strided_t = decltype(detail::strided_part(detail::declval<Layout>()));

/// `inner` in the place of the strided part of `outer`.
template <swizzled Outer, class Inner>
KILN_INLINE auto in_place_of(const Outer& outer, const Inner& inner) {
    return detail::under_swizzle<typename Outer::swizzle_type>(inner, outer.origin());
}

/// How far the offsets go below 0 (`Upward` false) or above it; 0 for an empty layout.
template <bool Upward>
struct reaching {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        out.add_value(detail::select(operands[0].size() == 0, 0, detail::reach_of(operands[0], Upward)));
    }
};

/// The highest `Swizzle{}(x)` for `x` from 0 to `top`. It lies in the last block that the swizzle permutes,
/// where all offsets have the same bits flipped.
template <class Swizzle>
KILN_FUNCTION long_index_t highest_swizzled(long_index_t top) {
    const long_index_t flipped = Swizzle{}(top) ^ top;
    for (long_index_t bit = long_index_t{1} << 61; bit > 0; bit /= 2) {
        if ((flipped & top & bit) != 0) { // Clearing this bit sets it in the result, and frees all below it.
            return (top ^ flipped) | bit | (bit - 1);
        }
    }
    return top ^ flipped;
}

template <class Layout>
KILN_FUNCTION long_index_t swizzled_cosize(const Layout& l) {
    const long_index_t top = l.origin() + detail::measured<long_index_t, reaching<true>>(l.strided());
    return kiln::size(l.strided()) == 0 ? 0
                                        : detail::highest_swizzled<typename Layout::swizzle_type>(top) + 1;
}

template <index_t Bits, index_t Base, index_t Shift>
struct text<swizzle<Bits, Base, Shift>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, swizzle<Bits, Base, Shift>) {
        sink.put("swizzle");
        detail::write_text(sink, array<index_t, 3>{Bits, Base, Shift});
    }
};

/// `swizzle(3,0,3) o _0 + (_8,_8):(_8,_1)`.
template <swizzled Layout>
struct text<Layout> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const Layout& l) {
        detail::write_text(sink, typename Layout::swizzle_type{});
        sink.put(" o ");
        detail::write_text(sink, l.origin());
        sink.put(" + ");
        detail::write_text(sink, l.strided());
    }
};

} // namespace detail

/// A layout, swizzled or not. Blind to const and references.
template <class T>
concept any_layout = strided_layout<T> || detail::swizzled<detail::remove_cvref_t<T>>;

/// `composition(s, l)(c) == s(l(c))`. No offset of `l` may be negative.
template <index_t Bits, index_t Base, index_t Shift, strided_layout Layout>
KILN_INLINE auto composition(swizzle<Bits, Base, Shift>, const Layout& l) {
    const auto is_negative = detail::measured<long_index_t, detail::reaching<false>>(l) < number<0>{};
    static_assert(!detail::statically<detail::remove_const_t<decltype(is_negative)>, true>,
                  "kiln::composition: a swizzled layout must have no negative offset");
    if (KILN_CHECKS_ARGUMENTS && static_cast<bool>(is_negative)) {
        detail::fail("kiln::composition: a swizzled layout must have no negative offset, but {} has",
                     detail::quote_as<Layout>(l));
    }
    return detail::under_swizzle<swizzle<Bits, Base, Shift>>(l, number<0>{});
}

/// Storage for this many elements holds every swizzled offset.
template <detail::swizzled Layout>
KILN_INLINE auto cosize([[maybe_unused]] const Layout& l) {
    if constexpr (known_at_compile_time<Layout>) {
        return detail::exact_constant<index_t, detail::swizzled_cosize(Layout{})>{};
    } else {
        return detail::swizzled_cosize(l);
    }
}

// What rearranges coordinates passes through a swizzle.

template <detail::swizzled Layout>
KILN_INLINE auto rank(const Layout& l) {
    return kiln::rank(l.strided());
}

template <index_t... Path, detail::swizzled Layout>
KILN_INLINE auto size(const Layout& l) {
    return kiln::size<Path...>(l.strided());
}

template <index_t I, index_t... Deeper, detail::swizzled Layout>
KILN_INLINE auto mode(const Layout& l) {
    return detail::in_place_of(l, kiln::mode<I, Deeper...>(l.strided()));
}

template <detail::swizzled Layout, index_t... Ids>
KILN_INLINE auto permute(const Layout& l, sequence<Ids...> ids) {
    return detail::in_place_of(l, kiln::permute(l.strided(), ids));
}

template <index_t Begin, index_t End, detail::swizzled Layout>
KILN_INLINE auto group(const Layout& l) {
    return detail::in_place_of(l, kiln::group<Begin, End>(l.strided()));
}

template <detail::swizzled Layout>
KILN_INLINE auto flatten(const Layout& l) {
    return detail::in_place_of(l, kiln::flatten(l.strided()));
}

template <detail::swizzled Layout>
KILN_INLINE auto coalesce(const Layout& l) {
    return detail::in_place_of(l, kiln::coalesce(l.strided()));
}

template <detail::swizzled A, tiler B>
KILN_INLINE auto is_composable(const A& a, const B& b) {
    return kiln::is_composable(a.strided(), b);
}

template <detail::swizzled A, tiler B>
KILN_INLINE auto composition(const A& a, const B& b) {
    return detail::in_place_of(a, kiln::composition(a.strided(), b));
}

template <detail::swizzled A, tiler Tile>
KILN_INLINE auto is_divisible(const A& a, const Tile& tile) {
    return kiln::is_divisible(a.strided(), tile);
}

template <detail::swizzled A, tiler Tile>
KILN_INLINE auto logical_divide(const A& a, const Tile& tile) {
    return detail::in_place_of(a, kiln::logical_divide(a.strided(), tile));
}

template <detail::swizzled A, tiler Tile>
KILN_INLINE auto zipped_divide(const A& a, const Tile& tile) {
    return detail::in_place_of(a, kiln::zipped_divide(a.strided(), tile));
}

} // namespace kiln
