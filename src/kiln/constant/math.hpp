// Integer functions that are right for negatives and at the ends of a type's range. Static operands give a
// constant, widened if need be. Others give the operands' common type, and refuse a result that it cannot
// hold.
#pragma once

#include "kiln/constant/functional.hpp"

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

template <bool Upward>
struct rounded_quotient {
    template <class Result, class A, class B>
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
            if (KILN_CHECKS_ARGUMENTS && Result{a} == lowest<Result> && Result{b} == -1) {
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
            if (KILN_CHECKS_ARGUMENTS && detail::overflows<Result>(negative, size)) {
                detail::fail(no_fit, a, b);
            }
            return detail::with_sign<Result>(negative, size);
        }
    }
};

struct next_multiple {
    template <class Result, class A, class B>
    static KILN_FUNCTION Result of(A a, B b) {
        if (b == 0) {
            detail::fail("kiln::round_up: the step for {} must not be zero", a);
        }
        const auto x = detail::magnitude<magnitude_t<Result>>(a);
        const auto step = detail::magnitude<magnitude_t<Result>>(b);
        const bool moves_out = x % step != 0 && !detail::is_negative(a);
        const auto size = x - x % step + (moves_out ? step : 0);
        if (KILN_CHECKS_ARGUMENTS &&
            ((moves_out && size < x) || detail::overflows<Result>(detail::is_negative(a), size))) {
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

struct common_divisor {
    template <class Result, class A, class B>
    static KILN_FUNCTION Result of(A a, B b) {
        const auto size = detail::euclid(detail::magnitude<magnitude_t<Result>>(a),
                                         detail::magnitude<magnitude_t<Result>>(b));
        if (KILN_CHECKS_ARGUMENTS && detail::overflows<Result>(false, size)) {
            detail::fail("kiln::gcd: the result for {} and {} must fit their type", a, b);
        }
        return static_cast<Result>(size);
    }
};

struct common_multiple {
    template <class Result, class A, class B>
    static KILN_FUNCTION Result of(A a, B b) {
        const auto x = detail::magnitude<magnitude_t<Result>>(a);
        const auto y = detail::magnitude<magnitude_t<Result>>(b);
        if (y == 0) {
            return 0;
        }
        const auto factor = x / detail::euclid(x, y);
        if (KILN_CHECKS_ARGUMENTS &&
            (factor > highest<magnitude_t<Result>> / y || detail::overflows<Result>(false, factor * y))) {
            detail::fail("kiln::lcm: the result for {} and {} must fit their type", a, b);
        }
        return detail::with_sign<Result>(false, factor * y);
    }
};

struct absolute_value {
    template <class Result, class A>
    static KILN_FUNCTION Result of(A a) {
        const auto size = detail::magnitude<magnitude_t<Result>>(a);
        if (KILN_CHECKS_ARGUMENTS && detail::overflows<Result>(false, size)) {
            detail::fail("kiln::abs: the result for {} must fit its type", a);
        }
        return static_cast<Result>(size);
    }
};

struct power_of_two_above {
    template <class Result, class A>
    static KILN_FUNCTION Result of(A a) {
        if (a <= 1) {
            return 1;
        }
        const auto size = magnitude_t<Result>{2} << detail::highest_bit(static_cast<uint64_t>(a) - 1);
        if (KILN_CHECKS_ARGUMENTS && (size == 0 || detail::overflows<Result>(false, size))) {
            detail::fail("kiln::next_power_of_two: the result for {} must fit its type", a);
        }
        return static_cast<Result>(size);
    }
};

/// Runs one of the functions above: exactly if all operands are static, else in their common type.
template <class Function, class... Operands>
KILN_FUNCTION auto evaluate([[maybe_unused]] Operands... operands) {
    using result = decltype((0 + ... + value_t<Operands>{}));
    if constexpr ((any_constant<Operands> && ...)) {
        return exact_constant<result, Function::template of<wide_t>(Operands::value...)>{};
    } else {
        return Function::template of<result>(static_cast<value_t<Operands>>(operands)...);
    }
}

template <class T, index_t Size>
concept static_with_magnitude = any_constant<T> && magnitude<uint64_t>(T::value) == Size;

template <class T>
concept static_zero = static_with_magnitude<T, 0>;

template <class Divisor>
struct divisor_rule : rule {
    static_assert(!static_zero<Divisor>, "kiln: the divisor must not be zero");
};

KILN_FUNCTION bool has_one_bit(uint64_t x) { return x != 0 && (x & (x - 1)) == 0; }

} // namespace detail

/// `a / b`, rounded toward minus infinity: `floor_div(-7, 2)` is -4.
template <integer A, integer B>
KILN_FUNCTION auto floor_div(A a, B b) {
    static_assert(detail::divisor_rule<B>{}.holds);
    return detail::evaluate<detail::rounded_quotient<false>>(a, b);
}

/// `a / b`, rounded toward plus infinity: `ceil_div(-7, 2)` is -3.
template <integer A, integer B>
KILN_FUNCTION auto ceil_div(A a, B b) {
    static_assert(detail::divisor_rule<B>{}.holds);
    return detail::evaluate<detail::rounded_quotient<true>>(a, b);
}

/// The least multiple of `step` that is not below `a`: `round_up(-7, 4)` is -4.
template <integer A, integer B>
KILN_FUNCTION auto round_up(A a, B step) {
    static_assert(detail::divisor_rule<B>{}.holds);
    return detail::evaluate<detail::next_multiple>(a, step);
}

/// Never negative; `gcd(0, 0)` is 0.
template <integer A, integer B>
KILN_FUNCTION auto gcd([[maybe_unused]] A a, [[maybe_unused]] B b) {
    if constexpr (detail::static_with_magnitude<A, 1> || detail::static_with_magnitude<B, 1>) {
        return constant<decltype(detail::value_t<A>{} + detail::value_t<B>{}){1}>{};
    } else {
        return detail::evaluate<detail::common_divisor>(a, b);
    }
}

/// Never negative; 0 if an operand is.
template <integer A, integer B>
KILN_FUNCTION auto lcm([[maybe_unused]] A a, [[maybe_unused]] B b) {
    if constexpr (detail::static_zero<A> || detail::static_zero<B>) {
        return constant<decltype(detail::value_t<A>{} + detail::value_t<B>{}){0}>{};
    } else {
        return detail::evaluate<detail::common_multiple>(a, b);
    }
}

template <integer A>
KILN_FUNCTION auto abs(A a) {
    return detail::evaluate<detail::absolute_value>(a);
}

template <detail::floating_point A>
KILN_FUNCTION A abs(A a) {
    return a <= 0 ? A{0} - a : a;
}

/// The least power of two that is not below `a`: 1 for `a <= 1`.
template <integer A>
KILN_FUNCTION auto next_power_of_two(A a) {
    return detail::evaluate<detail::power_of_two_above>(a);
}

template <integer A>
KILN_FUNCTION auto is_power_of_two([[maybe_unused]] A a) {
    if constexpr (static_integer<A>) {
        return bool_constant<(A::value > 0 &&
                              detail::has_one_bit(static_cast<detail::uint64_t>(A::value)))>{};
    } else {
        return a > 0 && detail::has_one_bit(static_cast<detail::uint64_t>(a));
    }
}

/// The greatest `n` with `2^n <= a`, for a positive `a`.
template <integer A>
KILN_FUNCTION auto log2_floor([[maybe_unused]] A a) {
    if constexpr (static_integer<A>) {
        static_assert(A::value > 0, "kiln::log2_floor: the argument must be positive");
        return number<detail::highest_bit(static_cast<detail::uint64_t>(A::value) | 1U)>{};
    } else {
        if (KILN_CHECKS_ARGUMENTS && a <= 0) {
            detail::fail("kiln::log2_floor: the argument {} must be positive", a);
        }
        return detail::highest_bit(static_cast<detail::uint64_t>(a));
    }
}

/// The smaller, in the operands' common type. A NaN wins.
template <class A, detail::same_signedness<A> B>
KILN_FUNCTION auto min(A a, B b) {
    return detail::extreme_function<false>{}(a, b);
}

/// The larger, in the operands' common type. A NaN wins.
template <class A, detail::same_signedness<A> B>
KILN_FUNCTION auto max(A a, B b) {
    return detail::extreme_function<true>{}(a, b);
}

/// `min(max(x, low), high)`, for `low <= high`.
KILN_CALLS_USER_CODE
template <class X, detail::same_signedness<X> Low, detail::same_signedness<X> High>
KILN_FUNCTION auto clamp(X x, Low low, High high) {
    if constexpr (detail::both_constant<Low, High>) {
        static_assert(Low::value <= High::value, "kiln::clamp: the low bound must not exceed the high bound");
    } else if (KILN_CHECKS_ARGUMENTS && high < low) {
        detail::fail("kiln::clamp: the low bound {} must not exceed the high bound {}", low, high);
    }
    return kiln::min(kiln::max(x, low), high);
}

} // namespace kiln
