// Every macro and compiler workaround of floors 0 to 5, and the standard headers of the core. Declares
// nothing of kiln's, so a module unit can include it in its global fragment.
#pragma once

// A missing file stops the compiler at once, where #error would be followed by pages of consequences.
#if defined(__CUDACC_VER_MAJOR__) && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1209
#include <kiln needs CUDA 12.9 or later>
#elif defined(__clang__) && __clang_major__ < 19
#include <kiln needs Clang 19 or later>
#elif !defined(__clang__) && defined(__GNUC__) && __GNUC__ < 12
#include <kiln needs GCC 12 or later>
#elif __cplusplus < 202002L
#include <kiln needs C++20: compile with -std=c++20 or later>
#endif

// Run-time compilers have no standard library, so the code leans on it only to meet standard protocols.
#if defined(__CUDACC_RTC__) || defined(__HIPCC_RTC__)
#define KILN_HOSTED 0
// CUDA's library declares these two templates as well, in a form that differs from one version to the next.
#if defined(__CUDACC_RTC__) && __has_include(<cuda/std/utility>)
#include <cuda/std/utility>
#else
namespace std {
template <class T>
struct tuple_size;
template <decltype(sizeof(0)) Index, class T>
struct tuple_element;
} // namespace std
#endif
namespace std {
// For the structured bindings of a const container. Only kiln's have an `outline`.
template <class T>
    requires requires { typename T::outline; }
struct tuple_size<const T> : tuple_size<T> {};
template <decltype(sizeof(0)) Index, class T>
    requires requires { typename T::outline; }
struct tuple_element<Index, const T> {
    using type = const typename tuple_element<Index, T>::type;
};
} // namespace std
#else
#define KILN_HOSTED 1
#include <compare>
#include <cstddef>
#include <cstdio>
#include <initializer_list>
#include <type_traits>
#include <utility>
// An iterator that gives proxies must name its category. <iterator> is slow to parse.
#if defined(__GLIBCXX__) && !_GLIBCXX_INLINE_VERSION
namespace std {
struct random_access_iterator_tag;
} // namespace std
#else
#include <iterator>
#endif
#endif

// nvcc and NVRTC, as opposed to Clang's CUDA mode.
#if defined(__CUDACC__) && (defined(__NVCC__) || defined(__CUDACC_RTC__))
#define KILN_NVCC 1
#else
#define KILN_NVCC 0
#endif

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define KILN_ON_DEVICE 1
#else
#define KILN_ON_DEVICE 0
#endif

// Clang gets the attributes spelled out, since it has no __host__ without a vendor header.
#if KILN_NVCC
#define KILN_HOST_DEVICE __host__ __device__
#elif defined(__HIP__) || defined(__CUDA__)
#define KILN_HOST_DEVICE __attribute__((host, device))
#else
#define KILN_HOST_DEVICE
#endif

#define KILN_FUNCTION KILN_HOST_DEVICE constexpr

// Goes before a deduction guide. Clang took one for a host function until 22.1, which deprecates marking it.
// ROCm 7.2's Clang is from before that change, and calls itself 22.0.
#if defined(__clang__) && __clang_major__ * 100 + __clang_minor__ < 2201 && !KILN_NVCC
#define KILN_GUIDE KILN_HOST_DEVICE
#else
#define KILN_GUIDE
#endif

// For a function that only passes values on. Clang then inlines it before optimising, instead of optimising
// it first and again in each caller.
#if defined(__clang__) && !KILN_NVCC
#define KILN_INLINE __attribute__((always_inline)) KILN_FUNCTION
#else
#define KILN_INLINE KILN_FUNCTION
#endif

// For a function that GCC too must inline, or its arguments would pass through memory.
#define KILN_FORCED_INLINE __attribute__((always_inline)) KILN_FUNCTION

// For a check that host code should call: a copy in each caller would cost more to compile than it saves.
// A kernel inlines it, to keep the arguments out of memory.
#if KILN_ON_DEVICE || KILN_NVCC
#define KILN_SHARED_ON_HOST KILN_INLINE
#else
#define KILN_SHARED_ON_HOST __attribute__((noinline)) KILN_FUNCTION
#endif

// For an empty constructor that ignores its argument, which must be a local variable: a recent Clang then
// neither emits it nor calls it.
#if defined(__clang__) && __clang_major__ >= 22 && !KILN_NVCC
#define KILN_NO_CODE KILN_HOST_DEVICE consteval
#else
#define KILN_NO_CODE KILN_FUNCTION
#endif

// `function(arguments...)`, as the initialiser of a costly constant. Clang's device pass evaluates an
// initialiser three times, but keeps the result of an immediate call in a function.
#if defined(__clang__) && !KILN_NVCC && KILN_ON_DEVICE
#define KILN_CALL_ONCE(function, ...) ::kiln::detail::call_once<function, __VA_ARGS__>()
#else
#define KILN_CALL_ONCE(function, ...) function(__VA_ARGS__)
#endif

// Goes before a template that runs the user's callables or constructors. These belong to one side, and
// nvcc would otherwise reject a kernel's lambda in the host pass, and the host's in the device pass.
#if KILN_NVCC
#define KILN_CALLS_USER_CODE _Pragma("nv_exec_check_disable")
#else
#define KILN_CALLS_USER_CODE
#endif

// The same round a class that holds the user's types, whose implicit members can take no pragma.
#if KILN_NVCC
#define KILN_BEGIN_HOLDS_USER_TYPES                                                                          \
    _Pragma("nv_diagnostic push") _Pragma("nv_diag_suppress 20011, 20013, 20014")
#define KILN_END_HOLDS_USER_TYPES _Pragma("nv_diagnostic pop")
#else
#define KILN_BEGIN_HOLDS_USER_TYPES
#define KILN_END_HOLDS_USER_TYPES
#endif

// The destructor of such a class where that is not enough: nvcc blames an implicit one on some other line.
#if KILN_NVCC
#define KILN_DESTROYS_USER_TYPES(Class)                                                                      \
    KILN_CALLS_USER_CODE                                                                                     \
    KILN_FUNCTION ~Class() {}
#else
#define KILN_DESTROYS_USER_TYPES(Class)
#endif

// For a constrained function of the namespace `kiln`. nvcc lists the candidates of a call that fails,
// but not the constraint. So it gets one more, which no call matches, and whose namespace states the rule.
// NOLINTBEGIN(bugprone-macro-parentheses): names take none
#if KILN_NVCC
#define KILN_NAMES_ITS_RULE(function, rule)                                                                  \
    namespace detail::rules::rule {                                                                          \
    template <template <class> class>                                                                        \
    KILN_HOST_DEVICE void(function)();                                                                       \
    }                                                                                                        \
    using detail::rules::rule::function;
// The same within a class, where the name of a template parameter states the rule.
#define KILN_MEMBER_NAMES_ITS_RULE(function, rule)                                                           \
    template <template <class> class rule>                                                                   \
    KILN_HOST_DEVICE void(function)() const;
#else
#define KILN_NAMES_ITS_RULE(function, rule)
#define KILN_MEMBER_NAMES_ITS_RULE(function, rule)
#endif
// NOLINTEND(bugprone-macro-parentheses)

// Goes after `struct`, on a class with several empty bases. Windows' ABI would give each a byte.
#ifdef _MSC_VER
#define KILN_EMPTY_BASES __declspec(empty_bases)
#else
#define KILN_EMPTY_BASES
#endif

// Whether there is __builtin_add_overflow and its like. nvcc has them for the host alone.
#define KILN_HAS_OVERFLOW_BUILTINS (!KILN_NVCC)

// Whether this pass can call a constexpr function that is not marked for the device, such as `std::get`.
#if KILN_NVCC && KILN_ON_DEVICE && !defined(__CUDACC_RELAXED_CONSTEXPR__) && !defined(__CUDACC_RTC__)
#define KILN_CALLS_HOST_CONSTEXPR false
#else
#define KILN_CALLS_HOST_CONSTEXPR true
#endif

// An empty object at namespace scope. nvcc leaves an `inline constexpr` one undefined in device code.
#if KILN_NVCC && KILN_ON_DEVICE
#define KILN_OBJECT [[maybe_unused]] static constexpr __device__
#else
#define KILN_OBJECT inline constexpr
#endif

#if !KILN_ON_DEVICE
#define KILN_TRAP() __builtin_abort()
#elif KILN_NVCC
#define KILN_TRAP() __trap()
#elif defined(__GFX11__)
// Out of line, since Clang 22 crashes on gfx11 code that does 64-bit scalar arithmetic after an inline trap.
#define KILN_TRAP() ([]() __attribute__((noinline, noreturn)) { __builtin_trap(); }())
#else
#define KILN_TRAP() __builtin_trap()
#endif

// For a function whose arguments must stay in a kernel's registers, however rarely it is called.
#if KILN_ON_DEVICE
#define KILN_INLINE_IN_KERNELS __attribute__((always_inline)) inline KILN_HOST_DEVICE
#else
#define KILN_INLINE_IN_KERNELS inline KILN_HOST_DEVICE
#endif

// For a function that only the pass for a GPU sees.
#define KILN_DEVICE_INLINE __attribute__((device, always_inline)) inline

// In a kernel, whether an address is in the thread's own memory, or in global memory. The optimiser knows
// this of a local variable, and of a kernel's parameter.
#if KILN_NVCC
#define KILN_IS_THREAD_PRIVATE(address) (__isLocal(address) != 0)
#define KILN_IS_GLOBAL(address) (__isGlobal(address) != 0)
#elif defined(__CUDA_ARCH__)
#define KILN_IS_THREAD_PRIVATE(address) __nvvm_isspacep_local(address)
#define KILN_IS_GLOBAL(address) __nvvm_isspacep_global(address)
#else
#define KILN_IS_THREAD_PRIVATE(address) __builtin_amdgcn_is_private(address)
#define KILN_IS_GLOBAL(address)                                                                              \
    (!__builtin_amdgcn_is_private(address) && !__builtin_amdgcn_is_shared(address))
#endif

// Only Clang can tell that a class's `==` is defaulted, and so compares its bytes.
#if defined(__clang__) && !KILN_NVCC
#define KILN_HAS_DEFAULTED_EQUALITY(T) __is_trivially_equality_comparable(T)
#else
#define KILN_HAS_DEFAULTED_EQUALITY(T) false
#endif

// Only Clang can list the members of any class.
#if defined(__clang__) && !KILN_NVCC
#define KILN_HAS_DUMP_STRUCT true
#else
#define KILN_HAS_DUMP_STRUCT false
#endif

// Only GCC can zero an object's padding. nvcc's host code goes through it.
// NOLINTBEGIN(modernize-macro-to-enum)
#if defined(__GNUC__) && !defined(__clang__) && !KILN_ON_DEVICE
#define KILN_HAS_CLEAR_PADDING 1
#else
#define KILN_HAS_CLEAR_PADDING 0
#endif
// NOLINTEND(modernize-macro-to-enum)

// NVRTC has the function, and not the built-in.
#ifdef __CUDACC_RTC__
#define KILN_MEMCPY memcpy
#else
#define KILN_MEMCPY __builtin_memcpy
#endif

// Clang's built-in needs no vendor header, and nvcc has none for kernels.
#if KILN_NVCC
#define KILN_PRINTF printf
#else
#define KILN_PRINTF __builtin_printf
#endif

// Whether to check an index or an assumption. Constant evaluation always does. The sum is 0 only for
// KILN_CHECKS=0: it is 2 for an empty macro.
#if defined(KILN_CHECKS) && (1 - KILN_CHECKS - 1) != 0
#define KILN_HAS_CHECKS 1
#define KILN_CHECKS_INDICES true
#else
#define KILN_HAS_CHECKS 0
#define KILN_CHECKS_INDICES __builtin_is_constant_evaluated()
#endif

// Whether a coordinate may pass through a short loop. Clang would find its value too late to keep a kernel's
// array in registers. nvcc needs the loop: given its expansion, it regroups the sums of offsets, for the
// worse.
#define KILN_UNROLLS_EARLY KILN_NVCC

// Whether a short copy from memory to an array starts every read before it writes. Left to itself, ptxas
// waits for some, and a transpose takes up to 1.3 times as long. On AMD it would double the registers, for a
// gain that nobody has measured.
#ifdef __CUDA_ARCH__
#define KILN_READS_AHEAD true
#else
#define KILN_READS_AHEAD false
#endif

// Whether an unrolled walk adds whole periods after a swizzle, so that many vectors share one run-time
// address. For AMD, Clang then keeps more of them in registers: 22 in a transpose, for 15.
#if KILN_ON_DEVICE && !defined(__CUDA_ARCH__)
#define KILN_SHARES_ADDRESSES false
#else
#define KILN_SHARES_ADDRESSES true
#endif

// Before a loop of fixed length whose index must be constant in a kernel, to keep arrays in registers.
#if KILN_ON_DEVICE
#define KILN_UNROLL _Pragma("unroll")
#else
#define KILN_UNROLL
#endif

// NVRTC has std::initializer_list built in, and hipRTC has none.
#define KILN_HAS_INITIALIZER_LIST (KILN_HOSTED || KILN_NVCC)

// Clang deprecates the only spelling that GCC has.
#if defined(__clang__) && !KILN_NVCC
#define KILN_TRIVIALLY_DESTRUCTIBLE(T) __is_trivially_destructible(T)
#else
#define KILN_TRIVIALLY_DESTRUCTIBLE(T) __has_trivial_destructor(T)
#endif

// The position of the lowest set bit of a 64-bit word. A macro, since constant evaluation pays for a call.
// NVRTC has no built-in for it.
#ifdef __CUDACC_RTC__
#define KILN_LOWEST_BIT(x) ::kiln::detail::highest_bit((x) & ~((x) - 1))
#else
#define KILN_LOWEST_BIT(x) __builtin_ctzll(x)
#endif

// Casts, so that no function is instantiated.
#define KILN_FORWARD(x) static_cast<decltype(x)&&>(x)
#define KILN_MOVE(x) static_cast<::kiln::detail::remove_reference_t<decltype(x)>&&>(x)

// nvcc remembers the aliases through which a template's arguments were first named, and walks them all each
// time that it meets the type. A result that is named through its operands takes time exponential in the
// length of a chain of calls: minutes for six cuts of a view. This is the same integer, tuple or layout,
// without aliases.
#if KILN_NVCC
#define KILN_PLAIN_TYPE(...) decltype(::kiln::detail::plain_type(static_cast<__VA_ARGS__*>(nullptr)))
#else
#define KILN_PLAIN_TYPE(...) __VA_ARGS__
#endif

// Evaluates an expression for each member of a pack, in order. Clang limits a fold's length, not a list's.
#define KILN_IN_ORDER(...)                                                                                   \
    static_cast<void>(::kiln::detail::in_order{(static_cast<void>((__VA_ARGS__)), '\0')..., '\0'})

// One element of a container, which is passed on as it was declared. Unlike `get`, it instantiates no
// function for each pair of container and position.
#define KILN_ELEMENT(index, c) ::kiln::detail::reader<index, decltype(c)>::read(KILN_FORWARD(c), index)

// The same for one base of a tuple, with no call at all. `Passing` is `passed_as` of the tuple.
// NOLINTNEXTLINE(bugprone-macro-parentheses): types take none
#define KILN_LEAF(Leaf, Passing, c) static_cast<typename Passing::template of<Leaf>>((c).Leaf::value)
