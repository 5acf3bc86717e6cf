// Tensor copies in the simulator. Each fault is planted, beside the body without it.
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

TEST_CASE("a load is fenced from its own thread's accesses only by a barrier") {
    struct storage {
        alignas(128) line values;
        kiln::async_barrier barrier;
    };
    alignas(16) const int data[32]{};
    const auto map = make_tensor_map(kiln::make_view(+data, kiln::row_major(32)), line::layout());
    const auto body = [&](bool synchronises) {
        return [&map, synchronises](auto t) {
            auto& s = kiln::shared<storage>(t);
            open_barrier(t, s.barrier, 1);
            kiln::fill(s.values, 1);
            if (synchronises) {
                sync_threads(t);
            }
            copy_async(t, map, 0, s.values, s.barrier);
            arrive(t, s.barrier);
            wait(t, s.barrier, 0);
        };
    };
    CHECK(fault_of(1, body(true)) == "none");
    CHECK_FAULT(fault_of(1, body(false)), "thread 0 has written, with no barrier between");
}

TEST_CASE("a tensor copy starts only where the hardware can") {
    struct storage {
        kiln::async_barrier barrier;
        line shifted;
        alignas(128) line values;
    };
    alignas(16) int data[64]{};
    const auto map = make_tensor_map(kiln::make_view(+data, kiln::row_major(64)), line::layout());
    const auto storing = [&](auto origin, line storage::* from = &storage::values) {
        return fault_of(1, [&](auto t) {
            kiln::fill(kiln::shared<storage>(t).*from, 1);
            copy_async(t, kiln::shared<storage>(t).*from, map, origin);
            kiln::wait_stores<0>(t);
        });
    };
    CHECK(storing(4) == "none");
    CHECK_FAULT(storing(2), "a multiple of 16 bytes in its row, not at element 2");
    CHECK_FAULT(storing(-4), "a store must not start below 0, as at -4");
    CHECK_FAULT(storing(1LL << 32), "must fit 32 bits");
    CHECK_FAULT(storing(0x7FFF'FFF0), "must fit 32 bits");
    CHECK_FAULT(storing(0, &storage::shifted), "must be alignas(128)");
}

} // namespace
