// What a dispatch returns, and whether its callables fit.
#pragma once

#include "kiln/loop/switch.hpp"

namespace kiln::detail {
namespace exposed {

/// Takes the place of an `otherwise` that was left out.
struct no_otherwise {
    KILN_HOST_DEVICE void operator()() const;
};

} // namespace exposed

template <class F, class... Choices>
KILN_HOST_DEVICE auto try_each(F& f, type_list<Choices...>*) -> type_list<decltype(f(Choices()))...>*;
template <class F>
KILN_HOST_DEVICE unlike* try_each(F&, const void*);

/// A pointer to the list of what `f` returns for each case, or to `unlike` if it does not take them all.
template <class F, class Cases>
struct choice_results {
    using type = decltype(detail::try_each(detail::declval<F&>(), typename all_choices<Cases>::type{}));
};

template <class F, class Cases>
concept accepts_every_choice = !same_as<typename choice_results<remove_reference_t<F>, Cases>::type, unlike*>;

template <class Otherwise>
concept takes_no_arguments = callable<Otherwise>;

/// The one type that all results have, or the one type of their values, or `unlike`.
template <class Results>
struct common_result;
template <class First, class... Rest>
struct common_result<type_list<First, Rest...>*> {
    using value = unwrapped_t<remove_cvref_t<First>>;
    static constexpr bool values_agree =
        (arithmetic<value> || __is_enum(value)) && all_same<value, unwrapped_t<remove_cvref_t<Rest>>...>;
    using type = conditional_t<values_agree, value, unlike>;
};
template <class First, class... Rest>
    requires all_same<First, Rest...>
struct common_result<type_list<First, Rest...>*> {
    using type = First;
};

/// Whether a number `To` holds every value of `From`.
template <class To, class From>
inline constexpr bool widens_from = floating_point<To> && floating_point<From> && sizeof(From) <= sizeof(To);
template <builtin_integer To, builtin_integer From>
inline constexpr bool widens_from<To, From> = holds_every<To, From>;
template <builtin_integer To, builtin_integer auto Value>
inline constexpr bool widens_from<To, constant<Value>> = fits<To>(Value);

/// Such as `nullptr` to a pointer. A conversion that narrows, or that makes a reference, loses something.
template <class From, class To>
concept converts_whole = !same_as<To, unlike> && !any_reference<To> && converts_to<From, To> &&
                         (!arithmetic<To> || widens_from<To, remove_cvref_t<From>>);

template <class Results, class Fallback>
struct result_beside {
    using chosen = typename common_result<Results>::type;
    using common = typename common_result<type_list<chosen, Fallback>*>::type;
    using type = conditional_t<same_as<common, unlike> && converts_whole<Fallback, chosen>, chosen, common>;
};
/// Such as one that throws.
template <class First, class... Rest>
struct result_beside<type_list<First, Rest...>*, void> : common_result<type_list<First, Rest...>*> {};
template <class Fallback>
struct result_beside<type_list<>*, Fallback> {
    using type = Fallback;
};

template <class Otherwise>
KILN_HOST_DEVICE auto try_otherwise(Otherwise& otherwise) -> type_list<decltype(otherwise())>*;

/// `otherwise` counts only if it can be called.
template <class Cases, class F, class Otherwise>
struct dispatch_result {
    using fallback =
        typename common_result<decltype(detail::try_otherwise(detail::declval<Otherwise&>()))>::type;
    using type = typename result_beside<typename choice_results<F, Cases>::type, fallback>::type;
};
template <class Cases, class F, class Otherwise>
    requires(Cases::table.count > 0 && (Cases::key_is_known || same_as<Otherwise, no_otherwise>))
struct dispatch_result<Cases, F, Otherwise> : common_result<typename choice_results<F, Cases>::type> {};

template <class Cases, class F, class Otherwise>
using dispatch_result_t =
    typename dispatch_result<Cases, remove_reference_t<F>, remove_reference_t<Otherwise>>::type;

template <class Result>
struct dispatch_result_rule {
    static constexpr bool holds = !same_as<Result, unlike>;
    static_assert(
        holds,
        "kiln::dispatch: the callable must return the same type for every choice, and so must otherwise()");
};

} // namespace kiln::detail
