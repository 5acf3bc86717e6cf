// Properties to assert of a layout. Each is a constant for a static layout.
#pragma once

#include "kiln/algebra/swizzle.hpp"

namespace kiln {
namespace detail {

/// Whether two coordinates share an offset: whether differences `|d[i]| < extent[i]`, not all 0, have
/// `sum(d[i] * stride[i]) == 0`. The search takes the largest stride first and tries only what the smaller
/// ones could cancel, which for most layouts is nothing.
template <index_t N>
KILN_FUNCTION bool has_collision(plain_modes<N> layout) {
    plain_mode* const modes = layout.at;
    const index_t count = detail::normalise(modes, N);
    for (index_t i = 0; i < count; ++i) {
        if (modes[i].stride == 0) {
            return true;
        }
        modes[i].stride = modes[i].stride < 0 ? -modes[i].stride : modes[i].stride;
        for (index_t j = i; j > 0 && modes[j - 1].stride < modes[j].stride; --j) {
            detail::swap_values(modes[j - 1], modes[j]);
        }
    }
    constexpr size_t levels = size_t{N} + 1;
    long_index_t reach[levels]{}; // Of the modes after each.
    for (index_t i = count - 2; i >= 0; --i) {
        reach[i] = reach[i + 1] + (modes[i + 1].extent - 1) * modes[i + 1].stride;
    }
    // By symmetry, the first difference that is not 0 is positive. The search starts anew at each mode for
    // it.
    for (index_t first = 0; first + 1 < count; ++first) {
        long_index_t sum[levels]{}; // Of the modes before each.
        long_index_t difference[levels]{};
        difference[first] = 1;
        for (index_t i = first; i >= first;) {
            const long_index_t total =
                sum[i] + (difference[i] < modes[i].extent ? difference[i] * modes[i].stride : 0);
            if (difference[i] >= modes[i].extent || total > reach[i]) {
                --i;
            } else if (total == 0) {
                return true;
            } else {
                ++difference[i];
                if (i + 1 < count) {
                    sum[++i] = total;
                    difference[i] =
                        kiln::max(1 - modes[i].extent, kiln::ceil_div(-reach[i] - total, modes[i].stride));
                }
            }
        }
    }
    return false;
}

struct testing_bijection {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        out.add_value(detail::is_onto_its_size(operands[0]));
    }
};

/// Distinct offsets, all below the size. Where the bound from `cosize` does not show that, each is tried.
template <class Layout>
KILN_FUNCTION bool is_swizzled_bijection(const Layout& l) {
    const long_index_t size = kiln::size(l);
    const bool is_bounded = detail::swizzled_cosize(l) == size;
    bool all = !detail::has_collision(detail::modes_of(l.strided()));
    for (long_index_t i = size - 1; all && !is_bounded && i >= 0; --i) {
        all = l(i) < size;
    }
    return all;
}

template <index_t ElementBytes, index_t Vector, index_t Banks, class Layout>
KILN_FUNCTION index_t most_words_in_a_bank(const Layout& lane_to_offset) {
    constexpr index_t access_bytes = ElementBytes * Vector;
    constexpr index_t phase = 4 * Banks / (access_bytes < 4 ? 4 : access_bytes);
    const long_index_t lanes = kiln::size(lane_to_offset);
    index_t most = 0;
    for (long_index_t first = 0; first < lanes; first += phase) {
        // The distinct words of each bank, as chains. An access that is not aligned may touch one word more.
        constexpr auto capacity = size_t{phase} * size_t{access_bytes / 4 + 2} + 1;
        long_index_t words[capacity]{};
        index_t earlier[capacity]{};
        index_t latest[size_t{Banks}]{};
        index_t count = 0;
        for (long_index_t lane = first; lane < first + phase && lane < lanes; ++lane) {
            const long_index_t byte = long_index_t{lane_to_offset(lane)} * ElementBytes;
            for (long_index_t word = byte >> 2; word <= (byte + access_bytes - 1) >> 2; ++word) {
                index_t& chain = latest[(word % Banks + Banks) % Banks];
                index_t length = 1;
                index_t link = chain;
                for (; link != 0 && words[link] != word; link = earlier[link]) {
                    ++length;
                }
                if (link == 0) {
                    words[++count] = word;
                    earlier[count] = chain;
                    chain = count;
                    most = length > most ? length : most;
                }
            }
        }
    }
    return most;
}

template <index_t ElementBytes, index_t Vector, index_t Banks>
struct bank_rule : rule {
    static_assert(ElementBytes > 0 && Vector > 0 && Banks > 0,
                  "kiln::bank_conflicts: the sizes must be positive");
    static_assert(long_index_t{ElementBytes} * Vector <= 4 * long_index_t{Banks},
                  "kiln::bank_conflicts: one access must not be wider than all the banks");
};

} // namespace detail

/// Whether no two coordinates share an offset.
template <any_layout Layout>
KILN_FUNCTION auto is_injective([[maybe_unused]] const Layout& l) {
    using strided = detail::strided_t<Layout>;
    if constexpr (known_at_compile_time<strided>) {
        return bool_constant<!detail::has_collision(detail::modes_of(strided{}))>{};
    } else {
        return !detail::has_collision(detail::modes_of(detail::strided_part(l)));
    }
}

/// Whether the offsets are 0 to `size(l) - 1`, each once.
template <any_layout Layout>
KILN_FUNCTION auto is_bijective([[maybe_unused]] const Layout& l) {
    if constexpr (strided_layout<Layout>) {
        return detail::measured<bool, detail::testing_bijection>(l);
    } else if constexpr (known_at_compile_time<Layout>) {
        return bool_constant<detail::is_swizzled_bijection(Layout{})>{};
    } else {
        return detail::is_swizzled_bijection(l);
    }
}

/// The most distinct four-byte words that one phase of lanes needs from one bank, when lane `i` accesses
/// `Vector` elements at `lane_to_offset(i)`. 1 means no conflict. This is NVIDIA's model of shared memory.
template <index_t ElementBytes, index_t Vector = 1, index_t Banks = 32, any_layout Layout>
KILN_FUNCTION auto bank_conflicts([[maybe_unused]] const Layout& lane_to_offset) {
    static_assert(detail::bank_rule<ElementBytes, Vector, Banks>{}.holds);
    if constexpr (known_at_compile_time<Layout>) {
        return number<detail::most_words_in_a_bank<ElementBytes, Vector, Banks>(Layout{})>{};
    } else {
        return detail::most_words_in_a_bank<ElementBytes, Vector, Banks>(lane_to_offset);
    }
}

} // namespace kiln
