// Hands the portable tests to Catch2, a section each.
#include "support/registry.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("portable tests") {
    for (const auto* test = kiln_test::registered_test::first; test != nullptr; test = test->next) {
        DYNAMIC_SECTION(test->name << " (" << test->file << ')') {
            kiln_test::outcome result;
            test->run(&result);
            INFO(test->file << ':' << result.first_failed_line);
            CHECK(result.first_failed_line == 0);
            CHECK(result.expectations > 0);
        }
    }
}
