// The matrix instructions. Each is a row of data, and one line that issues it.
#pragma once

#include "kiln/mma/maps.hpp"

namespace kiln::detail {

/// One lane's registers of an operand. They convert to whichever vector a built-in function takes.
template <index_t Count>
struct operand_words {
    uint32_t each[size_t{Count}];

    template <class Vector>
        requires(sizeof(Vector) == sizeof(each))
    KILN_INLINE operator Vector() const { // NOLINT(*-explicit-constructor)
        return __builtin_bit_cast(Vector, *this);
    }
};

template <class... Chips>
KILN_FUNCTION uint32_t on(Chips... chips) {
    return ((1U << static_cast<uint32_t>(chips)) | ...);
}

namespace exposed {

template <uint32_t Chips, class Input, class Maps>
struct mma_row {
    using maps = Maps; // Not a base, so that only a row in use instantiates them.
    using input = Input;
    using sum = conditional_t<same_as<Input, signed char>, int, float>;

    static KILN_FUNCTION bool is_on(chip c) { return (Chips & detail::on(c)) != 0; }
};

// A pass sees only its own vendor's lines, and instantiates only those of the chip that it compiles for.
#ifdef __CUDA_ARCH__
#define KILN_MMA_SYNC(variant)                                                                               \
    static KILN_DEVICE_INLINE void issue(const auto& a, const auto& b, auto& c) {                            \
        asm volatile("mma.sync.aligned." variant " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"    \
                     : "+r"(c.each[0]), "+r"(c.each[1]), "+r"(c.each[2]), "+r"(c.each[3])                    \
                     : "r"(a.each[0]), "r"(a.each[1]), "r"(a.each[2]), "r"(a.each[3]), "r"(b.each[0]),       \
                       "r"(b.each[1]));                                                                      \
    }
#else
#define KILN_MMA_SYNC(variant)
#endif

#if KILN_ON_DEVICE && !defined(__CUDA_ARCH__)
#define KILN_AMD(name, ...)                                                                                  \
    template <class A, class B, class C>                                                                     \
    static KILN_DEVICE_INLINE void issue(const A& a, const B& b, C& c) {                                     \
        c = __builtin_bit_cast(C, __builtin_amdgcn_##name(a, b, __VA_ARGS__));                               \
    }
#else
#define KILN_AMD(name, ...)
#endif
#define KILN_MFMA(name) KILN_AMD(mfma_##name, c, 0, 0, 0)
#define KILN_WMMA(name) KILN_AMD(wmma_f32_16x16x16_##name, c)

namespace mma_rows {

inline constexpr uint32_t hopper = detail::on(chip::sm_90, chip::sm_90a);
inline constexpr uint32_t nvidia = detail::on(chip::sm_80) | hopper;
inline constexpr uint32_t gfx90a = detail::on(chip::gfx90a);
inline constexpr uint32_t gfx942 = detail::on(chip::gfx942);
inline constexpr uint32_t gfx950 = detail::on(chip::gfx950);
inline constexpr uint32_t gfx9 = gfx90a | gfx942 | gfx950;
inline constexpr uint32_t gfx1100 = detail::on(chip::gfx1100);
inline constexpr uint32_t gfx1201 = detail::on(chip::gfx1201);

// clang-format off
struct mma_f16 : mma_row<nvidia, float16, mma_sync_maps<2>> { KILN_MMA_SYNC("m16n8k16.row.col.f32.f16.f16.f32") };
struct mma_bf16 : mma_row<nvidia, bfloat16, mma_sync_maps<2>> { KILN_MMA_SYNC("m16n8k16.row.col.f32.bf16.bf16.f32") };
struct mma_s8 : mma_row<nvidia, signed char, mma_sync_maps<4>> { KILN_MMA_SYNC("m16n8k32.row.col.s32.s8.s8.s32") };
struct mma_e4m3 : mma_row<hopper, float8_e4m3, mma_sync_maps<4>> { KILN_MMA_SYNC("m16n8k32.row.col.f32.e4m3.e4m3.f32") };
struct mma_e5m2 : mma_row<hopper, float8_e5m2, mma_sync_maps<4>> { KILN_MMA_SYNC("m16n8k32.row.col.f32.e5m2.e5m2.f32") };

struct mfma_16x16x32_f16 : mma_row<gfx950, float16, mfma_maps<16, 32>> { KILN_MFMA(f32_16x16x32_f16) };
struct mfma_16x16x16_f16 : mma_row<gfx9, float16, mfma_maps<16, 16>> { KILN_MFMA(f32_16x16x16f16) };
struct mfma_32x32x8_f16 : mma_row<gfx9, float16, mfma_maps<32, 8>> { KILN_MFMA(f32_32x32x8f16) };
struct mfma_16x16x16_bf16 : mma_row<gfx9, bfloat16, mfma_maps<16, 16>> { KILN_MFMA(f32_16x16x16bf16_1k) };
struct mfma_32x32x8_bf16 : mma_row<gfx9, bfloat16, mfma_maps<32, 8>> { KILN_MFMA(f32_32x32x8bf16_1k) };
struct mfma_16x16x4_f32 : mma_row<gfx9, float, mfma_maps<16, 4>> { KILN_MFMA(f32_16x16x4f32) };
struct mfma_32x32x2_f32 : mma_row<gfx9, float, mfma_maps<32, 2>> { KILN_MFMA(f32_32x32x2f32) };
struct mfma_16x16x16_i8 : mma_row<gfx90a, signed char, mfma_maps<16, 16>> { KILN_MFMA(i32_16x16x16i8) };
struct mfma_16x16x32_i8 : mma_row<gfx942 | gfx950, signed char, mfma_maps<16, 32>> { KILN_MFMA(i32_16x16x32_i8) };
struct mfma_e4m3_fnuz : mma_row<gfx942, float8_e4m3_fnuz, mfma_maps<16, 32>> { KILN_MFMA(f32_16x16x32_fp8_fp8) };
struct mfma_e5m2_fnuz : mma_row<gfx942, float8_e5m2_fnuz, mfma_maps<16, 32>> { KILN_MFMA(f32_16x16x32_bf8_bf8) };
struct mfma_e4m3 : mma_row<gfx950, float8_e4m3, mfma_maps<16, 32>> { KILN_MFMA(f32_16x16x32_fp8_fp8) };
struct mfma_e5m2 : mma_row<gfx950, float8_e5m2, mfma_maps<16, 32>> { KILN_MFMA(f32_16x16x32_bf8_bf8) };

struct wmma_gfx11_f16 : mma_row<gfx1100, float16, wmma_gfx11_maps> { KILN_WMMA(f16_w32) };
struct wmma_gfx11_bf16 : mma_row<gfx1100, bfloat16, wmma_gfx11_maps> { KILN_WMMA(bf16_w32) };
struct wmma_gfx12_f16 : mma_row<gfx1201, float16, wmma_gfx12_maps> { KILN_WMMA(f16_w32_gfx12) };
struct wmma_gfx12_bf16 : mma_row<gfx1201, bfloat16, wmma_gfx12_maps> { KILN_WMMA(bf16_w32_gfx12) };

/// Of those for one chip and one type, the first is the default.
using all = type_list<
    mma_f16, mma_bf16, mma_s8, mma_e4m3, mma_e5m2,
    mfma_16x16x32_f16, mfma_16x16x16_f16, mfma_32x32x8_f16, mfma_16x16x16_bf16, mfma_32x32x8_bf16, mfma_16x16x4_f32,
    mfma_32x32x2_f32, mfma_16x16x16_i8, mfma_16x16x32_i8, mfma_e4m3_fnuz, mfma_e5m2_fnuz, mfma_e4m3, mfma_e5m2,
    wmma_gfx11_f16, wmma_gfx11_bf16, wmma_gfx12_f16, wmma_gfx12_bf16>;
// clang-format on

} // namespace mma_rows

#undef KILN_MMA_SYNC
#undef KILN_AMD
#undef KILN_MFMA
#undef KILN_WMMA

} // namespace exposed
} // namespace kiln::detail
