// A product by any matrix instruction, and the result that it must give. The simulator and a GPU run the
// same. Include or import kiln.mma first.
#pragma once

#include "support/portable.hpp"

namespace kiln_test {

/// Small integers, which every type of input holds exactly. No two rows or columns are alike.
TEST_FUNCTION int operand_at(int which, int i, int k) {
    return (i * i * 3 + i * k * 5 + k * k * k + 7 * which + i / 7 + k / 7) % 9 - 4;
}

enum class route : unsigned char { direct, renumbered, through_rows, through_columns };

/// Two rounds of the instruction each way, by 2 x 2 warps. The operands come straight from memory, or through
/// a staging layout that is row- or column-major, and then the result goes back through one too.
template <class Instruction, route Route>
struct product {
    using input = typename Instruction::input_type;
    using sum = typename Instruction::sum_type;
    static constexpr int m = 4 * kiln::get<0>(Instruction::shape());
    static constexpr int n = 4 * kiln::get<1>(Instruction::shape());
    static constexpr int k = 2 * kiln::get<2>(Instruction::shape());

    static TEST_FUNCTION auto make_plan() {
        const auto warps = kiln::col_major(kiln::sequence<2, 2>{});
        if constexpr (Route == route::renumbered) {
            return kiln::make_mma(Instruction{}, kiln::sequence<m, n, k>{}, warps, kiln::renumber_k);
        } else {
            return kiln::make_mma(Instruction{}, kiln::sequence<m, n, k>{}, warps);
        }
    }
    using plan = decltype(make_plan());
    static constexpr int threads = plan::threads();

    template <class T, int Rows, int Columns>
    using staged = kiln::shared_array<
        T, decltype(kiln::composition(
               kiln::swizzle<1, 4, 3>{},
               kiln::make_layout(kiln::sequence<Rows, Columns>{},
                                 kiln::sequence<(Route == route::through_columns ? 1 : Columns),
                                                (Route == route::through_columns ? Rows : 1)>{})))>;
    struct storage {
        staged<input, m, k> a;
        staged<input, n, k> b;
        staged<short, m, n> c;
    };

    static constexpr bool is_staged = Route == route::through_rows || Route == route::through_columns;

    /// Through shared memory one thread moves each element, so that only the other side can use matrices.
    template <class Thread, class D, class Staged>
    static TEST_FUNCTION auto fetch(Thread t, const int* values, D d, [[maybe_unused]] Staged& shared) {
        const auto all = kiln::make_view(values, kiln::row_major(d.shape()));
        if constexpr (is_staged) {
            for (int i = t.id(); i < kiln::size(all); i += threads) {
                shared(i) = static_cast<input>(all(i));
            }
            kiln::sync_threads(t);
            // One route has bounds to ask at run time. There is only block 0.
            if constexpr (Route == route::through_rows) {
                return kiln::load(t, kiln::tile(shared, d.shape(), kiln::tuple{t.block(), t.block()}), d);
            } else {
                return kiln::load(t, shared, d);
            }
        } else {
            return kiln::load<input>(t, all, d);
        }
    }

    /// `in` has A and then B, row by row.
    template <kiln::gpu_thread Thread>
    static TEST_FUNCTION void run(Thread t, const int* in, int* out) {
        auto& s = kiln::shared<storage>(t);
        const auto a = fetch(t, in, plan::a(), s.a);
        const auto b = fetch(t, in + 1L * m * k, plan::b(), s.b);
        auto c = kiln::make_fragment<sum>(plan::c(), 100);
        kiln::multiply_add(t, plan{}, a, b, c);
        const auto all = kiln::make_view(out, kiln::row_major(kiln::sequence<m, n>{}));
        if constexpr (is_staged) {
            kiln::store(t, c, s.c);
            kiln::sync_threads(t);
            for (int i = t.id(); i < m * n; i += threads) {
                all(i) = s.c(i);
            }
        } else {
            kiln::store(t, c, all);
        }
    }

    template <class Integers>
    static Integers inputs() {
        Integers values;
        values.reserve(1UL * (m + n) * k);
        for (int i = 0; i < (m + n) * k; ++i) {
            values.push_back(i < m * k ? operand_at(0, i / k, i % k) : operand_at(1, i / k - m, i % k));
        }
        return values;
    }

    template <class Integers>
    static Integers expected() {
        Integers values;
        for (int i = 0; i < m * n; ++i) {
            int total = 100;
            for (int j = 0; j < k; ++j) {
                total += operand_at(0, i / n, j) * operand_at(1, i % n, j);
            }
            values.push_back(total);
        }
        return values;
    }
};

/// Every instruction of a target.
template <class Target, class... Inputs>
constexpr auto instructions_for(Target target, kiln::tuple<kiln::type_constant<Inputs>...>) {
    return kiln::concat(kiln::mma_instructions<Inputs>(target)...);
}

template <class Target>
constexpr auto instructions_of(Target target) {
    return instructions_for(target,
                            kiln::types<kiln::float16, kiln::bfloat16, float, signed char, kiln::float8_e4m3,
                                        kiln::float8_e5m2, kiln::float8_e4m3_fnuz, kiln::float8_e5m2_fnuz>);
}

} // namespace kiln_test
