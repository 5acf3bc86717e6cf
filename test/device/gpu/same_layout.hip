// The host and the device agree on sizes and offsets, wherever the static elements stand.
#include "gpu.hpp"

#include <kiln/device.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <vector>

namespace {

using kiln::tuple;
using one = kiln::number<1>;
using measures = kiln::array<std::size_t, 4>;

/// The size, the alignment, and the offsets of two elements.
template <int First, int Second, class T>
GPU_HOST_DEVICE measures measure(const T& object) {
    const auto offset = [&](const auto& element) {
        return static_cast<std::size_t>(reinterpret_cast<const char*>(&element) -
                                        reinterpret_cast<const char*>(&object));
    };
    return {sizeof(T), alignof(T), offset(kiln::get<First>(object)), offset(kiln::get<Second>(object))};
}

/// The arguments after `object` arrive only if both sides gave it the same room.
template <int First, int Second, class T>
__global__ void measure_on_device(T object, T expected, measures* result) {
    if (object == expected) {
        *result = measure<First, Second>(object);
    }
}

template <std::size_t Size, int First, int Second, class T>
bool agrees(const char* name, const T& object) {
    // Both sides of the compiler see this, so it holds even where no GPU runs the rest.
    static_assert(sizeof(T) == Size);

    const gpu::buffer<measures> result(std::vector<measures>(1));
    measure_on_device<First, Second><<<1, 1>>>(object, object, result.data());
    const bool same = result.to_host().front() == measure<First, Second>(object);
    std::printf("%s %s\n", same ? "ok    " : "FAILED", name);
    return same;
}

} // namespace

int main() try {
    const auto results = {
        agrees<8, 0, 1>("static last", tuple{1, 2, one{}}),
        agrees<8, 1, 2>("static first", tuple{one{}, 1, 2}),
        agrees<8, 1, 3>("static repeated", tuple{one{}, 1, one{}, 2, one{}}),
        agrees<8, 1, 2>("static nested", tuple{one{}, tuple{one{}, 1}, 2, tuple{one{}, one{}}}),
        agrees<16, 0, 2>("padding within", tuple{'a', one{}, 2.5}),
        agrees<24, 0, 1>("padding at the end of a part", tuple{tuple{2.5, 'a'}, 'b'}),
        agrees<8, 0, 2>("arrays", tuple{kiln::array<short, 3>{1, 2, 3}, kiln::array<int, 0>{}, 'a'}),
    };
    return std::ranges::count(results, false) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
    std::puts(error.what());
    return EXIT_FAILURE;
}
