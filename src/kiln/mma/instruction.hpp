// Choosing a row of the table.
#pragma once

#include "kiln/mma/table.hpp"

namespace kiln {

/// What `mma_instruction` gives. Making a plan proves that its maps cover their tiles.
template <gpu_target Target, class Row>
struct matrix_instruction {
    using input_type = typename Row::input;
    using sum_type = typename Row::sum;

    static KILN_INLINE Target target() { return {}; }
    /// M, N and K.
    static KILN_INLINE typename Row::maps::shape shape() { return {}; }

    /// From (lane, element) to `m + M * k`, `n + N * k` and `m + M * n`.
    static KILN_INLINE typename Row::maps::a a() { return {}; }
    static KILN_INLINE typename Row::maps::b b() { return {}; }
    static KILN_INLINE typename Row::maps::c c() { return {}; }
};

template <class Target, class Row>
struct is_known_at_compile_time<matrix_instruction<Target, Row>> : bool_constant<true> {};

namespace detail {

/// A platform's half stands for kiln's.
template <class T>
struct input_for {
    using type = T;
};
template <any_half T>
struct input_for<T> {
    using type = half_for<T>;
};

template <class T>
using input_t = typename input_for<remove_const_t<T>>::type;

template <class Target, class Input, class... Rows>
KILN_INLINE auto rows_for(type_list<Rows...>) {
    return kiln::concat(conditional_t < Rows::is_on(Target::chip) && same_as<typename Rows::input, Input>,
                        tuple<matrix_instruction<Target, Rows>>, tuple < >> {}...);
}

template <class Target, class... Rows>
KILN_INLINE auto inputs_of(type_list<Rows...>) {
    return kiln::unique(kiln::concat(
        conditional_t<Rows::is_on(Target::chip), tuple<type_constant<typename Rows::input>>, tuple<>>{}...));
}

template <class Wanted, class Inputs>
struct input_rule;
template <class Wanted, class... Inputs>
struct input_rule<Wanted, tuple<type_constant<Inputs>...>> {
    static constexpr bool holds = (same_as<Wanted, Inputs> || ...);
    static_assert(holds,
                  "kiln::mma_instruction: the target has instructions only for these other types of input; "
                  "docs/reference/mma.md has their names");
};

template <class Wanted, class... Shapes>
struct shape_rule {
    static constexpr bool holds = (same_as<Wanted, Shapes> || ...);
    static_assert(
        holds, "kiln::mma_instruction: for this input, one warp of the target has only these other shapes");
};

template <class Shape, class... Instructions>
KILN_INLINE auto with_shape(tuple<Instructions...>) {
    return kiln::get<0>(kiln::concat(
        conditional_t<same_as<Shape, decltype(Instructions::shape())>, tuple<Instructions>, tuple<>>{}...));
}

template <class Shape, class Found>
struct shape_among;
template <class Shape, class... Instructions>
struct shape_among<Shape, tuple<Instructions...>> {
    using required = shape_rule<Shape, decltype(Instructions::shape())...>;
};

/// Where there is no instruction, the rule lists the inputs that the target has.
template <class Target, class Input, class Found>
struct input_among {
    using required = rule;
};
template <class Target, class Input>
struct input_among<Target, Input, tuple<>> {
    using required = input_rule<Input, decltype(detail::inputs_of<Target>(mma_rows::all{}))>;
};

namespace exposed {

template <class Maps, index_t M = kiln::get<0>(typename Maps::shape{}),
          index_t N = kiln::get<1>(typename Maps::shape{})>
struct transposed_maps {
    using shape = sequence<N, M, kiln::get<2>(typename Maps::shape{})>;
    using a = typename Maps::b;
    using b = typename Maps::a;
    using c = decltype(kiln::composition(kiln::row_major(sequence<M, N>{}), typename Maps::c{}));
};

/// The transpose of a product is the product with its operands exchanged.
template <class Row>
struct transposed_row {
    using input = typename Row::input;
    using sum = typename Row::sum;
    using maps = transposed_maps<typename Row::maps>;

#if KILN_ON_DEVICE
    static KILN_DEVICE_INLINE void issue(const auto& left, const auto& right, auto& total) {
        Row::issue(right, left, total);
    }
#endif
};

} // namespace exposed

template <class Instruction>
struct warp_instruction_rule : rule {
    static_assert(bool{kiln::size<0>(Instruction::c()) == Instruction::target().lanes()},
                  "kiln: wgmma reads B from shared memory, so it is neither transposed nor renumbered");
};

template <class T>
inline constexpr bool is_matrix_instruction = false;
template <class Target, class Row>
inline constexpr bool is_matrix_instruction<matrix_instruction<Target, Row>> = true;

} // namespace detail

template <class T>
concept any_matrix_instruction = detail::is_matrix_instruction<detail::remove_cvref_t<T>>;

/// Every instruction that one warp of the target has for `Input`s, as a tuple. It may be empty.
template <class Input, gpu_target Target>
KILN_INLINE auto mma_instructions(Target) {
    return detail::rows_for<Target, detail::input_t<Input>>(detail::mma_rows::all{});
}

/// The first of those.
template <class Input, gpu_target Target>
KILN_INLINE auto mma_instruction(Target target) {
    using found = decltype(kiln::mma_instructions<Input>(target));
    if constexpr (typename detail::input_among<Target, Input, found>::required{}.holds) {
        return kiln::get<0>(found{});
    }
}

/// The one with this shape.
template <class Input, gpu_target Target, index_t M, index_t N, index_t K>
KILN_INLINE auto mma_instruction(Target target, sequence<M, N, K>) {
    using found = decltype(kiln::mma_instructions<Input>(target));
    static_assert(typename detail::input_among<Target, Input, found>::required{}.holds);
    if constexpr (typename detail::shape_among<sequence<M, N, K>, found>::required{}.holds) {
        return detail::with_shape<sequence<M, N, K>>(found{});
    }
}

/// The same for a shape that is spelt as a tuple. The call is unqualified, so that it finds `wgmma` too.
template <class Input, gpu_target Target, static_integer M, static_integer N, static_integer K>
KILN_INLINE auto mma_instruction(Target target, tuple<M, N, K> shape) {
    return mma_instruction<Input>(target, kiln::to_sequence(shape));
}

/// The same instruction, issued with its operands exchanged. Its shape is N x M x K, and its lanes hold the
/// transpose of what they held of C.
template <class Target, class Row>
KILN_INLINE auto transposed(matrix_instruction<Target, Row>) {
    static_assert(detail::warp_instruction_rule<matrix_instruction<Target, Row>>{}.holds);
    return matrix_instruction<Target, detail::transposed_row<Row>>{};
}

} // namespace kiln
