// Quotients by multiplication and shift, with no branch and no special divisor.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#endif

namespace kiln::detail {

/// `a * b + c`. Written as a carry chain it is one NVIDIA instruction; the plain expression becomes two.
KILN_FUNCTION uint64_t multiply_add(uint32_t a, uint32_t b, uint64_t c) {
#ifdef __CUDA_ARCH__
    if (!__builtin_is_constant_evaluated()) {
        asm("{ .reg .b32 low, high; mov.b64 {low, high}, %0;"
            "  mad.lo.cc.u32 low, %1, %2, low; madc.hi.u32 high, %1, %2, high;"
            "  mov.b64 %0, {low, high}; }"
            : "+l"(c)
            : "r"(a), "r"(b));
        return c;
    }
#endif
    return uint64_t{a} * b + c;
}

/// The high half of `a * b + c`.
template <class Word>
KILN_FUNCTION Word multiply_add_high(Word a, Word b, Word c) {
    if constexpr (sizeof(Word) == 4) {
        return static_cast<Word>(detail::multiply_add(a, b, c) >> 32);
    } else {
#ifdef __CUDACC_RTC__ // has no 128-bit integers
        constexpr Word low = highest<uint32_t>;
        const Word first = (a & low) * (b & low) + (c & low);
        const Word second = (a >> 32) * (b & low) + (first >> 32) + (c >> 32);
        const Word third = (a & low) * (b >> 32) + (second & low);
        return (a >> 32) * (b >> 32) + (second >> 32) + (third >> 32);
#else
        return static_cast<Word>((__uint128_t{a} * b + c) >> 64);
#endif
    }
}

/// `high * 2^N / divisor` for words of N bits, where `high < divisor`.
template <class Word>
KILN_FUNCTION Word divide_high(Word high, Word divisor) {
    if constexpr (sizeof(Word) == 4) {
        return static_cast<Word>((uint64_t{high} << 32) / divisor);
    } else {
        Word quotient = 0;
        for (index_t bit = 0; bit < 64; ++bit) {
            const bool goes = high >= divisor - high;
            high = 2 * high - (goes ? divisor : 0);
            quotient = 2 * quotient + Word{goes};
        }
        return quotient;
    }
}

/// For unsigned words of N bits: `n / d == (n * multiplier + addend) >> (N + shift)`.
///
/// With `shift = floor(log2(d))`, one of the two integers beside `2^(N + shift) / d` is off by at most
/// `2^shift / d`, which is close enough for every `n`. The upper one needs no addend. The lower one is
/// applied to `n + 1`, by adding it once more. So is `2^N - 1`, which serves every power of two.
template <class T>
struct reciprocal {
    T multiplier = highest<T>;
    T addend = highest<T>;
    index_t shift;

    explicit KILN_FUNCTION reciprocal(T d) : shift(detail::highest_bit(d)) {
        const T power = T{1} << shift;
        if (d != power) {
            const T lower = detail::divide_high(power, d);
            const bool upper_is_close = (lower + 1) * d <= power; // The product wraps, and leaves the excess.
            multiplier = lower + T{upper_is_close};
            addend = upper_is_close ? 0 : lower;
        }
    }

    KILN_FUNCTION T quotient(T n) const { return detail::multiply_add_high(n, multiplier, addend) >> shift; }
};

/// For signed words of 64 bits: divides the magnitudes, and puts the sign back.
template <class T>
    requires(is_signed<T> && sizeof(T) == 8)
struct reciprocal<T> {
    reciprocal<uint64_t> of_magnitude;
    T sign; ///< all ones if the divisor is negative

    explicit KILN_FUNCTION reciprocal(T d) : of_magnitude(detail::magnitude<uint64_t>(d)), sign(d >> 63) {}

    KILN_FUNCTION T quotient(T n) const {
        const auto flip = static_cast<uint64_t>((n >> 63) ^ sign);
        return static_cast<T>((of_magnitude.quotient(detail::magnitude<uint64_t>(n)) ^ flip) - flip);
    }
};

/// For `int`, the usual type of an index, with less work than magnitudes take.
///
/// Let `x` be `n`, or `-n` for a negative `d`, and `shift = 31 + ceil(log2(|d|))`. With `multiplier` the
/// first integer above `2^shift / |d|`, `n / d == (x * multiplier >> shift) + (x < 0)`. The multiplier takes
/// all 32 bits, so the product is unsigned: `n ^ bias` is `x + bias`, and `addend` takes the bias out again.
/// For `|d| == 1` it leaves `x` in the low half and a sign bit of 0, and nothing is shifted.
template <>
struct reciprocal<int> {
    uint32_t bias;
    uint32_t multiplier = 1;
    uint64_t addend = 0U - bias;
    index_t shift = 0;

    explicit KILN_FUNCTION reciprocal(int d) : bias(d < 0 ? 0x7fff'ffffU : 0x8000'0000U) {
        if (const auto size = detail::magnitude<uint32_t>(d); size > 1) {
            shift = 32 + detail::highest_bit(size - 1);
            multiplier = static_cast<uint32_t>((uint64_t{1} << shift) / size + 1);
            addend = 0 - uint64_t{bias} * multiplier;
        }
    }

    KILN_FUNCTION int quotient(int n) const {
        const uint64_t product = detail::multiply_add(static_cast<uint32_t>(n) ^ bias, multiplier, addend);
        const auto rounded_down = static_cast<uint32_t>(static_cast<long_index_t>(product) >> shift);
        return static_cast<int>(rounded_down + static_cast<uint32_t>(product >> 63));
    }
};

} // namespace kiln::detail
