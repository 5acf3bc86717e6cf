// What happened before what, among the agents of a block: its threads, and the copies that they start.
#pragma once

#include "kiln/simulate/error.hpp"

namespace kiln::detail {

enum class agent_kind : unsigned char { thread, tensor_load, tensor_store };

/// When an agent used shared memory. A tick of 0 is never.
struct moment {
    index_t agent = 0;
    uint32_t tick = 0;
    /// The agent itself, or the thread that started it.
    index_t thread = 0;
    agent_kind kind = agent_kind::thread;
};

/// For each agent, the latest of its ticks that is known to be over.
class vector_clock {
public:
    uint32_t tick_of(index_t agent) const {
        return static_cast<size_t>(agent) < ticks_.size() ? ticks_[static_cast<size_t>(agent)] : 0;
    }
    bool has_seen(const moment& m) const { return m.tick <= tick_of(m.agent); }

    void see(index_t agent, uint32_t tick) {
        const auto i = static_cast<size_t>(agent);
        ticks_.resize((kiln::max)(ticks_.size(), i + 1));
        ticks_[i] = ticks_[i] < tick ? tick : ticks_[i];
    }

    /// Without the agent's latest tick.
    vector_clock before_latest(index_t agent) const {
        vector_clock result = *this;
        --result.ticks_[static_cast<size_t>(agent)];
        return result;
    }

    void join(const vector_clock& other) {
        ticks_.resize((kiln::max)(ticks_.size(), other.ticks_.size()));
        uint32_t* own = ticks_.data();
        for (const uint32_t tick : other.ticks_) {
            *own = *own < tick ? tick : *own;
            ++own;
        }
    }

private:
    std::vector<uint32_t> ticks_;
};

/// Who uses shared memory now, and what came surely before.
struct actor {
    moment now;
    const vector_clock* past;

    bool races_with(const moment& earlier) const { return !past->has_seen(earlier); }
};

} // namespace kiln::detail
