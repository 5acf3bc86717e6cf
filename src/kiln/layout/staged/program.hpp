// Straight-line programs on integers: what is left for run time of a layout algorithm.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#endif

namespace kiln::detail {

/// `a * b`, or the highest or lowest value but one if it does not fit. No layout reaches that far.
KILN_FUNCTION long_index_t saturated_product(long_index_t a, long_index_t b) {
    if (a == static_cast<index_t>(a) && b == static_cast<index_t>(b)) {
        return a * b; // All that the optimiser keeps, where it knows that the factors have 32 bits.
    }
    constexpr long_index_t most = highest<long_index_t>;
    if constexpr (sizeof(wide_t) > sizeof(long_index_t)) {
        const wide_t exact = wide_t{a} * b;
        return exact > most ? most : static_cast<long_index_t>(exact < -most ? -most : exact);
    } else {
        if (b != 0 && detail::magnitude<uint64_t>(a) > uint64_t{most} / detail::magnitude<uint64_t>(b)) {
            return (a < 0) == (b < 0) ? most : -most;
        }
        return a * b;
    }
}

enum class opcode : unsigned char {
    add,
    subtract,
    multiply,
    divide,
    remainder,
    divides,
    less,
    below,
    equal,
    both,
    either,
    select,
    // These need 64 bits.
    multiply_saturated,
    call,
};

using plain_function = long_index_t (*)(long_index_t, long_index_t, long_index_t);

/// Total, since a program runs before its operands are judged: sums and products wrap, and a divisor below 1
/// gives 0.
template <class Register>
KILN_INLINE Register compute(opcode code, plain_function function, Register a, Register b, Register c) {
    const auto x = static_cast<magnitude_t<Register>>(a);
    const auto y = static_cast<magnitude_t<Register>>(b);
    switch (code) {
    case opcode::add:
        return static_cast<Register>(x + y);
    case opcode::subtract:
        return static_cast<Register>(x - y);
    case opcode::multiply:
        return static_cast<Register>(x * y);
    case opcode::divide:
        return b > 0 ? static_cast<Register>(x / y) : 0;
    case opcode::remainder:
        return b > 0 ? static_cast<Register>(x % y) : 0;
    case opcode::divides:
        return b > 0 ? x % y == 0 : 1;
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
    case opcode::multiply_saturated:
        return static_cast<Register>(detail::saturated_product(a, b));
    case opcode::call:
        return static_cast<Register>(function(a, b, c));
    default:
        return a != 0 ? b : c;
    }
}

/// Each operand is a literal if it is known, and else the number of a register. The members are flat, since
/// constant evaluation allocates for each nested one.
struct instruction {
    opcode code;
    bool a_is_known;
    bool b_is_known;
    bool c_is_known;
    index_t target;
    plain_function function;
    long_index_t a;
    long_index_t b;
    long_index_t c;
};

KILN_FUNCTION bool needs_64_bits(const instruction& i) {
    return i.code >= opcode::multiply_saturated || i.a != static_cast<index_t>(i.a) ||
           i.b != static_cast<index_t>(i.b) || i.c != static_cast<index_t>(i.c);
}

inline constexpr index_t max_registers = 4096;

/// Registers hold the inputs, and then one result for each instruction.
struct recording {
    /// By the register that each sets.
    instruction instructions[max_registers];
    index_t inputs;
    index_t registers;
    /// Whether an instruction found no register. The program is then of no use.
    bool has_overflowed;
};

} // namespace kiln::detail
