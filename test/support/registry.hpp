// The list of a program's portable tests. It includes nothing, so that a test file pays only for kiln.
#pragma once

namespace kiln_test {

/// What one run of a test's body found.
struct outcome {
    int expectations = 0;
    int first_failed_line = 0; ///< 0 if every expectation held
};

/// One test, in a list that is built before `main` starts.
struct registered_test {
    /// Runs the body, or launches it as a kernel, in which case the outcome is in device memory.
    using runner = void (*)(outcome*);

    registered_test(const char* test_name, const char* test_file, runner test_runner) noexcept
        : name(test_name), file(test_file), run(test_runner) {
        *end = this;
        end = &next;
    }

    const char* name;
    const char* file;
    runner run;
    const registered_test* next = nullptr;

    static inline const registered_test* first = nullptr;
    static inline const registered_test** end = &first;
};

} // namespace kiln_test
