// The space of all combinations of some axes.
#pragma once

#include "kiln/space/space.hpp"

namespace kiln {
namespace detail {

/// The product, held back once it is far past the limit.
template <index_t... Sizes>
KILN_FUNCTION long_index_t combinations() {
    constexpr long_index_t far = long_index_t{1} << 50;
    long_index_t count = 1; // NOLINT(misc-const-correctness)
    KILN_IN_ORDER(count = (count < far ? count : far) * Sizes);
    return count;
}

template <index_t Count>
KILN_FUNCTION bool all_differ(const index_t* values) {
    using map = label_map<index_t, slot_bits_for(Count)>;
    map seen{map::golden, 0, {}, {}};
    bool differ = true;
    for (index_t k = 0; differ && k < Count; ++k) {
        differ = seen.insert(values[k], k);
    }
    return differ;
}

template <class T, class Index>
concept occurs_once_in = requires(Index* index) { detail::entry_of<T>(index); };

template <class Axis>
inline constexpr bool has_no_repeats = detail::all_differ<choices_on<Axis>::size>(choices_on<Axis>::values);
template <class... Ts>
inline constexpr bool has_no_repeats<tuple<Ts...>> =
    all_hold<occurs_once_in<choice_identity_t<Ts>, index_of_types<choice_identity_t<Ts>...>>...>;

template <index_t Count, class Strides, class... Axes>
struct full_space;
template <index_t Count, index_t... Strides, class... Axes>
struct full_space<Count, sequence<Strides...>, Axes...> {
    using type =
        space<grid_block<all_points<Count>, grid_dimension<Axes, Strides, choices_on<Axes>::size>...>>;
};

} // namespace detail

/// All combinations of one value from each axis, last axis fastest. An axis is a sequence, or a tuple of
/// known values. `cartesian(sequence<1, 2>{}, types<A, B>)` holds (1, A), (1, B), (2, A) and (2, B).
template <class... Axes>
    requires(detail::is_list_of_known_values<Axes> && ...)
KILN_INLINE auto cartesian(Axes...) {
    constexpr long_index_t count = detail::combinations<detail::choices_on<detail::axis_t<Axes>>::size...>();
    static_assert(detail::space_size_rule<count>{}.holds);
    static_assert(bool{detail::all_hold<detail::has_no_repeats<detail::axis_t<Axes>>...>},
                  "kiln::cartesian: an axis must not repeat a value");
    if constexpr (count == 0 || count > detail::most_points) {
        return space<>{};
    } else {
        using strides = typename detail::strides_for<detail::choices_on<detail::axis_t<Axes>>::size...>::type;
        return typename detail::full_space<index_t{count}, strides, detail::axis_t<Axes>...>::type{};
    }
}

KILN_NAMES_ITS_RULE(cartesian, each_axis_is_a_list_of_known_values)

} // namespace kiln
