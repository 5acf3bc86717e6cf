// The view type.
#pragma once

#include "kiln/view/parts.hpp"

namespace kiln {

struct whole_t {};

/// In place of a coordinate, keeps that mode: `v(i, whole)` is row `i`.
KILN_OBJECT whole_t whole{};

template <element_pointer Pointer, any_layout Layout, class Alignment = detail::natural_alignment_of<Pointer>,
          strided_layout Bounds = detail::no_bounds>
struct tensor_view;

namespace detail {

template <class T>
concept coordinate_or_whole = same_as<T, whole_t> || integer_tuple<T>;

template <class Alignment, class Pointer, class Layout, class Bounds>
KILN_INLINE tensor_view<Pointer, Layout, Alignment, Bounds> view_of(Pointer pointer, Layout l,
                                                                    Bounds bounds) {
    return {{{pointer}, {l}, {bounds}}};
}

/// The job that cuts a part from a view. It computes in the view's offset type wherever it can.
template <class Cut, class View, class... Arguments>
using cut_job =
    job<cutting<Cut, offset_t<typename View::strided_type>, View::alignment_type::stride_elements>,
        offset_t<typename View::strided_type>, offset_t<typename View::strided_type>,
        typename View::strided_type, typename View::bounds_type, Arguments...>;

/// The part that a job has cut.
template <class Job, class View, class R>
KILN_INLINE auto fetch_part(const View& v, const R* r) {
    constexpr index_t limits = Job::result.mode(0, 1);
    constexpr index_t first_value = Job::result.mode(0, 2);
    constexpr auto offset_zeros = static_cast<index_t>(Job::result.nodes[first_value + 1].extent.value);
    constexpr auto stride_zeros = static_cast<index_t>(Job::result.nodes[first_value + 2].extent.value);
    constexpr long_index_t offset_bits =
        long_index_t{detail::power_of_two_in(pointer_facts<typename View::pointer>::bits)}
        << kiln::min(offset_zeros, 27);
    using known = alignment<static_cast<index_t>(kiln::min(offset_bits, View::alignment_type::base_bits)),
                            1 << kiln::min(stride_zeros, 27)>;

    const auto l = detail::fetch_layout<Job, 1>(r);
    const auto bounds = detail::fetch_layout<Job, limits>(r);
    auto offset = detail::fetch_value<typename Job::index, Job, first_value>(r);
    // An empty part stays where it is, since it may have no storage to move within. A kernel can afford such
    // a pointer, but not the test: its addresses would have to wait for its bounds.
    bool moves = true;
    if (KILN_CHECKS_ARGUMENTS) {
        moves = detail::fetch_value<bool, Job, first_value + 3>(r);
    }
    if constexpr (swizzled<typename View::layout_type>) {
        if constexpr (!static_integer<decltype(offset)>) {
            offset = moves ? offset : 0;
        }
        using swizzle_type = typename View::layout_type::swizzle_type;
        return detail::view_of<known>(
            v.data(), detail::under_swizzle<swizzle_type>(l, v.layout().origin() + offset), bounds);
    } else {
        const long_index_t step = moves ? static_cast<long_index_t>(offset) : 0;
        return detail::view_of<known>(typename View::pointer(v.data() + step), l, bounds);
    }
}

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
    static_assert(detail::guides(form_of<Coordinate>, form_of<Layout>.parts[0], false),
                  "kiln::tensor_view: give one coordinate for each mode, or one for all");
};

template <bool... Whole, class View, class Coordinate>
KILN_INLINE auto slice_of(const View& v, const Coordinate& coordinate) {
    static_assert(view_coordinate_rule<typename View::strided_type, Coordinate>{}.holds);
    using work = cut_job<slicing<Whole...>, View, Coordinate>;
    static_assert(work::may_be_lawful,
                  "kiln::tensor_view: a coordinate must be at least 0 and less than the size of its mode");
    registers_of<work> state;
    state.run(v.strided(), v.bounds(), coordinate);
    if (KILN_CHECKS_INDICES && !static_cast<bool>(detail::fetch_lawful<work>(state.r))) {
        detail::fail("kiln::tensor_view: the slice at {} is outside {}",
                     detail::quote_as<Coordinate>(coordinate),
                     detail::quote_as<typename View::strided_type>(v.strided()));
    }
    return detail::fetch_part<work>(v, state.r);
}

/// Several arguments as one coordinate.
template <class... Coordinates>
KILN_INLINE auto one_coordinate(const Coordinates&... coordinates) {
    return typename as_coordinate<Coordinates...>::type(coordinates...);
}

template <class View, class Coordinate>
KILN_INLINE void require_in_bounds(const View& v, const Coordinate& coordinate) {
    if (!static_cast<bool>(v.in_bounds(coordinate))) {
        detail::fail("kiln::tensor_view: the coordinate {} is out of bounds: the sizes that exist are {}",
                     detail::quote_as<Coordinate>(coordinate), v.valid_shape());
    }
}

/// For each mode, how many of its coordinates exist.
struct measuring_limits {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        const index_t all = out.open();
        for (index_t m = 0; m < operands[0].rank(); ++m) {
            out.add_value(detail::limit_of(operands, m));
        }
        out.close(all);
    }
};

} // namespace detail

/// Borrowed elements: `v(c)` is `v.data()[v.layout()(c)]`. Like a pointer, a const view writes. `Alignment`
/// and `Bounds` follow from how the view was made; static parts take no room.
template <element_pointer Pointer, any_layout Layout, class Alignment, strided_layout Bounds>
struct tensor_view : detail::storage_for<detail::fields, tensor_view<Pointer, Layout, Alignment, Bounds>,
                                         Pointer, detail::remove_const_t<Layout>, Bounds> {
    using pointer = Pointer;
    using value_type = typename detail::pointer_facts<Pointer>::value_type;
    using layout_type = detail::remove_const_t<Layout>;
    using strided_type = detail::strided_t<layout_type>;
    using alignment_type = Alignment;
    using bounds_type = Bounds;

    KILN_INLINE Pointer data() const {
        const Pointer p = detail::leaf_at<0, tensor_view>::read(*this, 0);
        if constexpr (detail::pointer_facts<Pointer>::kind == detail::storage_kind::packed &&
                      Alignment::base_bits >= 8) {
            return Pointer(p.bytes()); // The same, with a bit offset that the optimiser knows.
        } else {
            return p;
        }
    }
    KILN_INLINE layout_type layout() const { return detail::leaf_at<1, tensor_view>::read(*this, 0); }
    KILN_INLINE strided_type strided() const { return detail::strided_part(layout()); }
    KILN_INLINE Bounds bounds() const { return detail::leaf_at<2, tensor_view>::read(*this, 0); }
    KILN_INLINE auto shape() const { return layout().shape(); }

    /// For each mode, how many of its first coordinates exist: less than its size at a ragged edge.
    KILN_INLINE auto valid_shape() const {
        return detail::rearranged<detail::measuring_limits>(strided(), bounds()).shape();
    }

    /// Whether the coordinate lies within the shape, and its element exists.
    template <integer_tuple... Coordinates>
    KILN_INLINE auto in_bounds(const Coordinates&... coordinates) const {
        static_assert(
            detail::view_coordinate_rule<strided_type, typename detail::as_coordinate<Coordinates...>::type>{}
                .holds);
        return detail::measured<bool, detail::testing_bounds>(strided(), bounds(),
                                                              detail::one_coordinate(coordinates...));
    }

    /// An element or, with `whole` for some modes, the view of those.
    KILN_CALLS_USER_CODE
    template <detail::coordinate_or_whole... Coordinates>
    KILN_INLINE decltype(auto) operator()(const Coordinates&... coordinates) const {
        if constexpr ((detail::same_as<Coordinates, whole_t> || ...)) {
            return detail::slice_of<detail::same_as<Coordinates, whole_t>...>(
                *this, kiln::make_tuple(detail::zero_for_whole(coordinates)...));
        } else {
            static_assert(
                detail::coordinate_rule<strided_type, typename detail::as_coordinate<Coordinates...>::type>{}
                    .holds);
            if constexpr (!detail::same_as<Bounds, detail::no_bounds>) {
                if (KILN_CHECKS_INDICES) {
                    detail::require_in_bounds(*this, detail::one_coordinate(coordinates...));
                }
            }
            return data()[static_cast<long_index_t>(layout()(coordinates...))];
        }
    }

    /// An element, always checked.
    KILN_CALLS_USER_CODE
    template <integer_tuple... Coordinates>
    KILN_INLINE decltype(auto) at(const Coordinates&... coordinates) const {
        static_assert(
            detail::coordinate_rule<strided_type, typename detail::as_coordinate<Coordinates...>::type>{}
                .holds);
        detail::require_in_bounds(*this, detail::one_coordinate(coordinates...));
        return data()[static_cast<long_index_t>(layout()(coordinates...))];
    }

    /// To a view of const elements, or one that promises less. `decltype` of a layout is often const.
    template <class OtherPointer, class OtherLayout, class OtherAlignment>
        requires(detail::converts_to<Pointer, OtherPointer> &&
                 detail::same_as<const OtherLayout, const Layout> &&
                 detail::same_as<typename detail::pointer_facts<OtherPointer>::value_type, value_type> &&
                 OtherAlignment::base_bits <= Alignment::base_bits &&
                 OtherAlignment::stride_elements <= Alignment::stride_elements)
    KILN_INLINE operator tensor_view<OtherPointer, OtherLayout, OtherAlignment, Bounds>()
        const { // NOLINT(*-explicit-constructor)
        return detail::view_of<OtherAlignment, OtherPointer, OtherLayout>(data(), layout(), bounds());
    }
};

namespace detail {

template <class T>
inline constexpr bool is_view = false;
template <class Pointer, class Layout, class Alignment, class Bounds>
inline constexpr bool is_view<tensor_view<Pointer, Layout, Alignment, Bounds>> = true;

/// `view((_32,_32):(70,_1), valid (32,6))`.
template <class Pointer, class Layout, class Alignment, class Bounds>
struct text<tensor_view<Pointer, Layout, Alignment, Bounds>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const tensor_view<Pointer, Layout, Alignment, Bounds>& v) {
        sink.put("view(");
        detail::write_text(sink, v.layout());
        if constexpr (!same_as<Bounds, no_bounds>) {
            sink.put(", valid ");
            detail::write_text(sink, v.valid_shape());
        }
        sink.put(")");
    }
};

} // namespace detail

/// A `tensor_view`. Blind to const and references.
template <class T>
concept any_view = detail::is_view<detail::remove_cvref_t<T>>;

template <element_pointer Pointer, any_layout Layout>
KILN_INLINE tensor_view<Pointer, Layout> make_view(Pointer pointer, const Layout& l) {
    return detail::view_of<detail::natural_alignment_of<Pointer>>(pointer, l, detail::no_bounds{});
}

/// A view that `copy` may access up to `Bytes` at a time. `is_aligned<Bytes>(pointer, l)` must hold.
template <detail::addressable Pointer, any_layout Layout, index_t Bytes>
KILN_INLINE auto make_view(Pointer pointer, const Layout& l, aligned_t<Bytes>) {
    // Constant evaluation has no addresses, and makes no wide access.
    if (KILN_CHECKS_ARGUMENTS && !__builtin_is_constant_evaluated() &&
        !detail::is_address_aligned(pointer, Bytes)) {
        detail::fail("kiln::make_view: the pointer must be aligned to {} bytes", Bytes);
    }
    if (KILN_CHECKS_ARGUMENTS && !detail::are_steps_aligned<detail::elements_aligning<Pointer, Bytes>>(l)) {
        detail::fail("kiln::make_view: each run-time stride of {}, and a swizzle's origin, must be a "
                     "multiple of {} bytes",
                     detail::quote_as<detail::strided_t<Layout>>(detail::strided_part(l)), Bytes);
    }
    return detail::view_of<detail::promised_alignment<Pointer, Bytes>>(pointer, l, detail::no_bounds{});
}

template <any_view View>
KILN_INLINE auto rank(const View&) {
    return number<detail::layout_rank<typename View::strided_type>>{};
}

/// The size of the view's shape, or of one mode, whether the elements exist or not.
template <index_t... Path, any_view View>
KILN_INLINE auto size(const View& v) {
    return kiln::size<Path...>(v.strided());
}

/// Whether every coordinate of the shape exists.
template <any_view View>
KILN_INLINE auto is_full([[maybe_unused]] const View& v) {
    if constexpr (detail::same_as<typename View::bounds_type, detail::no_bounds>) {
        return bool_constant<true>{};
    } else {
        return detail::measured<bool, detail::testing_fullness>(v.strided(), v.bounds());
    }
}

/// The same view without bounds, so that nothing tests them. `is_full(v)` must hold.
template <any_view View>
KILN_INLINE auto assume_full(const View& v) {
    static_assert(!detail::statically<decltype(kiln::is_full(v)), false>,
                  "kiln::assume_full: the view must be full");
    if (KILN_CHECKS_ARGUMENTS && !static_cast<bool>(kiln::is_full(v))) {
        detail::fail("kiln::assume_full: the view must be full, but of {} only {} exists",
                     detail::quote_as<typename View::strided_type>(v.strided()), v.valid_shape());
    }
    return detail::view_of<typename View::alignment_type>(v.data(), v.layout(), detail::no_bounds{});
}

/// The same elements with the modes reordered: `permute(v, sequence<1, 0>{})` is the transpose.
template <any_view View, index_t... Ids>
KILN_INLINE auto permute(const View& v, sequence<Ids...> ids) {
    const auto l = kiln::permute(v.layout(), ids);
    if constexpr (detail::same_as<typename View::bounds_type, detail::no_bounds>) {
        return detail::view_of<typename View::alignment_type>(v.data(), l, v.bounds());
    } else {
        return detail::view_of<typename View::alignment_type>(v.data(), l, kiln::permute(v.bounds(), ids));
    }
}

} // namespace kiln
