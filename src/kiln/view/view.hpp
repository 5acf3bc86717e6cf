// The view type.
#pragma once

#include "kiln/view/subview.hpp"

namespace kiln {

struct whole_t {};

/// In place of a coordinate, keeps that mode: `v(i, whole)` is row `i`.
KILN_OBJECT whole_t whole{};

namespace detail {

template <class T>
concept coordinate_or_whole = same_as<T, whole_t> || integer_tuple<T>;

template <class... Coordinates>
concept names_a_slice = (same_as<Coordinates, whole_t> || ...);

template <class Coordinate>
KILN_INLINE auto zero_for_whole([[maybe_unused]] const Coordinate& c) {
    if constexpr (same_as<Coordinate, whole_t>) {
        return number<0>{};
    } else {
        return c;
    }
}

template <class Layout, class Coordinate>
struct view_coordinate_rule : rule {
    static_assert(detail::guides(form_of<Coordinate>, form_of<typename Layout::shape_type>, false),
                  "kiln::tensor_view: give one coordinate for each mode, or one for all");
};

/// Several arguments as one coordinate.
template <class... Coordinates>
KILN_INLINE auto one_coordinate(const Coordinates&... coordinates) {
    if constexpr (sizeof...(Coordinates) == 1 && (same_as<value_t<Coordinates>, unsigned> && ...) &&
                  !(static_integer<Coordinates> && ...)) {
        return long_index_t{detail::value_of(coordinates)...}; // A tile may have 2^31 coordinates or more.
    } else {
        return typename as_coordinate<Coordinates...>::type(coordinates...);
    }
}

template <class View, class Coordinate>
KILN_INLINE void require_in_bounds(const View& v, const Coordinate& coordinate) {
    if (static_cast<bool>(detail::exists(v.strided(), v.bounds(), coordinate))) {
        return;
    }
    const auto at = detail::quote_as<Coordinate>(coordinate);
    if constexpr (View::bounds_type::has_begins || View::bounds_type::has_guards) {
        detail::fail("kiln::tensor_view: the coordinate {} is out of bounds in {}", at, v);
    } else {
        constexpr const char* the_coordinate_is_out_of_bounds =
            "kiln::tensor_view: the coordinate {} is out of bounds: the sizes that exist are {}";
        detail::fail(the_coordinate_is_out_of_bounds, at, v.valid_shape());
    }
}

} // namespace detail

/// Borrowed elements: `v(c)` is `v.data()[v.layout()(c)]`, and exists if `v.in_bounds(c)`. Like a pointer, a
/// const view writes. `Alignment` and `Bounds` follow from how the view was made; static parts take no room.
template <element_pointer Pointer, any_layout Layout, class Alignment, class Bounds>
struct tensor_view : detail::storage_for<detail::fields, tensor_view<Pointer, Layout, Alignment, Bounds>,
                                         Pointer, detail::remove_const_t<Layout>, Bounds> {
    using pointer = Pointer;
    using value_type = typename detail::pointer_facts<Pointer>::value_type;
    using layout_type = detail::remove_const_t<Layout>;
    using strided_type = detail::strided_t<layout_type>;
    using alignment_type = Alignment;
    using bounds_type = Bounds;

    tensor_view() = default;
    tensor_view(const tensor_view&) = default;
    /// Unchecked: a user calls `make_view`.
    KILN_INLINE tensor_view(detail::unchecked, Pointer first, layout_type l, Bounds existing)
        : tensor_view::fields{{first}, {l}, {existing}} {}

    /// Assignment makes a variable a view of other elements. It would do nothing to a temporary.
    tensor_view& operator=(const tensor_view&) & = default;
    template <class UseCopyOrFillToAssignElements>                         // Compilers quote this name.
    void operator=(const UseCopyOrFillToAssignElements&) const&& = delete; // Use kiln::copy, or kiln::fill.

    KILN_INLINE Pointer data() const {
        const Pointer p = static_cast<const detail::leaf_at<0, tensor_view>&>(*this).value;
        if constexpr (detail::packed_storage_pointer<Pointer> && Alignment::base_bits >= 8) {
            return Pointer(p.bytes()); // The same, with a bit offset that the optimiser knows.
        } else {
            return p;
        }
    }
    /// Only a `strided_view` has one.
    KILN_INLINE layout_type layout() const
        requires(!Bounds::has_lookups)
    {
        return linear();
    }
    /// The layout or, if there are lookups, the part of an offset that they add to.
    KILN_INLINE layout_type linear() const {
        return static_cast<const detail::leaf_at<1, tensor_view>&>(*this).value;
    }
    KILN_INLINE strided_type strided() const { return detail::strided_part(linear()); }
    KILN_INLINE Bounds bounds() const {
        return static_cast<const detail::leaf_at<2, tensor_view>&>(*this).value;
    }
    KILN_INLINE auto shape() const { return linear().shape(); }

    /// For each mode, how many of its first coordinates exist: less than its size at a ragged edge. Refused
    /// unless the elements are the first of each mode.
    KILN_INLINE auto valid_shape() const {
        static_assert(
            !Bounds::has_guards,
            "kiln::tensor_view::valid_shape: a view that was regrouped or reindexed has none; ask in_bounds");
        return detail::evaluate_on<detail::measuring_prefix>(strided(), bounds());
    }

    /// Whether the coordinate lies within the shape, and its element exists.
    template <integer_tuple... Coordinates>
    KILN_INLINE auto in_bounds(Coordinates... coordinates) const {
        static_assert(
            detail::view_coordinate_rule<strided_type, typename detail::as_coordinate<Coordinates...>::type>{}
                .holds);
        return detail::exists(strided(), bounds(), detail::one_coordinate(coordinates...));
    }

    /// An element or, with `whole` for some modes, the view of those.
    KILN_CALLS_USER_CODE
    template <detail::coordinate_or_whole... Coordinates>
    KILN_INLINE decltype(auto) operator()(Coordinates... coordinates) const {
        if constexpr (detail::names_a_slice<Coordinates...>) {
            auto fixed = kiln::make_tuple(detail::zero_for_whole(coordinates)...);
            static_assert(detail::view_coordinate_rule<strided_type, decltype(fixed)>{}.holds);
            using slice = detail::slicing<detail::same_as<Coordinates, whole_t>...>;
            if constexpr (Bounds::has_guards && detail::flat_length<decltype(fixed)> < 0) {
                // A guard's modes have the sizes of the view's, but not their nesting.
                return detail::subview<slice>(*this,
                                              detail::evaluate<detail::indexing_modes>(strided(), fixed));
            } else {
                return detail::subview<slice>(*this, fixed);
            }
        } else {
            static_assert(
                detail::coordinate_rule<strided_type, typename detail::as_coordinate<Coordinates...>::type>{}
                    .holds);
            if constexpr (Alignment::home::is_watched) {
                Alignment::home::watch_element(*this, detail::one_coordinate(coordinates...));
            }
            if constexpr (!Bounds::is_surely_full) {
                if (KILN_CHECKS_INDICES) {
                    detail::require_in_bounds(*this, detail::one_coordinate(coordinates...));
                }
            }
            return data()[offset_at(coordinates...)];
        }
    }

    /// An element, always checked.
    KILN_CALLS_USER_CODE
    template <integer_tuple... Coordinates>
    KILN_INLINE decltype(auto) at(Coordinates... coordinates) const {
        using coordinate = typename detail::as_coordinate<Coordinates...>::type;
        if constexpr (detail::coordinate_rule<strided_type, coordinate>{}.holds) {
            detail::require_in_bounds(*this, detail::one_coordinate(coordinates...));
        }
        if constexpr (Alignment::home::is_watched) {
            Alignment::home::watch_element(*this, detail::one_coordinate(coordinates...));
        }
        return data()[offset_at(coordinates...)];
    }

    /// To a view of const elements, or one that promises less. `decltype` of a layout is often const.
    template <class OtherPointer, class OtherLayout, class OtherAlignment>
        requires(detail::converts_to<Pointer, OtherPointer> &&
                 detail::same_as<const OtherLayout, const Layout> &&
                 detail::same_as<typename detail::pointer_facts<OtherPointer>::value_type, value_type> &&
                 OtherAlignment::base_bits <= Alignment::base_bits &&
                 OtherAlignment::stride_elements <= Alignment::stride_elements &&
                 detail::one_of<typename OtherAlignment::home, typename Alignment::home, detail::anywhere>)
    KILN_INLINE operator tensor_view<OtherPointer, OtherLayout, OtherAlignment, Bounds>()
        const { // NOLINT(*-explicit-constructor)
        return detail::view_of<OtherAlignment, OtherPointer, OtherLayout>(data(), linear(), bounds());
    }

private:
    friend typename Alignment::home;

    template <class... Coordinates>
    KILN_INLINE long_index_t offset_at(Coordinates... coordinates) const {
        if constexpr (Bounds::has_lookups) {
            return detail::looked_up_offset(
                linear(), bounds().guards(),
                detail::evaluate<detail::indexing_modes>(strided(), detail::one_coordinate(coordinates...)));
        } else {
            return static_cast<long_index_t>(linear()(coordinates...));
        }
    }
};

namespace detail {

template <class T>
inline constexpr bool is_view = false;
template <class Pointer, class Layout, class Alignment, class Bounds>
inline constexpr bool is_view<tensor_view<Pointer, Layout, Alignment, Bounds>> = true;

} // namespace detail

/// A `tensor_view`. Blind to const and references.
template <class T>
concept any_view = detail::is_view<detail::remove_cvref_t<T>>;

namespace detail {

/// A variable, since Clang would explain each part of a concept, for every overload that takes views.
template <class T>
inline constexpr bool is_a_view_or_lends_one = any_view<T> || (lvalue_reference<T> && requires(T owner) {
                                                   { owner.view() } -> any_view;
                                               });

} // namespace detail

/// A view, or an lvalue that lends one by `view()`, as `tensor_array` and `tensor_buffer` do.
template <class T>
concept viewable = detail::is_a_view_or_lends_one<T>;

/// The view itself, or the one that an owner lends.
KILN_CALLS_USER_CODE
template <viewable V>
KILN_INLINE auto as_view(V&& v) {
    if constexpr (any_view<V>) {
        return v;
    } else {
        return v.view();
    }
}

namespace detail {

template <class V>
using view_t = decltype(kiln::as_view(detail::declval<V&>()));

/// As `must_be_a_list`.
template <viewable V>
using must_be_a_view = void;

template <class V>
inline constexpr index_t view_rank = layout_rank<typename view_t<V>::strided_type>;

} // namespace detail

/// A `viewable` whose map is a layout: no mode of it was merged or gathered.
template <class T>
concept strided_view = viewable<T> && !detail::view_t<T>::bounds_type::has_lookups;

template <element_pointer Pointer, any_layout Layout>
KILN_INLINE tensor_view<Pointer, Layout> make_view(Pointer pointer, Layout l) {
    return detail::view_of<detail::natural_alignment_of<Pointer>>(pointer, l, detail::no_bounds{});
}

/// A view that `copy` may access up to `Bytes` at a time. Refused unless `is_aligned<Bytes>(pointer, l)`.
template <detail::addressable Pointer, any_layout Layout, index_t Bytes>
KILN_INLINE auto make_view(Pointer pointer, Layout l, aligned_t<Bytes>) {
    // Constant evaluation has no addresses, and makes no wide access.
    if (!__builtin_is_constant_evaluated() && !detail::is_address_aligned(pointer, Bytes)) {
        detail::fail("kiln::make_view: the pointer must be aligned to {} bytes", Bytes);
    }
    if (!detail::are_steps_aligned<detail::elements_aligning<Pointer, Bytes>>(l)) {
        detail::fail("kiln::make_view: each run-time stride of {}, and a swizzle's origin, must be a "
                     "multiple of {} bytes",
                     detail::quote_as<detail::strided_t<Layout>>(detail::strided_part(l)), Bytes);
    }
    return detail::view_of<detail::promised_alignment<Pointer, Bytes>>(pointer, l, detail::no_bounds{});
}

/// These two take a temporary owner too, since they lend nothing.
template <class V>
    requires viewable<const V&>
KILN_INLINE auto rank(const V&) {
    return number<detail::view_rank<const V&>>{};
}

/// The size of the view's shape, or of one mode, whether the elements exist or not.
KILN_CALLS_USER_CODE
template <index_t... Path, class V>
    requires viewable<const V&>
KILN_INLINE auto size(const V& v) {
    if constexpr (any_view<V>) {
        return kiln::size<Path...>(v.strided());
    } else {
        return kiln::size<Path...>(v.layout());
    }
}

KILN_NAMES_ITS_RULE(make_view, takes_a_pointer_and_any_layout)

} // namespace kiln
