// One instruction, repeated over a block's warps and over a tile.
#pragma once

#include "kiln/mma/instruction.hpp"

namespace kiln {

struct renumber_k_t {};

/// Lets `make_mma` deal out K so that each thread holds longer runs of it. The sums are the same.
KILN_OBJECT renumber_k_t renumber_k{};

namespace detail {

struct keep_k_t {};

enum class mma_operand : unsigned char { a, b, c };

/// Which of M, N and K are an operand's two modes.
KILN_FUNCTION index_t axis_of(mma_operand which, index_t mode) {
    return mode == 0 ? (which == mma_operand::b ? 1 : 0) : (which == mma_operand::c ? 1 : 2);
}

/// One operand of one instruction. Making its distribution proves that the map covers the tile.
template <class Instruction, mma_operand Which>
struct instruction_operand {
    using map = conditional_t<
        Which == mma_operand::a, decltype(Instruction::a()),
        conditional_t<Which == mma_operand::b, decltype(Instruction::b()), decltype(Instruction::c())>>;
    static constexpr index_t rows = kiln::get<detail::axis_of(Which, 0)>(Instruction::shape());
    static constexpr index_t columns = kiln::get<detail::axis_of(Which, 1)>(Instruction::shape());
    using spread = decltype(kiln::make_distribution(sequence<rows, columns>{}, map{}));
};

/// Along M and N the warps take blocks in turn, as `distribute` deals them. Along K each has them all.
KILN_FUNCTION digit_list over_tile(const digit_list& lanes, mma_operand which, const digit_list& warps,
                                   const index_t* extents, index_t run_of_k) {
    digit_list result(lanes.threads * warps.threads, 2);
    for (index_t m = 0; m < 2; ++m) {
        const index_t axis = detail::axis_of(which, m);
        const bool is_renumbered = axis == 2 && run_of_k > 1;
        result.add(m, is_renumbered ? run_of_k : 1, 0);
        for (const digit& d : lanes) {
            result.add(m, d.mode == m && (!is_renumbered || d.is_of_threads()) ? d.extent : 1, d.id_step);
        }
        for (const digit& d : warps) {
            result.add(m, d.mode == axis ? d.extent : 1, long_index_t{d.id_step} * lanes.threads);
        }
        result.add(m, extents[axis] / result.size_of(m), 0);
    }
    return result;
}

template <class Instruction, class Shape, class Warps, bool IsRenumbered, mma_operand Which>
struct operand_digits;

template <class Instruction, index_t M, index_t N, index_t K, class Warps, bool IsRenumbered,
          mma_operand Which>
struct operand_digits<Instruction, sequence<M, N, K>, Warps, IsRenumbered, Which> {
    static KILN_FUNCTION digit_list find() {
        const digit_list lanes = digits_of<typename instruction_operand<Instruction, Which>::spread>;
        const index_t extents[] = {M, N, K};
        const index_t in_vector = widest_access_bits / stored_bits<typename Instruction::input_type>;
        const index_t run_of_k =
            IsRenumbered ? detail::common_factor(detail::power_of_two_in(K / lanes.threads_in(1)), in_vector)
                         : 1;
        return detail::over_tile(lanes, Which, digits_of<Warps>, extents, run_of_k);
    }
    static constexpr digit_list digits = find();
};

template <class Shape, class Warps, index_t MostWarps>
struct mma_arguments_rule {
    static constexpr bool has_three_extents = known_at_compile_time<Shape> && flat_length<Shape> == 3;
    static constexpr bool has_two_modes = known_at_compile_time<Warps> && layout_rank<Warps> == 2;
    static constexpr bool numbers_warps =
        has_two_modes && kiln::is_bijective(Warps{}) && kiln::size(Warps{}) <= MostWarps;
    static constexpr bool holds = has_three_extents && numbers_warps;
    static_assert(has_three_extents, "kiln::make_mma: the shape must be three static integers: M, N and K");
    static_assert(
        has_two_modes,
        "kiln::make_mma: the layout of the warps must have two modes, along M and N, and be static");
    static_assert(
        bool{numbers_warps || !has_two_modes},
        "kiln::make_mma: the layout must number the warps one to one, and a block have room for them");
};

/// `Round` is the shape that all the warps make with one instruction each.
template <class Tile, class Round>
inline constexpr bool is_whole_rounds = false;
template <index_t M, index_t N, index_t K, index_t Down, index_t Across, index_t Deep>
inline constexpr bool is_whole_rounds<sequence<M, N, K>, sequence<Down, Across, Deep>> =
    M > 0 && N > 0 && K > 0 && M % Down == 0 && N % Across == 0 && K % Deep == 0;

} // namespace detail

/// What `make_mma` gives: the distributions of the operands over (M, K), (N, K) and (M, N).
template <any_matrix_instruction Instruction, any_distribution A, any_distribution B, any_distribution C>
struct mma_plan {
    static KILN_INLINE Instruction instruction() { return {}; }
    static KILN_INLINE auto threads() { return C::threads(); }
    static KILN_INLINE auto shape() {
        return kiln::to_sequence(kiln::push_back(C::shape(), kiln::get<1>(A::shape())));
    }

    static KILN_INLINE A a() { return {}; }
    static KILN_INLINE B b() { return {}; }
    static KILN_INLINE C c() { return {}; }
};

template <class Instruction, class A, class B, class C>
struct is_known_at_compile_time<mma_plan<Instruction, A, B, C>> : bool_constant<true> {};

/// A plan for a tile of M x N x K. `warps` maps a coordinate along M and N to a warp, one to one.
template <any_matrix_instruction Instruction, integer_tuple Shape, strided_layout Warps,
          detail::one_of<detail::keep_k_t, renumber_k_t> Order = detail::keep_k_t>
KILN_INLINE auto make_mma(Instruction, Shape, Warps, Order = Order{}) {
    using namespace detail;
    constexpr index_t most_warps = most_block_threads / kiln::size<0>(Instruction::c());
    if constexpr (mma_arguments_rule<Shape, Warps, most_warps>{}.holds) {
        constexpr bool is_renumbered = same_as<Order, renumber_k_t>;
        static_assert(conditional_t<is_renumbered, warp_instruction_rule<Instruction>, rule>{}.holds);
        using shape = decltype(kiln::to_sequence(Shape{}));
        constexpr index_t down = kiln::size<0>(Warps{});
        constexpr index_t across = kiln::size<1>(Warps{});
        static_assert(
            detail::is_whole_rounds<shape, decltype(Instruction::shape() * sequence<down, across, 1>{})>,
            "kiln::make_mma: the tile must be a multiple of the instruction's shape times the warps");
        using warps = decltype(kiln::distribute(sequence<down, across>{}, Warps{}));
        return mma_plan<
            Instruction,
            distribution_from<operand_digits<Instruction, shape, warps, is_renumbered, mma_operand::a>>,
            distribution_from<operand_digits<Instruction, shape, warps, is_renumbered, mma_operand::b>>,
            distribution_from<operand_digits<Instruction, shape, warps, false, mma_operand::c>>>{};
    }
}

KILN_NAMES_ITS_RULE(make_mma, takes_any_matrix_instruction_a_shape_and_a_layout_of_warps)

} // namespace kiln
