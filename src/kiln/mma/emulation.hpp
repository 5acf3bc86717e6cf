// What a matrix instruction does in the simulator.
#pragma once

#include "kiln/mma/blocks.hpp"

#if !KILN_ON_DEVICE
namespace kiln::detail {

/// One instruction's operand, first mode fastest.
template <class Sum, index_t Rows, index_t Columns>
struct plain_matrix {
    Sum values[size_t{Rows} * size_t{Columns}];
};

/// One that is put together from the lanes' registers by its map alone. `Member` is where each lane's `Work`
/// has its blocks.
template <class Sum, class Work, class Blocks, Blocks Work::* Member>
class matrix_of_lanes : public plain_matrix<Sum, Blocks::unit::rows, Blocks::unit::columns> {
public:
    explicit matrix_of_lanes(void* const* lanes) : lanes_(lanes) {
        const typename Blocks::unit::map map;
        for (index_t lane = 0; lane < lane_count; ++lane) {
            lane_places_[lane] = map(lane, 0);
        }
        for (index_t e = 0; e < Blocks::elements; ++e) {
            element_places_[e] = map(0, e);
        }
    }

    void gather(index_t i, index_t j) {
        for (index_t lane = 0; lane < lane_count; ++lane) {
            const auto own = __builtin_bit_cast(elements, words_of(lane, i, j));
            for (index_t e = 0; e < Blocks::elements; ++e) {
                at(lane, e) = static_cast<Sum>(own.elements[e]); // NOLINT(*-signed-char-misuse)
            }
        }
    }

    void scatter(index_t i, index_t j) {
        for (index_t lane = 0; lane < lane_count; ++lane) {
            for (index_t e = 0; e < Blocks::elements; ++e) {
                words_of(lane, i, j).each[e] = __builtin_bit_cast(uint32_t, at(lane, e));
            }
        }
    }

private:
    using elements = array<typename Blocks::element, Blocks::elements>;
    static constexpr index_t lane_count = kiln::size<0>(typename Blocks::unit::map{});

    Sum& at(index_t lane, index_t e) { return this->values[lane_places_[lane] + element_places_[e]]; }
    auto& words_of(index_t lane, index_t i, index_t j) const {
        return (static_cast<Work*>(lanes_[lane])->*Member).blocks[i][j];
    }

    void* const* lanes_;
    index_t lane_places_[size_t{lane_count}];
    index_t element_places_[size_t{Blocks::elements}];
};

/// Floats are rounded once. Integers would wrap on a GPU, so that is a fault here.
template <class Sum, index_t M, index_t N, index_t K>
void add_product(const plain_matrix<Sum, M, K>& left, const plain_matrix<Sum, N, K>& right,
                 plain_matrix<Sum, M, N>& total) {
    for (index_t i = 0; i < M * N; ++i) {
        conditional_t<same_as<Sum, int>, long_index_t, double> exact = total.values[i];
        for (index_t k = 0; k < K; ++k) {
            exact += static_cast<decltype(exact)>(left.values[i % M + M * k]) * right.values[i / M + N * k];
        }
        if constexpr (same_as<Sum, int>) {
            if (!detail::fits<int>(exact)) {
                detail::fail("kiln::multiply_add: the sum {} does not fit an int", exact);
            }
        }
        total.values[i] = static_cast<Sum>(exact);
    }
}

/// Each block of `total` gains the products of `Depth` pairs of blocks.
template <class CBlocks, index_t Depth>
void add_products(auto&& left, auto&& right, auto&& total) {
    for (index_t m = 0; m < CBlocks::down; ++m) {
        for (index_t n = 0; n < CBlocks::across; ++n) {
            total.gather(m, n);
            for (index_t k = 0; k < Depth; ++k) {
                left.gather(m, k);
                right.gather(n, k);
                detail::add_product(left, right, total);
            }
            total.scatter(m, n);
        }
    }
}

} // namespace kiln::detail
#endif
