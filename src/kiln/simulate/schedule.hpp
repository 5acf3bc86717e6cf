// Whose turn it is in a block. A thread runs until it must wait for others, and then the next one that can
// run does.
#pragma once

#include "kiln/simulate/error.hpp"
#include "kiln/simulate/relay.hpp"

namespace kiln::detail {

enum class thread_stage : unsigned char {
    unstarted,
    running,
    at_barrier,
    at_shuffle,
    at_collective,
    at_phase,
    finished
};

/// The threads from `first` up to `end`.
struct thread_range {
    index_t first = 0;
    index_t end = 0;

    bool operator==(const thread_range&) const = default;
};

/// Runs one block after another, on the same threads of the host.
class block_schedule {
public:
    /// `body(id)` is the work of one thread.
    template <class Body>
    block_schedule(index_t threads, Body body)
        : states_(static_cast<size_t>(threads)), relay_(states_.size(), [this, body](size_t id) {
              return run_thread(static_cast<index_t>(id), body);
          }) {}

    /// Throws the first fault, or what a thread threw.
    void run(index_t block) {
        block_ = block;
        states_.assign(states_.size(), thread_state{});
        relay_.pass(states_.size(), 0);
        if (error_) {
            std::rethrow_exception(error_);
        }
    }

    index_t block() const { return block_; }
    index_t threads() const { return static_cast<index_t>(states_.size()); }

    /// Of the thread's latest barrier, shuffle or wait.
    call_site& site_of(index_t id) { return state(id).site; }

    /// Whether it is the last of its peers. Those before it must wait at the same call, with as many bytes.
    bool meet(index_t id, thread_stage kind, thread_range peers, size_t bytes) {
        state(id).now = kind;
        state(id).peers = peers;
        state(id).bytes = bytes;
        meeting& place = meetings_[{kind == thread_stage::at_barrier, peers.first, peers.end}];
        if (place.count == 0) {
            place.host = id;
        } else if (!is_same_call(state(id), state(place.host))) {
            throw error_apart(id, place.host);
        }
        place.count = (place.count + 1) % (peers.end - peers.first);
        return place.count == 0;
    }

    void release(thread_range peers) {
        for (index_t peer = peers.first; peer < peers.end; ++peer) {
            state(peer).now = thread_stage::running;
        }
    }

    void yield(index_t id) {
        relay_.pass(static_cast<size_t>(id), next_after(id));
        unwind_after_error();
    }

    /// Returns after `end_phase`, or when no thread is left that could call it.
    void await_phase(index_t id, const void* barrier) {
        state(id).now = thread_stage::at_phase;
        state(id).awaited = barrier;
        yield(id);
    }

    void end_phase(const void* barrier) {
        for (thread_state& each : states_) {
            if (each.now == thread_stage::at_phase && each.awaited == barrier) {
                each.now = thread_stage::running;
            }
        }
    }

    void unwind_after_error() const {
        if (error_) {
            throw abandoned{};
        }
    }

    simulation_error error_at(index_t id, const std::string& fault) {
        return {block_, id, "at " + name_of_site(state(id).site, "") + ": " + fault};
    }

    simulation_error error_before(index_t id, call_site next, const std::string& fault) {
        return {block_, id,
                "between " + name_of_site(state(id).site, "its start") + " and " +
                    name_of_site(next, "its end") + ": " + fault};
    }

private:
    struct thread_state {
        thread_stage now = thread_stage::unstarted;
        call_site site;
        /// Whom it meets there and with how much, or the barrier whose phase it waits for.
        thread_range peers;
        size_t bytes = 0;
        const void* awaited = nullptr;
    };

    struct meeting {
        index_t count = 0;
        /// The first to come.
        index_t host = 0;
    };

    /// Unwinds a thread that waited when another failed.
    struct abandoned {};

    thread_state& state(index_t id) { return states_[static_cast<size_t>(id)]; }

    /// Gives the runner that is next.
    template <class Body>
    size_t run_thread(index_t id, const Body& body) {
        state(id).now = thread_stage::running;
        try {
            body(id);
        } catch (const abandoned&) { // NOLINT(bugprone-empty-catch): the error is another thread's.
        } catch (const simulated_fault& fault) {
            keep_first(std::make_exception_ptr(simulation_error(
                block_, id, "after " + name_of_site(state(id).site, "its start") + ": " + fault.text)));
        } catch (...) {
            keep_first(std::current_exception());
        }
        state(id).now = thread_stage::finished;
        return next_after(id);
    }

    void keep_first(const std::exception_ptr& error) {
        if (!error_) {
            error_ = error;
        }
    }

    static bool is_same_call(const thread_state& a, const thread_state& b) {
        return a.now == b.now && a.site.line == b.site.line && std::strcmp(a.site.file, b.site.file) == 0 &&
               a.bytes == b.bytes;
    }

    /// The next thread that can run, in a circle. After an error, those that have started run to unwind.
    size_t next_after(index_t id) {
        for (index_t step = 1; step <= threads(); ++step) {
            const index_t next = (id + step) % threads();
            const thread_stage now = state(next).now;
            if (error_ ? now != thread_stage::unstarted && now != thread_stage::finished
                       : now == thread_stage::unstarted || now == thread_stage::running) {
                return static_cast<size_t>(next);
            }
        }
        for (index_t stuck = 0; stuck < threads() && !error_; ++stuck) {
            if (state(stuck).now == thread_stage::at_phase) {
                return static_cast<size_t>(stuck); // It says itself what the phase lacks.
            }
            if (state(stuck).now != thread_stage::finished) {
                error_ = std::make_exception_ptr(error_of_stuck(stuck));
                return next_after(id);
            }
        }
        return states_.size();
    }

    static std::string name_of_site(call_site site, const char* otherwise) {
        return site.file == nullptr ? otherwise : site.file + (":" + std::to_string(site.line));
    }

    static std::string name_of_stop(thread_stage kind) {
        return kind == thread_stage::at_barrier || kind == thread_stage::at_phase
                   ? "a barrier"
                   : (kind == thread_stage::at_shuffle ? "a shuffle" : "a matrix instruction");
    }

    simulation_error error_apart(index_t id, index_t other) {
        const thread_state& theirs = state(other);
        const std::string whereabouts =
            theirs.now == thread_stage::finished
                ? "has finished"
                : "waits at " + name_of_stop(theirs.now) + " at " + name_of_site(theirs.site, "");
        return error_at(id, "waits at " + name_of_stop(state(id).now) + " for " + thread_name(other) +
                                ", which " + whereabouts);
    }

    simulation_error error_of_stuck(index_t id) {
        const thread_state& own = state(id);
        index_t absent = own.peers.first;
        while (state(absent).now == own.now && state(absent).peers == own.peers) {
            ++absent;
        }
        return error_apart(id, absent);
    }

    index_t block_ = 0;
    std::vector<thread_state> states_;
    /// By whether it is a barrier, and by its range of threads.
    std::map<std::tuple<bool, index_t, index_t>, meeting> meetings_;
    std::exception_ptr error_;
    relay relay_; // Last, since its threads use the rest.
};

} // namespace kiln::detail
