// The divisor type and its operators.
#pragma once

#include "kiln/divide/reciprocal.hpp"

namespace kiln {
namespace detail {

template <class T>
concept integer_of_32_or_64_bits = builtin_integer<T> && sizeof(T) >= 4;

/// Whether `T` holds every value that an `Operand` can have.
template <class T, class Operand>
inline constexpr bool holds_all = holds_every<T, Operand>;
template <class T, auto V>
inline constexpr bool holds_all<T, constant<V>> = fits<T>(V);

template <class T>
KILN_FUNCTION void check_quotient_fits([[maybe_unused]] T n, [[maybe_unused]] T d) {
    if constexpr (is_signed<T>) {
        if (n == lowest<T> && d == -1) {
            detail::fail("kiln: the quotient of {} and {} must fit their type", n, d);
        }
    }
}

struct digit_taker; // of kiln.reindex

} // namespace detail

/// `n == quotient * d + remainder`, with the quotient rounded toward zero.
template <class Quotient, class Remainder = Quotient>
struct divmod_result {
    Quotient quotient;
    Remainder remainder;

    friend KILN_FUNCTION bool operator==(const divmod_result& a, const divmod_result& b) {
        return a.quotient == b.quotient && a.remainder == b.remainder;
    }
};

/// A divisor with its reciprocal worked out: `n / fast_divisor(d) == n / d`, and likewise `%`, for every `n`
/// and `d` of type `T`. Make it once, usually on the host, and pass it to kernels by value.
template <detail::integer_of_32_or_64_bits T>
class fast_divisor {
    using word = detail::magnitude_t<T>;

public:
    using value_type = T;

    /// Divides by 1.
    KILN_FUNCTION fast_divisor() : fast_divisor(1) {}

    /// Refuses zero, and a value that `T` does not hold.
    template <integer Divisor>
    explicit KILN_FUNCTION fast_divisor(Divisor d)
        : reciprocal_(checked(detail::value_of(d))), negated_(0 - static_cast<word>(detail::value_of(d))) {}

    template <static_integer Divisor>
    explicit KILN_FUNCTION fast_divisor(Divisor) : fast_divisor(detail::integer_t<Divisor>::value) {
        static_assert(detail::divisor_rule<detail::integer_t<Divisor>>{}.holds);
        static_assert(detail::holds_all<T, detail::integer_t<Divisor>>,
                      "kiln::fast_divisor: its type must hold every value of its operands");
    }

    KILN_FUNCTION T divisor() const { return static_cast<T>(0 - negated_); }

    template <integer Dividend>
    friend KILN_FUNCTION T operator/(Dividend n, const fast_divisor& d) {
        static_assert(
            detail::holds_all<T, detail::integer_t<Dividend>>,
            "kiln::fast_divisor: its type must hold every value of its operands: cast, or use a wider one");
        detail::check_quotient_fits(static_cast<T>(detail::value_of(n)), d.divisor());
        return d.reciprocal_.quotient(static_cast<T>(detail::value_of(n)));
    }

    /// Never refused: the lowest value leaves 0 when divided by -1.
    template <integer Dividend>
    friend KILN_FUNCTION T operator%(Dividend n, const fast_divisor& d) {
        static_assert(
            detail::holds_all<T, detail::integer_t<Dividend>>,
            "kiln::fast_divisor: its type must hold every value of its operands: cast, or use a wider one");
        const auto quotient = static_cast<word>(d.reciprocal_.quotient(static_cast<T>(detail::value_of(n))));
        return static_cast<T>(
            detail::multiply_add_low(quotient, d.negated_, static_cast<word>(detail::value_of(n))));
    }

    friend KILN_FUNCTION T& operator/=(T& n, const fast_divisor& d) { return n = n / d; }
    friend KILN_FUNCTION T& operator%=(T& n, const fast_divisor& d) { return n = n % d; }

    friend KILN_FUNCTION bool operator==(const fast_divisor& a, const fast_divisor& b) {
        return a.negated_ == b.negated_;
    }

private:
    friend struct detail::invariant<fast_divisor>;
    friend struct detail::digit_taker;

    template <class Divisor>
    static KILN_FUNCTION T checked(Divisor d) {
        if (d == 0) {
            detail::fail("kiln::fast_divisor: the divisor is {}, and must not be zero", d);
        }
        if (!detail::fits<T>(d)) {
            detail::fail("kiln::fast_divisor: the divisor {} must lie between {} and {}", d,
                         detail::lowest<T>, detail::highest<T>);
        }
        return static_cast<T>(d);
    }

    detail::reciprocal<T> reciprocal_;
    word negated_; ///< so that a remainder is one multiply-add
};

template <integer Divisor>
KILN_GUIDE fast_divisor(Divisor) -> fast_divisor<decltype(+detail::value_t<Divisor>{})>;

/// `{n / d, n % d}`: `auto [row, column] = divmod(index, columns)`.
template <integer Dividend, class T>
KILN_FUNCTION divmod_result<T> divmod(Dividend n, const fast_divisor<T>& d) {
    static_assert(
        detail::holds_all<T, detail::integer_t<Dividend>>,
        "kiln::fast_divisor: its type must hold every value of its operands: cast, or use a wider one");
    const auto x = static_cast<T>(detail::value_of(n));
    return {x / d, x % d};
}

/// The same for a plain or static divisor, so that one kernel takes all three. Static parts stay static.
template <integer Dividend, integer Divisor>
KILN_FUNCTION auto divmod(Dividend n, Divisor d) {
    static_assert(detail::divisor_rule<detail::integer_t<Divisor>>{}.holds);
    if constexpr (static_integer<Dividend> && static_integer<Divisor>) {
        auto quotient = detail::as_integer(n) / detail::as_integer(d);
        auto remainder = detail::as_integer(n) % detail::as_integer(d);
        return divmod_result<decltype(quotient), decltype(remainder)>{quotient, remainder};
    } else {
        using common = decltype(detail::value_t<Dividend>{} + detail::value_t<Divisor>{});
        static_assert(detail::holds_all<common, detail::integer_t<Dividend>> &&
                          detail::holds_all<common, detail::integer_t<Divisor>>,
                      "kiln::divmod: the common type must hold every value of its operands: cast one");
        const auto x = static_cast<common>(detail::value_of(n));
        const auto y = static_cast<common>(detail::value_of(d));
        if (y == 0) {
            detail::fail("kiln::divmod: the divisor of {} must not be zero", x);
        }
        detail::check_quotient_fits(x, y);
        if constexpr (detail::static_with_magnitude<Divisor, 1>) {
            return divmod_result<common, constant<common{0}>>{x / y, {}};
        } else {
            return divmod_result<common>{x / y, x % y};
        }
    }
}

namespace detail {

template <class T>
struct invariant<fast_divisor<T>> {
    template <class Check>
    static KILN_FUNCTION bool holds(const fast_divisor<T>& d, Check) {
        return d.divisor() != 0 && d.reciprocal_ == reciprocal<T>(d.divisor());
    }
};

template <class T>
struct text<fast_divisor<T>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const fast_divisor<T>& d) {
        detail::write_text(sink, d.divisor());
    }
};

template <class Quotient, class Remainder>
struct text<divmod_result<Quotient, Remainder>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const divmod_result<Quotient, Remainder>& result) {
        detail::write_text(sink, kiln::make_tuple(result.quotient, result.remainder));
    }
};

} // namespace detail
} // namespace kiln
