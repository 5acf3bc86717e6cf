// The importing side of the boundary.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#if KILN_TEST_IMPORT
import kiln;
#else
#include <kiln/device.hpp>
#endif

std::int64_t volume(kiln::tuple<int, kiln::number<4>, kiln::tuple<kiln::number<2>, std::int64_t>> extents);

int main() {
    constexpr std::int64_t large = 5'000'000'000;
    if (volume(kiln::tuple{3, kiln::number<4>{}, kiln::tuple{kiln::number<2>{}, large}}) != 24 * large) {
        std::puts("FAILED: the tuple did not cross the boundary whole");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
