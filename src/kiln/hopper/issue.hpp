// The one line that issues every `wgmma`, and those that go around it.
#pragma once

#include "kiln/hopper/wgmma.hpp"

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
namespace kiln::detail {

inline constexpr index_t most_wgmma_words = 128;

// The instruction lists a register for each sum, so each N has another text. A statement for each text would
// take long to parse. Instead one has the operands of all, and its holes comment out the lines that do not
// apply.
// clang-format off
/// The operand that switches each further four sums, and those four.
#define KILN_MORE_SUMS(f) \
    f(143,4,5,6,7) f(144,8,9,10,11) f(145,12,13,14,15) f(146,16,17,18,19) f(147,20,21,22,23) \
    f(148,24,25,26,27) f(149,28,29,30,31) f(150,32,33,34,35) f(151,36,37,38,39) f(152,40,41,42,43) \
    f(153,44,45,46,47) f(154,48,49,50,51) f(155,52,53,54,55) f(156,56,57,58,59) f(157,60,61,62,63) \
    f(158,64,65,66,67) f(159,68,69,70,71) f(160,72,73,74,75) f(161,76,77,78,79) f(162,80,81,82,83) \
    f(163,84,85,86,87) f(164,88,89,90,91) f(165,92,93,94,95) f(166,96,97,98,99) f(167,100,101,102,103) \
    f(168,104,105,106,107) f(169,108,109,110,111) f(170,112,113,114,115) f(171,116,117,118,119) \
    f(172,120,121,122,123) f(173,124,125,126,127)
#define KILN_SUMS_TEXT(hole, a, b, c, d) "%" #hole ", %" #a ", %" #b ", %" #c ", %" #d "\n"
#define KILN_TEXT \
    "wgmma.mma_async.sync.aligned.m64n%134%137 {%0, %1, %2, %3\n" KILN_MORE_SUMS(KILN_SUMS_TEXT) "}\n" \
    "%138, {%128, %129, %130, %131}\n" \
    "%139, %132\n" \
    ", %133, 1\n"     /* Add to the sums, */ \
    "%140, 1, 1\n"    /* and negate neither operand. */ \
    "%141, %135\n" \
    "%142, %136\n;"
#define KILN_SUMS(hole, a, b, c, d) , "+r"(sums[a]), "+r"(sums[b]), "+r"(sums[c]), "+r"(sums[d])
#define KILN_OPERANDS \
    : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3]) KILN_MORE_SUMS(KILN_SUMS) \
    : "r"(a.each[0]), "r"(a.each[1]), "r"(a.each[2]), "r"(a.each[3]), "l"(a_descriptor), "l"(b_descriptor), \
      "n"(N), "n"(int{IsATransposed}), "n"(int{IsBTransposed})
#define KILN_SUMS_HOLE(hole, a, b, c, d) KILN_HOLE(line_if<(a) < N / 2>)
#define KILN_HOLES \
    KILN_HOLE(wgmma_name<Input>) KILN_HOLE(line_if<!IsAShared>) KILN_HOLE(line_if<IsAShared>) \
    KILN_HOLE(line_if<!same_as<Input, signed char>>) KILN_HOLE(line_if<IsAShared && sizeof(Input) == 2>) \
    KILN_HOLE(line_if<sizeof(Input) == 2>) KILN_MORE_SUMS(KILN_SUMS_HOLE)
// clang-format on

template <bool Applies>
struct line_if {
    static constexpr char text[] = {Applies ? ' ' : '/', Applies ? ' ' : '/', '\0'};
};

#if KILN_NVCC
#define KILN_HOLE(...) , "C"(__VA_ARGS__::text)
#else
#define KILN_HOLE(...) __VA_ARGS__::text,

/// Clang has no operands that are text, but takes a text that is computed.
struct filled_text {
    static constexpr index_t first_hole = 137;

    char letters[sizeof(KILN_TEXT) + 32]{};
    size_t length = 0;

    template <size_t Count>
    constexpr explicit filled_text(const char* const (&holes)[Count]) {
        for (const char* next = KILN_TEXT; *next != '\0';) {
            const char* end = next + 1;
            index_t number = 0;
            while (*next == '%' && detail::is_digit(*end)) {
                number = 10 * number + (*end++ - '0');
            }
            while (number < first_hole && next != end) {
                letters[length++] = *next++;
            }
            for (next = number < first_hole ? "" : holes[number - first_hole]; *next != '\0';) {
                letters[length++] = *next++;
            }
            next = end;
        }
    }
    constexpr const char* data() const { return letters; }
    constexpr size_t size() const { return length; }
};
#endif

template <bool IsAShared, bool IsATransposed, bool IsBTransposed, class Input, index_t N>
KILN_DEVICE_INLINE void issue_wgmma(wgmma_row<Input, N>, operand_words<4> a, uint64_t a_descriptor,
                                    uint64_t b_descriptor, operand_words<N / 2>& c) {
    uint32_t sums[most_wgmma_words];
    KILN_UNROLL
    for (index_t i = 0; i < most_wgmma_words; ++i) {
        sums[i] = i < N / 2 ? c.each[i] : 0;
    }
#if KILN_NVCC
    asm volatile(KILN_TEXT KILN_OPERANDS KILN_HOLES : "memory");
#elif __has_extension(gnu_asm_constexpr_strings)
    asm volatile((filled_text({KILN_HOLES}))KILN_OPERANDS : "memory");
#else
    static_assert(N < 0, "kiln: wgmma needs nvcc, or Clang 21");
#endif
    KILN_UNROLL
    for (index_t i = 0; i < N / 2; ++i) {
        c.each[i] = sums[i];
    }
}

#undef KILN_MORE_SUMS
#undef KILN_SUMS_TEXT
#undef KILN_TEXT
#undef KILN_SUMS
#undef KILN_OPERANDS
#undef KILN_SUMS_HOLE
#undef KILN_HOLES
#undef KILN_HOLE

/// Keeps the compiler from moving a use of these registers across the fence or the wait.
template <class Blocks>
KILN_DEVICE_INLINE void pin(Blocks& all) {
    KILN_UNROLL
    for (auto& row : all.blocks) {
        KILN_UNROLL
        for (auto& block : row) {
            KILN_UNROLL
            for (uint32_t& word : block.each) {
                asm volatile("" : "+r"(word)::"memory");
            }
        }
    }
}

KILN_DEVICE_INLINE void begin_wgmmas() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }

KILN_DEVICE_INLINE void finish_wgmmas() {
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" ::: "memory");
}

} // namespace kiln::detail
#endif
