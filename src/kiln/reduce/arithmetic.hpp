// Sums and products of a tuple's signed integers, such as extents. Going step by step would make a constant
// of each partial result, and a function for each pair of types. Unless a static result could outgrow an
// `index_t`, one expression on the plain values gives the same.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#endif

namespace kiln::detail {

/// What derives from `plus_function` or `multiplies_function` must do as they do on integers.
template <class F>
concept adds = __is_base_of(plus_function, F);

template <class F>
concept adds_or_multiplies = adds<F> || __is_base_of(multiplies_function, F);

/// A static sum grows by each operand's magnitude, and a static product by its bits. Up to this total, both
/// fit an `index_t`.
template <bool Adds>
inline constexpr long_index_t most_growth = Adds ? highest<index_t> : 30;

/// What must go step by step has more growth than that by itself.
template <bool Adds, class T>
struct plain_operand {
    static constexpr index_t value = 0;
    static constexpr long_index_t growth = one_of<T, int, long, long long> ? 0 : most_growth<Adds> + 1;
};

template <index_t V>
struct plain_operand<true, constant<V>> {
    static constexpr index_t value = V;
    static constexpr long_index_t growth = V < 0 ? -long_index_t{V} : V;
};

/// A factor of 0 goes step by step, as it makes a run-time product static.
template <index_t V>
    requires(V != 0)
struct plain_operand<false, constant<V>> {
    static constexpr index_t value = V;
    static constexpr long_index_t growth = detail::highest_bit(2 * detail::magnitude<uint64_t>(V) - 1);
};

/// Whether `F` folds `Init` and the elements of `Tuple` as plain values.
template <class F, class Init, class Tuple, bool = adds_or_multiplies<F>, bool Adds = adds<F>>
inline constexpr bool folds_plainly = false;
template <class F, class Init, class... Ts, bool Adds>
inline constexpr bool folds_plainly<F, Init, tuple<Ts...>, true, Adds> =
    (plain_operand<Adds, Init>::growth + ... + plain_operand<Adds, Ts>::growth) <= most_growth<Adds>;

// The condition keeps the call of a constant's conversion out of the generated code.
#define KILN_PLAIN(Adds, T, x) (__is_empty(T) ? +plain_operand<Adds, T>::value : (x))

template <bool Adds, class Init, class... Leaves>
KILN_INLINE auto fold_plainly([[maybe_unused]] const leaves<Leaves...>& t, [[maybe_unused]] Init init) {
    constexpr bool is_static = __is_empty(Init) && __is_empty(leaves<Leaves...>);
    if constexpr (is_static && Adds) {
        return number<(Init::value + ... + Leaves::type::value)>{};
    } else if constexpr (is_static) {
        return number<(Init::value * ... * Leaves::type::value)>{};
    } else if constexpr (Adds) {
        return (KILN_PLAIN(Adds, Init, init) + ... +
                KILN_PLAIN(Adds, typename Leaves::type, t.Leaves::value));
    } else {
        return (KILN_PLAIN(Adds, Init, init) * ... *
                KILN_PLAIN(Adds, typename Leaves::type, t.Leaves::value));
    }
}

#undef KILN_PLAIN

} // namespace kiln::detail
