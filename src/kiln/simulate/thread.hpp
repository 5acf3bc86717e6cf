// The simulated thread, and the call that hands them out.
#pragma once

#include "kiln/simulate/block.hpp"

// A body is compiled for both sides, so a GPU's pass sees these calls too. No simulated thread exists there.
#if KILN_ON_DEVICE
#define KILN_IN_SIMULATOR(...) __builtin_unreachable()
#else
#define KILN_IN_SIMULATOR(...) __VA_ARGS__
#endif

namespace kiln {
namespace detail::exposed {

#if KILN_ON_DEVICE
struct simulated_hopper_primitives : real_hopper_primitives {
    static constexpr bool is_real = false;
};
#else
struct simulated_hopper_primitives {
    static constexpr bool is_real = false;

    static uint32_t shared_address(auto t, const void* p) {
        return static_cast<uint32_t>(static_cast<const char*>(p) -
                                     static_cast<const char*>(t.block_->shared_memory(0)));
    }

    template <index_t Size>
    static void group_barrier(auto t, index_t first, call_site site) {
        t.block_->barrier(t.id_, {first, first + Size}, site);
    }

    static void open_barrier(auto t, void* barrier, index_t arrivals, call_site site) {
        t.block_->on_units(t.id_, site,
                           [&](async_units& units, const actor& who) { units.open(who, barrier, arrivals); });
    }

    static void publish(auto) {}
    static void arrive(auto t, void* barrier, call_site site) { t.block_->arrive(t.id_, barrier, site); }

    static void expect_bytes(auto t, void* barrier, index_t bytes, call_site site) {
        t.block_->on_units(t.id_, site, [&](async_units& units, const actor& who) {
            units.expect_bytes(who, barrier, bytes);
        });
    }

    static void wait_for_phase(auto t, void* barrier, uint32_t phase, call_site site) {
        t.block_->wait_for_phase(t.id_, barrier, phase, site);
    }

    template <index_t>
    static void load_box(auto t, const tensor_description& map, const index_t* start, void* box,
                         void* barrier, call_site site) {
        t.block_->on_units(t.id_, site, [&](async_units& units, const actor& who) {
            units.load_box(who, map, start, box, barrier);
        });
    }

    template <index_t>
    static void store_box(auto t, const tensor_description& map, const index_t* start, const void* box,
                          call_site site) {
        t.block_->on_units(t.id_, site, [&](async_units& units, const actor& who) {
            units.store_box(who, map, start, box);
        });
    }

    static void commit_stores(auto t, call_site site) {
        t.block_->on_units(t.id_, site,
                           [&](async_units& units, const actor&) { units.commit_stores(t.id_); });
    }

    template <index_t Pending>
    static void wait_stores(auto t, call_site site) {
        t.block_->wait_stores(t.id_, Pending, site);
    }
};
#endif

struct simulated_primitives {
    using hopper = simulated_hopper_primitives;

    static KILN_HOST_DEVICE void barrier([[maybe_unused]] auto t, [[maybe_unused]] call_site site) {
        KILN_IN_SIMULATOR(t.block_->barrier(t.id_, {0, t.threads_}, site));
    }

    template <class X>
    static KILN_HOST_DEVICE X shuffle_xor([[maybe_unused]] auto t, [[maybe_unused]] const X& x,
                                          [[maybe_unused]] index_t mask, [[maybe_unused]] call_site site) {
        object_bytes<X> taken{};
        KILN_IN_SIMULATOR(t.block_->shuffle(t.id_, {&x, &taken, sizeof(X), mask}, site));
        return __builtin_bit_cast(X, taken);
    }

    template <class Work>
    static KILN_HOST_DEVICE void collective([[maybe_unused]] auto t, [[maybe_unused]] Work& work,
                                            [[maybe_unused]] call_site site) {
        KILN_IN_SIMULATOR(work.before_exchange(); t.block_->collective(
            t.id_, Work::warps, {nullptr, &work, sizeof(Work)}, Work::exchange, site);
                          work.after_exchange());
    }

    static KILN_HOST_DEVICE void* shared_memory([[maybe_unused]] auto t, [[maybe_unused]] index_t bytes) {
        KILN_IN_SIMULATOR(return t.block_->shared_memory(bytes));
    }

    template <size_t Bytes>
    static KILN_HOST_DEVICE void start_copy([[maybe_unused]] auto t, [[maybe_unused]] const void* from,
                                            [[maybe_unused]] void* to, [[maybe_unused]] bool exists) {
        KILN_IN_SIMULATOR(t.block_->start_copy(t.id_, exists ? from : nullptr, to, Bytes));
    }

    static KILN_HOST_DEVICE void commit_copies([[maybe_unused]] auto t) {
        KILN_IN_SIMULATOR(t.block_->commit_copies(t.id_));
    }

    template <index_t Pending>
    static KILN_HOST_DEVICE void wait_copies([[maybe_unused]] auto t, [[maybe_unused]] call_site site) {
        KILN_IN_SIMULATOR(t.block_->wait_copies(t.id_, Pending, site));
    }
};

/// What `simulate` hands to a body. It is valid until that returns.
template <gpu_target Target>
class simulated_thread {
public:
    using primitives = simulated_primitives;
    static constexpr Target target{};

    simulated_thread(simulated_block& owner, index_t thread_id)
        : block_(&owner), id_(thread_id), threads_(owner.threads()), block_id_(owner.block()) {}

    KILN_FUNCTION index_t id() const { return id_; }
    KILN_FUNCTION index_t threads() const { return threads_; }
    KILN_FUNCTION index_t block() const { return block_id_; }

private:
    friend primitives;
    friend primitives::hopper;

    simulated_block* block_;
    index_t id_;
    index_t threads_;
    index_t block_id_;
};

} // namespace detail::exposed

#undef KILN_IN_SIMULATOR

/// Calls `body(t)` for each thread of each block, on the CPU, one thread at a time and in a fixed order.
/// Throws a `simulation_error` at the first fault, or what the body threw.
template <gpu_target Target, integer Blocks, integer Threads,
          detail::callable<detail::simulated_thread<Target>> Body>
void simulate(Target, Blocks blocks, Threads threads, Body&& body) {
    const auto block_count = detail::value_of(blocks);
    const auto thread_count = detail::value_of(threads);
    if (detail::is_negative(block_count) || !detail::fits<index_t>(block_count)) {
        detail::fail("kiln::simulate: there must be 0 to 2^31 - 1 blocks, not {}", block_count);
    }
    if (detail::less_value(thread_count, 1) || detail::less_value(detail::most_block_threads, thread_count)) {
        detail::fail("kiln::simulate: a block must have 1 to {} threads, not {}", detail::most_block_threads,
                     thread_count);
    }
    const auto run = [&body](detail::simulated_thread<Target> t) { static_cast<void>(body(t)); };
    const auto call = [](const void* erased, detail::simulated_block& owner, index_t id) {
        (*static_cast<decltype(run)*>(erased))({owner, id});
    };
    detail::simulated_block block(detail::facts_of_chip(Target::chip), static_cast<index_t>(thread_count),
                                  {call, &run});
    for (index_t id = 0; id < static_cast<index_t>(block_count); ++id) {
        block.run(id);
    }
}

KILN_NAMES_ITS_RULE(simulate, body_is_callable_with_a_simulated_thread)

} // namespace kiln
