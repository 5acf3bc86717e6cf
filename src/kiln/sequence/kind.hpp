// How the shared vocabulary reads and builds sequences.
#pragma once

#include "kiln/sequence/sequence.hpp"

namespace kiln::detail {

template <class F>
struct stateless_rule : rule {
    static_assert(bool{stateless<remove_cvref_t<F>>},
                  "kiln: a callable that makes a sequence must be stateless: a lambda must not capture");
};

template <class T>
struct integer_result_rule : rule {
    static_assert(bool{integer<T> || same_as<value_t<T>, bool>},
                  "kiln: a callable that makes a sequence must return an integer");
};

/// Whether `F` is one of kiln's arithmetic objects, which are exact on static values.
template <class F>
concept exact_arithmetic = one_of<F, plus_function, minus_function, multiplies_function>;

/// A stateless `F` on static values, in a form that a constexpr loop can call on plain integers.
template <class F>
struct on_values {
    using type = F;
};
template <exact_arithmetic F>
struct on_values<F> {
    struct type {
        KILN_FUNCTION wide_t operator()(wide_t a, wide_t b) const {
            if constexpr (same_as<F, plus_function>) {
                return a + b;
            } else if constexpr (same_as<F, minus_function>) {
                return a - b;
            } else {
                return detail::wide_product(a, b);
            }
        }
    };
};
template <class F>
using on_values_t = typename on_values<remove_cvref_t<F>>::type;

/// `f(a[i], ...)` for each position of equally long lists.
KILN_CALLS_USER_CODE
template <class F, index_t Length, class... Lists>
KILN_FUNCTION index_list<Length> map_values(const Lists&... lists) {
    index_list<Length> result{};
    F f{};
    for (index_t i = 0; i < Length; ++i) {
        result.push(f(index_t{lists.values[i]}...));
    }
    return result;
}

template <index_t... Values>
KILN_FUNCTION index_list<sizeof...(Values)> list_of(sequence<Values...>) {
    return {{Values...}, sizeof...(Values)};
}

template <index_t Length, class... Lists>
KILN_FUNCTION index_list<Length> join_values(const Lists&... lists) {
    index_list<Length> result{};
    KILN_IN_ORDER(result.append(lists));
    return result;
}

template <index_t Value>
struct number_reader {
    using type = number<Value>;
    template <class Sequence>
    static KILN_FUNCTION type read(const Sequence&, index_t) {
        return {};
    }
};

template <class Sequence>
struct sequence_readers;
template <index_t... Values>
struct sequence_readers<sequence<Values...>> {
    static constexpr index_t values[sizeof...(Values) + 1] = {Values..., 0}; // Clang 19 needs the bound.
};

struct sequence_kind : container_kind {
    template <index_t I, class C>
    using reader = number_reader<sequence_readers<remove_cvref_t<C>>::values[I]>;

    template <class C>
    using parts = positions_of<C>;

    /// The elements at `Ids`.
    template <index_t... Values, class Ids>
    static KILN_FUNCTION auto select(sequence<Values...>, Ids) {
        return typename expansion<Ids>::template values<index_list<sizeof...(Values)>{{Values...}, 0}>{};
    }

    /// The elements at `Before`, then `x`, then those at `After`.
    template <index_t... Values, index_t... Before, class X, index_t... After>
    static KILN_FUNCTION auto splice(sequence<Values...>, sequence<Before...>, const X&, sequence<After...>) {
        static_assert(static_value_rule<X>{}.holds);
        constexpr wide_t misfit = fits<index_t>(X::value) ? 0 : wide_t{X::value};
        static_assert(element_fits_rule<misfit>{}.holds);
        static_assert(sequence_length_rule<index_t{sizeof...(Before) + 1 + sizeof...(After)}>{}.holds);
        [[maybe_unused]] constexpr index_t values[] = {Values..., 0};
        return sequence<values[Before]..., static_cast<index_t>(X::value), values[After]...>{};
    }

    template <class... Sequences>
    static KILN_FUNCTION auto concat(Sequences...) {
        constexpr index_t length = (0 + ... + length_of<Sequences>);
        static_assert(sequence_length_rule<length>{}.holds);
        return lift<detail::join_values<length>(detail::list_of(Sequences{})...)>{};
    }

    template <class F, index_t... Is, class... Sequences>
    static KILN_FUNCTION auto transform(F&, sequence<Is...>, Sequences...) {
        static_assert(stateless_rule<F>{}.holds);
        static_assert(result_rule<remove_cvref_t<F>, decltype(Sequences::size())...>{}.holds);
        static_assert(
            integer_result_rule<call_result_t<remove_cvref_t<F>, decltype(Sequences::size())...>>{}.holds);
        constexpr auto list =
            detail::map_values<on_values_t<F>, sizeof...(Is)>(detail::list_of(Sequences{})...);
        static_assert(element_fits_rule<list.misfit>{}.holds);
        return sequence<list.values[Is]...>{};
    }

    template <class A, class B>
    static KILN_FUNCTION bool_constant<same_as<A, B>> equal(A, B) {
        return {};
    }
};

KILN_HOST_DEVICE sequence_kind operator|(sequence_kind, sequence_kind);

} // namespace kiln::detail
