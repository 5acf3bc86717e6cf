// The view whose elements are their own coordinates.
#pragma once

#include "kiln/view/view.hpp"

namespace kiln {
namespace detail {
namespace exposed {

/// An offset holds each index in a field of bits, the first mode lowest, so that reading needs no division.
template <index_t Rank>
struct index_pointer {
    using value_type = multi_index<Rank>;

    long_index_t position;
    array<index_t, Rank> field_bits;

    KILN_INLINE value_type operator[](long_index_t offset) const {
        auto fields = static_cast<uint64_t>(position + offset);
        value_type result{};
        KILN_UNROLL
        for (index_t m = 0; m < Rank; ++m) {
            const uint64_t mask = m + 1 == Rank ? ~uint64_t{0} : (uint64_t{1} << field_bits[m]) - 1;
            result[m] = static_cast<index_t>(fields & mask);
            fields >>= field_bits[m];
        }
        return result;
    }
    KILN_INLINE value_type operator*() const { return (*this)[0]; }
    KILN_INLINE index_pointer operator+(long_index_t offset) const {
        // It wraps for an empty part in a kernel.
        return {static_cast<long_index_t>(static_cast<uint64_t>(position) + static_cast<uint64_t>(offset)),
                field_bits};
    }
};

} // namespace exposed

/// How many bits the indices below `size` take.
KILN_FUNCTION long_index_t bits_for_indices(long_index_t size, long_index_t, long_index_t) {
    return size < 2 ? 0 : detail::highest_bit(static_cast<uint64_t>(size - 1)) + 1;
}

KILN_FUNCTION long_index_t two_to_the(long_index_t bits, long_index_t, long_index_t) {
    return long_index_t{1} << (bits < 62 ? bits : 62);
}

struct index_fields {
    layout_result layout;
    array_result field_bits;
};

struct packing_indices : operation {
    template <class...>
    using index = long_index_t;

    template <class V>
    static KILN_FUNCTION index_fields run(outcome<V>& out, const node<V>& shape) {
        constexpr long_index_t index_bits = 31;
        tree<V> modes;
        tree<V> field_bits;
        V used = 0;
        for (index_t m = 0; m < shape.rank(); ++m) {
            const V size = detail::required_size(out, shape[m], highest<index_t>);
            // Two fields of any size fit, and then their strides can be static.
            const bool takes_all = shape.rank() <= 2 && !detail::is_known(size);
            const V bits = takes_all ? V{index_bits} : detail::apply(bits_for_indices, size, size, size);
            modes.add_leaf(size, detail::apply(two_to_the, used, used, used));
            field_bits.add_leaf(bits, 0);
            used = used + bits;
        }
        out.require(!(2 * index_bits < used));
        return {out.give_layout(modes), out.give_array(field_bits)};
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::indices: each size must fit index_t and not be negative, and all "
                               "indices together must fit 62 bits");
    };

    static KILN_FUNCTION void refuse(auto shape) {
        constexpr const char* indices_must_fit =
            "kiln::indices: each size of {} must fit index_t and not be negative, and all indices "
            "together must fit 62 bits";
        detail::fail(indices_must_fit, shape);
    }
};

template <index_t Rank, index_t... Modes>
KILN_INLINE index_pointer<Rank> first_index([[maybe_unused]] const array<long_index_t, Rank>& field_bits,
                                            sequence<Modes...>) {
    return {0, {static_cast<index_t>(field_bits.elements[Modes])...}};
}

} // namespace detail

/// A read-only view whose element `c` is `c`, as a `multi_index`; a nested mode has one index. Cut like
/// another view, it tells where that one's elements lie.
template <integer_tuple Shape>
KILN_INLINE auto indices(Shape shape) {
    const auto packed = detail::evaluate<detail::packing_indices>(shape);
    const auto field_bits = detail::read<&detail::index_fields::field_bits>(packed);
    return kiln::make_view(detail::first_index(field_bits, make_index_sequence<field_bits.size()>{}),
                           detail::read<&detail::index_fields::layout>(packed));
}

} // namespace kiln
