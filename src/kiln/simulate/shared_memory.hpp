// A block's shared memory. Views announce their accesses. Other writes, and what was done through a
// reference, are found afterwards, by comparing the memory with a copy.
#pragma once

#include "kiln/simulate/history.hpp"

namespace kiln::detail {

/// Bytes on their way from global memory.
struct pending_copy {
    size_t offset;
    size_t size;
    unsigned char bytes[widest_access_bits / 8];
};

class simulated_memory final : public shared_watcher {
public:
    explicit simulated_memory(size_t capacity)
        : pages_(pages_for(capacity + 2 * guard)), pages_before_(pages_.size()) {
        poison(-guard_offset, pages_.size() * sizeof(page));
    }

    /// For a new block.
    void reset() {
        poison(0, history_.size());
        history_.clear();
    }

    /// The memory, of which at least `size` bytes are now in bounds.
    void* claim(size_t size) {
        if (size > history_.size()) {
            history_.resize(size);
        }
        return now();
    }

    void note(memory_use use, const volatile void* byte, index_t first_bit, index_t bits) override {
        const size_t begin = 8 * offset_of(byte, static_cast<size_t>(first_bit + bits + 7) / 8) +
                             static_cast<size_t>(first_bit);
        const size_t end = begin + static_cast<size_t>(bits);
        // Packed elements join into whole bytes.
        const bool is_sure = use == memory_use::read || use == memory_use::write;
        if (is_sure && !log_.empty() && log_.back().use == use && log_.back().end_bit == begin &&
            !log_.back().is_async) {
            log_.back().end_bit = end;
        } else {
            log_.push_back({.use = use, .begin_bit = begin, .end_bit = end});
        }
    }

    /// `from` is null for zeros.
    pending_copy start_copy(const void* from, const void* to, size_t size) {
        pending_copy copy{.offset = offset_of(to, size), .size = size, .bytes = {}};
        if (from != nullptr) {
            std::memcpy(copy.bytes, from, size);
        }
        log_.push_back({.use = memory_use::write,
                        .begin_bit = 8 * copy.offset,
                        .end_bit = 8 * (copy.offset + size),
                        .is_async = true});
        return copy;
    }

    // These three follow `settle`.

    void deliver(const pending_copy& copy) {
        std::memcpy(now() + copy.offset, copy.bytes, copy.size);
        std::memcpy(before() + copy.offset, copy.bytes, copy.size);
    }

    /// An access that is no thread's own.
    void judge(memory_use use, size_t offset, size_t size, const actor& who) {
        replay({.use = use, .begin_bit = 8 * offset, .end_bit = 8 * (offset + size)}, who);
    }

    void finish_copy(const pending_copy& copy, const moment& when) {
        deliver(copy);
        for (size_t i = copy.offset; i < copy.offset + copy.size; ++i) {
            history_[i].finish_copy(when);
        }
    }

    /// Judges all that happened since the last call as the work of one thread.
    void settle(const actor& who) {
        for (access& each : log_) {
            each.use = what_happened(each);
        }
        for (const access& each : log_) {
            if (each.use == memory_use::write && !each.is_async) {
                std::memcpy(before() + each.begin(), now() + each.begin(), each.end() - each.begin());
            }
        }
        find_unannounced_writes(who);
        for (const access& each : log_) {
            replay(each, who);
        }
        log_.clear();
    }

    const unsigned char* bytes_at(size_t offset) { return now() + offset; }

    size_t offset_of(const volatile void* byte, size_t size) {
        const size_t offset =
            reinterpret_cast<std::uintptr_t>(byte) - reinterpret_cast<std::uintptr_t>(now());
        if (offset + guard >= pages_.size() * sizeof(page)) {
            throw simulated_fault{"uses an array that is not in shared memory, or is far outside it; take "
                                  "shared<S>(t) by reference"};
        }
        if (offset > history_.size() || size > history_.size() - offset) {
            refuse_outside("reaches", static_cast<ptrdiff_t>(offset));
        }
        return offset;
    }

private:
    struct access {
        memory_use use;
        size_t begin_bit;
        size_t end_bit;
        bool is_async = false;

        size_t begin() const { return begin_bit / 8; }
        size_t end() const { return (end_bit + 7) / 8; }
        bool covers(size_t byte) const { return begin_bit <= 8 * byte && 8 * byte + 8 <= end_bit; }
    };

    struct alignas(shared_alignment) page {
        unsigned char bytes[shared_alignment];
    };

    /// On each side of the memory, this many bytes are watched for writes.
    static constexpr size_t guard = 4 * sizeof(page);
    static constexpr ptrdiff_t guard_offset = guard;

    static size_t pages_for(size_t size) { return (size + sizeof(page) - 1) / sizeof(page); }

    unsigned char* now() { return reinterpret_cast<unsigned char*>(pages_.data()) + guard; }
    unsigned char* before() { return reinterpret_cast<unsigned char*>(pages_before_.data()) + guard; }

    /// With quiet NaNs, as halves, floats and doubles alike. `first` is even.
    void poison(ptrdiff_t first, size_t size) {
        constexpr std::uint16_t nan = 0x7FFD;
        unsigned char* const bytes = now() + first;
        std::memcpy(bytes, &nan, sizeof nan);
        for (size_t done = sizeof nan; done < size; done *= 2) {
            std::memcpy(bytes + done, bytes, (kiln::min)(done, size - done));
        }
        std::memcpy(before() + first, bytes, size);
    }

    [[noreturn]] void refuse_outside(const char* verb, ptrdiff_t offset) const {
        throw simulated_fault{verb + (" byte " + std::to_string(offset)) + ", outside the " +
                              std::to_string(history_.size()) + " bytes that shared<S>(t) gave"};
    }

    /// A reference was written if its bytes changed. An element of few values may have been set to what the
    /// poison happens to be.
    memory_use what_happened(const access& a) {
        if (a.use == memory_use::read || a.use == memory_use::write) {
            return a.use;
        }
        const bool has_changed =
            std::memcmp(now() + a.begin(), before() + a.begin(), a.end() - a.begin()) != 0;
        const bool may_hide = a.use == memory_use::either_of_few && !history_[a.begin()].has_value();
        return has_changed || may_hide ? memory_use::write : memory_use::read;
    }

    void find_unannounced_writes(const actor& who) {
        const auto end = static_cast<ptrdiff_t>(pages_for(history_.size()) * sizeof(page) + guard);
        if (history_.empty() ||
            std::memcmp(now() - guard, before() - guard, static_cast<size_t>(end) + guard) == 0) {
            return;
        }
        constexpr ptrdiff_t line = 64;
        for (ptrdiff_t first = -guard_offset; first < end; first += line) {
            if (std::memcmp(now() + first, before() + first, line) != 0) {
                for (ptrdiff_t offset = first; offset < first + line; ++offset) {
                    if (now()[offset] != before()[offset]) {
                        add_unannounced_write(offset, who);
                    }
                }
            }
        }
    }

    void add_unannounced_write(ptrdiff_t offset, const actor& who) {
        const auto byte = static_cast<size_t>(offset);
        if (byte >= history_.size()) {
            refuse_outside("writes", offset);
        }
        before()[byte] = now()[byte];
        history_[byte].write(who, byte);
        // The other bytes of its word may have been set to what they were.
        for (size_t i = byte / 4 * 4; i < byte / 4 * 4 + 4 && i < history_.size(); ++i) {
            history_[i].assume_value();
        }
    }

    /// Threads may share a byte of packed elements, so a part of one is not judged.
    void replay(const access& a, const actor& who) {
        for (size_t byte = a.begin(); byte < a.end(); ++byte) {
            if (!a.covers(byte)) {
                history_[byte].assume_value();
            } else if (a.is_async) {
                history_[byte].start_copy(who, byte);
            } else if (a.use == memory_use::write) {
                history_[byte].write(who, byte);
            } else {
                history_[byte].read(who, byte);
            }
        }
    }

    std::vector<page> pages_;
    /// As they were at the last `settle`.
    std::vector<page> pages_before_;
    /// One for each byte that is in bounds.
    std::vector<byte_history> history_;
    std::vector<access> log_;
};

} // namespace kiln::detail
