// The two kinds of value that layout algorithms run on. Where every operand is static they run on plain
// integers. Otherwise they run, still at compile time, on terms: arithmetic on known terms is done at once,
// and the rest is recorded as a program for run time. An algorithm therefore branches only on
// `surely(condition)`, to save work, and chooses between values with `select`.
#pragma once

#include "kiln/layout/leaves.hpp"

namespace kiln::detail {

enum class opcode : unsigned char {
    add,
    subtract,
    multiply,
    multiply_saturated,
    divide,
    remainder,
    less,
    below,
    equal,
    both,
    either,
    select
};

/// Total, since a program runs before its operands are judged: sums and products wrap, and a divisor below 1
/// gives 0.
template <class Register>
KILN_INLINE Register compute(opcode code, Register a, Register b, Register c) {
    const auto x = static_cast<magnitude_t<Register>>(a);
    const auto y = static_cast<magnitude_t<Register>>(b);
    switch (code) {
    case opcode::add:
        return static_cast<Register>(x + y);
    case opcode::subtract:
        return static_cast<Register>(x - y);
    case opcode::multiply:
        return static_cast<Register>(x * y);
    case opcode::multiply_saturated:
        return static_cast<Register>(detail::saturated_product(a, b));
    case opcode::divide:
        return b > 0 ? static_cast<Register>(x / y) : 0;
    case opcode::remainder:
        return b > 0 ? static_cast<Register>(x % y) : 0;
    case opcode::less:
        return a < b;
    case opcode::below:
        return x < y;
    case opcode::equal:
        return a == b;
    case opcode::both:
        return static_cast<Register>(x & y);
    case opcode::either:
        return static_cast<Register>(x | y);
    default:
        return a != 0 ? b : c;
    }
}

/// An operand is a register if its bit of `registers` is set, and a literal if not.
struct instruction {
    opcode code;
    unsigned char registers;
    index_t target;
    long_index_t operands[3];
};

inline constexpr index_t max_registers = 4096;

/// Registers hold the inputs, and then one result for each instruction.
struct recording {
    instruction instructions[max_registers];
    index_t inputs;
    index_t count;
};

KILN_FUNCTION index_t trailing_zeros(long_index_t x) {
    const auto bits = static_cast<uint64_t>(x);
    return x == 0 ? 63 : detail::highest_bit(bits & (0 - bits));
}

struct term {
    /// The value itself if it is known, and else its register.
    long_index_t value;
    /// Null if the value is known.
    recording* program;
    /// A run-time value is a multiple of 2 to this power.
    index_t run_time_zeros;

    term() = default;
    KILN_FUNCTION term(long_index_t known)
        : value(known), program(nullptr), run_time_zeros(0) {} // NOLINT(*-explicit-constructor)
    KILN_FUNCTION term(long_index_t place, recording* owner, index_t zeros)
        : value(place), program(owner), run_time_zeros(zeros) {}

    KILN_FUNCTION bool is(long_index_t known) const { return program == nullptr && value == known; }
    KILN_FUNCTION bool is_same_as(const term& other) const {
        return value == other.value && program == other.program;
    }
    KILN_FUNCTION index_t zeros() const {
        return program == nullptr ? detail::trailing_zeros(value) : run_time_zeros;
    }

    static KILN_FUNCTION term of(opcode code, const term& a, const term& b) { return of(code, a, b, 0); }

    static KILN_FUNCTION term of(opcode code, const term& a, const term& b, const term& c) {
        recording* owner = a.program != nullptr ? a.program : b.program;
        if (owner == nullptr) {
            return detail::compute(code, a.value, b.value, c.value);
        }
        const index_t target = owner->inputs + owner->count;
        if (target == max_registers) {
            detail::fail("kiln::layout: the limit is 32 leaves, and this result would have far more");
        }
        const int registers =
            (a.program != nullptr ? 1 : 0) | (b.program != nullptr ? 2 : 0) | (c.program != nullptr ? 4 : 0);
        owner->instructions[owner->count] = {
            code, static_cast<unsigned char>(registers), target, {a.value, b.value, c.value}};
        ++owner->count;
        return {target, owner, 0};
    }

    /// `result`, which is as good a multiple of 2 as the worse of two others.
    static KILN_FUNCTION term like_either(term result, const term& a, const term& b) {
        result.run_time_zeros = a.zeros() < b.zeros() ? a.zeros() : b.zeros();
        return result;
    }

    static KILN_FUNCTION term product(opcode code, const term& a, const term& b) {
        if (a.program == nullptr && b.program == nullptr) {
            return detail::saturated_product(a.value, b.value);
        }
        if (a.is(0) || b.is(1)) {
            return a;
        }
        if (b.is(0) || a.is(1)) {
            return b;
        }
        term result = of(code, a, b);
        result.run_time_zeros = a.zeros() + b.zeros() < 63 ? a.zeros() + b.zeros() : 63;
        return result;
    }

    friend KILN_FUNCTION term operator+(const term& a, const term& b) {
        if (a.is(0) || b.is(0)) {
            return a.is(0) ? b : a;
        }
        return like_either(of(opcode::add, a, b), a, b);
    }
    friend KILN_FUNCTION term operator-(const term& a, const term& b) {
        return b.is(0) ? a : of(opcode::subtract, a, b);
    }
    friend KILN_FUNCTION term operator*(const term& a, const term& b) {
        return product(opcode::multiply, a, b);
    }
    friend KILN_FUNCTION term operator==(const term& a, const term& b) {
        return a.is_same_as(b) ? term{1} : of(opcode::equal, a, b);
    }
    friend KILN_FUNCTION term operator<(const term& a, const term& b) {
        return a.is_same_as(b) ? term{0} : of(opcode::less, a, b);
    }

    // On truth values, which are 0 and 1.
    friend KILN_FUNCTION term operator!(const term& a) { return of(opcode::equal, a, 0); }
    friend KILN_FUNCTION term operator&&(const term& a, const term& b) {
        if (a.program == nullptr || b.program == nullptr) {
            return a.is(0) || b.is(1) ? a : b;
        }
        return of(opcode::both, a, b);
    }
    friend KILN_FUNCTION term operator||(const term& a, const term& b) {
        if (a.program == nullptr || b.program == nullptr) {
            return a.is(1) || b.is(0) ? a : b;
        }
        return of(opcode::either, a, b);
    }
};

// What algorithms use beside `+ - * == < ! && ||`, for each kind of value.

KILN_FUNCTION bool surely(bool condition) { return condition; }
KILN_FUNCTION bool surely(const term& condition) { return condition.is(1); }

KILN_FUNCTION bool is_known(long_index_t) { return true; }
KILN_FUNCTION bool is_known(const term& a) { return a.program == nullptr; }

/// `surely(a == known)`, without recording the comparison.
KILN_FUNCTION bool is_surely(long_index_t a, long_index_t known) { return a == known; }
KILN_FUNCTION bool is_surely(const term& a, long_index_t known) { return a.is(known); }

KILN_FUNCTION long_index_t select(bool condition, long_index_t yes, long_index_t no) {
    return condition ? yes : no;
}
KILN_FUNCTION term select(const term& condition, const term& yes, const term& no) {
    if (condition.program == nullptr || yes.is_same_as(no)) {
        return condition.is(0) ? no : yes;
    }
    return term::like_either(term::of(opcode::select, condition, yes, no), yes, no);
}

/// A product that may not fit, and is then too large for any layout.
KILN_FUNCTION term saturated_product(const term& a, const term& b) {
    return term::product(opcode::multiply_saturated, a, b);
}

/// A product that fits unless some other check fails, and so need not saturate at run time.
KILN_FUNCTION long_index_t cheap_product(long_index_t a, long_index_t b) {
    return detail::saturated_product(a, b);
}
KILN_FUNCTION term cheap_product(const term& a, const term& b) { return a * b; }

// For a dividend that is not negative.
KILN_FUNCTION long_index_t quotient(long_index_t a, long_index_t b) { return b > 0 ? a / b : 0; }
KILN_FUNCTION term quotient(const term& a, const term& b) {
    return a.is(0) || b.is(1) ? a : term::of(opcode::divide, a, b);
}
KILN_FUNCTION long_index_t remainder(long_index_t a, long_index_t b) { return b > 0 ? a % b : 0; }
KILN_FUNCTION term remainder(const term& a, const term& b) {
    return a.is(0) || b.is(1) ? term{0} : term::of(opcode::remainder, a, b);
}

/// `0 <= a && a < b`, for a `b` that is not negative.
KILN_FUNCTION bool is_below(long_index_t a, long_index_t b) { return 0 <= a && a < b; }
KILN_FUNCTION term is_below(const term& a, const term& b) {
    return b.is(0) ? b : term::of(opcode::below, a, b);
}

template <class V>
using truth_t = conditional_t<same_as<V, term>, term, bool>;

template <class V>
KILN_FUNCTION V quotient_up(const V& a, const V& b) {
    return detail::quotient(a, b) + V{!(detail::remainder(a, b) == 0)};
}

template <class V>
KILN_FUNCTION V smaller(const V& a, const V& b) {
    return detail::select(b < a, b, a);
}

} // namespace kiln::detail
