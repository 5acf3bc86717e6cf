// What the simulator reports of a body for Hopper. Include <string>, and include or import kiln.simulate,
// first.
#pragma once

#include "support/host.hpp"

namespace kiln_test {

/// The message, or "none".
std::string fault_of(int threads, auto body) {
    try {
        kiln::simulate(kiln::targets::sm_90a, 2, threads, body);
    } catch (const kiln::simulation_error& error) {
        return error.what();
    }
    return "none";
}

} // namespace kiln_test

#define CHECK_FAULT(fault, text)                                                                             \
    do {                                                                                                     \
        const std::string found = fault;                                                                     \
        CAPTURE(found);                                                                                      \
        CHECK(found.find(text) != std::string::npos);                                                        \
    } while (false)
