// Comparisons that look at the type too, and elements that show what a container does to them.
#pragma once

#include "support/portable.hpp"

#include <type_traits>

namespace kiln_test {

/// Whether the two have one type and one value.
template <class A, class B>
TEST_FUNCTION bool same(const A& a, const B& b) {
    if constexpr (std::is_same_v<A, B>) {
        return static_cast<bool>(a == b);
    } else {
        return false;
    }
}

/// Has no copy and no default constructor. Moving from it leaves -1.
struct move_only {
    int value;

    TEST_FUNCTION explicit move_only(int initial) : value(initial) {}
    move_only(const move_only&) = delete;
    TEST_FUNCTION move_only(move_only&& other) noexcept : value(other.value) { other.value = -1; }
    TEST_FUNCTION move_only& operator=(move_only&& other) noexcept {
        value = other.value;
        other.value = -1;
        return *this;
    }
};

/// Knows how many copies lie between it and the original.
struct copy_counter {
    int copies = 0;

    copy_counter() = default;
    TEST_FUNCTION copy_counter(const copy_counter& other) : copies(other.copies + 1) {}
    copy_counter(copy_counter&&) = default;
    copy_counter& operator=(copy_counter&&) = default;
};

/// `10 * a + b`, so that a result spells the order of its operands.
struct append_digit {
    template <class A, class B>
    TEST_FUNCTION auto operator()(A a, B b) const {
        return 10 * a + b;
    }
};

/// Appends each argument to `digits`, and gives it back.
struct record_digit {
    int& digits;

    TEST_FUNCTION int operator()(int digit) const {
        digits = 10 * digits + digit;
        return digit;
    }
};

/// Exists only for a structural `V`, and is one type for equal values.
template <auto V>
struct keyed_by {};

} // namespace kiln_test
