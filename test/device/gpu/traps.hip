// A run-time refusal traps in a kernel. Built without KILN_CHECKS, and again with it for the other checks.
#include "gpu.hpp"

#include <kiln/device.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>

namespace {

using namespace kiln::literals;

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

struct dispatch {
    __device__ int operator()(int value) const {
        return kiln::dispatch(kiln::sequence<2, 4>{}, value, [](int choice) { return choice; });
    }
};

struct ceil_div {
    __device__ int operator()(int divisor) const { return kiln::ceil_div(7, divisor); }
};

struct fast_divisor {
    __device__ int operator()(int divisor) const { return 7 / kiln::fast_divisor(divisor); }
};

struct full_map {
    __device__ int operator()(int key) const {
        kiln::map<int, int, 2> squares{{1, 1}, {3, 9}};
        return squares[key];
    }
};

struct missing_key {
    __device__ int operator()(int key) const { return kiln::map<int, int, 4>{{1, 1}, {3, 9}}.at(key); }
};

struct buffer_overflow {
    __device__ int operator()(int count) const {
        kiln::meta_data_buffer<8> buffer;
        for (int i = 0; i < count; ++i) {
            buffer.push(i);
        }
        return buffer.get<int>(4);
    }
};

struct composition {
    __device__ int operator()(int stride) const {
        const auto outer = kiln::make_layout(kiln::tuple{4, 6, 8}, kiln::tuple{2, 3, 5});
        return kiln::composition(outer, kiln::make_layout(6, stride))(5);
    }
};

/// Ten elements, with room after them: a wrong access finishes unless a check traps.
__device__ auto ten_elements() {
    __shared__ int storage[32];
    return kiln::make_view(storage, kiln::row_major(10_c));
}

struct view_at {
    __device__ int operator()(int index) const { return kiln::tile(ten_elements(), 8_c, 1).at(index) = 0; }
};

struct nested_tile {
    __device__ int operator()(int extent) const {
        const auto nested =
            kiln::make_layout(kiln::make_layout(kiln::sequence<4, 2>{}, kiln::sequence<1, 6>{}));
        return kiln::tile(kiln::make_view(ten_elements().data(), nested), extent, 0)(0) = 0;
    }
};

#ifdef KILN_CHECKS
struct array_subscript {
    __device__ int operator()(int index) const { return kiln::array<int, 3>{1, 2, 3}[index]; }
};

struct sequence_subscript {
    __device__ int operator()(int index) const { return kiln::sequence<1, 2, 3>{}[index]; }
};

struct view_call {
    __device__ int operator()(int index) const { return kiln::tile(ten_elements(), 8_c, 1)(index) = 0; }
};

struct unequal_copy {
    __device__ int operator()(int length) const {
        const auto target = ten_elements();
        kiln::fill(target, 1);
        kiln::copy(target, kiln::make_view(target.data() + 16, kiln::row_major(length)));
        return length;
    }
};
#endif

} // namespace

int main() {
    const auto results = {
        traps_only_when_wrong<array_at>("array::at past the end", 2, 3),
        traps_only_when_wrong<dispatch>("dispatch without that choice", 4, 3),
        traps_only_when_wrong<ceil_div>("ceil_div by zero", 2, 0),
        traps_only_when_wrong<fast_divisor>("fast_divisor of zero", 2, 0),
        traps_only_when_wrong<full_map>("a new key in a full map", 3, 2),
        traps_only_when_wrong<missing_key>("map::at without that key", 3, 2),
        traps_only_when_wrong<buffer_overflow>("a push past a buffer's capacity", 2, 3),
        traps_only_when_wrong<composition>("a composition that cannot be", 4, 3),
        traps_only_when_wrong<view_at>("tensor_view::at past a ragged edge", 1, 2),
        traps_only_when_wrong<nested_tile>("a tile across a nested mode", 2, 3),
#ifdef KILN_CHECKS
        traps_only_when_wrong<array_subscript>("array[] before the start", 0, -1),
        traps_only_when_wrong<sequence_subscript>("sequence[] past the end", 2, 3),
        traps_only_when_wrong<view_call>("view() past a ragged edge", 1, 2),
        traps_only_when_wrong<unequal_copy>("a copy between unequal sizes", 10, 9),
#endif
    };
    return std::ranges::count(results, false) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
