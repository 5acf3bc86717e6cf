// A plain model of layouts, which shares no code with kiln, and seeded random values for them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace kiln_test {

using whole = std::int64_t;

/// A generator that gives the same values with every standard library, and in constant evaluation.
struct dice {
    std::uint64_t state;

    constexpr whole below(whole bound) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        const std::uint64_t mixed = (state ^ (state >> 29U)) * 0x9e3779b97f4a7c15U;
        return static_cast<whole>((mixed >> 8U) % static_cast<std::uint64_t>(bound));
    }

    constexpr bool one_in(whole n) { return below(n) == 0; }

    template <std::size_t N>
    constexpr whole pick(const whole (&choices)[N]) {
        return choices[below(N)];
    }

    constexpr whole extent() { return one_in(24) ? 0 : pick({1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6}); }
    constexpr whole stride() { return pick({-3, -1, 0, 0, 1, 1, 1, 2, 2, 3, 4, 4, 5, 6, 8, 12, 16, 24}); }
};

struct leaf {
    whole extent = 1;
    whole stride = 0;
};

using four_leaves = std::array<leaf, 4>;

/// `count` leaves, then `1:0`s. Most are packed in some order, with gaps, since the algebra refuses most
/// others. One extent is multiplied by `scale`.
constexpr four_leaves draw_leaves(dice& random, int count, whole scale = 1) {
    four_leaves leaves{};
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    const auto used = static_cast<std::size_t>(count);
    for (std::size_t i = 0; i < used; ++i) {
        leaves[i].extent = random.extent();
        std::swap(order[i], order[static_cast<std::size_t>(random.below(static_cast<whole>(i) + 1))]);
    }
    leaves[order[0]].extent *= scale;
    const bool is_wild = random.one_in(4);
    whole packed = 1;
    for (std::size_t i = 0; i < used; ++i) {
        leaf& next = leaves[order[i]];
        packed *= random.pick({1, 1, 1, 1, 2, 3});
        next.stride = is_wild || random.one_in(12) ? random.stride() : packed;
        packed *= std::max<whole>(next.extent, 1);
    }
    return leaves;
}

/// A flat layout.
struct flat {
    std::vector<leaf> leaves;

    whole size() const {
        whole product = 1;
        for (const leaf& l : leaves) {
            product *= l.extent;
        }
        return product;
    }

    /// The first leaf is the fastest, and the last has no end.
    whole operator()(whole index) const {
        whole offset = 0;
        // Unoptimised, iterators here would take most of the tests' time.
        for (const leaf *l = leaves.data(), *const end = l + leaves.size(); l != end; ++l) {
            const bool is_last = l + 1 == end;
            offset += (is_last ? index : index % l->extent) * l->stride;
            index /= is_last ? 1 : l->extent;
        }
        return offset;
    }

    std::vector<whole> offsets() const {
        std::vector<whole> all(static_cast<std::size_t>(size()));
        whole index = 0;
        for (whole& offset : all) {
            offset = (*this)(index++);
        }
        return all;
    }

    whole cosize() const {
        whole span = 1;
        for (const leaf& l : leaves) {
            span += (l.extent - 1) * std::max(l.stride, -l.stride);
        }
        return size() == 0 ? 0 : span;
    }

    friend flat operator+(flat a, const flat& b) {
        a.leaves.insert(a.leaves.end(), b.leaves.begin(), b.leaves.end());
        return a;
    }

    std::string text() const {
        std::string all;
        for (const leaf& l : leaves) {
            all += ' ' + std::to_string(l.extent) + ':' + std::to_string(l.stride);
        }
        return '[' + all + " ]";
    }
};

/// A layout's leaves, and those of each top-level mode.
struct model : flat {
    std::vector<flat> modes;
};

/// Up to this size, a law is checked at every coordinate.
inline constexpr whole small_size = 4096;

/// Whether `holds(i)` for every `i` below a small size; for a large one, at the end and at 200 random places.
template <class Predicate>
bool everywhere(whole size, const Predicate& holds) {
    dice random{1};
    const bool is_small = size <= small_size;
    for (whole i = 0; i < (is_small ? size : 200); ++i) {
        if (!holds(is_small ? i : random.below(size))) {
            return false;
        }
    }
    return size == 0 || holds(size - 1);
}

inline bool same_offsets(const flat& a, const flat& b) {
    return a.size() == b.size() && everywhere(a.size(), [&](whole i) { return a(i) == b(i); });
}

inline bool are_distinct(std::vector<whole> offsets) {
    std::sort(offsets.begin(), offsets.end());
    return std::adjacent_find(offsets.begin(), offsets.end()) == offsets.end();
}

/// Whether they are 0 to their count - 1, each once.
inline bool are_a_permutation(const std::vector<whole>& offsets) {
    const auto is_inside = [&](whole x) { return 0 <= x && x < static_cast<whole>(offsets.size()); };
    return std::all_of(offsets.begin(), offsets.end(), is_inside) && are_distinct(offsets);
}

} // namespace kiln_test
