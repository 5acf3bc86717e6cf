// What each primitive of a thread does to its block.
#pragma once

#include "kiln/simulate/async_units.hpp"
#include "kiln/simulate/schedule.hpp"

namespace kiln::detail::exposed {

class simulated_block {
public:
    /// What a lane gives to a shuffle or a collective, and where its result goes.
    struct exchange {
        const void* given = nullptr;
        void* taken = nullptr;
        size_t size = 0;
        index_t mask = 0;
    };

    /// `call(body, block, id)` is the work of one thread. The body's type is erased, so that the rest is
    /// compiled once.
    struct work {
        void (*call)(const void*, simulated_block&, index_t);
        const void* body;
    };

    simulated_block(const chip_facts& facts, index_t threads, work each)
        : lanes_(facts.lanes), work_(each), states_(static_cast<size_t>(threads)),
          memory_(1024 * static_cast<size_t>(facts.shared_kibibytes)), units_(memory_, threads),
          schedule_(threads, [this](index_t id) { run_thread(id); }) {}

    /// Throws the first fault, or what a thread threw.
    void run(index_t block) {
        memory_.reset();
        units_.reset();
        for (index_t id = 0; id < threads(); ++id) {
            state(id) = {};
            tick(id);
        }
        schedule_.run(block);
        try {
            units_.finish_block();
        } catch (const simulated_fault& fault) {
            throw simulation_error(block, 0, "at the block's end: " + fault.text);
        }
    }

    index_t block() const { return schedule_.block(); }
    index_t threads() const { return schedule_.threads(); }

    // The primitives of thread `id`.

    void barrier(index_t id, thread_range peers, call_site site) {
        settle(id, site);
        if (peers.end > threads()) {
            throw schedule_.error_at(id, "waits at a barrier for " + thread_name(threads()) +
                                             ", which the block does not have");
        }
        if (schedule_.meet(id, thread_stage::at_barrier, peers, 0)) {
            vector_clock all;
            for (index_t peer = peers.first; peer < peers.end; ++peer) {
                all.join(state(peer).clock);
            }
            for (index_t peer = peers.first; peer < peers.end; ++peer) {
                state(peer).clock = all;
                tick(peer);
            }
            schedule_.release(peers);
        }
        schedule_.yield(id);
    }

    void shuffle(index_t id, const exchange& values, call_site site) {
        settle(id, site);
        state(id).values = values;
        const thread_range peers = warps_of(id, 1);
        const bool is_last = schedule_.meet(id, thread_stage::at_shuffle, peers, values.size);
        if ((id ^ values.mask) >= threads()) {
            throw schedule_.error_at(id, "shuffles with " + thread_name(id ^ values.mask) +
                                             ", which the block does not have");
        }
        if (is_last) {
            for (index_t lane = peers.first; lane < peers.end; ++lane) {
                const exchange& own = state(lane).values;
                std::memcpy(own.taken, state(lane ^ own.mask).values.given, own.size);
            }
            schedule_.release(peers);
        }
        schedule_.yield(id);
    }

    /// `operands.taken` is the lane's own, and `exchange_all` gets every lane's.
    void collective(index_t id, index_t warps, const exchange& operands, void (*exchange_all)(void* const*),
                    call_site site) {
        settle(id, site);
        state(id).values = operands;
        const thread_range peers = warps_of(id, warps);
        const bool is_last = schedule_.meet(id, thread_stage::at_collective, peers, operands.size);
        if (peers.end - peers.first < warps * lanes_) {
            throw schedule_.error_at(id, "a matrix instruction needs a whole warp, and this one has " +
                                             std::to_string(peers.end - peers.first) + " threads");
        }
        if (is_last) {
            std::vector<void*> lanes;
            for (index_t lane = peers.first; lane < peers.end; ++lane) {
                lanes.push_back(state(lane).values.taken);
            }
            exchange_all(lanes.data());
            schedule_.release(peers);
        }
        schedule_.yield(id);
    }

    void* shared_memory(index_t bytes) { return memory_.claim(static_cast<size_t>(bytes)); }

    void start_copy(index_t id, const void* from, const void* to, size_t size) {
        state(id).copies.back().push_back(memory_.start_copy(from, to, size));
    }

    void commit_copies(index_t id) { state(id).copies.emplace_back(); }

    void wait_copies(index_t id, index_t pending, call_site site) {
        settle(id, site);
        auto& groups = state(id).copies;
        while (groups.size() > static_cast<size_t>(pending) + 1) {
            for (const pending_copy& copy : groups.front()) {
                memory_.finish_copy(copy, actor_of(id).now);
            }
            groups.erase(groups.begin());
        }
    }

    /// Gives `f(units, actor)`, as a step of the thread at `site`.
    template <class F>
    auto on_units(index_t id, call_site site, F f) {
        settle(id, site);
        try {
            return f(units_, actor_of(id));
        } catch (const simulated_fault& fault) {
            throw schedule_.error_at(id, fault.text);
        }
    }

    void arrive(index_t id, const void* barrier, call_site site) {
        if (on_units(id, site,
                     [&](async_units& units, const actor& who) { return units.arrive(who, barrier); })) {
            schedule_.end_phase(barrier);
        }
        tick(id);
    }

    void wait_for_phase(index_t id, const void* barrier, uint32_t phase, call_site site) {
        const auto attempt = [&](async_units& units, const actor& who) {
            return units.try_wait(who, barrier, phase);
        };
        const vector_clock* learnt = on_units(id, site, attempt);
        if (learnt == nullptr) {
            schedule_.await_phase(id, barrier);
            learnt = on_units(id, site, attempt);
        }
        if (learnt == nullptr) {
            throw schedule_.error_at(id, units_.why_stuck(barrier));
        }
        state(id).clock.join(*learnt);
    }

    void wait_stores(index_t id, index_t pending, call_site site) {
        settle(id, site);
        units_.wait_stores(id, pending, state(id).clock);
    }

private:
    struct thread_state {
        exchange values;
        vector_clock clock;
        /// The groups in flight, oldest first. The last is not yet committed.
        std::vector<std::vector<pending_copy>> copies = std::vector<std::vector<pending_copy>>(1);
    };

    thread_state& state(index_t id) { return states_[static_cast<size_t>(id)]; }

    actor actor_of(index_t id) { return {{id, state(id).clock.tick_of(id), id}, &state(id).clock}; }

    /// What the thread does from now on is unknown to all others.
    void tick(index_t id) { state(id).clock.see(id, state(id).clock.tick_of(id) + 1); }

    void run_thread(index_t id) {
        shared_watcher::current() = &memory_;
        failure_handler::current() = &raiser_;
        work_.call(work_.body, *this, id);
        judge_accesses(id, {});
        units_.finish_thread(id, state(id).clock);
    }

    /// What the thread did to shared memory on its way to `site`.
    void judge_accesses(index_t id, call_site site) {
        schedule_.unwind_after_error();
        try {
            memory_.settle(actor_of(id));
        } catch (const simulated_fault& fault) {
            throw schedule_.error_before(id, site, fault.text);
        }
    }

    /// The thread has come to `site`.
    void settle(index_t id, call_site site) {
        judge_accesses(id, site);
        schedule_.site_of(id) = site;
    }

    thread_range warps_of(index_t id, index_t warps) const {
        const index_t first = id - id % (warps * lanes_);
        return {first, (kiln::min)(first + warps * lanes_, threads())};
    }

    index_t lanes_;
    work work_;
    std::vector<thread_state> states_;
    simulated_memory memory_;
    async_units units_;
    fault_raiser raiser_;
    block_schedule schedule_; // Last, since its threads use the rest.
};

} // namespace kiln::detail::exposed
