// How each platform writes the message of a failed check, and stops. In a message, `{}` stands for the next
// value.
#pragma once

#include "kiln/base/text.hpp"

namespace kiln::detail {

#if KILN_HOSTED || !KILN_ON_DEVICE
/// Takes over the failures of a thread of the host.
class failure_handler {
public:
    static failure_handler*& current() {
        static thread_local failure_handler* handler = nullptr;
        return handler;
    }

    /// Takes a piece of the message.
    __attribute__((format(printf, 2, 3))) virtual int print(const char* format, ...) = 0;
    /// Throws.
    virtual void raise() = 0;

protected:
    ~failure_handler() = default;
};
#endif

#ifdef __CUDA_ARCH__

// `printf` would give each kernel a stack frame for its arguments. So one thread builds the format and the
// arguments in global memory, and hands them to the driver. A check then costs its kernel one call that never
// returns. No value is live across the call of the driver, which keeps the report within 24 registers.

#if KILN_NVCC // which sees a clash with the host's function of this name
#pragma nv_diagnostic push
#pragma nv_diag_suppress 338
#endif
extern "C" __attribute__((device)) int vprintf(const char* format, const char* arguments);
#if KILN_NVCC
#pragma nv_diagnostic pop
#endif

/// A sink. There is one, which starts as zeros and is never reused: a trap ends the process's use of the GPU.
class failure_report {
public:
    __attribute__((device)) static failure_report& only() {
        static failure_report report;
        return report;
    }

    /// True for the first thread to ask.
    __attribute__((device)) static bool claim() {
        uint32_t was_claimed = 0;
        asm volatile("atom.exch.b32 %0, [%1], 1;" : "=r"(was_claimed) : "l"(&only().is_claimed) : "memory");
        return was_claimed == 0;
    }

    __attribute__((device)) static void put_letter(char letter) {
        const uint32_t length = only().length;
        if (length < most_letters) {
            only().format[length] = letter;
            only().format[length + 1] = '%'; // An escape, which stays only after another.
            only().length = length + (letter == '%' ? 2 : 1);
        }
    }

    /// Copies `text` up to `stop`, which is `{` or its end, and gives what follows the `{}`.
    __attribute__((device, noinline)) static const char* copy_until(char stop, const char* text) {
        _Pragma("unroll 1") for (char letter = *text; letter != '\0' && letter != stop; letter = *++text) {
            put_letter(letter);
        }
        return *text == '\0' ? text : text + 2;
    }

    __attribute__((device)) static void put(const char* x) { copy_until('\0', x); }
    __attribute__((device)) static void put(long long x) { put_word('d', static_cast<uint64_t>(x)); }
    __attribute__((device)) static void put(unsigned long long x) { put_word('u', x); }
    __attribute__((device)) static void put(double x) { put_word('g', __builtin_bit_cast(uint64_t, x)); }

    [[noreturn]] __attribute__((device, noinline)) static void print_and_trap() {
        only().format[only().length] = '\n';
        only().format[only().length + 1] = '\0';
        detail::vprintf(only().format, reinterpret_cast<const char*>(only().arguments));
        KILN_TRAP();
        __builtin_unreachable();
    }

    /// For the other threads, which must neither trap first nor let a barrier open. The wait has an end,
    /// since before sm_70 the writer cannot run while a thread of its warp does.
    [[noreturn]] __attribute__((device, noinline)) static void wait_and_trap() {
        _Pragma("unroll 1") for (index_t round = 0; round < 10'000; ++round) {
#if __CUDA_ARCH__ >= 700
            asm volatile("nanosleep.u32 1000000;");
#else
            asm volatile("membar.gl;");
#endif
        }
        KILN_TRAP();
        __builtin_unreachable();
    }

private:
    static constexpr uint32_t most_arguments = 32; // the driver's limit
    static constexpr uint32_t most_letters = 1000;

    __attribute__((device, noinline)) static void put_word(char conversion, uint64_t word) {
        failure_report& report = only();
        if (report.length >= most_letters) {
            return;
        }
        if (report.argument_count == most_arguments) {
            report.format[report.length++] = '?';
            return;
        }
        report.arguments[report.argument_count++] = word;
        report.format[report.length++] = '%';
        if (conversion != 'g') {
            report.format[report.length++] = 'l';
            report.format[report.length++] = 'l';
        }
        report.format[report.length++] = conversion;
    }

    uint64_t arguments[most_arguments];
    uint32_t is_claimed;
    uint32_t argument_count;
    uint32_t length;
    char format[most_letters + sizeof("%lld\n")];
};

/// Whether a copy of the bytes can stand for the value.
template <class T>
concept reportable = __is_trivially_copyable(T) && alignof(T) <= 16;

template <class T>
inline constexpr size_t word_count = reportable<T> ? (sizeof(T) + 7) / 8 : 1;

// A value's bytes, in a type that is passed in registers. Clang passes a class through local memory.
#if KILN_NVCC
template <size_t Count>
struct words {
    uint64_t each[Count];
};
#else
template <size_t Count>
using words = uint64_t __attribute__((ext_vector_type(Count)));
#endif

template <class T>
KILN_INLINE_IN_KERNELS words<word_count<T>> to_words([[maybe_unused]] const T& x) {
    words<word_count<T>> result{};
    if constexpr (reportable<T> && !__is_empty(T)) {
        KILN_MEMCPY(&result, &x, sizeof(T));
    }
    return result;
}

/// Out of line, so that checks with the same types of values share it. The values are written from global
/// memory, since a writer that indexes one would move it from registers to local memory.
template <class... Values>
[[noreturn]] __attribute__((device, noinline)) void write_report(const char* message,
                                                                 words<word_count<Values>>... values) {
    struct alignas(16) slot {
        uint64_t each[2];
    };
    [[maybe_unused]] static slot slots[(1 + ... + word_count<Values>)];
    [[maybe_unused]] slot* next = slots;

    if (!failure_report::claim()) {
        failure_report::wait_and_trap();
    }
    ((KILN_MEMCPY(next, &values, 8 * word_count<Values>), next += word_count<Values>), ...);
    next = slots;
    ((message = failure_report::copy_until('{', message),
      detail::write_text(failure_report::only(),
                         *reinterpret_cast<const conditional_t<reportable<Values>, Values, slot>*>(next)),
      next += word_count<Values>),
     ...);
    failure_report::put(message);
    failure_report::print_and_trap();
}

#elif !KILN_ON_DEVICE || KILN_HAS_CHECKS

#if KILN_ON_DEVICE
#define KILN_REPORT(...) __builtin_printf(__VA_ARGS__)
#else
#define KILN_REPORT(...)                                                                                     \
    (failure_handler::current() != nullptr ? failure_handler::current()->print(__VA_ARGS__)                  \
                                           : std::fprintf(stderr, __VA_ARGS__))
#endif

/// Not inlined: on AMD each `printf` expands to hundreds of instructions.
struct failure_report {
    const char* rest;

    __attribute__((noinline)) static KILN_HOST_DEVICE void put(const char* x) { KILN_REPORT("%s", x); }
    __attribute__((noinline)) static KILN_HOST_DEVICE void put(long long x) { KILN_REPORT("%lld", x); }
    __attribute__((noinline)) static KILN_HOST_DEVICE void put(unsigned long long x) {
        KILN_REPORT("%llu", x);
    }
    __attribute__((noinline)) static KILN_HOST_DEVICE void put(double x) { KILN_REPORT("%g", x); }
    __attribute__((noinline)) static KILN_HOST_DEVICE void put_letter(char x) { KILN_REPORT("%c", x); }

    /// Writes the message up to its next `{}`.
    __attribute__((noinline)) KILN_HOST_DEVICE void advance() {
        int length = 0;
        while (rest[length] != '\0' && rest[length] != '{') {
            ++length;
        }
        KILN_REPORT("%.*s", length, rest);
        rest += rest[length] == '{' ? length + 2 : length;
    }

    __attribute__((noinline)) static KILN_HOST_DEVICE void finish() {
#if !KILN_ON_DEVICE
        if (failure_handler::current() != nullptr) {
            failure_handler::current()->raise();
        }
#endif
        put("\n");
    }
};

#undef KILN_REPORT

template <class... Values>
KILN_HOST_DEVICE void write_message(const char* message, const Values&... values) {
    failure_report report{message};
    ((report.advance(), detail::write_text(report, values)), ...);
    report.advance();
    failure_report::finish();
}

#if KILN_ON_DEVICE
struct report_progress {
    uint32_t is_taken;
    uint32_t is_written;
};

__attribute__((device)) inline report_progress& progress() {
    static report_progress shared_by_all_threads;
    return shared_by_all_threads;
}

/// The first thread to fail writes, and the others wait for it. The lanes of a wave take turns at a branch,
/// so the wait must follow the writing, and not be its alternative.
template <class... Values>
__attribute__((device, noinline)) void write_report(const char* message, Values... values) {
    if (__atomic_exchange_n(&detail::progress().is_taken, 1, __ATOMIC_RELAXED) == 0) {
        detail::write_message(message, values...);
        __atomic_store_n(&detail::progress().is_written, 1, __ATOMIC_RELEASE);
    }
    while (__atomic_load_n(&detail::progress().is_written, __ATOMIC_ACQUIRE) == 0) {
    }
}
#endif

#endif

/// Not constexpr, so constant evaluation stops here. An AMD kernel is silent without `KILN_CHECKS`: its
/// `printf` takes about 40 vector registers and the vendor's device library. So is one for sm_90a, where a
/// call of `printf` makes ptxas serialise `wgmma`.
KILN_CALLS_USER_CODE
template <class... Values>
[[noreturn]] KILN_INLINE_IN_KERNELS void precondition_is_broken([[maybe_unused]] const char* message,
                                                                [[maybe_unused]] const Values&... values) {
#if !KILN_ON_DEVICE
    detail::write_message(message, values...);
#elif defined(__CUDA_ARCH__) && (KILN_HAS_CHECKS || !defined(__CUDA_ARCH_FEAT_SM90_ALL))
    detail::write_report<Values...>(message, detail::to_words(values)...);
#elif KILN_HAS_CHECKS
    detail::write_report(message, values...);
#endif
    KILN_TRAP();
    __builtin_unreachable();
}

} // namespace kiln::detail
