// A run-time refusal traps in a kernel. Built with KILN_CHECKS.
#include "gpu.hpp"

#include <kiln/device.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>

namespace {

template <class Call>
__global__ void kernel(int argument, int* result) {
    *result = Call{}(argument);
}

/// Whether the kernel finishes. A trap ruins its process's use of the GPU, so each launch has its own.
template <class Call>
bool finishes(int argument) {
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        try {
            const gpu::buffer<int> result(1);
            kernel<Call><<<1, 1>>>(argument, result.data());
            gpu::synchronize();
        } catch (const std::exception& error) {
            std::fprintf(stderr, "       with %d, %s\n", argument, error.what());
            std::_Exit(EXIT_FAILURE);
        }
        std::_Exit(EXIT_SUCCESS);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        std::perror("running a child process");
        std::abort();
    }
    return status == 0;
}

template <class Call>
bool traps_only_when_wrong(const char* name, int right, int wrong) {
    const bool passed = finishes<Call>(right) && !finishes<Call>(wrong);
    std::printf("%s %s\n", passed ? "ok    " : "FAILED", name);
    return passed;
}

struct array_at {
    __device__ int operator()(int index) const { return kiln::array<int, 3>{1, 2, 3}.at(index); }
};

struct array_subscript {
    __device__ int operator()(int index) const { return kiln::array<int, 3>{1, 2, 3}[index]; }
};

struct sequence_subscript {
    __device__ int operator()(int index) const { return kiln::sequence<1, 2, 3>{}[index]; }
};

struct dispatch {
    __device__ int operator()(int value) const {
        return kiln::dispatch(kiln::sequence<2, 4>{}, value, [](int choice) { return choice; });
    }
};

struct ceil_div {
    __device__ int operator()(int divisor) const { return kiln::ceil_div(7, divisor); }
};

} // namespace

int main() {
    const auto results = {
        traps_only_when_wrong<array_at>("array::at past the end", 2, 3),
        traps_only_when_wrong<array_subscript>("array[] before the start", 0, -1),
        traps_only_when_wrong<sequence_subscript>("sequence[] past the end", 2, 3),
        traps_only_when_wrong<dispatch>("dispatch without that choice", 4, 3),
        traps_only_when_wrong<ceil_div>("ceil_div by zero", 2, 0),
    };
    return std::ranges::count(results, false) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
