// The few type traits that kiln needs. Run-time compilers have no <type_traits>, and an alias of a built-in
// trait costs no instantiation.
#pragma once

#include "kiln/base/config.hpp"
#include "kiln/base/folds.hpp"

namespace kiln::detail {

/// The home of each internal class that users meet: as a base, a template argument or a result. It holds no
/// function, so argument-dependent lookup from a user's call never finds one of `detail`.
namespace exposed {}
using namespace exposed;

template <bool>
struct choice {
    template <class Yes, class No>
    using type = Yes;
};
template <>
struct choice<false> {
    template <class Yes, class No>
    using type = No;
};
template <bool Condition, class Yes, class No>
using conditional_t = typename choice<Condition>::template type<Yes, No>;

#if defined(__clang__) && !KILN_NVCC
template <class T>
using remove_reference_t = __remove_reference_t(T);
template <class T>
using remove_const_t = __remove_const(T);
template <class T>
using remove_cvref_t = __remove_cvref(T);
template <class A, class B>
concept same_as = __is_same(A, B);
#else
template <class T>
struct without_reference {
    using type = T;
};
template <class T>
struct without_reference<T&> {
    using type = T;
};
template <class T>
struct without_reference<T&&> {
    using type = T;
};
template <class T>
struct without_cv {
    using type = T;
};
template <class T>
struct without_cv<const T> {
    using type = T;
};
template <class T>
struct without_cv<volatile T> {
    using type = T;
};
template <class T>
struct without_cv<const volatile T> {
    using type = T;
};
template <class A, class B>
inline constexpr bool is_same = false;
template <class T>
inline constexpr bool is_same<T, T> = true;

template <class T>
using remove_reference_t = typename without_reference<T>::type;
template <class T>
using remove_const_t = typename without_cv<T>::type;
template <class T>
using remove_cvref_t = typename without_cv<remove_reference_t<T>>::type;
template <class A, class B>
concept same_as = is_same<A, B>;
#endif

/// For unevaluated operands only.
template <class T>
KILN_HOST_DEVICE T&& declval();

template <class T>
KILN_HOST_DEVICE void accept(T);

template <class From, class To>
concept converts_to = requires { detail::accept<To>(detail::declval<From>()); };

template <class To, class From>
concept assignable = __is_assignable(To, From);

template <class T>
concept lvalue_reference = same_as<T, T&>;

template <class T, class... Candidates>
concept one_of = (same_as<T, Candidates> || ...);

template <class T>
concept any_reference = !same_as<T, remove_reference_t<T>>;

template <class T>
concept floating_point = one_of<T, float, double, long double>;

/// `std::array`, told by its members, which saves parsing its header.
template <class T>
concept like_standard_array = __is_aggregate(T) && requires(const T& x) {
    typename T::const_reverse_iterator;
    sizeof(std::tuple_size<T>);
    *x.data();
};

/// A type whose one value can be made from nothing.
template <class T>
concept stateless = __is_empty(T) && bool{__is_trivially_copyable(T) && __is_trivially_constructible(T) &&
                                          __is_constructible(T, const T&)};

/// The same where it is asked often of one type: Clang looks a variable up, and judges a concept anew.
template <class T>
inline constexpr bool is_stateless = stateless<T>;

/// What a call returns, as a value.
#if KILN_NVCC
// nvcc spells a decltype out in the user's code, lambda types and all, unless it names a parameter.
template <class F, class... Args>
KILN_HOST_DEVICE auto try_call(F& f, Args&&... args) -> without_reference<decltype(f(KILN_FORWARD(args)...))>;

template <class F, class... Args>
using call_result_t = remove_const_t<typename decltype(detail::try_call(detail::declval<F&>(),
                                                                        detail::declval<Args>()...))::type>;
#else
template <class F, class... Args>
using call_result_t = remove_cvref_t<decltype(detail::declval<F&>()(detail::declval<Args>()...))>;
#endif

using in_order = char[];

} // namespace kiln::detail
