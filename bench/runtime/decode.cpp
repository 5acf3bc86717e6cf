// Decodes the same int4 bytes to float with kiln::decode and with a loop over CuTe's array_subbyte.
#include <cute/container/array_subbyte.hpp>
#include <kiln/packed.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <random>
#include <vector>

namespace {

// The output fits the second-level cache, so that the time is the decoder's and not the memory's.
constexpr std::size_t count = 1 << 15;
constexpr int calls = 200;
constexpr int rounds = 30;

using cute_array = cute::array_subbyte<cute::int4_t, count>;

[[gnu::noinline]] void with_kiln(kiln::packed_span<const kiln::int4_t> in, std::vector<float>& out) {
    kiln::decode(in, out);
}

[[gnu::noinline]] void with_cute_indices(const cute_array& in, std::vector<float>& out) {
    float* const to = out.data();
    for (std::size_t i = 0; i < count; ++i) {
        to[i] = static_cast<float>(static_cast<int>(in[i].get()));
    }
}

[[gnu::noinline]] void with_cute_iterators(const cute_array& in, std::vector<float>& out) {
    float* to = out.data();
    for (const auto element : in) {
        *to = static_cast<float>(static_cast<int>(element.get()));
        ++to;
    }
}

/// A decoder's output, and its best time for one element.
struct side {
    std::vector<float> out = std::vector<float>(count);
    double nanoseconds = std::numeric_limits<double>::infinity();

    template <class Decoder, class Input>
    void time(Decoder decoder, const Input& in) {
        const auto start = std::chrono::steady_clock::now();
        for (int call = 0; call < calls; ++call) {
            decoder(in, out);
            asm volatile("" : : "r"(out.data()) : "memory"); // Keeps every call.
        }
        const std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;
        nanoseconds = std::min(nanoseconds, elapsed.count() / calls / count);
    }
};

} // namespace

int main() {
    std::vector<unsigned char> bytes(count / 2);
    std::ranges::generate(bytes, [random = std::mt19937(1)]() mutable { return random() % 256; });
    const kiln::packed_span<const kiln::int4_t> ours(bytes.data(), 2 * std::ssize(bytes));
    cute_array theirs{};
    std::memcpy(cute::raw_pointer_cast(theirs.begin()), bytes.data(), bytes.size());

    side kiln;
    side indices;
    side iterators;
    for (int round = 0; round < rounds; ++round) {
        kiln.time(with_kiln, ours);
        indices.time(with_cute_indices, theirs);
        iterators.time(with_cute_iterators, theirs);
    }
    if (kiln.out != indices.out || kiln.out != iterators.out) {
        std::puts("error: the results differ");
        return EXIT_FAILURE;
    }
    std::printf(
        "kiln %.3f ns an element; CuTe %.3f by index, %.3f by iterator; %.1f times as fast as the better\n",
        kiln.nanoseconds, indices.nanoseconds, iterators.nanoseconds,
        std::min(indices.nanoseconds, iterators.nanoseconds) / kiln.nanoseconds);
}
