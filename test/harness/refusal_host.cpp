#include "support/host.hpp"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace {

using kiln_test::refused_with;
using kiln_test::run_in_child;

void complain() { std::fputs("the reason", stderr); }

[[noreturn]] void refuse() {
    complain();
    std::abort();
}

TEST_CASE("a refusal is an abort with the right text, and nothing less") {
    CHECK_REFUSES(refuse(), "reason");
    CHECK_FALSE(refused_with(run_in_child([] { refuse(); }), "another reason"));
    CHECK_FALSE(refused_with(run_in_child([] { complain(); }), "reason"));
    CHECK_FALSE(refused_with(run_in_child([] { throw std::runtime_error("reason"); }), "reason"));
}

} // namespace
