// From a fragment to the registers of matrix instructions, and back.
#pragma once

#include "kiln/mma/plan.hpp"

namespace kiln::detail {

/// A fragment of `D`, as blocks that are each one instruction's operand. An instruction's digits are the
/// least significant, so a block is a rectangle of the share. Along K any order serves, since A and B have
/// the same.
template <class Instruction, mma_operand Which, class D>
struct operand_blocks {
    using unit = instruction_operand<Instruction, Which>;
    using element = conditional_t<Which == mma_operand::c, typename Instruction::sum_type,
                                  typename Instruction::input_type>;

    static constexpr index_t element_bytes = stored_bits<element> / 8;
    static constexpr index_t elements = kiln::size<1>(typename unit::map{});
    static constexpr index_t words = elements * element_bytes / 4;
    static constexpr index_t block_rows = digits_of<typename unit::spread>.values_in(0);
    static constexpr index_t block_columns = elements / block_rows;
    static constexpr index_t pitch = digits_of<D>.values_in(1);
    static constexpr index_t down = digits_of<D>.values_in(0) / block_rows;
    static constexpr index_t across = pitch / block_columns;

    operand_words<words> blocks[size_t{down}][size_t{across}];

    /// Where a word is in the fragment, from its block's first element. Its elements are neighbours there.
    static KILN_FUNCTION index_t byte_of_word(index_t word) {
        const index_t held = typename unit::map{}(0, word * 4 / element_bytes);
        const index_t in_block = detail::place_of(digits_of<typename unit::spread>,
                                                  held % unit::rows * unit::columns + held / unit::rows)
                                     .in_share;
        return (in_block / block_columns * pitch + in_block % block_columns) * element_bytes;
    }

    template <bool IsPacking, class Byte, index_t... Words>
    KILN_INLINE_IN_KERNELS void move(Byte* registers, sequence<Words...>) {
        KILN_UNROLL
        for (index_t i = 0; i < down; ++i) {
            KILN_UNROLL
            for (index_t j = 0; j < across; ++j) {
                Byte* const first = registers + (i * block_rows * pitch + j * block_columns) * element_bytes;
                if constexpr (IsPacking) {
                    blocks[i][j] = {
                        {detail::load_bytes<uint32_t>(first + number<byte_of_word(Words)>::value)...}};
                } else {
                    (detail::store_bytes(first + number<byte_of_word(Words)>::value,
                                         blocks[i][j].each[Words]),
                     ...);
                }
            }
        }
    }

    KILN_INLINE_IN_KERNELS void pack(const void* registers) {
        move<true>(static_cast<const unsigned char*>(registers), make_index_sequence<words>{});
    }
    KILN_INLINE_IN_KERNELS void unpack(void* registers) {
        move<false>(static_cast<unsigned char*>(registers), make_index_sequence<words>{});
    }
};

} // namespace kiln::detail
