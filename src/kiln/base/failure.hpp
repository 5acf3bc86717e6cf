// What happens when a precondition is broken.
#pragma once

#include "kiln/base/integers.hpp"
#include "kiln/base/report.hpp"

namespace kiln::detail {

/// Base of a static precondition: a class template of the offending values that holds a `static_assert`,
/// applied as `static_assert(some_rule<...>{}.holds)`. Clang abandons a function that makes an object of a
/// failed class, so the user sees one error. Past `some_rule<...>::holds`, or a failed assertion in the
/// function itself, it would go on and find more. Where the rest compiles all the same, assert in the
/// function: that error is three lines shorter. `bool{...}` round a condition saves the notes that explain
/// it.
///
/// GCC and nvcc always go on. Where they would find pages more, the class defines its own `holds` instead,
/// and the function does its work under `if constexpr (some_rule<...>{}.holds)`.
struct rule {
    static constexpr bool holds = true;
};

/// For an assertion in a function: Clang's error shows a variable template's arguments with no further note.
template <index_t Value, index_t Limit>
inline constexpr bool is_at_most = Value <= Limit;

/// Refuses: `fail("kiln::array::at: index {} is not below the size {}", i, n)`. At run time that prints the
/// message and ends the program or the kernel. In constant evaluation the compiler's error quotes this call,
/// values and all.
KILN_CALLS_USER_CODE
template <class... Values>
[[noreturn]] KILN_INLINE_IN_KERNELS constexpr void fail(const char* message, Values... values) {
#if defined(__clang__) && !KILN_NVCC // reports this in fewer lines than the call below
    if (__builtin_is_constant_evaluated()) {
        __builtin_trap();
    }
#endif
    // GCC quotes the arguments only if some path through the function is constant.
    if (!__builtin_is_constant_evaluated() || message != nullptr) {
        detail::precondition_is_broken(message, values...);
    }
    __builtin_unreachable();
}

} // namespace kiln::detail
