// Catch2 for the tests that run on the host alone, and a check that a call is refused at run time.
#pragma once

// Catch2 includes <chrono>. This guard leaves out its formatting, which takes half of the time to read both.
#define _GLIBCXX_CHRONO_IO_H 1 // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)
#include <catch2/catch_test_macros.hpp>

#include <string>
#include <string_view>

namespace kiln_test {

/// How a child process ended.
struct child_result {
    bool aborted;
    std::string standard_error;
};

/// Calls `function(argument)` in a child process, and waits for it.
child_result run_in_child(void (*function)(const void*), const void* argument);

template <class Action>
child_result run_in_child(const Action& action) {
    return run_in_child([](const void* erased) { (*static_cast<const Action*>(erased))(); }, &action);
}

/// Whether the child aborted with `text` in its message.
inline bool refused_with(const child_result& child, std::string_view text) {
    return child.aborted && child.standard_error.find(text) != std::string::npos;
}

} // namespace kiln_test

/// Checks that evaluating `expression` aborts with `text` on stderr. The caller's state does not change.
#define CHECK_REFUSES(expression, text)                                                                      \
    do {                                                                                                     \
        const auto child_process = ::kiln_test::run_in_child([&] { static_cast<void>(expression); });        \
        INFO(#expression << (child_process.aborted ? " aborted" : " did not abort")                          \
                         << ", and printed: " << child_process.standard_error);                              \
        CHECK(::kiln_test::refused_with(child_process, text));                                               \
    } while (false)
