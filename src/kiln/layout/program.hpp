// Straight-line programs on integers: what is left for run time of a layout algorithm.
#pragma once

#include "kiln/layout/leaves.hpp"

namespace kiln::detail {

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
    grow_size,
    grow_above,
    grow_below,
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
    case opcode::grow_size:
        return static_cast<Register>(detail::grow_size(a, b));
    case opcode::grow_above:
        return static_cast<Register>(detail::grow_above(a, b, c));
    case opcode::grow_below:
        return static_cast<Register>(detail::grow_below(a, b, c));
    default:
        return a != 0 ? b : c;
    }
}

/// A literal, or the number of a register.
struct source {
    long_index_t value;
    bool is_known;
};

struct instruction {
    opcode code;
    index_t target;
    source a;
    source b;
    source c;
};

inline constexpr index_t max_registers = 4096;

/// Registers hold the inputs, and then one result for each instruction.
struct recording {
    /// By the register that each sets.
    instruction instructions[max_registers];
    index_t inputs;
    index_t registers;
};

} // namespace kiln::detail
