// How the shared vocabulary reads and builds sequences.
#pragma once

#include "kiln/sequence/lift.hpp"

namespace kiln::detail {

template <class F>
struct stateless_rule : rule {
    static_assert(bool{stateless<remove_cvref_t<F>>},
                  "kiln: a callable that makes a sequence must be stateless: a lambda must not capture");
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
    using type = typename F::operation;
};
template <class F>
using on_values_t = typename on_values<remove_cvref_t<F>>::type;

/// Whether a sequence can hold what `F` gives for plain integers.
template <class F, class... Indices>
concept gives_an_integer = integer_or_bool<call_result_t<F, Indices...>>;

/// A callable's result as an exact value.
template <class T>
KILN_FUNCTION wide_t exact_result(T x) {
    if constexpr (same_as<T, wide_t>) {
        return x;
    } else {
        return detail::widen(+detail::value_of(x));
    }
}

/// `f(a[i], ...)` for each position of equally long lists.
KILN_CALLS_USER_CODE
template <class F, index_t Length, class... Lists>
KILN_FUNCTION index_list<Length> map_values(const Lists&... lists) {
    index_list<Length> result{};
    F f{}; // NOLINT(misc-const-correctness)
    for (index_t i = 0; i < Length; ++i) {
        result.push(detail::exact_result(f(index_t{lists.values[i]}...)));
    }
    return result;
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
struct numbers_of;
template <index_t... Values>
struct numbers_of<sequence<Values...>> {
    using type = type_list<number<Values>...>;
};

struct sequence_kind : container_kind {
    template <index_t Index, class C>
    using reader = number_reader<table_of<native_t<C>>::list.values[Index]>;

    template <class C>
    using parts = positions_of<C>;

    template <class C>
    using elements = typename numbers_of<native_t<C>>::type;

    template <class C>
    using arguments = type_list<index_t>;

    template <class C, class X>
    static constexpr bool holds = integer<X>;

    /// The elements at `Ids`.
    template <class C, class Ids>
    static KILN_FUNCTION auto select(const C&, Ids) {
        return typename expansion<Ids>::template values<table_of<native_t<C>>::list>{};
    }

    /// The elements at `Before`, then `x`, then those at `After`.
    template <class C, index_t... Before, class X, index_t... After>
    static KILN_FUNCTION auto splice(const C&, sequence<Before...>, const X&, sequence<After...>) {
        static_assert(static_value_rule<X>{}.holds);
        constexpr auto x = integer_t<X>::value;
        static_assert(element_fits_rule<fits<index_t>(x) ? 0 : wide_t{x}>{}.holds);
        static_assert(sequence_length_rule<index_t{sizeof...(Before) + 1 + sizeof...(After)}>{}.holds);
        using table = table_of<native_t<C>>;
        return sequence<table::list.values[Before]..., static_cast<index_t>(x),
                        table::list.values[After]...>{};
    }

    template <class... Sequences>
    static KILN_FUNCTION auto concat(Sequences...) {
        constexpr index_t length = (0 + ... + length_of<Sequences>);
        static_assert(sequence_length_rule<length>{}.holds);
        return lift<detail::join_values<length>(detail::list_of(native_t<Sequences>{})...)>{};
    }

    template <class F, index_t... Is, class... Sequences>
    static KILN_FUNCTION auto transform(F&, sequence<Is...>, Sequences...) {
        static_assert(stateless_rule<F>{}.holds);
        constexpr auto list =
            detail::map_values<on_values_t<F>, sizeof...(Is)>(detail::list_of(native_t<Sequences>{})...);
        static_assert(element_fits_rule<list.misfit>{}.holds);
        return sequence<list.values[Is]...>{};
    }
};

template <class Kind>
inline constexpr bool is_sequence_kind = same_as<Kind, sequence_kind>;

KILN_HOST_DEVICE sequence_kind operator|(sequence_kind, sequence_kind);

/// Whether a container of the results can hold them: any value, but for a sequence an integer.
template <class Kind, class F, class... Indices>
inline constexpr bool results_suit_the_kind = true;
template <class F, class... Indices>
inline constexpr bool results_suit_the_kind<sequence_kind, F, Indices...> = gives_an_integer<F, Indices...>;

/// Whether `X` can be an element of a container of `C`'s kind.
template <class X, class C>
concept element_for = kind_of<C>::template holds<C, X>;

} // namespace kiln::detail
