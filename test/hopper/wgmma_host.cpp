// The operands of wgmma in the simulator. Each fault is planted, beside the body without it.
#include "support/host.hpp"

#include <string>
#if KILN_TEST_IMPORT
import kiln.hopper;
import kiln.simulate;
#else
#include <kiln/hopper.hpp>
#include <kiln/simulate.hpp>
#endif

#include "support/hopper_faults.hpp"

namespace {

using namespace kiln::literals;
using kiln::targets::sm_90a;
using kiln_test::fault_of;

TEST_CASE("wgmma reads its operands as every warp of its group") {
    using kiln::float16;
    using operand =
        kiln::shared_array<float16, decltype(kiln::panel_layout<float16>(kiln::sequence<64, 64>{}))>;
    constexpr auto plan = make_mma(kiln::mma_instruction<float16>(sm_90a, kiln::sequence<64, 64, 16>{}),
                                   kiln::sequence<64, 64, 16>{}, kiln::row_major(1_c, 1_c));
    const auto multiplying = [&](auto column, int late_writer = -1, int absent = -1) {
        return fault_of(128, [&](auto t) {
            auto& s = kiln::shared<operand>(t);
            if (t.id() == 0) {
                kiln::fill(s, 2);
            }
            sync_threads(t);
            auto sums = kiln::make_fragment<float>(plan.c());
            const auto slice = window(s, plan.a().shape(), kiln::tuple{0_c, column(t.id())});
            if (t.id() / 32 != absent) {
                multiply_add(t, plan, slice, slice, sums);
                CHECK(sums.local()(1, 15) == 64);
            }
            sync_threads(kiln::in_group<32>(t));
            if (t.id() == late_writer) {
                s(0, 0) = float16{1};
            }
        });
    };
    const auto at = [](int column) {
        return [column](int id) { return column < 0 ? id / 64 * 16 : column; };
    };
    CHECK(multiplying(at(0)) == "none");
    CHECK(multiplying(at(48)) == "none");
    CHECK_FAULT(multiplying(at(0), 0), "has read, with no barrier between");
    CHECK_FAULT(multiplying(at(0), -1, 3), "waits at a matrix instruction for thread 96");
    CHECK_FAULT(multiplying(at(4)), "no descriptor of wgmma starts 8 bytes into this swizzle");
    CHECK_FAULT(multiplying(at(56)), "kiln::multiply_add: ");
    CHECK_FAULT(multiplying(at(-1)), "threads 0 and 64 of four warps give different views");
}

TEST_CASE("a window does not hide that its view starts between two chunks") {
    using kiln::float16;
    using kiln::sequence;
    using kiln::tuple;
    // Two operands without a swizzle. The second starts 8 bytes after the first ends.
    using pair =
        kiln::shared_array<float16,
                           kiln::layout<tuple<kiln::number<64>, sequence<8, 2>, kiln::number<2>>,
                                        tuple<kiln::number<8>, sequence<1, 512>, kiln::number<1028>>>>;
    constexpr auto plan = make_mma(kiln::mma_instruction<float16>(sm_90a, sequence<64, 64, 16>{}),
                                   sequence<64, 64, 16>{}, kiln::row_major(1_c, 1_c));
    const auto multiplying = [&](int which) {
        return fault_of(128, [&](auto t) {
            auto& s = kiln::shared<pair>(t);
            if (t.id() == 0) {
                kiln::fill(s, 2);
            }
            sync_threads(t);
            auto sums = kiln::make_fragment<float>(plan.c());
            const auto part = window(s(kiln::whole, kiln::whole, which), plan.a().shape(), tuple{0, 0_c});
            multiply_add(t, plan, part, part, sums);
        });
    };
    CHECK(multiplying(0) == "none");
    CHECK_FAULT(multiplying(1), "must be cut from a view that is aligned to 16 bytes");
}

} // namespace
