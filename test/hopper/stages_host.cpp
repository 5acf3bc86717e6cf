// Groups, barriers and rings in the simulator. Each fault is planted, beside the body without it.
#include "support/host.hpp"

#include <string>
#if KILN_TEST_IMPORT
import kiln.hopper;
import kiln.simulate;
#else
#include <kiln/hopper.hpp>
#include <kiln/simulate.hpp>
#endif

namespace {

using namespace kiln::literals;
using kiln::targets::sm_90a;

using line = kiln::shared_array<int, decltype(kiln::row_major(32_c))>;

/// The message, or "none".
std::string fault_of(int threads, auto body) {
    try {
        kiln::simulate(sm_90a, 2, threads, body);
    } catch (const kiln::simulation_error& error) {
        return error.what();
    }
    return "none";
}

#define CHECK_FAULT(fault, text)                                                                             \
    do {                                                                                                     \
        const std::string found = fault;                                                                     \
        CAPTURE(found);                                                                                      \
        CHECK(found.find(text) != std::string::npos);                                                        \
    } while (false)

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
