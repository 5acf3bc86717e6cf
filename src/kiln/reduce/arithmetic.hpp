// Sums and products of a tuple's signed integers, such as extents. Going step by step would make a constant
// of each partial result, and a function for each pair of types. Unless a static result could outgrow an
// `index_t`, one expression on the plain values gives the same.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#endif

namespace kiln {
namespace detail {

template <class Operation, index_t Identity>
struct over_leaves;

/// The steps of `sum` and `product`.
using leaf_sum = over_leaves<plus_function, 0>;
using leaf_product = over_leaves<multiplies_function, 1>;

/// These very types: a class derived from one may have its own meaning.
template <class F>
concept adds = one_of<F, plus_function, leaf_sum>;

template <class F>
concept adds_or_multiplies = adds<F> || one_of<F, multiplies_function, leaf_product>;

/// A static sum grows by each operand's magnitude, and a static product by its bits. Up to this total, both
/// fit an `index_t`.
template <bool Adds>
inline constexpr long_index_t most_growth = Adds ? highest<index_t> : 30;

/// What must go step by step has more growth than that by itself.
template <bool Adds, class T>
inline constexpr long_index_t growth = one_of<T, int, long, long long> ? 0 : most_growth<Adds> + 1;

template <index_t V>
inline constexpr long_index_t growth<true, constant<V>> = V < 0 ? -long_index_t{V} : V;

/// A factor of 0 goes step by step, as it makes a run-time product static.
template <index_t V>
    requires(V != 0)
inline constexpr long_index_t growth<false, constant<V>> =
    detail::highest_bit(2 * detail::magnitude<uint64_t>(V) - 1);

/// Whether `F` folds `Init` and a tuple's leaves as plain values.
template <class F, class Init, class Leaves, bool = adds_or_multiplies<F>, bool Adds = adds<F>>
inline constexpr bool folds_plainly = false;
template <class F, class Init, class Owner, class... Leaves, bool Adds>
inline constexpr bool folds_plainly<F, Init, leaves<Owner, Leaves...>, true, Adds> =
    (growth<Adds, Init> + ... + growth<Adds, typename Leaves::type>) <= most_growth<Adds>;

template <class C, class Init, class F>
concept reduces_directly = folds_plainly<remove_cvref_t<F>, Init, typename remove_cvref_t<C>::leaves>;

} // namespace detail

/// `reduce` of such a tuple, with `plus` or `multiplies`.
template <class Owner, class... Leaves, class Init, class F>
    requires detail::folds_plainly<detail::remove_cvref_t<F>, Init, detail::leaves<Owner, Leaves...>>
KILN_INLINE auto reduce([[maybe_unused]] const detail::leaves<Owner, Leaves...>& t,
                        [[maybe_unused]] Init init, F&&) {
    constexpr bool adds = detail::adds<detail::remove_cvref_t<F>>;
    constexpr bool is_static = __is_empty(Init) && __is_empty(detail::leaves<Owner, Leaves...>);
    if constexpr (is_static && adds) {
        return number<(Init::value + ... + Leaves::type::value)>{};
    } else if constexpr (is_static) {
        return number<(Init::value * ... * Leaves::type::value)>{};
    } else if constexpr (adds) {
        return (static_cast<detail::value_t<Init>>(init) + ... +
                static_cast<typename Leaves::plain>(static_cast<const Leaves&>(t).value));
    } else {
        return (static_cast<detail::value_t<Init>>(init) * ... *
                static_cast<typename Leaves::plain>(static_cast<const Leaves&>(t).value));
    }
}

} // namespace kiln
