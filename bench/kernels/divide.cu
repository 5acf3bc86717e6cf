// Times fast_divisor beside the built-in operators and CUTLASS's FastDivmod, on the range that all three
// handle. Every result is compared with the built-in one, and kiln's again over each type's whole range.
#include "gpu.hpp"

#include <kiln/divide.hpp>

#include <cutlass/fast_math.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <limits>
#include <random>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace {

constexpr unsigned block_threads = 256;
constexpr unsigned blocks = 1 << 17;
constexpr unsigned elements = blocks * block_threads; // The data is several times the size of the cache.
constexpr int repeats = 21;

template <class T>
struct built_in {
    T divisor;
    __device__ kiln::divmod_result<T> operator()(T n) const { return {n / divisor, n % divisor}; }
};

template <class T>
struct with_kiln {
    kiln::fast_divisor<T> divisor;
    explicit with_kiln(T d) : divisor(d) {}
    __device__ kiln::divmod_result<T> operator()(T n) const { return kiln::divmod(n, divisor); }
};

template <class T>
struct with_cutlass {
    using word = std::conditional_t<sizeof(T) == 4, int, std::uint64_t>;

    std::conditional_t<sizeof(T) == 4, cutlass::FastDivmod, cutlass::FastDivmodU64> divisor;
    explicit with_cutlass(T d) : divisor(static_cast<word>(d)) {}

    __device__ kiln::divmod_result<T> operator()(T n) const {
        word quotient = 0;
        word remainder = 0;
        divisor(quotient, remainder, static_cast<word>(n));
        return {static_cast<T>(quotient), static_cast<T>(remainder)};
    }
};

/// A kernel's arguments, which keep every operand from the compiler.
template <class T, class Divider>
struct operands {
    kiln::array<Divider, 3> by;
    kiln::array<T, 4> strides;
    T step;
    int steps;
};

/// The usual job: splits an index into four coordinates, and gives their offset in another layout.
struct offset {
    template <class T, class Divider>
    static __device__ T of(T index, const operands<T, Divider>& given) {
        T sum = 0;
        for (int mode = 0; mode < 3; ++mode) {
            const auto [rest, coordinate] = given.by[mode](index);
            sum += coordinate * given.strides[mode];
            index = rest;
        }
        return sum + index * given.strides[3];
    }
};

struct quotient_only {
    template <class T, class Divider>
    static __device__ T of(T n, const operands<T, Divider>& given) {
        return given.by[0](n).quotient;
    }
};

struct remainder_only {
    template <class T, class Divider>
    static __device__ T of(T n, const operands<T, Divider>& given) {
        return given.by[0](n).remainder;
    }
};

/// With one step this is bound by memory, and with many by arithmetic.
template <class Job, class T, class Divider>
__global__ void apply(const T* inputs, T* outputs, operands<T, Divider> given) {
    const unsigned i = blockIdx.x * block_threads + threadIdx.x;
    T n = inputs[i];
    T digest = 0;
    const auto take_step = [&] {
        digest ^= Job::of(n, given);
        n += given.step;
    };
    if constexpr (std::is_same_v<Job, offset>) {
        for (int step = 0; step < given.steps; ++step) {
            take_step();
        }
    } else {
#pragma unroll 16 // Left alone, nvcc unrolls so short a loop by a different count for each divider.
        for (int step = 0; step < given.steps; ++step) {
            take_step();
        }
    }
    outputs[i] = digest;
}

template <class T>
struct measurement {
    float microseconds;
    std::vector<T> outputs;
};

template <class Job, class Divider, class T>
measurement<T> measure(const gpu::buffer<T>& inputs, int steps) {
    const operands<T, Divider> given{{Divider{56}, Divider{7}, Divider{1000}}, {7, 1, 392, 400}, 977, steps};
    const gpu::buffer<T> outputs(elements);
    gpu::check(cudaMemset(outputs.data(), 0xa5, outputs.bytes()), "poisoning the outputs");

    std::vector<float> times;
    gpu::event start;
    gpu::event stop;
    for (int run = -3; run < repeats; ++run) { // The first three warm up.
        start.record();
        apply<Job><<<blocks, block_threads>>>(inputs.data(), outputs.data(), given);
        stop.record();
        times.push_back(1000 * stop.milliseconds_since(start));
    }
    std::sort(times.end() - repeats, times.end());
    return {times[times.size() - 1 - repeats / 2], outputs.to_host()};
}

/// kiln is timed before and after CUTLASS: the gap between its two medians is the noise.
template <class Job, class T>
void compare(const char* type, const char* job, const gpu::buffer<T>& inputs, int steps) {
    const auto plain = measure<Job, built_in<T>>(inputs, steps);
    const auto ours = measure<Job, with_kiln<T>>(inputs, steps);
    const auto peer = measure<Job, with_cutlass<T>>(inputs, steps);
    const auto again = measure<Job, with_kiln<T>>(inputs, steps);
    if (ours.outputs != plain.outputs || peer.outputs != plain.outputs) {
        throw std::runtime_error(std::string(type) + ' ' + job + " differs from the built-in operators");
    }
    std::printf("%-7s %-10s %5d %9.1f %9.1f %9.1f %9.1f %12.3f\n", type, job, steps, plain.microseconds,
                peer.microseconds, ours.microseconds, again.microseconds,
                ours.microseconds / peer.microseconds);
}

template <class T>
void time_type(const char* type) {
    // Non-negative, with room for the steps.
    std::uniform_int_distribution<T> dividends(0,
                                               std::numeric_limits<std::make_signed_t<T>>::max() - (1 << 20));
    std::mt19937_64 random;
    std::vector<T> values(elements);
    std::ranges::generate(values, [&] { return dividends(random); });
    const gpu::buffer<T> inputs(values);

    compare<offset>(type, "offset", inputs, 1);
    compare<offset>(type, "offset", inputs, 64);
    compare<quotient_only>(type, "quotient", inputs, 256);
    compare<remainder_only>(type, "remainder", inputs, 256);
}

/// Tries 2^32 dividends: all of a 32-bit type, or both ends of a 64-bit one and a scatter between them.
template <class T>
__global__ void find_mistakes(kiln::fast_divisor<T> fast, T divisor, unsigned* found) {
    for (std::uint64_t i = blockIdx.x * block_threads + threadIdx.x; i >> 32 == 0; i += elements) {
        const std::uint64_t near_an_end = (i >> 3) - (1 << 28) + (i << 62 >> 63 << 63);
        const auto n = static_cast<T>(sizeof(T) == 4 ? i : i % 2 == 0 ? near_an_end : i * 0x9e3779b97f4a7c15);
        const bool overflows = std::is_signed_v<T> && n == T{1} << (8 * sizeof(T) - 1) && divisor == T(-1);
        if (!overflows && kiln::divmod(n, fast) != built_in<T>{divisor}(n)) {
            *found = 1;
        }
    }
}

template <class T>
void check_whole_range(const char* type) {
    constexpr T highest = std::numeric_limits<T>::max();
    const gpu::buffer<unsigned> found(std::vector<unsigned>(1));
    for (const T size : {T{1}, T{2}, T{3}, T{7}, T{641}, T{65536}, highest / 2 + 2, highest}) {
        for (const T divisor : {size, static_cast<T>(0 - size), static_cast<T>(~size)}) {
            if (divisor != 0) {
                find_mistakes<<<blocks, block_threads>>>(kiln::fast_divisor(divisor), divisor, found.data());
            }
        }
    }
    if (found.to_host().front() != 0) {
        throw std::runtime_error(std::string(type) +
                                 " differs from the built-in operators on its whole range");
    }
}

template <class T>
void run(const char* type) {
    check_whole_range<T>(type);
    time_type<T>(type);
}

} // namespace

int main() try {
    std::printf("%s: microseconds for %u elements, the median of %d runs\n", gpu::name().c_str(), elements,
                repeats);
    std::puts("type    job        steps  built-in   CUTLASS      kiln     again kiln/CUTLASS");
    run<std::int32_t>("int32");
    run<std::uint32_t>("uint32");
    run<std::int64_t>("int64");
    run<std::uint64_t>("uint64");
    std::puts("All results equal the built-in operators'.");
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::fprintf(stderr, "divide: %s\n", error.what());
    return EXIT_FAILURE;
}
