// `plus`, `minus` and `multiplies`. Static operands give a static result. Integers keep their signs, and a
// result that its type cannot hold is refused, unless both operands are unsigned.
#pragma once

#include "kiln/constant/mixed_operators.hpp"

namespace kiln {
namespace detail {

/// Only where every type is unsigned is a result taken modulo its range.
template <class T, class A, class B>
inline constexpr bool involves_a_sign = is_signed<T> || is_signed<A> || is_signed<B>;

// An operation is a function of exact values. It also has `checked<T>` for built-in integers with the common
// type `T`, and `own` for other operands.

struct addition {
    KILN_FUNCTION wide_t operator()(wide_t a, wide_t b) const { return a + b; }

    template <class T, class A, class B>
    static KILN_FUNCTION T checked(A a, B b) {
        T result = 0;
        if (detail::sum_overflows(detail::checked_cast<T>(a), detail::checked_cast<T>(b), result) &&
            involves_a_sign<T, A, B>) {
            detail::fail("kiln: the sum of {} and {} must fit their type", a, b);
        }
        return result;
    }

    KILN_CALLS_USER_CODE
    template <class A, class B>
    static KILN_INLINE auto own(A&& a, B&& b) -> decltype(KILN_FORWARD(a) + KILN_FORWARD(b)) {
        return KILN_FORWARD(a) + KILN_FORWARD(b);
    }
};

/// `Result` must hold each operand, and the sum.
template <builtin_integer Result, builtin_integer A, builtin_integer B>
KILN_INLINE Result checked_sum(A a, B b) {
    return addition::checked<Result>(a, b);
}

struct subtraction {
    KILN_FUNCTION wide_t operator()(wide_t a, wide_t b) const { return a - b; }

    template <class T, class A, class B>
    static KILN_FUNCTION T checked(A a, B b) {
        T result = 0;
        if (detail::difference_overflows(detail::checked_cast<T>(a), detail::checked_cast<T>(b), result) &&
            involves_a_sign<T, A, B>) {
            detail::fail("kiln: the difference of {} and {} must fit their type", a, b);
        }
        return result;
    }

    KILN_CALLS_USER_CODE
    template <class A, class B>
    static KILN_INLINE auto own(A&& a, B&& b) -> decltype(KILN_FORWARD(a) - KILN_FORWARD(b)) {
        return KILN_FORWARD(a) - KILN_FORWARD(b);
    }
};

struct multiplication {
    KILN_FUNCTION wide_t operator()(wide_t a, wide_t b) const { return detail::wide_product(a, b); }

    template <class T, class A, class B>
    static KILN_FUNCTION T checked(A a, B b) {
        T result = 0;
        if (detail::product_overflows(detail::checked_cast<T>(a), detail::checked_cast<T>(b), result) &&
            involves_a_sign<T, A, B>) {
            detail::fail("kiln: the product of {} and {} must fit their type", a, b);
        }
        return result;
    }

    KILN_CALLS_USER_CODE
    template <class A, class B>
    static KILN_INLINE auto own(A&& a, B&& b) -> decltype(KILN_FORWARD(a) * KILN_FORWARD(b)) {
        return KILN_FORWARD(a) * KILN_FORWARD(b);
    }
};

// These two serve only the arithmetic of containers, which has ruled out a static divisor of 0.

struct division {
    KILN_FUNCTION wide_t operator()(wide_t a, wide_t b) const { return b == 0 ? 0 : a / b; }

    template <class T, class A, class B>
    static KILN_FUNCTION T checked(A a, B b) {
        const T dividend = detail::checked_cast<T>(a);
        const T divisor = detail::checked_cast<T>(b);
        if (b == 0 || (is_signed<T> && dividend == lowest<T> && divisor == static_cast<T>(-1))) {
            detail::fail("kiln: the quotient of {} and {} must exist, and fit their type", a, b);
        }
        return dividend / divisor;
    }
};

struct modulo {
    KILN_FUNCTION wide_t operator()(wide_t a, wide_t b) const { return b == 0 ? 0 : a % b; }

    template <class T, class A, class B>
    static KILN_FUNCTION T checked(A a, B b) {
        if (b == 0) {
            detail::fail("kiln: the divisor of {} must not be zero", a);
        }
        const T divisor = detail::checked_cast<T>(b);
        return is_signed<T> && divisor == static_cast<T>(-1) ? 0 : detail::checked_cast<T>(a) % divisor;
    }
};

/// Whether one static operand makes the result 0.
template <class Operation, class A, class B>
inline constexpr bool vanishes = false;
template <class A, class B>
inline constexpr bool vanishes<multiplication, A, B> = static_zero<A> || static_zero<B>;
template <class A, class B>
inline constexpr bool vanishes<modulo, A, B> = static_with_magnitude<B, 1>;

template <class Operation, class A, class B>
using own_result_t = decltype(Operation::own(detail::declval<A>(), detail::declval<B>()));

template <class Operation, class A, class B>
concept has_operator = requires { typename own_result_t<Operation, A, B>; };

template <class T>
inline constexpr bool is_integer_or_bool = meaning_of<T>::is_integer || same_as<value_t<T>, bool>;

template <class T>
concept integer_or_bool = is_integer_or_bool<T>;

/// An object that converts to an integer may have operators of its own, which then come first.
template <class T>
inline constexpr bool may_have_operators = __is_class(T) && !meaning_of<T>::is_static;

template <class Operation, class A, class B>
concept leaves_it_to_built_in_operators =
    builtin_integer<own_result_t<Operation, conditional_t<may_have_operators<A>, A, value_t<A>>,
                                 conditional_t<may_have_operators<B>, B, value_t<B>>>>;

template <class Operation, class A, class B, bool = may_have_operators<A> || may_have_operators<B>>
inline constexpr bool computes_on_integers = is_integer_or_bool<A> && is_integer_or_bool<B>;
template <class Operation, class A, class B>
inline constexpr bool computes_on_integers<Operation, A, B, true> = requires {
    requires integer_or_bool<A> && integer_or_bool<B> && leaves_it_to_built_in_operators<Operation, A, B>;
};

/// How an operand that was passed as `Given` meets an `Other` that is no integer.
template <class Operation, class Given, class Other>
struct operand {
    using type = Given&&;

    static KILN_INLINE type from(Given&& x) { return KILN_FORWARD(x); }
};

/// A static integer becomes a number of the other's type if that is built in, where a compiler would warn of
/// the conversion, or if its operators take no integer, as with `__half` and `std::complex`.
template <class Operation, static_integer Given, class Other>
struct operand<Operation, Given, Other> {
    using value = value_t<integer_t<Given>>;
    using number = remove_cvref_t<Other>;
    static constexpr bool takes_integers = __is_class(number) && (has_operator<Operation, value, Other> ||
                                                                  has_operator<Operation, Other, value>);
    using type = conditional_t<!takes_integers && __is_constructible(number, value), number, value>;

    KILN_CALLS_USER_CODE
    static KILN_INLINE type from(const remove_cvref_t<Given>&) {
        if constexpr (requires { requires floating_point<typename type::value_type>; }) {
            return static_cast<type>(static_cast<typename type::value_type>(integer_t<Given>::value));
        } else {
            return static_cast<type>(integer_t<Given>::value);
        }
    }
};

template <class Operation, class A, class B>
concept has_own_operator =
    has_operator<Operation, typename operand<Operation, A, B>::type, typename operand<Operation, B, A>::type>;

namespace exposed {

/// `Operation` on two integers, in any spelling.
template <class Operation>
struct on_integers {
    template <class A, class B>
        requires computes_on_integers<Operation, A, B>
    KILN_INLINE auto operator()([[maybe_unused]] A a, [[maybe_unused]] B b) const {
        if constexpr (meaning_of<A>::is_static && meaning_of<B>::is_static) {
            return exact_constant<decltype(value_t<A>{} + value_t<B>{}),
                                  Operation{}(detail::widen(integer_t<A>::value),
                                              detail::widen(integer_t<B>::value))>{};
        } else if constexpr (vanishes<Operation, A, B>) {
            return constant<decltype(value_t<A>{} + value_t<B>{}){0}>{};
        } else {
            using common = common_integer_t<A, B>;
            return Operation::template checked<common>(+detail::value_of(a), +detail::value_of(b));
        }
    }
};

template <class Operation>
struct arithmetic_function : on_integers<Operation> {
    using operation = Operation;
    using on_integers<Operation>::operator();

    KILN_CALLS_USER_CODE
    template <class A, class B>
        requires(!computes_on_integers<Operation, remove_cvref_t<A>, remove_cvref_t<B>>) &&
                has_own_operator<Operation, A, B>
    KILN_INLINE auto operator()(A&& a, B&& b) const {
        return Operation::own(operand<Operation, A, B>::from(KILN_FORWARD(a)),
                              operand<Operation, B, A>::from(KILN_FORWARD(b)));
    }
};

struct plus_function : arithmetic_function<addition> {};
struct minus_function : arithmetic_function<subtraction> {};
struct multiplies_function : arithmetic_function<multiplication> {};

} // namespace exposed
} // namespace detail

KILN_OBJECT detail::plus_function plus{};
KILN_OBJECT detail::minus_function minus{};
KILN_OBJECT detail::multiplies_function multiplies{};

} // namespace kiln
