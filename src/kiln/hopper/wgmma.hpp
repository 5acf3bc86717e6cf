// The rows of `wgmma` in the table of matrix instructions: one for each input and each N.
#pragma once

#include "kiln/hopper/descriptor.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/mma.hpp"
#endif

namespace kiln {
namespace detail {

inline constexpr index_t wgmma_rows = 64;
inline constexpr index_t wgmma_warps = 4;

/// What follows N in the instruction's name.
template <class Input>
struct wgmma_name {};
// clang-format off
template <> struct wgmma_name<float16> { static constexpr char text[] = "k16.f32.f16.f16"; };
template <> struct wgmma_name<bfloat16> { static constexpr char text[] = "k16.f32.bf16.bf16"; };
template <> struct wgmma_name<float8_e4m3> { static constexpr char text[] = "k32.f32.e4m3.e4m3"; };
template <> struct wgmma_name<float8_e5m2> { static constexpr char text[] = "k32.f32.e5m2.e5m2"; };
template <> struct wgmma_name<signed char> { static constexpr char text[] = "k32.s32.s8.s8"; };
// clang-format on

namespace exposed {

/// Each of four warps holds 16 rows of A and of C, as for `mma.sync`. All need all of B.
template <index_t N, index_t P>
struct wgmma_maps {
    using shape = sequence<wgmma_rows, N, 8 * P>;
    using a =
        lane_map<sequence<4, 8, 4>, sequence<64 * P, 1, 16>, sequence<P, 2, 2>, sequence<64, 8, 256 * P>>;
    using b = lane_map<number<128>, number<0>, number<8 * P * N>, number<1>>;
    using c = lane_map<sequence<4, 8, 4>, sequence<128, 1, 16>, sequence<2, 2, N / 8>, sequence<64, 8, 512>>;
};

template <class Input, index_t N>
struct wgmma_row : mma_row<detail::on(chip::sm_90a), Input, wgmma_maps<N, 32 / stored_bits<Input>>> {};

} // namespace exposed

} // namespace detail

/// `wgmma`, which four warps run together. K is 32 bytes of `Input`s.
template <class Input, index_t N, index_t K>
KILN_INLINE auto mma_instruction(target_constant<detail::chip::sm_90a>, sequence<detail::wgmma_rows, N, K>) {
    using input = detail::input_t<Input>;
    constexpr bool has_input = requires { detail::wgmma_name<input>::text; };
    static_assert(
        has_input,
        "kiln::mma_instruction: wgmma takes float16, bfloat16, float8_e4m3, float8_e5m2 and int8_t");
    static_assert(bool{!has_input || K * detail::stored_bits<input> == 8 * detail::depth_bytes},
                  "kiln::mma_instruction: wgmma's K is 32 bytes of the input");
    constexpr index_t step = detail::same_as<input, signed char> && N > 32 ? 16 : 8;
    static_assert(bool{8 <= N && N <= 256 && N % step == 0},
                  "kiln::mma_instruction: wgmma's N is 8 to 256 in steps of 8; for integers, of 16 above 32");
    return matrix_instruction<target_constant<detail::chip::sm_90a>, detail::wgmma_row<input, N>>{};
}

} // namespace kiln
