// Views of rank 2 by plain index arithmetic: a list of offsets for each mode.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

namespace kiln_test {

/// Empty where the element does not exist.
using maybe_offset = std::optional<long>;

struct model_mode {
    std::vector<maybe_offset> offsets;

    /// From extents and strides, the first fastest.
    static model_mode of(std::initializer_list<std::pair<long, long>> leaves) {
        model_mode result{{0L}};
        for (const auto& [extent, stride] : leaves) {
            model_mode longer;
            for (long i = 0; i < extent; ++i) {
                for (const maybe_offset& inner : result.offsets) {
                    longer.offsets.emplace_back(inner.value_or(0) + i * stride);
                }
            }
            result = longer;
        }
        return result;
    }

    long size() const { return static_cast<long>(offsets.size()); }

    maybe_offset operator[](long i) const {
        return 0 <= i && i < size() ? offsets[static_cast<std::size_t>(i)] : std::nullopt;
    }

    model_mode tile(long extent, long which) const {
        model_mode result;
        for (long i = 0; i < extent; ++i) {
            result.offsets.push_back((*this)[which * extent + i]);
        }
        return result;
    }

    model_mode share(long threads, long thread, long values) const {
        model_mode result;
        for (long i = 0; i / values * threads * values < size(); ++i) {
            result.offsets.push_back((*this)[i / values * threads * values + thread * values + i % values]);
        }
        return result;
    }
};

struct model_view {
    model_mode rows;
    model_mode columns;
    long origin = 0;
    /// The bits that a swizzle flips, by those `shift` places above them.
    long mask = 0;
    int shift = 0;

    maybe_offset operator()(long i, long j) const {
        const maybe_offset row = rows[i];
        const maybe_offset column = columns[j];
        if (!row || !column) {
            return std::nullopt;
        }
        const long x = origin + *row + *column;
        return x ^ ((x >> shift) & mask);
    }

    model_view with(model_mode new_rows, model_mode new_columns) const {
        return {std::move(new_rows), std::move(new_columns), origin, mask, shift};
    }
};

} // namespace kiln_test
