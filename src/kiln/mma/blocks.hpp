// From a fragment to the registers of matrix instructions, and back.
#pragma once

#include "kiln/mma/plan.hpp"

namespace kiln::detail {

/// Where a word of one instruction's operand is in a fragment, in bytes from its block's first element. Its
/// elements are neighbours there.
template <class Map, class Spread>
KILN_FUNCTION index_t byte_of_word(index_t word, index_t element_bytes, index_t pitch) {
    constexpr index_t rows = digits_of<Spread>.size_of(0);
    constexpr index_t columns = digits_of<Spread>.size_of(1);
    constexpr index_t held_columns = digits_of<Spread>.values_in(1);
    const index_t held = Map{}(0, word * 4 / element_bytes);
    const index_t i = detail::place_of(digits_of<Spread>, held % rows * columns + held / rows).in_share;
    return (i / held_columns * pitch + i % held_columns) * element_bytes;
}

/// Those of all the words. Instructions for inputs of one size share them.
template <class Map, class Spread, index_t ElementBytes, index_t Pitch, class Words>
struct bytes_of_words;
template <class Map, class Spread, index_t ElementBytes, index_t Pitch, index_t... Words>
struct bytes_of_words<Map, Spread, ElementBytes, Pitch, sequence<Words...>> {
    using type = sequence<detail::byte_of_word<Map, Spread>(Words, ElementBytes, Pitch)...>;
};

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

    using word_bytes = typename bytes_of_words<typename unit::map, typename unit::spread, element_bytes,
                                               pitch, make_index_sequence<words>>::type;

    template <bool IsPacking, class Byte, index_t... Bytes>
    KILN_INLINE_IN_KERNELS void move(Byte* registers, sequence<Bytes...>) {
        KILN_UNROLL
        for (index_t i = 0; i < down; ++i) {
            KILN_UNROLL
            for (index_t j = 0; j < across; ++j) {
                Byte* const first = registers + (i * block_rows * pitch + j * block_columns) * element_bytes;
                if constexpr (IsPacking) {
                    blocks[i][j] = {{detail::load_bytes<uint32_t>(first + Bytes)...}};
                } else {
                    const uint32_t* word = blocks[i][j].each;
                    (detail::store_bytes(first + Bytes, *word++), ...);
                }
            }
        }
    }

    KILN_INLINE_IN_KERNELS void pack(const void* registers) {
        move<true>(static_cast<const unsigned char*>(registers), word_bytes{});
    }
    KILN_INLINE_IN_KERNELS void unpack(void* registers) {
        move<false>(static_cast<unsigned char*>(registers), word_bytes{});
    }
};

} // namespace kiln::detail
