#include "support/host.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace kiln_test {
namespace {

template <class Result>
Result checked(Result result, const char* call) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), call);
    }
    return result;
}

std::string read_to_end(int descriptor) {
    std::string text;
    std::array<char, 256> block{};
    while (const auto count = checked(read(descriptor, block.data(), block.size()), "read")) {
        text.append(block.data(), static_cast<std::size_t>(count));
    }
    return text;
}

[[noreturn]] void be_child(int standard_error, void (*function)(const void*), const void* argument) {
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    std::signal(SIGABRT, SIG_DFL); // Catch2's handler would report the abort as a failure.
    dup2(standard_error, STDERR_FILENO);
    try {
        function(argument);
    } catch (...) {
        std::fputs("(an exception was thrown)", stderr);
    }
    std::_Exit(EXIT_SUCCESS);
}

} // namespace

child_result run_in_child(void (*function)(const void*), const void* argument) {
    std::array<int, 2> ends{};
    checked(pipe(ends.data()), "pipe");
    const auto [reader, writer] = ends;

    std::fflush(nullptr); // Or the child would print the parent's buffered output again.
    const auto child = checked(fork(), "fork");
    if (child == 0) {
        be_child(writer, function, argument);
    }
    close(writer);
    const std::string text = read_to_end(reader);
    close(reader);

    int status = 0;
    checked(waitpid(child, &status, 0), "waitpid");
    return {.aborted = WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT, .standard_error = text};
}

} // namespace kiln_test
