// Whether a type alone gives its value.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#endif

namespace kiln {

template <class T>
struct is_known_at_compile_time;

namespace detail {

template <class T>
struct known_without_qualifiers : bool_constant<is_known_at_compile_time<remove_cvref_t<T>>::value> {};

} // namespace detail

/// True if every object of type `T` has one value, which the type names. Blind to const and references.
/// Being empty is not enough: specialise this for a static type of your own, without qualifiers.
template <class T>
struct is_known_at_compile_time
    : detail::conditional_t<detail::same_as<T, detail::remove_cvref_t<T>>, bool_constant<false>,
                            detail::known_without_qualifiers<T>> {};

template <class T>
inline constexpr bool is_known_at_compile_time_v = is_known_at_compile_time<detail::remove_cvref_t<T>>::value;

template <class T>
concept known_at_compile_time = is_known_at_compile_time_v<T>;

template <auto V>
struct is_known_at_compile_time<constant<V>> : bool_constant<true> {};

template <index_t... Values>
struct is_known_at_compile_time<sequence<Values...>> : bool_constant<true> {};

template <class... Ts>
struct is_known_at_compile_time<tuple<Ts...>> : bool_constant<(is_known_at_compile_time_v<Ts> && ...)> {};

#if KILN_HOSTED
template <class T, T V>
struct is_known_at_compile_time<std::integral_constant<T, V>> : bool_constant<true> {};
#endif

} // namespace kiln
