// Groups of warps in the simulator. Each fault is planted, beside the body without it.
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
using kiln_test::fault_of;

using line = kiln::shared_array<int, decltype(kiln::row_major(32_c))>;

TEST_CASE("a group is numbered as a block of its own") {
    CHECK(fault_of(512, [](auto t) {
              const auto pair = kiln::in_group<256>(t);
              const auto four = kiln::in_group<128>(pair);
              static_assert(kiln::gpu_thread<decltype(four)>);
              CHECK((pair.id() == t.id() % 256 && pair.group() == t.id() / 256 && pair.threads() == 256));
              CHECK((four.id() == t.id() % 128 && four.group() == t.id() / 128 && four.block() == t.block()));
              CHECK(shuffle_xor(four, t.id(), 1) == (t.id() ^ 1));
              const auto share = partition(four, kiln::indices(256_c), distribute(256_c, row_major(128_c)));
              CHECK(share(1)[0] == 128 + four.id());
          }) == "none");
    CHECK_FAULT(fault_of(160, [](auto t) { kiln::in_group<128>(t); }),
                "a block of 160 threads ends within group 1 of 128");
}

TEST_CASE("a group's barrier orders its own threads alone") {
    const auto body = [](int reader) {
        return [reader](auto t) {
            auto& s = kiln::shared<line>(t);
            if (t.id() == 5) {
                s(0) = 7;
            }
            sync_threads(kiln::in_group<128>(t));
            CHECK((t.id() != reader || s(0) == 7));
        };
    };
    CHECK(fault_of(256, body(127)) == "none");
    CHECK_FAULT(fault_of(256, body(128)), "thread 5 has written, with no barrier between");
    CHECK_FAULT(fault_of(256,
                         [](auto t) {
                             if (t.id() < 64) {
                                 sync_threads(kiln::in_group<128>(t));
                             } else {
                                 sync_threads(t);
                             }
                         }),
                "waits at a barrier for thread 64, which waits at a barrier");
}

} // namespace
