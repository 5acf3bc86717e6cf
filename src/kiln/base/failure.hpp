// What happens when a precondition is broken.
#pragma once

#include "kiln/base/text.hpp"

namespace kiln::detail {

/// Base of a static precondition: a class template of the offending values that holds a `static_assert`,
/// applied as `static_assert(some_rule<...>{}.holds)`. Clang abandons a function that makes an object of a
/// failed class, so the user sees one error. Past `some_rule<...>{}.holds`, or a failed assertion in the
/// function itself, it would go on and find more.
struct rule {
    static constexpr bool holds = true;
};

template <class F, class... Args>
concept callable = requires { detail::declval<F&>()(detail::declval<Args>()...); };

// The braces round a concept keep Clang from explaining it, which takes more lines than the error.

template <class F, class... Args>
struct call_rule : rule {
    static_assert(bool{callable<F, Args...>}, "kiln: the callable must accept these arguments");
};

/// The same for a call whose result is kept.
template <class F, class... Args>
struct result_rule : rule {
    static_assert(bool{callable<F, Args...>}, "kiln: the callable must accept these arguments");
    static_assert(!same_as<call_result_t<F, Args...>, void>, "kiln: the callable must return a value");
};

#if !KILN_ON_DEVICE
/// Writes a message to standard error, pausing at each `{}` for a value.
struct failure_report {
    const char* rest;

    static KILN_HOST_DEVICE void put(const char* x) { std::fputs(x, stderr); }
    static KILN_HOST_DEVICE void put(long long x) { std::fprintf(stderr, "%lld", x); }
    static KILN_HOST_DEVICE void put(unsigned long long x) { std::fprintf(stderr, "%llu", x); }
    static KILN_HOST_DEVICE void put(double x) { std::fprintf(stderr, "%g", x); }

    KILN_HOST_DEVICE void advance() {
        while (*rest != '\0' && *rest != '{') {
            std::fputc(*rest++, stderr);
        }
        rest += *rest == '{' ? 2 : 0;
    }
};
#endif

#ifdef __GFX11__ // Its trap is a call, and a call from within a call takes scratch memory.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#endif

/// Not constexpr, so constant evaluation stops here.
template <class... Values>
[[noreturn]] KILN_HOST_DEVICE void precondition_is_broken([[maybe_unused]] const char* message,
                                                          [[maybe_unused]] const Values&... values) {
#if !KILN_ON_DEVICE
    failure_report report{message};
    ((report.advance(), detail::write_text(report, values)), ...);
    report.advance();
    failure_report::put("\n");
#endif
    KILN_TRAP();
    __builtin_unreachable();
}

/// Refuses: `fail("kiln::array::at: index {} is not below the size {}", i, n)`. The host prints the message
/// and aborts, and a kernel traps. In constant evaluation the compiler's error quotes this call, values and
/// all.
KILN_CALLS_USER_CODE
template <class... Values>
[[noreturn]] KILN_FUNCTION void fail(const char* message, Values... values) {
#if defined(__clang__) && !KILN_NVCC // reports this in fewer lines than the call below
    if (__builtin_is_constant_evaluated()) {
        __builtin_trap();
    }
#endif
    // GCC quotes the arguments only if some path through the function is constant.
    if (message != nullptr) {
        detail::precondition_is_broken(message, values...);
    }
    __builtin_unreachable();
}

#ifdef __GFX11__
#pragma clang attribute pop
#endif

} // namespace kiln::detail
