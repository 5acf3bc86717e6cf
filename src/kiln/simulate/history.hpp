// Who last used one byte of shared memory, and so who may use it next.
#pragma once

#include "kiln/simulate/clock.hpp"

namespace kiln::detail {

/// Each use throws a `simulated_fault` if it is not allowed. `offset` is the byte's, for the message.
class byte_history {
public:
    void read(const actor& who, size_t offset) {
        require_settled("reads", who, offset);
        if (!has_value_) {
            refuse("reads", offset, "no thread has written yet");
        }
        if (!readers_.empty() && !who.races_with(readers_.back())) {
            readers_.pop_back(); // Whoever comes after this read comes after that one too.
        }
        readers_.push_back(who.now);
    }

    void write(const actor& who, size_t offset) {
        require_settled("writes", who, offset);
        for (const moment& reader : readers_) {
            if (who.races_with(reader)) {
                refuse("writes", offset,
                       thread_name(reader.thread) + (reader.kind == agent_kind::tensor_store
                                                         ? " is storing from, before its wait_stores"
                                                         : " has read, with no barrier between"));
            }
        }
        readers_.clear();
        writer_ = who.now;
        has_value_ = true;
    }

    void start_copy(const actor& who, size_t offset) {
        write(who, offset);
        is_awaited_ = true;
    }

    void finish_copy(const moment& now) {
        writer_ = now;
        is_awaited_ = false;
    }

    /// For a byte that may have been written unseen.
    void assume_value() { has_value_ = true; }
    bool has_value() const { return has_value_; }

private:
    void require_settled(const char* verb, const actor& who, size_t offset) const {
        if (is_awaited_) {
            refuse(verb, offset, thread_name(writer_.thread) + " is copying to, before its wait_copies");
        }
        if (who.races_with(writer_)) {
            refuse(verb, offset,
                   thread_name(writer_.thread) + (writer_.kind == agent_kind::tensor_load
                                                      ? " is copying to, before the wait at its barrier"
                                                      : " has written, with no barrier between"));
        }
    }

    [[noreturn]] static void refuse(const char* verb, size_t offset, const std::string& reason) {
        throw simulated_fault{verb + (" byte " + std::to_string(offset)) + " of shared memory, which " +
                              reason};
    }

    moment writer_;
    /// Since the last write.
    std::vector<moment> readers_;
    bool has_value_ = false;
    bool is_awaited_ = false;
};

} // namespace kiln::detail
