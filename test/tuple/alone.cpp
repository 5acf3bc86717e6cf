// No standard header is included: the import alone must bring what bindings and deduction need.
#if defined(KILN_TEST_IMPORT) && KILN_TEST_IMPORT
import kiln.array;
#else
#include <kiln/array.hpp>
#endif

namespace {

constexpr int unpacked() {
    const auto [a, b] = kiln::tuple{1, kiln::number<2>{}};
    const auto [c, d] = kiln::array{3, 4};
    const auto [e] = kiln::sequence<5>{};
    return a + b + c + d + e;
}

static_assert(unpacked() == 15 && kiln::tuple{}.size() == 0);

} // namespace
