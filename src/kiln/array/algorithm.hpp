// Making arrays, and converting to and from them.
#pragma once

#include "kiln/array/kind.hpp"

namespace kiln {
namespace detail {

template <class F>
using generated_t = unwrapped_t<call_result_t<F, number<0>>>;

/// Whether a `T` holds every value of a `From`. In a constraint, braces refuse to narrow on every compiler.
template <class From, class T>
concept widens_to = (static_integer<From> && builtin_integer<T> && detail::fits<T>(integer_t<From>::value)) ||
                    (!(static_integer<From> && builtin_integer<T>) && requires {
                        array<T, 1>{detail::declval<unwrapped_t<From>>()};
                    }) || (is_constant<From> && requires { array<T, 1>{From::value}; });

template <class F, class Numbers>
inline constexpr bool generates_one_type = false;
template <class F, class... Numbers>
inline constexpr bool generates_one_type<F, type_list<Numbers...>> = requires {
    in_order{(static_cast<void>(sizeof(char[widens_to<call_result_t<F, Numbers>, generated_t<F>>])), '\0')...,
             '\0'};
};

template <class F, long_index_t N>
concept first_result_holds_the_rest = generates_one_type<F, numbers_below<N, max_sequence_length>>;

KILN_CALLS_USER_CODE
template <class F, index_t... Is>
KILN_FUNCTION auto generate_values([[maybe_unused]] F& f, sequence<Is...>) {
    return array<generated_t<F>, sizeof...(Is)>{static_cast<generated_t<F>>(f(number<Is>{}))...};
}

template <class T>
struct array_of_integers {
    template <class... Xs>
    KILN_INLINE array<T, sizeof...(Xs)> operator()(Xs... xs) const {
        return {detail::value_for<T>(xs)...};
    }
};

template <class T>
concept integer_array = any_array<T> && of_integers<T>;

template <class Values>
KILN_FUNCTION auto list_of_array(const Values& values) {
    index_list<length_of<Values>> result{};
    for (const auto& value : values) {
        result.push(detail::widen(detail::value_of(value)));
    }
    return result;
}

template <class T>
concept plain_data = __is_trivially_copyable(T) && !__is_empty(T) && same_as<T, remove_cvref_t<T>>;

} // namespace detail

/// `generate_array<N>(f)[i] == f(number<i>{})`, from left to right. The elements have the type of the first,
/// or of its value if it is a constant, and that must hold the others without narrowing.
KILN_CALLS_USER_CODE
template <long_index_t N, class F>
    requires(bool{detail::gives_a_value<F, number<0>>} && bool{detail::first_result_holds_the_rest<F, N>})
KILN_FUNCTION auto generate_array(F&& f) {
    return detail::generate_values(f, make_index_sequence<N>{});
}

/// Each integer must fit `index_t`.
template <integer... Ts>
KILN_INLINE multi_index<sizeof...(Ts)> make_multi_index(Ts... xs) {
    return detail::array_of_integers<index_t>{}(xs...);
}

template <index_t... Values>
KILN_FUNCTION multi_index<sizeof...(Values)> to_array(sequence<Values...>) {
    return {Values...};
}

template <index_sequence S>
KILN_FUNCTION auto to_array(S) {
    return kiln::to_array(detail::native_t<S>{});
}

/// The integers of a flat tuple, in a type that holds them all and is at least `index_t`.
template <integer... Ts>
KILN_FUNCTION auto to_array(const tuple<Ts...>& t) {
    return kiln::unpack(t, detail::array_of_integers<detail::common_integer_t<Ts...>>{});
}

/// The sequence of a constexpr array of integers: `to_sequence<array{1, 2}>()` is `sequence<1, 2>`.
template <detail::integer_array auto Values>
KILN_FUNCTION auto to_sequence() {
    constexpr auto list = detail::list_of_array(detail::remove_cvref_t<decltype(Values)>(Values));
    return detail::lift<list>{};
}

/// A copy of the same bytes as an array of `To`, as `std::bit_cast` would give it: `recast<float4>` of eight
/// floats is two vectors.
template <detail::plain_data To, detail::plain_data From, index_t N>
KILN_INLINE auto recast([[maybe_unused]] const array<From, N>& a) {
    static_assert(bool{N * sizeof(From) % sizeof(To) == 0},
                  "kiln::recast: the array's bytes must make whole elements");
    using result = array<To, static_cast<index_t>(N * sizeof(From) / sizeof(To))>;
    if constexpr (N > 0 && N * sizeof(From) % sizeof(To) == 0) {
        return __builtin_bit_cast(result, a);
    } else {
        return result{};
    }
}

KILN_NAMES_ITS_RULE(generate_array, callable_gives_a_value_and_its_first_result_holds_the_rest)

} // namespace kiln
