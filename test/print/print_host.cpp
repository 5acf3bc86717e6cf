#include "support/host.hpp"
#include "support/portable.hpp"

#include <unistd.h>

#include <cstdio>

#if KILN_TEST_IMPORT
import kiln;
#else
#include <kiln/device.hpp>
#endif

#include "print/samples.hpp"

namespace {

template <class... Values>
std::string printed(const Values&... values) {
    std::fflush(stdout);
    const auto print_to_standard_error = [&] {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        kiln::print(values...);
        std::fflush(stdout);
    };
    return kiln_test::run_in_child(print_to_standard_error).standard_error;
}

TEST_CASE("print writes each kind of value") {
    kiln_test::for_each_sample([](const auto& value, const char* text) { CHECK(printed(value) == text); });
}

TEST_CASE("print takes numbers and strings too, and adds nothing") {
    enum class colour : unsigned char { red = 200 };
    const char* const pointer = "%d";
    CHECK(printed().empty());
    CHECK(printed("100% of ", 3U, pointer, -0.5, true, colour::red, "\n") == "100% of 3%d-0.5true200\n");
}

struct foreign {};
static_assert(!kiln::printable<foreign> && !kiln::printable<int*>);

} // namespace
