// A kernel of kiln.hopper, for NVRTC to compile.
#include <kiln/hopper.hpp>

using square = kiln::sequence<64, 64>;
using panels = decltype(kiln::panel_layout<kiln::float16>(square{}));

extern "C" __global__ void
squared(const __grid_constant__ kiln::device_tensor_map<const kiln::float16, panels, 2> a, float* c) {
    constexpr auto plan = kiln::make_mma(
        kiln::mma_instruction<kiln::float16>(kiln::targets::sm_90a, kiln::sequence<64, 64, 16>{}),
        kiln::sequence<64, 64, 64>{}, kiln::row_major(kiln::sequence<1, 1>{}));
    const auto t = kiln::this_thread(kiln::targets::sm_90a);
    auto stages =
        open_ring(t, kiln::shared<kiln::ring<kiln::shared_array<kiln::float16, panels>, 1>>(t), 1, 128);
    if (t.id() == 0) {
        auto& next = acquire(t, stages);
        copy_async(t, a, kiln::sequence<0, 0>{}, next, stages.barrier());
        commit(t, stages);
    }
    const auto& now = wait(t, stages);
    auto sums = kiln::make_fragment<float>(plan.c());
    multiply_add(t, plan, now, now, sums);
    store(t, sums, kiln::make_view(c, kiln::row_major(square{})));
}
