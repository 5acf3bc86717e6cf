// Barriers with phases in the simulator. Each fault is planted, beside the body without it.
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

struct signalled {
    kiln::async_barrier barrier;
    line values;
};

TEST_CASE("a phase ends at its last arrival, and passes on what came before each") {
    const auto body = [](int arrivals, bool writes_late) {
        return [=](auto t) {
            auto& s = kiln::shared<signalled>(t);
            open_barrier(t, s.barrier, arrivals);
            if (t.id() >= 32) {
                if (!writes_late) {
                    s.values(t.id() - 32) = t.id();
                }
                arrive(t, s.barrier);
                if (writes_late) {
                    s.values(t.id() - 32) = t.id();
                }
            } else {
                wait(t, s.barrier, 0);
                CHECK(s.values(t.id()) == t.id() + 32);
            }
        };
    };
    CHECK(fault_of(64, body(32, false)) == "none");
    CHECK_FAULT(fault_of(64, body(32, true)), "has written, with no barrier between");
    CHECK_FAULT(fault_of(64, body(33, false)),
                "waits for phase 0 of the barrier at byte 0, which never ends: it lacks 1 of 33 arrivals");
    CHECK_FAULT(fault_of(64, body(16, false)),
                "waits for phase 0 of the barrier at byte 0, which is in phase 2");
    CHECK_FAULT(fault_of(64, body(0, false)), "a barrier takes 1 to 2^20 - 1 arrivals, not 0");
    CHECK_FAULT(fault_of(64, body(1 << 20, false)), "arrivals, not 1048576");
}

TEST_CASE("a barrier is opened once, before its use") {
    CHECK_FAULT(fault_of(1, [](auto t) { arrive(t, kiln::shared<signalled>(t).barrier); }),
                "which no thread has opened yet");
    CHECK_FAULT(fault_of(1,
                         [](auto t) {
                             open_barrier(t, kiln::shared<signalled>(t).barrier, 1);
                             open_barrier(t, kiln::shared<signalled>(t).barrier, 1);
                         }),
                "opens the barrier at byte 0 again");
}

TEST_CASE("a wait must come before the next phase ends, in whatever order the threads run") {
    const auto body = [](bool synchronises) {
        return [=](auto t) {
            auto& s = kiln::shared<signalled>(t);
            open_barrier(t, s.barrier, 1);
            for (int phase = 0; phase < 2; ++phase) {
                if (t.id() == 0) {
                    arrive(t, s.barrier);
                } else {
                    wait(t, s.barrier, phase);
                }
                shuffle_xor(t, 0, 1); // Passes the turn, but orders no access.
                if (synchronises) {
                    sync_threads(t);
                }
            }
        };
    };
    CHECK(fault_of(2, body(true)) == "none");
    CHECK_FAULT(fault_of(2, body(false)),
                "ends phase 1 of the barrier at byte 0 while thread 1 may still wait");
}

TEST_CASE("a thread cannot wait for a phase unless it knows that the one before has ended") {
    const auto body = [](bool synchronises) {
        return [=](auto t) {
            auto& s = kiln::shared<signalled>(t);
            open_barrier(t, s.barrier, 1);
            if (t.id() == 0) {
                arrive(t, s.barrier);
            }
            if (synchronises) {
                sync_threads(t);
            }
            shuffle_xor(t, 0, 1);
            if (t.id() == 0) {
                arrive(t, s.barrier);
            }
            wait(t, s.barrier, 1);
        };
    };
    CHECK(fault_of(2, body(true)) == "none");
    CHECK_FAULT(fault_of(2, body(false)), "while the one before may still go on");
}

} // namespace
