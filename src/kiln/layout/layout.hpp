// The layout type.
#pragma once

#include "kiln/layout/facts.hpp"
#include "kiln/layout/offset.hpp"
#include "kiln/layout/text.hpp"

namespace kiln {
namespace detail {

/// Whether a `Layout` with these run-time values would be valid.
template <class Layout>
KILN_INLINE bool is_valid_with(const long_index_t* values) {
    return detail::is_valid<offset_t<Layout>>(detail::leaves_from(values, steps_of<Layout>{}));
}

/// The `Layout` with these run-time values, unchecked.
template <class Layout, class Value>
KILN_INLINE Layout layout_with([[maybe_unused]] const Value* values) {
    Layout result{};
    if constexpr (form_of<Layout>.run_time_integers > 0) {
        detail::convert_values<form_of<Layout>.run_time_integers>(result.values, values);
    }
    return result;
}

template <class Layout, class Shape, class Stride>
KILN_INLINE Layout checked_layout([[maybe_unused]] const Shape& shape,
                                  [[maybe_unused]] const Stride& stride) {
    const auto given = detail::quote_as<Layout>(shape, stride);
    if (!detail::is_valid_with<Layout>(given.values)) {
        constexpr const char* strides_and_offsets_must_fit =
            "kiln::make_layout: extents must not be negative, and the size, strides and offsets must fit {} "
            "bits: {}";
        detail::fail(strides_and_offsets_must_fit, 8 * sizeof(offset_t<Layout>), given);
    }
    return detail::layout_with<Layout>(given.values);
}

template <class Layout>
KILN_INLINE auto leaves_of(const Layout& l) {
    return detail::leaves_from(l.first_value(), steps_of<Layout>{});
}

/// The arguments of a call as one coordinate: a single one is itself, and several are a tuple.
template <class... Coordinates>
struct as_coordinate {
    using type = tuple<Coordinates...>;
};
template <class Coordinate>
struct as_coordinate<Coordinate> {
    using type = Coordinate;
};

template <bool FitsShape, bool MayBeInRange>
struct place_rule {
    static constexpr bool holds = FitsShape && MayBeInRange;
    static_assert(FitsShape, "kiln::layout: give one coordinate for each mode, or one for all");
    static_assert(MayBeInRange,
                  "kiln::layout: a coordinate must be at least 0 and less than the size of its mode");
};

template <class Layout, class Coordinate>
using coordinate_rule = place_rule<located<Layout, Coordinate>::table.fits_shape,
                                   located<Layout, Coordinate>::table.may_be_in_range>;

} // namespace detail

/// A function from coordinates to offsets: the sum of each leaf's coordinate times its stride. `Shape` and
/// `Stride` are integers, or tuples of them nested alike. Only the run-time ones are stored.
template <integer_tuple Shape, integer_tuple Stride>
struct layout : detail::run_time_values<detail::offset_t<layout<Shape, Stride>>,
                                        detail::form_of<layout<Shape, Stride>>.run_time_integers> {
    static_assert(detail::form_of<layout>.is_congruent,
                  "kiln::layout: the shape and the stride must be nested alike");
    static_assert(detail::form_of<layout>.is_within_limit, "kiln::layout: the limit is 32 leaves");
    static_assert(detail::form_of<layout>.may_be_valid,
                  "kiln::layout: extents must not be negative, and the size and offsets must fit the type of "
                  "the widest run-time leaf");

    using shape_type = Shape;
    using stride_type = Stride;
    /// As wide as the widest run-time leaf, or as a static layout needs.
    using offset_type = detail::offset_t<layout>;

    layout() = default;
    KILN_FUNCTION layout(Shape extents, Stride strides)
        : layout(detail::checked_layout<layout>(extents, strides)) {}

    KILN_INLINE auto shape() const {
        const offset_type* next = this->first_value();
        return detail::integer_reader<detail::canonical_t<Shape>>::next(next);
    }

    KILN_INLINE auto stride() const {
        constexpr index_t first = detail::form_of<Shape>.run_time_integers;
        const offset_type* next = this->first_value() + first;
        return detail::integer_reader<detail::canonical_t<Stride>>::next(next);
    }

    /// The offset at a coordinate: a constant if static parts decide it. One integer for several leaves is
    /// split with the first fastest.
    template <integer_tuple... Coordinates>
    KILN_INLINE auto operator()([[maybe_unused]] Coordinates... coordinates) const {
        using coordinate = typename detail::as_coordinate<Coordinates...>::type;
        using place = detail::located<layout, coordinate>;
        static_assert(detail::coordinate_rule<layout, coordinate>{}.holds);
        if constexpr (place::table.is_static) {
            return detail::exact_constant<index_t, place::table.offset>{};
        } else {
            constexpr index_t count = detail::form_of<coordinate>.integers;
            long_index_t given[detail::size_t{count} + 1]{};
            long_index_t* out = given;
            (detail::integer_writer<true, long_index_t>::write(out, coordinates), ...);
            using unsigned_type =
                detail::conditional_t<place::table.splits_in_64_bits, detail::uint64_t, detail::uint32_t>;
            [[maybe_unused]] const offset_type offset = detail::offset_at<count, unsigned_type>(
                this->first_value(), given, detail::steps_of<layout, coordinate>{});
            if constexpr (place::table.offset_is_known) {
                return detail::exact_constant<index_t, place::table.offset>{};
            } else {
                return offset;
            }
        }
    }
};

template <class Shape, class Stride>
struct is_known_at_compile_time<layout<Shape, Stride>>
    : bool_constant<detail::form_of<layout<Shape, Stride>>.run_time_integers == 0> {};

template <class Shape, class Stride>
struct detail::invariant<layout<Shape, Stride>> {
    template <class Check>
    static KILN_FUNCTION bool holds(const layout<Shape, Stride>& l, Check) {
        return detail::is_valid<offset_t<layout<Shape, Stride>>>(detail::leaves_of(l));
    }
};

} // namespace kiln
