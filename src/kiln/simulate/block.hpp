// The threads of a block. Each runs until it must wait for others, and then the next one that can run does.
#pragma once

#include "kiln/simulate/async_units.hpp"
#include "kiln/simulate/relay.hpp"

namespace kiln::detail::exposed {

/// Runs one block after another, on the same threads of the host.
class simulated_block final : failure_handler {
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
          relay_(states_.size(), [this](size_t id) { return run_thread(static_cast<index_t>(id)); }) {}

    /// Throws the first fault, or what a thread threw.
    void run(index_t block) {
        block_ = block;
        memory_.reset();
        units_.reset();
        for (index_t id = 0; id < threads(); ++id) {
            state(id) = {};
            tick(id);
        }
        relay_.pass(states_.size(), 0);
        if (error_) {
            std::rethrow_exception(error_);
        }
        try {
            units_.finish_block();
        } catch (const simulated_fault& fault) {
            throw simulation_error(block_, 0, "at the block's end: " + fault.text);
        }
    }

    index_t block() const { return block_; }
    index_t threads() const { return static_cast<index_t>(states_.size()); }

    // The primitives of thread `id`.

    /// Among the threads from `first` up to `end`.
    void barrier(index_t id, index_t first, index_t end, call_site site) {
        if (meet(id, stage::at_barrier, {first, end}, site)) {
            vector_clock all;
            for (index_t peer = first; peer < end; ++peer) {
                all.join(state(peer).clock);
            }
            for (index_t peer = first; peer < end; ++peer) {
                state(peer).clock = all;
                tick(peer);
            }
            release(id);
        }
        yield(id);
    }

    void shuffle(index_t id, const exchange& values, call_site site) {
        state(id).values = values;
        const bool is_last = meet(id, stage::at_shuffle, warps_of(id, 1), site);
        if ((id ^ values.mask) >= threads()) {
            throw error_at(id, "shuffles with " + thread_name(id ^ values.mask) +
                                   ", which the block does not have");
        }
        if (is_last) {
            const auto [first, end] = state(id).peers;
            for (index_t lane = first; lane < end; ++lane) {
                const exchange& own = state(lane).values;
                std::memcpy(own.taken, state(lane ^ own.mask).values.given, own.size);
            }
            release(id);
        }
        yield(id);
    }

    /// `operands.taken` is the lane's own, and `exchange_all` gets every lane's.
    void collective(index_t id, index_t warps, const exchange& operands, void (*exchange_all)(void* const*),
                    call_site site) {
        state(id).values = operands;
        const auto [first, end] = warps_of(id, warps);
        const bool is_last = meet(id, stage::at_collective, {first, end}, site);
        if (end - first < warps * lanes_) {
            throw error_at(id, "a matrix instruction needs a whole warp, and this one has " +
                                   std::to_string(end - first) + " threads");
        }
        if (is_last) {
            std::vector<void*> lanes;
            for (index_t lane = first; lane < end; ++lane) {
                lanes.push_back(state(lane).values.taken);
            }
            exchange_all(lanes.data());
            release(id);
        }
        yield(id);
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
            throw error_at(id, fault.text);
        }
    }

    void arrive(index_t id, const void* barrier, call_site site) {
        if (on_units(id, site,
                     [&](async_units& units, const actor& who) { return units.arrive(who, barrier); })) {
            for (thread_state& each : states_) {
                each.now = each.now == stage::at_phase && each.awaited == barrier ? stage::running : each.now;
            }
        }
        tick(id);
    }

    void wait_for_phase(index_t id, const void* barrier, uint32_t phase, call_site site) {
        const auto attempt = [&](async_units& units, const actor& who) {
            return units.try_wait(who, barrier, phase);
        };
        const vector_clock* learnt = on_units(id, site, attempt);
        if (learnt == nullptr) {
            state(id).now = stage::at_phase;
            state(id).awaited = barrier;
            yield(id);
            learnt = on_units(id, site, attempt);
        }
        state(id).clock.join(*learnt);
    }

    void wait_stores(index_t id, index_t pending, call_site site) {
        settle(id, site);
        units_.wait_stores(id, pending, state(id).clock);
    }

private:
    enum class stage : unsigned char {
        unstarted,
        running,
        at_barrier,
        at_shuffle,
        at_collective,
        at_phase,
        finished
    };

    struct id_range {
        index_t first = 0;
        index_t end = 0;
    };

    struct thread_state {
        stage now = stage::unstarted;
        /// Of its latest barrier, shuffle or wait.
        call_site site;
        /// Whom it meets there, or the barrier whose phase it waits for.
        id_range peers;
        const void* awaited = nullptr;
        exchange values;
        vector_clock clock;
        /// The groups in flight, oldest first. The last is not yet committed.
        std::vector<std::vector<pending_copy>> copies = std::vector<std::vector<pending_copy>>(1);
    };

    /// Unwinds a thread that waited when another failed.
    struct abandoned {};

    thread_state& state(index_t id) { return states_[static_cast<size_t>(id)]; }

    actor actor_of(index_t id) { return {{id, state(id).clock.tick_of(id), id}, &state(id).clock}; }

    /// What the thread does from now on is unknown to all others.
    void tick(index_t id) { state(id).clock.see(id, state(id).clock.tick_of(id) + 1); }

    /// Gives the runner that is next.
    size_t run_thread(index_t id) {
        shared_watcher::current() = &memory_;
        failure_handler::current() = this;
        state(id).now = stage::running;
        try {
            work_.call(work_.body, *this, id);
            const call_site last = state(id).site;
            settle(id, {});
            state(id).site = last;
            units_.finish_thread(id, state(id).clock);
        } catch (const abandoned&) { // NOLINT(bugprone-empty-catch): the error is another thread's.
        } catch (const simulated_fault& fault) {
            keep_first(std::make_exception_ptr(simulation_error(
                block_, id, "after " + name_of_site(state(id).site, "its start") + ": " + fault.text)));
        } catch (...) {
            keep_first(std::current_exception());
        }
        state(id).now = stage::finished;
        return next_after(id);
    }

    void keep_first(const std::exception_ptr& error) {
        if (!error_) {
            error_ = error;
        }
    }

    /// Judges what the thread did to shared memory on its way to `site`.
    void settle(index_t id, call_site site) {
        if (error_) {
            throw abandoned{};
        }
        try {
            memory_.settle(actor_of(id));
        } catch (const simulated_fault& fault) {
            throw simulation_error(block_, id,
                                   "between " + name_of_site(state(id).site, "its start") + " and " +
                                       name_of_site(site, "its end") + ": " + fault.text);
        }
        state(id).site = site;
    }

    id_range warps_of(index_t id, index_t warps) const {
        const index_t first = id - id % (warps * lanes_);
        return {first, (kiln::min)(first + warps * lanes_, threads())};
    }

    /// Whether it is the last of its peers. Those before it must wait at the same call.
    bool meet(index_t id, stage kind, id_range peers, call_site site) {
        settle(id, site);
        state(id).now = kind;
        state(id).peers = peers;
        const auto [first, end] = peers;
        meeting& place = meetings_[{kind == stage::at_barrier, first, end}];
        if (place.count == 0) {
            place.host = id;
        } else if (!is_same_call(state(id), state(place.host))) {
            throw error_apart(id, place.host);
        }
        place.count = (place.count + 1) % (end - first);
        return place.count == 0;
    }

    static bool is_same_call(const thread_state& a, const thread_state& b) {
        return a.now == b.now && a.site.line == b.site.line && std::strcmp(a.site.file, b.site.file) == 0 &&
               (a.now == stage::at_barrier || a.values.size == b.values.size);
    }

    void release(index_t id) {
        const auto [first, end] = state(id).peers;
        for (index_t peer = first; peer < end; ++peer) {
            state(peer).now = stage::running;
        }
    }

    void yield(index_t id) {
        relay_.pass(static_cast<size_t>(id), next_after(id));
        if (error_) {
            throw abandoned{};
        }
    }

    /// The next thread that can run, in a circle. After an error, those that have started run to unwind.
    size_t next_after(index_t id) {
        for (index_t step = 1; step <= threads(); ++step) {
            const index_t next = (id + step) % threads();
            const stage now = state(next).now;
            if (error_ ? now != stage::unstarted && now != stage::finished
                       : now == stage::unstarted || now == stage::running) {
                return static_cast<size_t>(next);
            }
        }
        for (index_t stuck = 0; stuck < threads() && !error_; ++stuck) {
            if (state(stuck).now != stage::finished) {
                error_ = std::make_exception_ptr(error_of_stuck(stuck));
                return next_after(id);
            }
        }
        return states_.size();
    }

    static std::string name_of_site(call_site site, const char* otherwise) {
        return site.file == nullptr ? otherwise : site.file + (":" + std::to_string(site.line));
    }

    static std::string name_of_stop(stage kind) {
        return kind == stage::at_barrier || kind == stage::at_phase
                   ? "a barrier"
                   : (kind == stage::at_shuffle ? "a shuffle" : "a matrix instruction");
    }

    simulation_error error_at(index_t id, const std::string& fault) {
        return {block_, id, "at " + name_of_site(state(id).site, "") + ": " + fault};
    }

    simulation_error error_apart(index_t id, index_t other) {
        const thread_state& theirs = state(other);
        const std::string whereabouts =
            theirs.now == stage::finished
                ? "has finished"
                : "waits at " + name_of_stop(theirs.now) + " at " + name_of_site(theirs.site, "");
        return error_at(id, "waits at " + name_of_stop(state(id).now) + " for " + thread_name(other) +
                                ", which " + whereabouts);
    }

    simulation_error error_of_stuck(index_t id) {
        const thread_state& own = state(id);
        if (own.now == stage::at_phase) {
            return error_at(id, units_.why_stuck(own.awaited));
        }
        index_t absent = own.peers.first;
        while (state(absent).now == own.now && state(absent).peers.first == own.peers.first &&
               state(absent).peers.end == own.peers.end) {
            ++absent;
        }
        return error_apart(id, absent);
    }

    // A check of kiln's that fails in a thread is one of its faults.

    // NOLINTNEXTLINE(modernize-avoid-variadic-functions): it stands in for fprintf.
    int print(const char* format, ...) override {
        char piece[1024];
        std::va_list arguments;
        va_start(arguments, format);
        const int length = std::vsnprintf(piece, sizeof piece, format, arguments);
        va_end(arguments);
        failure_ += piece;
        return length;
    }

    void raise() override { throw simulated_fault{std::exchange(failure_, {})}; }

    /// The threads that wait at a barrier or a shuffle.
    struct meeting {
        index_t count = 0;
        /// The first to come.
        index_t host = 0;
    };

    index_t lanes_;
    work work_;
    index_t block_ = 0;
    std::vector<thread_state> states_;
    /// By whether it is a barrier, and by its range of threads.
    std::map<std::tuple<bool, index_t, index_t>, meeting> meetings_;
    simulated_memory memory_;
    async_units units_;
    std::string failure_;
    std::exception_ptr error_;
    relay relay_; // Last, since its threads use the rest.
};

} // namespace kiln::detail::exposed
