// What the simulator throws.
#pragma once

#include "kiln/simulate/standard.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/gpu.hpp"
#endif

namespace kiln {

/// A fault of a simulated kernel. `what()` names the block, the thread, the place and the fault.
class simulation_error : public std::logic_error {
public:
    simulation_error(index_t block_id, index_t thread_id, const std::string& place_and_fault)
        : std::logic_error("kiln::simulate: block " + std::to_string(block_id) + ", thread " +
                           std::to_string(thread_id) + ", " + place_and_fault),
          block_(block_id), thread_(thread_id) {}

    index_t block() const { return block_; }
    index_t thread() const { return thread_; }

private:
    index_t block_;
    index_t thread_;
};

namespace detail {

/// What a thread did wrong. The block adds who and where.
struct simulated_fault {
    std::string text;
};

inline std::string thread_name(index_t id) { return "thread " + std::to_string(id); }

/// Makes a failed check of kiln's a fault of the thread that runs.
class fault_raiser final : public failure_handler {
public:
    // NOLINTNEXTLINE(modernize-avoid-variadic-functions): it stands in for fprintf.
    int print(const char* format, ...) override {
        char piece[1024];
        std::va_list arguments;
        va_start(arguments, format);
        const int length = std::vsnprintf(piece, sizeof piece, format, arguments);
        va_end(arguments);
        message_ += piece;
        return length;
    }

    void raise() override { throw simulated_fault{std::exchange(message_, {})}; }

private:
    std::string message_;
};

} // namespace detail
} // namespace kiln
