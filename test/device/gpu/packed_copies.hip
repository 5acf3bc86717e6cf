// Neighbouring threads that copy into the same bytes of packed storage lose nothing.
#include "gpu.hpp"

#include <kiln/view.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <vector>

namespace {

constexpr int threads = 96;
/// Odd, so that the last thread's group is partial.
constexpr int count = 100'003;

/// Each thread takes `Values` neighbours, through shared memory. Tiles meet inside a 32-bit word, or a byte.
template <class T, int Values>
__global__ void copy_through_shared(const int* in, kiln::packed_pointer<T> out, int n) {
    constexpr kiln::number<(threads - 1) * Values> extent;
    __shared__ kiln::tensor_array<T, decltype(kiln::row_major(extent))> staged;
    const auto share = [](const auto& v, unsigned id) {
        return kiln::partition(v, kiln::row_major(kiln::number<threads>{}), id, kiln::number<Values>{});
    };
    const unsigned block = blockIdx.x;
    const auto from = kiln::make_view(in, kiln::row_major(n), kiln::aligned<16>);
    const auto to = kiln::make_view(out, kiln::row_major(n), kiln::aligned<16>);

    kiln::copy(share(kiln::tile(from, extent, block), threadIdx.x), share(staged.view(), threadIdx.x), 0);
    __syncthreads();
    const unsigned other = threadIdx.x * 37 % threads; // Puts neighbours in different warps.
    kiln::copy(share(staged.view(), other), share(kiln::tile(to, extent, block), other));
}

/// The bits after the last element must stay set.
template <class T, int Values>
bool nothing_is_lost() {
    std::vector<int> values;
    std::vector<unsigned char> expected(
        static_cast<std::size_t>(kiln::round_up(kiln::packed_bytes<T>(count), 4)), 0xff);
    const gpu::buffer<unsigned char> out(expected);
    for (unsigned i = 0; i < count; ++i) {
        values.push_back(static_cast<int>(i * 2'654'435'761U >> 29) - 4);
        kiln::packed_pointer<T>(expected.data())[i] = values.back();
    }
    const gpu::buffer<int> in(values);
    constexpr auto blocks = static_cast<unsigned>(kiln::ceil_div(count, (threads - 1) * Values));
    copy_through_shared<T, Values>
        <<<blocks, threads>>>(in.data(), kiln::packed_pointer<T>(out.data()), count);

    const bool passed = out.to_host() == expected;
    std::printf("%s %d bits, %d for each thread\n", passed ? "ok    " : "FAILED", kiln::bits_of<T>, Values);
    return passed;
}

} // namespace

int main() try {
    const auto results = {
        nothing_is_lost<kiln::int4_t, 1>(),   // Two threads in each byte.
        nothing_is_lost<kiln::int4_t, 2>(),   // Whole bytes, and an atomic tail.
        nothing_is_lost<kiln::int_n<3>, 4>(), // Groups of a byte and a half.
    };
    return std::ranges::count(results, false) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
    std::puts(error.what());
    return EXIT_FAILURE;
}
