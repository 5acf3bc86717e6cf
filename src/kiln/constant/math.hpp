// Integer functions that are right for negatives and at the ends of a type's range. Static operands give a
// constant, widened if need be. Others give the operands' common type, and refuse a result that it cannot
// hold.
#pragma once

#include "kiln/constant/comparison.hpp"

namespace kiln {
namespace detail {

/// The `Result` with this sign and absolute value.
template <class Result>
KILN_FUNCTION Result with_sign(bool negative, magnitude_t<Result> size) {
    if constexpr (sizeof(Result) > sizeof(size)) {
        return negative ? -Result{size} : Result{size};
    } else {
        return static_cast<Result>(negative ? 0U - size : size);
    }
}

/// Whether there is no such `Result`.
template <class Result>
KILN_FUNCTION bool overflows(bool negative, magnitude_t<Result> size) {
    return size != 0 && detail::is_negative(detail::with_sign<Result>(negative, size)) != negative;
}

template <class Result, bool Upward>
struct rounded_quotient {
    template <class A, class B>
    static KILN_FUNCTION Result of(A a, B b) {
        constexpr const char* no_fit = Upward
                                           ? "kiln::ceil_div: the quotient of {} and {} must fit their type"
                                           : "kiln::floor_div: the quotient of {} and {} must fit their type";
        if (b == 0) {
            detail::fail(Upward ? "kiln::ceil_div: the divisor of {} must not be zero"
                                : "kiln::floor_div: the divisor of {} must not be zero",
                         a);
        }
        const bool negative = detail::is_negative(a) != detail::is_negative(b);
        if constexpr (same_as<Result, decltype(a + b)> && is_signed<Result>) {
            if (Result{a} == lowest<Result> && Result{b} == -1) {
                detail::fail(no_fit, a, b);
            }
            const Result remainder = Result{a} % Result{b};
            const bool points_that_way = Upward ? remainder > 0 : remainder < 0;
            const bool adjust = Result{b} > 0 ? points_that_way : remainder != 0 && negative != Upward;
            return Result{a} / Result{b} + (Upward ? Result{adjust} : -Result{adjust});
        } else {
            const auto x = detail::magnitude<magnitude_t<Result>>(a);
            const auto y = detail::magnitude<magnitude_t<Result>>(b);
            const auto size = x / y + (x % y != 0 && negative != Upward);
            if (detail::overflows<Result>(negative, size)) {
                detail::fail(no_fit, a, b);
            }
            return detail::with_sign<Result>(negative, size);
        }
    }
};

template <class Result>
using quotient_below = rounded_quotient<Result, false>;
template <class Result>
using quotient_above = rounded_quotient<Result, true>;

template <class Result>
struct next_multiple {
    template <class A, class B>
    static KILN_FUNCTION Result of(A a, B b) {
        if (b == 0) {
            detail::fail("kiln::round_up: the step for {} must not be zero", a);
        }
        const auto x = detail::magnitude<magnitude_t<Result>>(a);
        const auto step = detail::magnitude<magnitude_t<Result>>(b);
        const bool moves_out = x % step != 0 && !detail::is_negative(a);
        const auto size = x - x % step + (moves_out ? step : 0);
        if (((moves_out && size < x) || detail::overflows<Result>(detail::is_negative(a), size))) {
            detail::fail("kiln::round_up: {} rounded up to a multiple of {} must fit their type", a, b);
        }
        return detail::with_sign<Result>(detail::is_negative(a), size);
    }
};

template <class Unsigned>
KILN_FUNCTION Unsigned euclid(Unsigned x, Unsigned y) {
    while (y != 0) {
        const Unsigned remainder = x % y;
        x = y;
        y = remainder;
    }
    return x;
}

template <class Result>
struct common_divisor {
    template <class A, class B>
    static KILN_FUNCTION Result of(A a, B b) {
        const auto size = detail::euclid(detail::magnitude<magnitude_t<Result>>(a),
                                         detail::magnitude<magnitude_t<Result>>(b));
        if (detail::overflows<Result>(false, size)) {
            detail::fail("kiln::gcd: the result for {} and {} must fit their type", a, b);
        }
        return static_cast<Result>(size);
    }
};

template <class Result>
struct common_multiple {
    template <class A, class B>
    static KILN_FUNCTION Result of(A a, B b) {
        const auto x = detail::magnitude<magnitude_t<Result>>(a);
        const auto y = detail::magnitude<magnitude_t<Result>>(b);
        if (y == 0) {
            return 0;
        }
        const auto factor = x / detail::euclid(x, y);
        if ((factor > highest<magnitude_t<Result>> / y || detail::overflows<Result>(false, factor * y))) {
            detail::fail("kiln::lcm: the result for {} and {} must fit their type", a, b);
        }
        return detail::with_sign<Result>(false, factor * y);
    }
};

template <class Result>
struct absolute_value {
    template <class A>
    static KILN_FUNCTION Result of(A a) {
        const auto size = detail::magnitude<magnitude_t<Result>>(a);
        if (detail::overflows<Result>(false, size)) {
            detail::fail("kiln::abs: the result for {} must fit its type", a);
        }
        return static_cast<Result>(size);
    }
};

template <class Result>
struct power_of_two_above {
    template <class A>
    static KILN_FUNCTION Result of(A a) {
        if (a <= 1) {
            return 1;
        }
        const auto size = magnitude_t<Result>{2} << detail::highest_bit(static_cast<uint64_t>(a) - 1);
        if ((size == 0 || detail::overflows<Result>(false, size))) {
            detail::fail("kiln::next_power_of_two: the result for {} must fit its type", a);
        }
        return static_cast<Result>(size);
    }
};

/// Its `of` is one of the functions above, on the values of these operands: exact if all are static, else in
/// their common type.
template <template <class> class Function, class... Operands>
struct integer_function : Function<decltype((0 + ... + value_t<Operands>{}))> {};
template <template <class> class Function, class... Operands>
    requires(static_integer<Operands> && ...)
struct integer_function<Function, Operands...> {
    static KILN_FUNCTION auto of(value_t<Operands>...) {
        return exact_constant<decltype((0 + ... + value_t<Operands>{})),
                              Function<wide_t>::of(integer_t<Operands>::value...)>{};
    }
};

struct gcd_function {
    using identity = number<0>;

    template <class A, class B>
    KILN_FUNCTION auto operator()([[maybe_unused]] A a, [[maybe_unused]] B b) const {
        if constexpr (static_with_magnitude<A, 1> || static_with_magnitude<B, 1>) {
            return constant<decltype(value_t<A>{} + value_t<B>{}){1}>{};
        } else {
            using function = detail::integer_function<common_divisor, A, B>;
            return function::of(detail::value_of(a), detail::value_of(b));
        }
    }
};

struct lcm_function {
    using identity = number<1>;

    template <class A, class B>
    KILN_FUNCTION auto operator()([[maybe_unused]] A a, [[maybe_unused]] B b) const {
        if constexpr (static_zero<A> || static_zero<B>) {
            return constant<decltype(value_t<A>{} + value_t<B>{}){0}>{};
        } else {
            using function = detail::integer_function<common_multiple, A, B>;
            return function::of(detail::value_of(a), detail::value_of(b));
        }
    }
};

/// An operand after the first. `(first ->* ... ->* further{x})` folds them all with the stateless `F`.
template <class F, class T>
struct further {
    const T& value;
};

KILN_CALLS_USER_CODE
template <class Accumulator, class F, class T>
KILN_INLINE auto operator->*(const Accumulator& accumulator, const further<F, T>& next) {
    return F{}(accumulator, next.value);
}

template <class F>
KILN_INLINE typename F::identity fold_magnitudes() {
    return {};
}

template <class F, class T, class... Ts>
KILN_INLINE auto fold_magnitudes(T x, Ts... xs) {
    if constexpr (sizeof...(Ts) == 0) {
        return F{}(x, typename F::identity{});
    } else {
        return (x->*...->*further<F, Ts>{xs});
    }
}

/// Whether each of `Others` has a common type with `T`.
template <class T, class... Others>
concept ordered_with_each = (ordered_with<Others, T> && ...);

template <class... Ts>
concept of_one_order_and_signedness = (ordered_with_each<Ts, Ts...> && ...);

/// A floating-point number, built in or not.
template <class T>
concept signed_number = !integer<T> && !same_as<T, bool> && !is_constant<T> && requires(const T& x) {
    static_cast<float>(x) <= 0.0F;
    static_cast<T>(static_cast<T>(0.0F) - x);
};

KILN_FUNCTION bool has_one_bit(uint64_t x) { return x != 0 && (x & (x - 1)) == 0; }

} // namespace detail

/// `a / b`, rounded toward minus infinity: `floor_div(-7, 2)` is -4.
template <integer A, integer B>
KILN_FUNCTION auto floor_div(A a, B b) {
    static_assert(detail::divisor_rule<B>{}.holds);
    using function = detail::integer_function<detail::quotient_below, A, B>;
    return function::of(detail::value_of(a), detail::value_of(b));
}

/// `a / b`, rounded toward plus infinity: `ceil_div(-7, 2)` is -3.
template <integer A, integer B>
KILN_FUNCTION auto ceil_div(A a, B b) {
    static_assert(detail::divisor_rule<B>{}.holds);
    using function = detail::integer_function<detail::quotient_above, A, B>;
    return function::of(detail::value_of(a), detail::value_of(b));
}

/// The least multiple of `step` that is not below `a`: `round_up(-7, 4)` is -4.
template <integer A, integer B>
KILN_FUNCTION auto round_up(A a, B step) {
    static_assert(detail::divisor_rule<B>{}.holds);
    using function = detail::integer_function<detail::next_multiple, A, B>;
    return function::of(detail::value_of(a), detail::value_of(step));
}

template <integer A>
KILN_FUNCTION auto abs(A a) {
    return detail::integer_function<detail::absolute_value, A>::of(detail::value_of(a));
}

KILN_CALLS_USER_CODE
template <detail::signed_number A>
KILN_FUNCTION A abs(A a) {
    using widest = detail::conditional_t<detail::floating_point<A>, A, float>;
    return static_cast<widest>(a) <= 0 ? static_cast<A>(static_cast<A>(0.0F) - a) : a;
}

/// Never negative; 0 if every operand is, or there is none.
template <integer... Ts>
KILN_FUNCTION auto gcd(Ts... xs) {
    return detail::fold_magnitudes<detail::gcd_function>(xs...);
}

/// Never negative; 0 if an operand is, and 1 if there is none.
template <integer... Ts>
KILN_FUNCTION auto lcm(Ts... xs) {
    return detail::fold_magnitudes<detail::lcm_function>(xs...);
}

/// The least power of two that is not below `a`: 1 for `a <= 1`.
template <integer A>
KILN_FUNCTION auto next_power_of_two(A a) {
    return detail::integer_function<detail::power_of_two_above, A>::of(detail::value_of(a));
}

template <integer A>
KILN_FUNCTION auto is_power_of_two([[maybe_unused]] A a) {
    if constexpr (static_integer<A>) {
        return bool_constant<kiln::is_power_of_two(+detail::integer_t<A>::value)>{};
    } else {
        const auto x = detail::value_of(a);
        return x > 0 && detail::has_one_bit(static_cast<detail::uint64_t>(x));
    }
}

/// The greatest `n` with `2^n <= a`, for a positive `a`.
template <integer A>
KILN_FUNCTION auto log2_floor([[maybe_unused]] A a) {
    if constexpr (static_integer<A>) {
        constexpr auto x = detail::integer_t<A>::value;
        static_assert(x > 0, "kiln::log2_floor: the argument must be positive");
        return number<detail::highest_bit(static_cast<detail::uint64_t>(x) | 1U)>{};
    } else {
        const auto x = detail::value_of(a);
        if (x <= 0) {
            detail::fail("kiln::log2_floor: the argument {} must be positive", x);
        }
        return detail::highest_bit(static_cast<detail::uint64_t>(x));
    }
}

// The parentheses keep these names from a platform's macros.

/// The smallest, in the operands' common type. A NaN wins.
KILN_CALLS_USER_CODE
template <class T, class... Ts>
    requires(bool{detail::of_one_order_and_signedness<T, Ts...>})
KILN_FUNCTION auto(min)(T x, Ts... xs) {
    return (KILN_MOVE(x)->*...->*detail::further<detail::extreme_function<false>, Ts>{xs});
}

/// The largest, in the operands' common type. A NaN wins.
KILN_CALLS_USER_CODE
template <class T, class... Ts>
    requires(bool{detail::of_one_order_and_signedness<T, Ts...>})
KILN_FUNCTION auto(max)(T x, Ts... xs) {
    return (KILN_MOVE(x)->*...->*detail::further<detail::extreme_function<true>, Ts>{xs});
}

/// `min(max(x, low), high)`, for `low <= high`.
KILN_CALLS_USER_CODE
template <class X, class Low, class High>
    requires(bool{detail::of_one_order_and_signedness<X, Low, High>})
KILN_FUNCTION auto clamp(X x, Low low, High high) {
    if constexpr (detail::both_static_integers<Low, High>) {
        static_assert(!detail::less_value(detail::integer_t<High>::value, detail::integer_t<Low>::value),
                      "kiln::clamp: the low bound must not exceed the high bound");
    } else if (detail::less_function{}(high, low)) {
        detail::fail("kiln::clamp: the low bound {} must not exceed the high bound {}", low, high);
    }
    return detail::extreme_function<false>{}(detail::extreme_function<true>{}(x, low), high);
}

KILN_NAMES_ITS_RULE(min, operands_of_one_order_and_signedness)
KILN_NAMES_ITS_RULE(max, operands_of_one_order_and_signedness)
KILN_NAMES_ITS_RULE(clamp, operands_of_one_order_and_signedness)

} // namespace kiln
