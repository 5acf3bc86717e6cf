// A view of shared memory, as the blocks that are each one `wgmma`'s operand.
#pragma once

#include "kiln/hopper/instructions.hpp"
#include "kiln/hopper/wgmma.hpp"

namespace kiln::detail {

/// The first index of `Mode` that thread `id` holds.
template <class D, index_t Mode>
KILN_INLINE index_t first_held(index_t id) {
    constexpr digit_list all = digits_of<D>;
    index_t index = 0;
    index_t place = 1;
    KILN_UNROLL
    for (index_t i = 0; i < all.count; ++i) {
        const digit d = all.digits[i];
        index += d.mode == Mode && d.is_of_threads() ? id / d.id_step % d.extent * place : 0;
        place *= d.mode == Mode ? d.extent : 1;
    }
    return index;
}

/// `D` is the plan's distribution of the operand.
template <class Instruction, mma_operand Which, class D, class View>
struct shared_blocks {
    using unit = instruction_operand<Instruction, Which>;
    using element = typename Instruction::input_type;
    using strided = typename View::strided_type;

    static constexpr index_t element_bytes = stored_bits<element> / 8;
    static constexpr index_t width = swizzle_width<typename View::layout_type, element_bytes>;
    static constexpr index_t down = digits_of<D>.values_in(0) / digits_of<typename unit::spread>.values_in(0);
    static constexpr index_t across = digits_of<D>.size_of(1) / unit::columns;
    static constexpr described_tile found =
        described<strided, unit::rows, element_bytes, (kiln::max)(width, chunk_bytes)>;
    static constexpr bool is_transposed = found.descriptor.is_transposed;

    /// Of the view's first element, before the swizzle.
    uint32_t address;
    /// Where the blocks of this thread's four warps start.
    index_t first_row;
    /// The simulator's, at address 0.
    const unsigned char* memory;

    template <class Thread>
    static KILN_INLINE shared_blocks of(Thread t, index_t id, const View& v) {
        const auto origin = static_cast<index_t>(detail::origin_of(v.layout())) * element_bytes;
        constexpr described_tile tile = found;
        if (!tile.can_start_at(origin)) {
            detail::fail("kiln::multiply_add: no descriptor of wgmma starts {} bytes into this swizzle",
                         origin);
        }
        if (!v.in_bounds(number<0>{}, number<0>{}) ||
            !v.in_bounds(kiln::size<0>(v) - number<1>{}, kiln::size<1>(v) - number<1>{})) {
            detail::fail("kiln::multiply_add: wgmma reads all of {}, but some of it does not exist", v);
        }
        const auto* const data = reinterpret_cast<const unsigned char*>(detail::address_of(v.data()));
        detail::require_in_shared_memory("multiply_add", data);
        const uint32_t start = hopper_of<Thread>::shared_address(t, data);
        if constexpr (width == chunk_bytes && View::alignment_type::base_bits < 8 * chunk_bytes) {
            if (start % chunk_bytes != 0) {
                detail::fail(
                    "kiln::multiply_add: wgmma's operand must be cut from a view that is aligned to {} bytes",
                    chunk_bytes);
            }
        }
        constexpr index_t group = 32 * wgmma_warps;
        return {start + static_cast<uint32_t>(origin), detail::first_held<D, 0>(id / group * group),
                data - start};
    }

    KILN_INLINE uint64_t descriptor(index_t i, index_t k) const {
        constexpr uint64_t fields = found.descriptor.encoded();
        constexpr index_t rows_of_round = digits_of<D>.size_of(0) / down;
        constexpr uint32_t chunk = chunk_bytes / element_bytes;
        const auto offset =
            static_cast<uint32_t>(strided{}(first_row + i * rows_of_round, k * unit::columns));
        const uint32_t start = (address / chunk_bytes & matrix_descriptor::field_mask) + offset / chunk;
        return fields >> 32 << 32 | (static_cast<uint32_t>(fields) + start);
    }

#if !KILN_ON_DEVICE && KILN_HOSTED
    /// From the descriptor's bits alone.
    const unsigned char* element_at(uint64_t bits, index_t row, index_t k) const {
        const matrix_descriptor read = matrix_descriptor::decoded(bits, is_transposed);
        return memory +
               detail::swizzled_address(
                   matrix_descriptor::address_in(bits) + read.offset_of(row, k, element_bytes), read.width);
    }

    /// Each warp reads all of the group's blocks. Its lanes take turns to announce a chunk.
    void announce_reads(index_t lane) const {
        constexpr index_t chunk = chunk_bytes / element_bytes;
        constexpr index_t in_line = (is_transposed ? unit::rows : unit::columns) / chunk;
        for (index_t block = 0; block < down * across; ++block) {
            const uint64_t bits = descriptor(block / across, block % across);
            for (index_t i = lane; i < unit::rows * unit::columns / chunk; i += 32) {
                const index_t line = i / in_line;
                const index_t along = i % in_line * chunk;
                in_shared_memory::watch_bytes(memory_use::read,
                                              is_transposed ? element_at(bits, along, line)
                                                            : element_at(bits, line, along),
                                              chunk_bytes);
            }
        }
    }

    struct matrix : plain_matrix<typename Instruction::sum_type, unit::rows, unit::columns> {
        const shared_blocks* blocks;

        void gather(index_t i, index_t j) {
            const uint64_t bits = blocks->descriptor(i, j);
            for (index_t e = 0; e < unit::rows * unit::columns; ++e) {
                element x;
                KILN_MEMCPY(static_cast<void*>(&x), blocks->element_at(bits, e % unit::rows, e / unit::rows),
                            sizeof x);
                this->values[e] =
                    static_cast<typename Instruction::sum_type>(x); // NOLINT(*-signed-char-misuse)
            }
        }
    };
#endif
};

enum class operand_fault : unsigned char { none, kind, shape, layout, order };

/// The pointer of a view with an origin is judged with that, when it runs.
template <class View>
inline constexpr bool is_shared_tile =
    shared_view<View> && !View::bounds_type::has_guards && view_rank<View> == 2 &&
    known_at_compile_time<typename View::strided_type> &&
    (swizzled<typename View::layout_type> || View::alignment_type::base_bits >= 8 * chunk_bytes);

template <class Instruction, mma_operand Which, class D, class View>
KILN_FUNCTION operand_fault fault_of_view() {
    using tile = typename View::strided_type;
    if constexpr (!is_shared_tile<View>) {
        return operand_fault::kind;
    } else if constexpr (kiln::size<0>(tile{}) != digits_of<D>.size_of(0) ||
                         kiln::size<1>(tile{}) != digits_of<D>.size_of(1)) {
        return operand_fault::shape;
    } else {
        using blocks = shared_blocks<Instruction, Which, D, View>;
        using origin = decltype(detail::origin_of(detail::declval<View>().layout()));
        const index_t known_origin = static_integer<origin> ? static_cast<index_t>(origin{}) : 0;
        if (blocks::width == 0 || !blocks::found.fits ||
            !blocks::found.can_start_at(known_origin * blocks::element_bytes)) {
            return operand_fault::layout;
        }
        return blocks::is_transposed && blocks::element_bytes != 2 ? operand_fault::order
                                                                   : operand_fault::none;
    }
}

template <class Instruction, mma_operand Which, class D, class Operand>
KILN_FUNCTION operand_fault fault_of_operand() {
    if constexpr (!any_fragment<Operand>) {
        return detail::fault_of_view<Instruction, Which, D, view_t<const Operand>>();
    } else if constexpr (Which == mma_operand::b) {
        return operand_fault::kind;
    } else {
        return same_as<distribution_t<Operand>, D> ? operand_fault::none : operand_fault::shape;
    }
}

template <char Name, class Operand, class Planned, operand_fault Fault>
struct wgmma_operand_rule : rule {
    static_assert(
        bool{Fault != operand_fault::kind},
        "kiln::multiply_add: wgmma takes B, and A unless it is a fragment, as a view of a shared_array "
        "with a static layout, aligned to 16 bytes");
    static_assert(
        bool{Fault != operand_fault::shape},
        "kiln::multiply_add: this operand must have the plan's shape, and a fragment its distribution");
    static_assert(bool{Fault != operand_fault::layout},
                  "kiln::multiply_add: no descriptor of wgmma reads this layout; take panel_layout");
    static_assert(bool{Fault != operand_fault::order},
                  "kiln::multiply_add: wgmma reads an operand of 8 bits only where K is contiguous");
};

template <class Instruction, mma_operand Which, class D, class Operand>
using wgmma_rule_for = wgmma_operand_rule<Which == mma_operand::a ? 'a' : 'b', Operand, D,
                                          detail::fault_of_operand<Instruction, Which, D, Operand>()>;

template <class Instruction, mma_operand Which, class D, class Thread, class Operand>
KILN_INLINE auto blocks_of([[maybe_unused]] Thread t, [[maybe_unused]] index_t id, const Operand& x) {
    if constexpr (any_fragment<Operand>) {
        operand_blocks<Instruction, Which, D> blocks{};
        blocks.pack(x.registers.storage);
        return blocks;
    } else {
        return shared_blocks<Instruction, Which, D, view_t<const Operand>>::of(t, id, kiln::as_view(x));
    }
}

} // namespace kiln::detail
