// The two kinds of value that layout algorithms run on. Where every operand is static they run on plain
// integers. Otherwise they run, still at compile time, on terms: arithmetic on known terms is done at once,
// and the rest is recorded as a program for run time. An algorithm therefore branches only on
// `surely(condition)`, to save work, and chooses between values with `select`.
#pragma once

#include "kiln/layout/staged/program.hpp"

namespace kiln::detail {

/// Constant evaluation pays for every call, so these functions read the members directly.
struct term {
    /// The value itself if it is known, and else its register in `program`.
    long_index_t value;
    bool is_known;
    recording* program;

    term() = default;
    KILN_FUNCTION term(long_index_t known)
        : value(known), is_known(true), program(nullptr) {} // NOLINT(*-explicit-constructor)
    KILN_FUNCTION term(long_index_t place, recording* owner)
        : value(place), is_known(false), program(owner) {}

    static KILN_FUNCTION term of(opcode code, const term& a, const term& b, const term& c,
                                 plain_function function = nullptr) {
        if (a.is_known && b.is_known && c.is_known) {
            return detail::compute(code, function, a.value, b.value, c.value);
        }
        recording& owner = *(!a.is_known ? a : b.is_known ? c : b).program;
        const index_t target = owner.registers;
        if (target == max_registers) {
            owner.has_overflowed = true;
            return 0;
        }
        ++owner.registers;
        owner.instructions[target] = {code,     a.is_known, b.is_known, c.is_known, target,
                                      function, a.value,    b.value,    c.value};
        return {target, &owner};
    }

    static KILN_FUNCTION term product(opcode code, const term& a, const term& b) {
        if (a.is_known && b.is_known) {
            return detail::saturated_product(a.value, b.value);
        }
        const term& known = a.is_known ? a : b;
        if (known.is_known && (known.value == 0 || known.value == 1)) {
            return (known.value == 0) == a.is_known ? a : b;
        }
        return of(code, a, b, b);
    }

    friend KILN_FUNCTION term operator+(const term& a, const term& b) {
        if (a.is_known && a.value == 0) {
            return b;
        }
        return b.is_known && b.value == 0 ? a : of(opcode::add, a, b, b);
    }
    friend KILN_FUNCTION term operator-(const term& a, const term& b) {
        return b.is_known && b.value == 0 ? a : of(opcode::subtract, a, b, b);
    }
    friend KILN_FUNCTION term operator*(const term& a, const term& b) {
        return product(opcode::multiply, a, b);
    }
    friend KILN_FUNCTION term operator==(const term& a, const term& b) {
        return a.is_known == b.is_known && a.value == b.value ? term{1} : of(opcode::equal, a, b, b);
    }
    friend KILN_FUNCTION term operator<(const term& a, const term& b) {
        return a.is_known == b.is_known && a.value == b.value ? term{0} : of(opcode::less, a, b, b);
    }

    // On truth values, which are 0 and 1.
    friend KILN_FUNCTION term operator!(const term& a) {
        return a.is_known ? term{a.value == 0 ? 1 : 0} : of(opcode::equal, a, 0, a);
    }
    friend KILN_FUNCTION term operator&&(const term& a, const term& b) {
        if (a.is_known || b.is_known) {
            return (a.is_known ? a.value == 0 : b.value != 0) ? a : b;
        }
        return of(opcode::both, a, b, b);
    }
    friend KILN_FUNCTION term operator||(const term& a, const term& b) {
        if (a.is_known || b.is_known) {
            return (a.is_known ? a.value != 0 : b.value == 0) ? a : b;
        }
        return of(opcode::either, a, b, b);
    }
};

// What algorithms use beside `+ - * == < ! && ||`, for each kind of value.

KILN_FUNCTION bool surely(bool condition) { return condition; }
KILN_FUNCTION bool surely(const term& condition) { return condition.is_known && condition.value != 0; }

KILN_FUNCTION bool is_known(long_index_t) { return true; }
KILN_FUNCTION bool is_known(const term& a) { return a.is_known; }

/// `surely(a == known)`, without recording the comparison.
KILN_FUNCTION bool is_surely(long_index_t a, long_index_t known) { return a == known; }
KILN_FUNCTION bool is_surely(const term& a, long_index_t known) { return a.is_known && a.value == known; }

KILN_FUNCTION long_index_t select(bool condition, long_index_t yes, long_index_t no) {
    return condition ? yes : no;
}
KILN_FUNCTION term select(const term& condition, const term& yes, const term& no) {
    if (condition.is_known) {
        return condition.value != 0 ? yes : no;
    }
    return yes.is_known == no.is_known && yes.value == no.value
               ? yes
               : term::of(opcode::select, condition, yes, no);
}

/// `function(a, b, c)`, which must be total. It is one instruction, whatever it does, but nothing is learnt
/// of its result unless all three are known.
KILN_FUNCTION long_index_t apply(plain_function function, long_index_t a, long_index_t b, long_index_t c) {
    return function(a, b, c);
}
KILN_FUNCTION term apply(plain_function function, const term& a, const term& b, const term& c) {
    return term::of(opcode::call, a, b, c, function);
}

/// A product that may not fit, and is then too large for any layout.
KILN_FUNCTION term saturated_product(const term& a, const term& b) {
    return term::product(opcode::multiply_saturated, a, b);
}

/// A product that fits unless some other check fails, and so need not saturate at run time.
KILN_FUNCTION long_index_t cheap_product(long_index_t a, long_index_t b) {
    return detail::saturated_product(a, b);
}
KILN_FUNCTION term cheap_product(const term& a, const term& b) {
    return term::product(opcode::multiply, a, b);
}

// For a dividend that is not negative.

KILN_FUNCTION bool leaves_no_remainder(const term& a, const term& b) {
    return (a.is_known && a.value == 0) || (b.is_known && b.value == 1);
}

KILN_FUNCTION long_index_t quotient(long_index_t a, long_index_t b) { return b > 0 ? a / b : 0; }
KILN_FUNCTION term quotient(const term& a, const term& b) {
    return detail::leaves_no_remainder(a, b) ? a : term::of(opcode::divide, a, b, b);
}

KILN_FUNCTION long_index_t remainder(long_index_t a, long_index_t b) { return b > 0 ? a % b : 0; }
KILN_FUNCTION term remainder(const term& a, const term& b) {
    return detail::leaves_no_remainder(a, b) ? term{0} : term::of(opcode::remainder, a, b, b);
}

KILN_FUNCTION bool is_multiple(long_index_t a, long_index_t b) { return b <= 0 || a % b == 0; }
KILN_FUNCTION term is_multiple(const term& a, const term& b) {
    return detail::leaves_no_remainder(a, b) ? term{1} : term::of(opcode::divides, a, b, b);
}

/// `0 <= a && a < b`, for a `b` that is not negative.
KILN_FUNCTION bool is_below(long_index_t a, long_index_t b) { return 0 <= a && a < b; }
KILN_FUNCTION term is_below(const term& a, const term& b) {
    return b.is_known && b.value == 0 ? b : term::of(opcode::below, a, b, b);
}

template <class V>
using truth_t = conditional_t<same_as<V, term>, term, bool>;

KILN_FUNCTION long_index_t quotient_up(long_index_t a, long_index_t b) {
    return detail::quotient(a, b) + (detail::is_multiple(a, b) ? 0 : 1);
}

/// Programs divide without sign, so the sum has a bit to spare.
KILN_FUNCTION term quotient_up(const term& a, const term& b) {
    return detail::is_surely(a, 0) ? a : detail::quotient(a + (b - 1), b);
}

template <class V>
KILN_FUNCTION V smaller(const V& a, const V& b) {
    return detail::select(b < a, b, a);
}

} // namespace kiln::detail
