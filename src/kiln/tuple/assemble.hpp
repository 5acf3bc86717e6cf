// Builds a container from the elements of any number of others, with none in between.
#pragma once

#include "kiln/tuple/tuple.hpp"

namespace kiln::detail {

/// One operand, as it was passed. `Tag` sets it apart from the others.
template <class Tag, class Passed>
struct held {
    using type = Passed;

    Passed container;
};

/// An element of a `held` operand.
template <class Held, class Reader, index_t Index>
struct source_element;

template <class Held, index_t Index>
using source_at = source_element<Held, reader<Index, typename Held::type>, Index>;

template <class Held, class Parts = parts_of<typename Held::type>>
struct sources_in;
template <class Held, index_t... Is>
struct sources_in<Held, sequence<Is...>> {
    using type = type_list<source_at<Held, Is>...>;
};
/// A leaf knows its own position.
template <class Held, class Owner, class... Leaves>
struct sources_in<Held, const leaves<Owner, Leaves...>*> {
    using type = type_list<source_element<Held, Leaves, 0>...>;
};

/// Joins lists of types, in unevaluated operands.
template <class... As, class... Bs>
KILN_HOST_DEVICE type_list<As..., Bs...> operator|(type_list<As...>, type_list<Bs...>);

template <class... Helds>
struct operands : Helds... {
    static constexpr bool are_tuples = (same_as<kind_of<typename Helds::type>, tuple_kind> && ...);

    /// All their elements, in order.
    using sources = decltype((... | typename sources_in<Helds>::type{}));
};

template <class Positions>
struct numbered_operands;
template <index_t... Is>
struct numbered_operands<sequence<Is...>> {
    template <class... Passed>
    using type = operands<held<number<Is>, Passed>...>;
};

template <class... Passed>
using operands_for =
    typename numbered_operands<make_index_sequence<index_t{sizeof...(Passed)}>>::template type<Passed...>;

/// The `Kind` of container that has these elements of `all`, an object with each `Held` as a base.
KILN_CALLS_USER_CODE
template <class Kind, class Operands, class... Helds, class... Readers, index_t... Is>
KILN_INLINE auto assemble([[maybe_unused]] Operands&& all, type_list<source_element<Helds, Readers, Is>...>) {
    using result = typename Kind::template container_of<typename Readers::type...>;
    if constexpr (Operands::are_tuples) { // A leaf is read with no call.
        return result{static_cast<typename Readers::type>(
            static_cast<typename Helds::type>(static_cast<Helds&>(all).container).Readers::value)...};
    } else {
        return result{static_cast<typename Readers::type>(
            Readers::read(static_cast<typename Helds::type>(static_cast<Helds&>(all).container), Is))...};
    }
}

} // namespace kiln::detail
