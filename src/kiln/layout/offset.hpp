// The offset of a layout at a coordinate. It is plain arithmetic, with no program to record.
#pragma once

#include "kiln/layout/leaves.hpp"

namespace kiln::detail {

/// Where a leaf's values are, and which integer of a coordinate it takes its share of.
struct leaf_place {
    /// Positions among the layout's run-time values; -1 where `known` has the value.
    index_t extent_slot;
    index_t stride_slot;
    plain_leaf known;
    index_t coordinate;
    /// The last leaf of an integer takes all that remains, so that it needs no division.
    bool is_last;
};

/// Pairs the leaves of a layout with the integers of a coordinate, if that fits its shape.
struct leaf_table {
    leaf_place places[max_leaves]{};
    index_t count = 0;
    index_t coordinates = 0;
    index_t next_extent_slot = 0;
    index_t next_stride_slot = 0;

    /// What the static parts alone say of this coordinate.
    bool fits_shape;
    bool is_static;
    bool may_be_in_range = true;
    bool offset_is_known = true;
    long_index_t offset = 0;
    /// A tile's size may pass its offset type, and so may an integer that counts through it.
    bool splits_in_64_bits;

    KILN_FUNCTION leaf_table(const form& layout, const form& coordinate)
        : next_stride_slot(layout.parts[0].run_time_integers),
          fits_shape(detail::guides(coordinate, layout.parts[0], false)),
          is_static(layout.run_time_integers + coordinate.run_time_integers == 0),
          splits_in_64_bits(layout.needs_64_bits || (next_stride_slot > 0 && coordinate.needs_64_bits)) {
        if (fits_shape) {
            bind(layout.parts[0], layout.parts[1], coordinate);
        }
    }

    KILN_FUNCTION void bind(const form& shape, const form& stride, const form& coordinate) {
        if (coordinate.kind == form_kind::tuple) {
            for (index_t i = 0; i < coordinate.value; ++i) {
                bind(detail::part_of(shape, i), detail::part_of(stride, i), coordinate.parts[i]);
            }
            return;
        }
        const index_t first = count;
        add(shape, stride);
        if (count > first) {
            places[count - 1].is_last = true;
        }
        split(first, coordinate.kind == form_kind::known, coordinate.value);
        ++coordinates;
    }

    KILN_FUNCTION void add(const form& shape, const form& stride) {
        if (shape.kind == form_kind::tuple) {
            for (index_t i = 0; i < shape.value; ++i) {
                add(shape.parts[i], stride.parts[i]);
            }
        } else {
            places[count++] = {shape.kind == form_kind::known ? -1 : next_extent_slot++,
                               stride.kind == form_kind::known ? -1 : next_stride_slot++,
                               {shape.value, stride.value},
                               coordinates,
                               false};
        }
    }

    /// Follows one integer through its leaves, for as long as what remains of it is known.
    KILN_FUNCTION void split(index_t first, bool known, long_index_t integer) {
        may_be_in_range = may_be_in_range && integer >= 0;
        splitter<long_index_t> digits{integer};
        for (const leaf_place* leaf = places + first; leaf != places + count; ++leaf) {
            if (!known) {
                offset_is_known = offset_is_known && leaf->stride_slot < 0 && leaf->known.stride == 0;
                continue;
            }
            const bool divides = leaf->extent_slot < 0 && leaf->known.extent > 0;
            may_be_in_range = may_be_in_range && (divides || leaf->extent_slot >= 0);
            known = may_be_in_range && (divides || leaf->is_last || digits.rest == 0);
            const long_index_t digit = known ? digits.take(leaf->known.extent, !divides) : 0;
            digits.rest = divides ? digits.rest : 0;
            const bool adds_nothing =
                (known && digit == 0) || (leaf->stride_slot < 0 && leaf->known.stride == 0);
            offset_is_known = offset_is_known && (adds_nothing || (known && leaf->stride_slot < 0));
            if (digit != 0) {
                // No extent has room for a digit whose offset does not fit.
                const long_index_t step = detail::saturated_product(digit, leaf->known.stride);
                may_be_in_range = !detail::sum_overflows(offset, step, offset) &&
                                  detail::magnitude<uint64_t>(step) < uint64_t{highest<long_index_t>};
            }
        }
        may_be_in_range = may_be_in_range && (!known || digits.rest == 0);
    }
};

// A table is lifted to a type once, so that code can expand over its leaves.

template <index_t ExtentSlot, long_index_t Extent, index_t StrideSlot, long_index_t Stride,
          index_t Coordinate, bool IsLast>
struct leaf_step;

template <class... Steps>
struct leaf_steps {};

template <leaf_place... Ps>
struct lifted_places {
    using type = leaf_steps<leaf_step<Ps.extent_slot, Ps.known.extent, Ps.stride_slot, Ps.known.stride,
                                      Ps.coordinate, Ps.is_last>...>;
};

template <class Positions>
struct step_expansion;
template <index_t... Is>
struct step_expansion<sequence<Is...>> {
    template <class Source>
    using steps = typename lifted_places<Source::table.places[Is]...>::type;
};

template <class Layout, class Coordinate = index_t>
struct located {
    static constexpr leaf_table table{form_of<Layout>, form_of<Coordinate>};
};

template <class Layout, class Coordinate = index_t>
using steps_of = typename step_expansion<
    make_index_sequence<form_of<Layout>.parts[0].integers>>::template steps<located<Layout, Coordinate>>;

/// The leaves of a layout whose run-time values are `values`.
template <class Value, index_t... ExtentSlots, long_index_t... Extents, index_t... StrideSlots,
          long_index_t... Strides, index_t... Cs, bool... Ls>
KILN_INLINE plain_leaves<sizeof...(Extents)>
leaves_from([[maybe_unused]] const Value* values,
            leaf_steps<leaf_step<ExtentSlots, Extents, StrideSlots, Strides, Cs, Ls>...>) {
    return {sizeof...(Extents),
            {{ExtentSlots < 0 ? Extents : values[ExtentSlots],
              StrideSlots < 0 ? Strides : values[StrideSlots]}...,
             {1, 0}}};
}

/// `owners` says which of the `Count` integers of a coordinate each leaf takes a digit of.
template <index_t Count, index_t Leaves>
KILN_INLINE void require_in_range(const long_index_t* given, const long_index_t* extents,
                                  const index_t* owners) {
    KILN_UNROLL
    for (index_t i = 0; i < Count; ++i) {
        long_index_t size = 1;
        KILN_UNROLL
        for (index_t n = 0; n < Leaves; ++n) {
            size = owners[n] == i ? detail::saturated_product(size, extents[n]) : size;
        }
        if (given[i] < 0 || given[i] >= size) {
            detail::fail("kiln::layout: coordinate {} is out of range for a mode of size {}", given[i], size);
        }
    }
}

/// The offset at the `Count` integers of a coordinate. They are split without sign, since none is negative
/// and signed division would pay to find that out.
template <index_t Count, class Unsigned, class Offset, index_t... ExtentSlots, long_index_t... Extents,
          index_t... StrideSlots, long_index_t... Strides, index_t... Cs, bool... Ls>
KILN_INLINE Offset offset_at([[maybe_unused]] const Offset* values, const long_index_t* given,
                             leaf_steps<leaf_step<ExtentSlots, Extents, StrideSlots, Strides, Cs, Ls>...>) {
    if (KILN_CHECKS_INDICES) {
        const long_index_t extents[] = {(ExtentSlots < 0 ? Extents : values[ExtentSlots])..., 0};
        const index_t owners[] = {Cs..., 0};
        detail::require_in_range<Count, sizeof...(Cs)>(given, extents, owners);
    }
    [[maybe_unused]] splitter<Unsigned> digits[size_t{Count} + 1]{};
    ((digits[Cs].rest = static_cast<Unsigned>(given[Cs])), ...);
    Offset offset = 0;
    ((offset += static_cast<Offset>(digits[Cs].take(
                    static_cast<Unsigned>(ExtentSlots < 0 ? Extents : values[ExtentSlots]), Ls)) *
                (StrideSlots < 0 ? static_cast<Offset>(Strides) : values[StrideSlots])),
     ...);
    return offset;
}

} // namespace kiln::detail
