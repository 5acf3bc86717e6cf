// Operators as objects, to pass to algorithms. Static operands give a static result.
#pragma once

#include "kiln/constant/operators.hpp"

namespace kiln {
namespace detail {

template <class A, class B>
concept both_constant = any_constant<A> && any_constant<B>;

/// Holds unless one is a signed integer and the other an unsigned one, of which no type holds both.
template <class A, class B>
concept same_signedness = !(integer<A> && integer<B>) || is_signed<value_t<A>> == is_signed<value_t<B>>;

template <class A, class B>
using common_value_t =
    remove_cvref_t<decltype(true ? detail::declval<value_t<A>>() : detail::declval<value_t<B>>())>;

/// Compilers take long to choose an operator for a constant, since they try every built-in one through its
/// conversion. So the objects below name the operator for two constants, and convert one beside a plain
/// value.
template <class A, class B>
concept both_static_integers = static_integer<A> && static_integer<B>;

/// How an operand declared as `Given` meets an `Other`.
template <class Given, class Other, class Plain = remove_cvref_t<Given>>
struct operand {
    using type = Given&&;
};

/// A `number` goes straight to the type that the built-in operator would give it: compilers do not see its
/// value, and would warn of `0_c + 1u`.
template <class Given, arithmetic Other, index_t V>
struct operand<Given, Other, constant<V>> {
    using type = decltype(Other{} + 0);
};

template <class Given, class Other>
using operand_t = typename operand<Given, remove_cvref_t<Other>>::type;

template <class Zero, class Other>
concept zero_and_integer = integer<Other> && static_integer<Zero> && remove_cvref_t<Zero>::value == 0;

struct plus_function {
    KILN_CALLS_USER_CODE
    template <class A, class B>
    KILN_INLINE auto operator()(A&& a, B&& b) const {
        if constexpr (both_static_integers<A, B>) {
            return kiln::operator+(a, b);
        } else {
            return static_cast<operand_t<A, B>>(a) + static_cast<operand_t<B, A>>(b);
        }
    }
};

struct minus_function {
    KILN_CALLS_USER_CODE
    template <class A, class B>
    KILN_INLINE auto operator()(A&& a, B&& b) const {
        if constexpr (both_static_integers<A, B>) {
            return kiln::operator-(a, b);
        } else {
            return static_cast<operand_t<A, B>>(a) - static_cast<operand_t<B, A>>(b);
        }
    }
};

struct multiplies_function {
    KILN_CALLS_USER_CODE
    template <class A, class B>
    KILN_INLINE auto operator()(A&& a, B&& b) const {
        if constexpr (both_static_integers<A, B> || zero_and_integer<A, B> || zero_and_integer<B, A>) {
            return kiln::operator*(a, b);
        } else {
            return static_cast<operand_t<A, B>>(a) * static_cast<operand_t<B, A>>(b);
        }
    }
};

struct less_function {
    KILN_CALLS_USER_CODE
    template <class A, class B>
    KILN_INLINE auto operator()(const A& a, const B& b) const {
        if constexpr (!same_signedness<A, B> && !both_constant<A, B>) {
            return detail::less_value<value_t<A>, value_t<B>>(a, b);
        } else {
            return a < b;
        }
    }
};

struct greater_function {
    template <class A, class B>
    KILN_INLINE auto operator()(const A& a, const B& b) const {
        return less_function{}(b, a);
    }
};

struct equal_to_function {
    KILN_CALLS_USER_CODE
    template <class A, class B>
    KILN_INLINE auto operator()(const A& a, const B& b) const {
        if constexpr (!same_signedness<A, B> && !both_constant<A, B>) {
            return detail::equal_values<value_t<A>, value_t<B>>(a, b);
        } else {
            return a == b;
        }
    }
};

/// Whether `T` is a constant whose truth is `Truth`.
template <class T, bool Truth>
concept statically = any_constant<T> && static_cast<bool>(T::value) == Truth;

/// `&&` if `Decisive` is false and `||` if it is true: one static operand of that value decides.
template <bool Decisive>
struct logical_function {
    KILN_CALLS_USER_CODE
    template <class A, class B>
    KILN_INLINE auto operator()([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) const {
        if constexpr (statically<A, Decisive> || statically<B, Decisive>) {
            return bool_constant<Decisive>{};
        } else if constexpr (both_constant<A, B>) {
            return bool_constant<!Decisive>{};
        } else {
            return static_cast<bool>(a) == Decisive ? Decisive : static_cast<bool>(b);
        }
    }
};

/// The smaller or the larger, in the operands' common type. The first wins a tie, and a NaN always.
template <bool Largest>
struct extreme_function {
    KILN_CALLS_USER_CODE
    template <class A, same_signedness<A> B>
    KILN_INLINE auto operator()([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) const {
        if constexpr (both_constant<A, B>) {
            return constant<extreme_function{}(value_t<A>{A::value}, value_t<B>{B::value})>{};
        } else {
            const auto x = static_cast<common_value_t<A, B>>(a);
            const auto y = static_cast<common_value_t<A, B>>(b);
            if constexpr (requires { y != y; }) {
                if (y != y) { // NOLINT(misc-redundant-expression): true of NaN alone
                    return y;
                }
            }
            return (Largest ? x < y : y < x) ? y : x;
        }
    }
};

} // namespace detail

KILN_OBJECT detail::plus_function plus{};
KILN_OBJECT detail::minus_function minus{};
KILN_OBJECT detail::multiplies_function multiplies{};
KILN_OBJECT detail::extreme_function<false> minimum{};
KILN_OBJECT detail::extreme_function<true> maximum{};
KILN_OBJECT detail::less_function less{};
KILN_OBJECT detail::greater_function greater{};
KILN_OBJECT detail::equal_to_function equal_to{};
KILN_OBJECT detail::logical_function<false> logical_and{};
KILN_OBJECT detail::logical_function<true> logical_or{};

} // namespace kiln
