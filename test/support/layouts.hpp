// From the model's values to kiln's layouts, and back. It imports, so include it after the standard headers.
#pragma once

#include "support/layout_model.hpp"

#include <optional>
#include <type_traits>

#if KILN_TEST_IMPORT
import kiln.layout;
#else
#include <kiln/layout.hpp>
#endif

namespace kiln_test {

/// The number of leaves in each of the nestings that `nest` knows.
inline constexpr int leaves_in[] = {1, 2, 3, 3, 4};

template <int Nesting, class A, class B, class C, class D>
constexpr auto nest(A a, [[maybe_unused]] B b, [[maybe_unused]] C c, [[maybe_unused]] D d) {
    if constexpr (Nesting == 0) {
        return a;
    } else if constexpr (Nesting == 1) {
        return kiln::make_tuple(a, b);
    } else if constexpr (Nesting == 2) {
        return kiln::make_tuple(a, b, c);
    } else if constexpr (Nesting == 3) {
        return kiln::make_tuple(kiln::make_tuple(a, b), c);
    } else {
        return kiln::make_tuple(a, kiln::make_tuple(b, kiln::make_tuple(c, d)));
    }
}

template <int Nesting, class Index = int>
auto run_time_layout(const four_leaves& l) {
    const auto nested = [&](whole leaf::* part) {
        return nest<Nesting>(static_cast<Index>(l[0].*part), static_cast<Index>(l[1].*part),
                             static_cast<Index>(l[2].*part), static_cast<Index>(l[3].*part));
    };
    return kiln::make_layout(nested(&leaf::extent), nested(&leaf::stride));
}

template <int Nesting, class Index = int>
auto random_layout(dice& random, whole scale = 1) {
    return run_time_layout<Nesting, Index>(draw_leaves(random, leaves_in[Nesting], scale));
}

/// The layout that `Seed` draws. Bit `i` of `RunTime` makes extent `i` a run-time value, and bit `4 + i`
/// stride `i`.
template <int Nesting, std::uint64_t Seed, unsigned RunTime, whole Scale = 1>
struct generated {
    static constexpr four_leaves drawn = [] {
        dice random{Seed};
        return draw_leaves(random, leaves_in[Nesting], Scale);
    }();

    /// Half of the run-time values are drawn anew at each call.
    template <unsigned Bit>
    static auto value([[maybe_unused]] dice& random) {
        using index = std::conditional_t<Scale == 1, int, whole>;
        constexpr auto known = static_cast<index>(Bit < 4 ? drawn[Bit % 4].extent : drawn[Bit % 4].stride);
        if constexpr ((RunTime >> Bit & 1U) == 0) {
            return kiln::constant<known>{};
        } else {
            return random.one_in(2) ? known : static_cast<index>(Bit < 4 ? random.extent() : random.stride());
        }
    }

    static auto make(dice& random) {
        const kiln::tuple all{value<0>(random), value<1>(random), value<2>(random), value<3>(random),
                              value<4>(random), value<5>(random), value<6>(random), value<7>(random)};
        const auto& [e0, e1, e2, e3, s0, s1, s2, s3] = all;
        return kiln::make_layout(nest<Nesting>(e0, e1, e2, e3), nest<Nesting>(s0, s1, s2, s3));
    }
};

template <class Shape, class Stride>
void add_leaves(flat& out, const Shape& shape, const Stride& stride);

template <class Shape, class Stride, std::size_t... Is>
void add_each([[maybe_unused]] flat* out, [[maybe_unused]] std::size_t step,
              [[maybe_unused]] const Shape& shape, [[maybe_unused]] const Stride& stride,
              std::index_sequence<Is...>) {
    (add_leaves(out[Is * step], get<Is>(shape), get<Is>(stride)), ...);
}

template <class Shape, class Stride>
void add_leaves(flat& out, const Shape& shape, const Stride& stride) {
    if constexpr (std::is_convertible_v<Shape, whole>) {
        out.leaves.push_back({shape, stride});
    } else {
        add_each(&out, 0, shape, stride, std::make_index_sequence<std::tuple_size_v<Shape>>{});
    }
}

/// Reads a layout's shape and stride, and calls nothing else of it.
template <class Layout>
model model_of(const Layout& l) {
    using shape = std::remove_cvref_t<decltype(l.shape())>;
    model result;
    add_leaves(result, l.shape(), l.stride());
    if constexpr (std::is_convertible_v<shape, whole>) {
        result.modes.assign(1, result);
    } else {
        result.modes.resize(std::tuple_size_v<shape>);
        add_each(result.modes.data(), 1, l.shape(), l.stride(),
                 std::make_index_sequence<std::tuple_size_v<shape>>{});
    }
    return result;
}

} // namespace kiln_test
