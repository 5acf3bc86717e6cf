// A tile's product, from fragments.
#pragma once

#include "kiln/mma/emulation.hpp"

namespace kiln {
namespace detail {

template <class Instruction>
struct row_of;
template <class Target, class Row>
struct row_of<matrix_instruction<Target, Row>> {
    using type = Row;
};

template <class Instruction, class A, class B, class C>
struct tile_product {
    static constexpr index_t warps = 1;

    using a_blocks = operand_blocks<Instruction, mma_operand::a, A>;
    using b_blocks = operand_blocks<Instruction, mma_operand::b, B>;
    using c_blocks = operand_blocks<Instruction, mma_operand::c, C>;

    a_blocks a;
    b_blocks b;
    c_blocks c;

#if KILN_ON_DEVICE
    /// It turns back at the end of each row, so that one operand stays from each instruction to the next.
    KILN_DEVICE_INLINE void issue() {
        KILN_UNROLL
        for (index_t k = 0; k < a_blocks::across; ++k) {
            KILN_UNROLL
            for (index_t m = 0; m < c_blocks::down; ++m) {
                KILN_UNROLL
                for (index_t i = 0; i < c_blocks::across; ++i) {
                    const index_t n = m % 2 == 0 ? i : c_blocks::across - 1 - i;
                    row_of<Instruction>::type::issue(a.blocks[m][k], b.blocks[n][k], c.blocks[m][n]);
                }
            }
        }
    }
#else
    static void before_exchange() {}
    static void after_exchange() {}

    static void exchange(void* const* lanes) {
        using sum = typename Instruction::sum_type;
        detail::add_products<c_blocks, a_blocks::across>(
            matrix_of_lanes<sum, tile_product, a_blocks, &tile_product::a>(lanes),
            matrix_of_lanes<sum, tile_product, b_blocks, &tile_product::b>(lanes),
            matrix_of_lanes<sum, tile_product, c_blocks, &tile_product::c>(lanes));
    }
#endif
};

template <char Operand, class Given, class Planned>
struct operand_type_rule : rule {
    static_assert(bool{same_as<Given, Planned>},
                  "kiln::multiply_add: this operand must have the instruction's type of element");
};

template <char Operand, class Given, class Planned>
struct operand_distribution_rule : rule {
    static_assert(bool{same_as<Given, Planned>},
                  "kiln::multiply_add: this operand must have the plan's distribution");
};

} // namespace detail

/// `c(m, n) += a(m, k) * b(n, k)`, over `k`. Every thread of the block calls it.
template <gpu_thread Thread, class Instruction, class A, class B, class C, any_fragment Left,
          any_fragment Right, class Sum, class Total>
KILN_INLINE void multiply_add(Thread t, mma_plan<Instruction, A, B, C>, const Left& a, const Right& b,
                              fragment<Sum, Total>& c, detail::call_site site = detail::call_site::here()) {
    using input = typename Instruction::input_type;
    static_assert(bool{detail::same_as<detail::remove_const_t<decltype(Thread::target)>,
                                       decltype(Instruction::target())>},
                  "kiln::multiply_add: the plan must be for the thread's target");
    static_assert(detail::operand_type_rule<'a', detail::input_t<typename Left::value_type>, input>{}.holds);
    static_assert(detail::operand_type_rule<'b', detail::input_t<typename Right::value_type>, input>{}.holds);
    static_assert(detail::operand_type_rule<'c', Sum, typename Instruction::sum_type>{}.holds);
    static_assert(detail::operand_distribution_rule<'a', detail::distribution_t<Left>, A>{}.holds);
    static_assert(detail::operand_distribution_rule<'b', detail::distribution_t<Right>, B>{}.holds);
    static_assert(detail::operand_distribution_rule<'c', detail::remove_cvref_t<Total>, C>{}.holds);
    static_cast<void>(detail::id_in<C>(t));

    detail::tile_product<Instruction, A, B, C> work{};
    work.a.pack(a.registers.storage);
    work.b.pack(b.registers.storage);
    work.c.pack(c.registers.storage);
    Thread::primitives::collective(t, work, site);
    work.c.unpack(c.registers.storage);
}

} // namespace kiln
