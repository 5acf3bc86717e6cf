// Searching and sorting tuples. What shapes the result's type must follow from the elements' types: the
// positions are worked out at compile time, and the elements are then selected.
#pragma once

#include "kiln/tuple/comparison.hpp"

namespace kiln::detail {

/// Such as `bool_constant` and `std::is_integral<T>`.
template <class Answer>
concept static_truth =
    __is_empty(Answer) && requires { typename bool_constant<static_cast<bool>(Answer::value)>; };

template <class F, class... Ts>
concept answers_statically =
    static_truth<call_result_t<F, const Ts&...>> || (stateless<F> && ... && stateless<remove_cvref_t<Ts>>);

template <class F, class Elements>
inline constexpr bool answers_each_statically = false;
template <class F, class... Ts>
inline constexpr bool answers_each_statically<F, type_list<Ts...>> = (answers_statically<F, Ts> && ...);

template <bool IsStatic>
struct static_answer_rule : rule {
    static_assert(IsStatic,
                  "kiln: for a tuple the answer must follow from the types: return a bool_constant, or "
                  "use static elements and a lambda that does not capture");
};

/// What `F` says of elements of these types. If only run time could tell, a rule refuses.
KILN_CALLS_USER_CODE
template <class F, class... Ts>
KILN_FUNCTION bool static_answer() {
    static_assert(static_answer_rule<answers_statically<F, Ts...>>{}.holds);
    if constexpr (static_truth<call_result_t<F, const Ts&...>>) {
        return static_cast<bool>(call_result_t<F, const Ts&...>::value);
    } else if constexpr (answers_statically<F, Ts...>) {
        F f{}; // NOLINT(misc-const-correctness)
        return static_cast<bool>(f(static_cast<const remove_cvref_t<Ts>&>(remove_cvref_t<Ts>{})...));
    } else {
        return false;
    }
}

/// `==`, under which static values of unrelated types differ.
struct sameness {
    KILN_CALLS_USER_CODE
    template <class A, class B>
    KILN_INLINE auto operator()([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) const {
        if constexpr (comparable<A, B>) {
            return equal_to_function{}(a, b);
        } else {
            return bool_constant<same_as<A, B>>{};
        }
    }
};

/// The positions of the marks that are set.
template <bool... Marks>
KILN_FUNCTION auto marked_positions() {
    const bool marks[] = {Marks..., false};
    index_list<sizeof...(Marks)> result{};
    for (index_t i = 0; i < index_t{sizeof...(Marks)}; ++i) {
        if (marks[i]) {
            result.values[result.size++] = i;
        }
    }
    return result;
}

template <>
struct searching<tuple_kind> {
    KILN_CALLS_USER_CODE
    template <class Keep, class C, class Owner, class... Leaves>
    static KILN_INLINE auto filter_leaves(C&& c, const leaves<Owner, Leaves...>*) {
        using ids = lift<detail::marked_positions<detail::static_answer<Keep, typename Leaves::type>()...>()>;
        return tuple_kind::select(KILN_FORWARD(c), ids{});
    }

    KILN_CALLS_USER_CODE
    template <class C, class Keep>
    static KILN_INLINE auto filter(C&& c, Keep&) {
        static_assert(static_answer_rule<answers_each_statically<Keep, const_arguments_of<C>>>{}.holds);
        return filter_leaves<Keep>(KILN_FORWARD(c), parts_of<C>{});
    }

    /// `Later` are the positions after the first.
    KILN_CALLS_USER_CODE
    template <class C, index_t... Later>
    static KILN_INLINE auto without_repeats(C&& c, sequence<Later...>) {
        static_assert(
            static_answer_rule<(answers_statically<sameness, element_t<Later - 1, C>, element_t<Later, C>> &&
                                ...)>{}
                .holds);
        using ids = lift<detail::marked_positions<
            (length_of<C> > 0),
            !detail::static_answer<sameness, element_t<Later - 1, C>, element_t<Later, C>>()...>()>;
        return tuple_kind::select(KILN_FORWARD(c), ids{});
    }

    KILN_CALLS_USER_CODE
    template <class C>
    static KILN_INLINE auto unique(C&& c) {
        return without_repeats(KILN_FORWARD(c), make_range<1, length_of<C>>{});
    }

    KILN_CALLS_USER_CODE
    template <class C, class X, index_t... Is>
    static KILN_INLINE auto position_of([[maybe_unused]] const C& c, [[maybe_unused]] const X& x,
                                        sequence<Is...>) {
        constexpr index_t absent = length_of<C>;
        constexpr index_t first =
            detail::first_not_surely<false, decltype(sameness{}(KILN_ELEMENT(Is, c), x))...>();
        if constexpr (((Is != first || is_constant<decltype(sameness{}(KILN_ELEMENT(Is, c), x))>) && ...)) {
            return number<first>{};
        } else {
            index_t position = absent;
            ((position = position == absent && static_cast<bool>(sameness{}(KILN_ELEMENT(Is, c), x))
                             ? Is
                             : position),
             ...);
            return position;
        }
    }

    template <class C, class X>
    static KILN_INLINE auto find(const C& c, const X& x) {
        return position_of(c, x, positions_of<C>{});
    }

    template <class X, class... Ts>
    static KILN_FUNCTION bool surely_among(type_list<Ts...>) {
        return (statically<call_result_t<sameness, Ts, const X&>, true> || ...);
    }

    template <class C, class X>
    static KILN_INLINE auto contains([[maybe_unused]] const C& c, [[maybe_unused]] const X& x) {
        if constexpr (surely_among<X>(elements_of<const C&>{})) {
            return bool_constant<true>{};
        } else {
            return find(c, x) != number<length_of<C>>{};
        }
    }
};

// Each comparison of two types is an instantiation, so this is a merge sort that asks few: an element of the
// right half finds its place in the left one by halving.

/// A class, so that each element is looked up once however often it is compared.
template <class C, index_t Position>
struct element_at {
    using type = element_t<Position, C>;
};

/// How many of the sorted elements at `Left` do not come after the one at `Position`. It is within the
/// bounds.
template <class C, class Before, class Left, index_t Position, index_t Least, index_t Most>
KILN_FUNCTION index_t place_among() {
    if constexpr (Least == Most) {
        return Least;
    } else {
        constexpr index_t middle = (Least + Most) / 2;
        constexpr bool is_before =
            detail::static_answer<Before, typename element_at<C, Position>::type,
                                  typename element_at<C, table_of<Left>::list.values[middle]>::type>();
        return detail::place_among<C, Before, Left, Position, (is_before ? Least : middle + 1),
                                   (is_before ? middle : Most)>();
    }
}

/// Two runs as one, where `places[i]` elements of the left come before element `i` of the right.
template <index_t LeftSize, index_t RightSize>
KILN_FUNCTION auto merged(const index_list<LeftSize>& left, const index_list<RightSize>& right,
                          const index_list<RightSize>& places) {
    index_list<LeftSize + RightSize> result{};
    for (index_t l = 0, r = 0; l + r < LeftSize + RightSize;) {
        const bool takes_right = r < RightSize && places.values[r] <= l;
        result.values[result.size++] = takes_right ? right.values[r++] : left.values[l++];
    }
    return result;
}

template <class C, class Before, class Left, class Right>
struct merged_runs;
template <class C, class Before, class Left, index_t... Right>
struct merged_runs<C, Before, Left, sequence<Right...>> {
    using places = sequence<detail::place_among<C, Before, Left, Right, 0, length_of<Left>>()...>;
    using type = lift<detail::merged(detail::list_of(Left{}), detail::list_of(sequence<Right...>{}),
                                     detail::list_of(places{}))>;
};

/// The positions from `Begin` up to `End`, in the order of their elements.
template <class C, class Before, index_t Begin, index_t End, bool = (End - Begin > 1)>
struct sorted_run {
    using type = make_range<Begin, End>;
};
template <class C, class Before, index_t Begin, index_t End>
struct sorted_run<C, Before, Begin, End, true>
    : merged_runs<C, Before, typename sorted_run<C, Before, Begin, (Begin + End) / 2>::type,
                  typename sorted_run<C, Before, (Begin + End) / 2, End>::type> {};

template <class Before, class Elements>
inline constexpr bool sorts_statically = false;
template <class Before, class... Ts>
inline constexpr bool sorts_statically<Before, type_list<Ts...>> =
    sizeof...(Ts) < 2 || (answers_statically<Before, Ts, Ts> && ...);

template <>
struct sorting<tuple_kind> {
    template <class C, class Before>
    using order = typename sorted_run<remove_cvref_t<C>, Before, 0, length_of<C>>::type;

    KILN_CALLS_USER_CODE
    template <class C, class Before>
    static KILN_INLINE auto sort(C&& c, Before&) {
        static_assert(static_answer_rule<sorts_statically<Before, elements_of<C&>>>{}.holds);
        return tuple_kind::select(KILN_FORWARD(c), order<C, Before>{});
    }

    template <class C, class Before>
    static KILN_INLINE auto sort_indices(const C&, Before&) {
        static_assert(static_answer_rule<sorts_statically<Before, elements_of<const C&>>>{}.holds);
        return order<C, Before>{};
    }
};

} // namespace kiln::detail
