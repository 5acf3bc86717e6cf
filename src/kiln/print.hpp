// Printing from the host or from a kernel.
#pragma once
#include "kiln/base/before_import.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#endif

namespace kiln {
namespace detail {

/// Not inlined: on AMD each `printf` expands to hundreds of instructions.
struct standard_output {
    __attribute__((noinline)) static KILN_HOST_DEVICE void put(const char* x) { KILN_PRINTF("%s", x); }
    __attribute__((noinline)) static KILN_HOST_DEVICE void put(long long x) { KILN_PRINTF("%lld", x); }
    __attribute__((noinline)) static KILN_HOST_DEVICE void put(unsigned long long x) {
        KILN_PRINTF("%llu", x);
    }
    __attribute__((noinline)) static KILN_HOST_DEVICE void put(double x) { KILN_PRINTF("%g", x); }
    __attribute__((noinline)) static KILN_HOST_DEVICE void put_letter(char x) { KILN_PRINTF("%c", x); }
};

/// One of kiln's types, as opposed to a built-in or foreign one.
template <class T>
concept has_own_text = __is_class(T) && !requires { text<T>::unknown; };

/// A variable, since Clang would take sixty lines to explain the concept.
template <class T>
inline constexpr bool is_kiln_value_number_or_string =
    has_own_text<T> || has_text_as_number<T> || converts_to<const T&, const char*>;

} // namespace detail

/// A kiln value, a number or a string literal. `__half`, `_Float16` and `__bf16` are numbers.
template <class T>
concept printable = detail::is_kiln_value_number_or_string<T>;

/// Writes each value to standard output, with nothing between or after. Static values carry an underscore:
/// `(_4,8):(_1,_4)`. The pieces of threads that print at once are mixed, so print from one.
template <printable... Ts>
KILN_HOST_DEVICE void print(const Ts&... values) {
    [[maybe_unused]] detail::standard_output sink;
    (detail::text<
         detail::conditional_t<detail::converts_to<const Ts&, const char*> && !detail::has_own_text<Ts>,
                               const char*, Ts>>::write(sink, values),
     ...);
}

KILN_NAMES_ITS_RULE(print, each_value_is_printable)

} // namespace kiln
