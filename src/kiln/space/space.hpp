// The space type: blocks, one after another.
#pragma once

#include "kiln/space/block.hpp"

namespace kiln {
namespace detail {

inline constexpr index_t most_points = 100'000;
inline constexpr index_t most_instances = 4096;

template <long_index_t Points>
struct space_size_rule : rule {
    static_assert(bool{Points <= most_points}, "kiln::space: the limit is 100,000 points");
};

template <index_t... Lengths>
KILN_FUNCTION auto starts_of() {
    range_starts<sizeof...(Lengths)> starts{{0, Lengths...}};
    for (size_t part = 1; part < sizeof...(Lengths) + 1; ++part) {
        starts.before[part] += starts.before[part - 1];
    }
    return starts;
}

/// Where each block of a space starts. A point's *label* is its id, counted on through the earlier grids.
template <class... Blocks>
struct block_index {
    static constexpr auto positions = detail::starts_of<points_in<typename Blocks::mask>::count...>();
    static constexpr auto labels = detail::starts_of<Blocks::grid_size...>();
    static constexpr index_t size = positions.before[sizeof...(Blocks)];
    using numbers = make_index_sequence<index_t{sizeof...(Blocks)}>;
    using types = index_of_types<Blocks...>;

    template <index_t Label, template <class...> class List, index_t B = labels.part_holding(Label)>
    using point = typename type_at<B, types>::type::template point<Label - labels.before[B], List>;
};

template <class Index, index_t Position>
struct point_at {
    static constexpr index_t b = Index::positions.part_holding(Position);
    using holder = typename type_at<b, typename Index::types>::type;
    static constexpr index_t id =
        table_for<typename holder::mask>.id_at(Position - Index::positions.before[b]);
    using type = typename holder::template point<id, tuple>;
};

template <wide_t Position, index_t Size>
struct point_position_rule : rule {
    static_assert(0 <= Position && Position < Size,
                  "kiln::space: the index must be at least 0 and less than the size");
};

} // namespace detail

/// An ordered set of points, each a tuple of static values. It is empty and known. `cartesian` makes one.
template <class... Blocks>
struct space {
    static KILN_FUNCTION index_t size() { return detail::block_index<Blocks...>::size; }

    template <static_integer Index>
    KILN_FUNCTION auto operator[](Index) const {
        using index = detail::block_index<Blocks...>;
        static_assert(detail::point_position_rule<Index::value, index::size>{}.holds);
        return typename detail::point_at<index, static_cast<index_t>(Index::value)>::type{};
    }
};

template <class... Blocks>
struct is_known_at_compile_time<space<Blocks...>> : bool_constant<true> {};

namespace detail {

template <class T>
inline constexpr bool is_space = false;
template <class... Blocks>
inline constexpr bool is_space<space<Blocks...>> = true;

/// For a fold that joins spaces.
template <class... Blocks>
struct joined_blocks {
    using type = space<Blocks...>;

    template <class... More>
    KILN_HOST_DEVICE joined_blocks<Blocks..., More...> operator+(space<More...>) const;
};

/// `space of 12 points`.
template <class... Blocks>
struct text<space<Blocks...>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, space<Blocks...> s) {
        sink.put("space of ");
        detail::write_text(sink, s.size());
        sink.put(s.size() == 1 ? " point" : " points");
    }
};

} // namespace detail

/// A `space`. Blind to const and references.
template <class T>
concept any_space = detail::is_space<detail::remove_cvref_t<T>>;

/// The points of each space, one space after another. Their axes may differ.
template <class... Blocks, any_space... Rest>
KILN_INLINE auto concat(space<Blocks...> first, Rest...) {
    static_assert(detail::space_size_rule<(long_index_t{first.size()} + ... + Rest::size())>{}.holds);
    return typename decltype((detail::joined_blocks<Blocks...>{} + ... + Rest{}))::type{};
}

} // namespace kiln
