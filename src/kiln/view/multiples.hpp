// Which powers of two surely divide a run-time value, so that parts of a view keep their alignment.
#pragma once

#include "kiln/view/pointer.hpp"

namespace kiln::detail {

/// How many low bits of a value are surely 0, given that count for the run-time strides of `layout`.
KILN_FUNCTION index_t sure_zeros(long_index_t known, const node<long_index_t>&, index_t) {
    const auto bits = static_cast<uint64_t>(known);
    return known == 0 ? 63 : detail::highest_bit(bits & (0 - bits));
}

struct zero_counts {
    index_t of_register[max_registers];

    KILN_FUNCTION index_t of(bool is_known, long_index_t value) const {
        return is_known ? detail::sure_zeros(value, {}, 0) : of_register[value];
    }

    KILN_FUNCTION index_t of_result(const instruction& i) const {
        if (i.code == opcode::add || i.code == opcode::subtract) {
            return kiln::min(of(i.a_is_known, i.a), of(i.b_is_known, i.b));
        }
        if (i.code == opcode::multiply || i.code == opcode::multiply_saturated) {
            return kiln::min(of(i.a_is_known, i.a) + of(i.b_is_known, i.b), 63);
        }
        return i.code == opcode::select ? kiln::min(of(i.b_is_known, i.b), of(i.c_is_known, i.c)) : 0;
    }
};

KILN_FUNCTION index_t sure_zeros(const term& t, const node<term>& layout, index_t stride_zeros) {
    zero_counts zeros;
    for (index_t i = 0; !t.is_known && i <= t.value; ++i) {
        zeros.of_register[i] = i < t.program->inputs ? 0 : zeros.of_result(t.program->instructions[i]);
        if (i < t.program->inputs) {
            for (const node<term>& n : layout) {
                zeros.of_register[i] =
                    !n.stride.is_known && n.stride.value == i ? stride_zeros : zeros.of_register[i];
            }
        }
    }
    return zeros.of(t.is_known, t.value);
}

} // namespace kiln::detail
