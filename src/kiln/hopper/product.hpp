// A tile's product by `wgmma`.
#pragma once

#include "kiln/hopper/issue.hpp"
#include "kiln/hopper/operand.hpp"

namespace kiln {
namespace detail {

template <class Instruction, class ABlocks, class BBlocks, class C>
struct group_product {
    static constexpr index_t warps = wgmma_warps;
    static constexpr bool is_a_shared = requires { ABlocks::is_transposed; };

    using c_blocks = operand_blocks<Instruction, mma_operand::c, C>;

    ABlocks a;
    BBlocks b;
    c_blocks c;
    index_t lane;

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    KILN_DEVICE_INLINE void issue() {
        using row = typename row_of<Instruction>::type;
        if constexpr (!is_a_shared) {
            detail::pin(a);
        }
        detail::pin(c);
        detail::begin_wgmmas();
        KILN_UNROLL
        for (index_t k = 0; k < BBlocks::across; ++k) {
            KILN_UNROLL
            for (index_t i = 0; i < c_blocks::down * c_blocks::across; ++i) {
                const index_t m = i / c_blocks::across;
                const index_t n = i % c_blocks::across;
                if constexpr (is_a_shared) {
                    detail::issue_wgmma<true, ABlocks::is_transposed, BBlocks::is_transposed>(
                        row{}, {}, a.descriptor(m, k), b.descriptor(n, k), c.blocks[m][n]);
                } else {
                    detail::issue_wgmma<false, false, BBlocks::is_transposed>(
                        row{}, a.blocks[m][k], 0, b.descriptor(n, k), c.blocks[m][n]);
                }
            }
        }
        detail::finish_wgmmas();
        detail::pin(c);
    }
#elif !KILN_ON_DEVICE && KILN_HOSTED
    void before_exchange() const {
        if constexpr (is_a_shared) {
            a.announce_reads(lane);
        }
        b.announce_reads(lane);
    }
    static void after_exchange() {}

    static void exchange(void* const* lanes) {
        using sum = typename Instruction::sum_type;
        const group_product& first = *static_cast<const group_product*>(lanes[0]);
        for (index_t i = 1; i < 32 * warps; ++i) {
            const group_product& other = *static_cast<const group_product*>(lanes[i]);
            bool agrees = other.b.address == first.b.address;
            if constexpr (is_a_shared) {
                agrees = agrees && other.a.address == first.a.address;
            }
            if (!agrees) {
                detail::fail("kiln::multiply_add: threads 0 and {} of four warps give different views", i);
            }
        }
        const auto left = [&] {
            if constexpr (is_a_shared) {
                return typename ABlocks::matrix{{}, &first.a};
            } else {
                return matrix_of_lanes<sum, group_product, ABlocks, &group_product::a>(lanes);
            }
        };
        detail::add_products<c_blocks, BBlocks::across>(
            left(), typename BBlocks::matrix{{}, &first.b},
            matrix_of_lanes<sum, group_product, c_blocks, &group_product::c>(lanes));
    }
#endif
};

template <class T>
concept fragment_or_view = any_fragment<T> || viewable<const T&>;

} // namespace detail

/// `c(m, n) += a(m, k) * b(n, k)`, over `k`. `b` is in shared memory, and `a` there or in a fragment. Every
/// thread of the plan calls it. When it returns, the product is done, and this warp has read the operands.
template <gpu_thread Thread, class Target, class Input, index_t N, class A, class B, class C,
          detail::fragment_or_view Left, detail::fragment_or_view Right, class Sum, class Total>
KILN_INLINE void multiply_add(Thread t,
                              mma_plan<matrix_instruction<Target, detail::wgmma_row<Input, N>>, A, B, C> plan,
                              const Left& a, const Right& b, fragment<Sum, Total>& c,
                              detail::call_site site = detail::call_site::here()) {
    using instruction = decltype(plan.instruction());
    static_assert(detail::hopper_rule<Thread>{}.holds);
    static_assert(detail::operand_type_rule<'a', detail::input_t<typename Left::value_type>, Input>{}.holds);
    static_assert(detail::operand_type_rule<'b', detail::input_t<typename Right::value_type>, Input>{}.holds);
    static_assert(detail::operand_type_rule<'c', Sum, typename instruction::sum_type>{}.holds);
    static_assert(detail::wgmma_rule_for<instruction, detail::mma_operand::a, A, Left>{}.holds);
    static_assert(detail::wgmma_rule_for<instruction, detail::mma_operand::b, B, Right>{}.holds);
    static_assert(detail::operand_distribution_rule<'c', detail::remove_cvref_t<Total>, C>{}.holds);
    const index_t id = detail::id_in<C>(t);

    auto left = detail::blocks_of<instruction, detail::mma_operand::a, A>(t, id, a);
    auto right = detail::blocks_of<instruction, detail::mma_operand::b, B>(t, id, b);
    detail::group_product<instruction, decltype(left), decltype(right), C> work{left, right, {}, id % 32};
    work.c.pack(c.registers.storage);
    Thread::primitives::collective(t, work, site);
    work.c.unpack(c.registers.storage);
}

} // namespace kiln
