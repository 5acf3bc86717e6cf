// The main of a program that runs each portable test as a kernel.
#include "support/registry.hpp"

#include "gpu.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <vector>

namespace {

bool passes(const kiln_test::registered_test& test) try {
    const gpu::buffer<kiln_test::outcome> on_device(std::vector<kiln_test::outcome>(1));
    test.run(on_device.data());
    const auto [expectations, failed_line] = on_device.to_host().front();
    if (failed_line == 0 && expectations > 0) {
        return true;
    }
    std::printf("%s:%d: FAILED '%s' (%d expectations)\n", test.file, failed_line, test.name, expectations);
    return false;
} catch (const std::exception& error) {
    std::printf("%s: FAILED '%s': %s\n", test.file, test.name, error.what());
    return false;
}

} // namespace

int main() {
    int count = 0;
    int passed = 0;
    for (const auto* test = kiln_test::registered_test::first; test != nullptr; test = test->next) {
        ++count;
        passed += passes(*test) ? 1 : 0;
    }
    std::printf("%d of %d kernels passed\n", passed, count);
    return passed == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
