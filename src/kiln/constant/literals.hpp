// `32_c`.
#pragma once

#include "kiln/constant/constant.hpp"

namespace kiln {
namespace detail {

struct parsed_literal {
    uint64_t value = 0;
    bool is_integer = true;
    bool fits = true;
};

KILN_FUNCTION parsed_literal parse_literal(const char* digits) {
    constexpr char lower_case = 0x20;
    uint64_t base = 10;
    if (digits[0] == '0') {
        const int prefix = digits[1] | lower_case;
        if (prefix == 'x' || prefix == 'b') {
            base = prefix == 'x' ? 16 : 2;
            digits += 2;
        } else {
            base = 8;
        }
    }
    parsed_literal result;
    for (; *digits != '\0'; ++digits) {
        if (*digits != '\'') {
            const auto digit =
                static_cast<uint64_t>(*digits <= '9' ? *digits - '0' : (*digits | lower_case) - 'a' + 10);
            result.is_integer = result.is_integer && digit < base;
            result.fits = result.fits && result.value <= (uint64_t{highest<long_index_t>} - digit) / base;
            result.value = result.value * base + digit;
        }
    }
    return result;
}

} // namespace detail

inline namespace literals {

/// `32_c` is `number<32>`, in any base and with digit separators. One too large for that is a `long_number`.
template <char... Digits>
KILN_FUNCTION auto operator""_c() {
    constexpr char digits[] = {Digits..., '\0'};
    constexpr detail::parsed_literal literal = detail::parse_literal(digits);
    static_assert(literal.is_integer, "kiln::literals: _c takes an integer");
    static_assert(!literal.is_integer || literal.fits,
                  "kiln::literals: the value must fit in 64 bits, with a sign");
    // With an alias here, nvcc would rewrite a literal in a template argument as a bare `{}`.
    return constant<detail::exact_constant<index_t, static_cast<long_index_t>(literal.value)>::value>{};
}

} // namespace literals
} // namespace kiln
