// Rings of stages in the simulator. Each fault is planted, beside the body without it.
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

TEST_CASE("a part of a warp cannot release a stage") {
    CHECK_FAULT(fault_of(48,
                         [](auto t) {
                             auto stages = open_ring(t, kiln::shared<kiln::ring<line, 2>>(t), 1, 32);
                             if (t.id() >= 32) {
                                 release(t, stages);
                             }
                         }),
                "for thread 48, which the block does not have");
}

enum class mistake : unsigned char {
    none,
    reads_after_release,
    never_releases,
    never_commits,
    commits_before_copying,
    leaves_a_stage,
    too_few_consumers,
    stores_and_overwrites,
    stores_and_leaves
};

void produce(auto t, auto& stages, const auto& from, int rows, mistake planted) {
    for (int row = 0; row < rows + (planted == mistake::leaves_a_stage ? 1 : 0); ++row) {
        line& next = acquire(t, stages);
        if (planted == mistake::commits_before_copying) {
            commit(t, stages);
        }
        copy_async(t, from, kiln::tuple{0, row}, next, stages.barrier());
        if (planted != mistake::never_commits && planted != mistake::commits_before_copying) {
            commit(t, stages);
        }
    }
}

int consume(auto t, auto& stages, int rows, mistake planted) {
    int sum = 0;
    for (int row = 0; row < rows; ++row) {
        const line& now = wait(t, stages);
        sum += planted == mistake::reads_after_release ? 0 : now(t.id() % 32);
        if (planted != mistake::never_releases) {
            release(t, stages);
        }
        sum += planted == mistake::reads_after_release ? now(t.id() % 32) : 0;
    }
    return sum;
}

/// One producer streams rows through the ring. Each of two warps adds them up, and one stores the sums.
template <int Stages>
std::string fault_of_stream(int rows, mistake planted) {
    struct storage {
        kiln::ring<line, Stages> ring;
        alignas(128) line sums;
    };
    alignas(16) int in[9][32];
    for (int i = 0; i < 9 * 32; ++i) {
        in[i / 32][i % 32] = i;
    }
    alignas(16) int out[32]{};
    const auto from = make_tensor_map(kiln::make_view(&in[0][0], kiln::col_major(32, 9)), line::layout());
    const auto to = make_tensor_map(kiln::make_view(+out, kiln::row_major(32)), line::layout());

    const std::string fault = fault_of(96, [&](auto t) {
        auto& s = kiln::shared<storage>(t);
        auto stages = open_ring(t, s.ring, 1, planted == mistake::too_few_consumers ? 32 : 64);
        if (t.id() == 64) {
            produce(t, stages, from, rows, planted);
            return;
        }
        const int sum = t.id() < 64 ? consume(t, stages, rows, planted) : 0;
        if (t.id() < 32) {
            s.sums(t.id()) = sum;
            sync_threads(kiln::in_group<32>(t));
        }
        if (t.id() == 0) {
            copy_async(t, s.sums, to, 0_c);
            s.sums(0) += planted == mistake::stores_and_overwrites ? 1 : 0;
            if (planted != mistake::stores_and_leaves) {
                kiln::wait_stores<0>(t);
            }
            CHECK((t.block() > 0 || out[1] == 0)); // It comes only when the kernel ends.
        }
    });
    for (int i = 0; fault == "none" && i < 32; ++i) {
        CHECK(out[i] == rows * i + 32 * rows * (rows - 1) / 2);
    }
    return fault;
}

TEST_CASE("a ring passes each stage once, for any number of laps") {
    for (const int rows : {0, 1, 2, 3, 4, 9}) {
        CAPTURE(rows);
        CHECK(fault_of_stream<1>(rows, mistake::none) == "none");
        CHECK(fault_of_stream<3>(rows, mistake::none) == "none");
    }
}

TEST_CASE("the faults of a ring and its copies are reported") {
    CHECK_FAULT(fault_of_stream<3>(8, mistake::reads_after_release), "has read, with no barrier between");
    CHECK(fault_of_stream<3>(8, mistake::too_few_consumers) != "none");
    CHECK_FAULT(fault_of_stream<3>(8, mistake::never_releases), "which never ends");
    CHECK_FAULT(fault_of_stream<3>(1, mistake::never_commits), "it lacks 1 of 1 arrivals");
    CHECK_FAULT(fault_of_stream<3>(1, mistake::commits_before_copying),
                "thread 64 is copying to, before the wait at its barrier");
    CHECK_FAULT(fault_of_stream<3>(1, mistake::leaves_a_stage), "no thread has waited for a tensor copy");
    CHECK_FAULT(fault_of_stream<3>(1, mistake::stores_and_overwrites),
                "is storing from, before its wait_stores");
    CHECK_FAULT(fault_of_stream<3>(1, mistake::stores_and_leaves), "ends before its wait_stores<0>");
    CHECK_FAULT(fault_of(64, [](auto t) { open_ring(t, kiln::shared<kiln::ring<line, 2>>(t), 1, 48); }),
                "the consumers must be whole warps, not 48 threads");
}

} // namespace
