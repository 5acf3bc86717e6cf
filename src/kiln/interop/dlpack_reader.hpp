// Compares a DLPack tensor with the view that is wanted of it, and words the first difference. Both are plain
// values here, so one copy of this code serves every element type and layout.
#pragma once

#include <cstdint>
#include <string>

#include "kiln/interop/dlpack_type.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/layout.hpp"
#endif

namespace kiln::detail {

/// The members of a `DLTensor`, and the flags of its owner.
struct dlpack_fields {
    void* data;
    uint64_t byte_offset;
    index_t device_type;
    dlpack_type type;
    index_t rank;
    const std::int64_t* shape;
    const std::int64_t* strides;
    uint64_t flags;
};

/// The values that the type of one extent or stride can hold.
struct value_range {
    long_index_t least = lowest<long_index_t>;
    long_index_t most = highest<long_index_t>;

    bool contains(long_index_t value) const { return least <= value && value <= most; }
};

/// What the type of a view says of it.
struct dlpack_request {
    dlpack_type type;
    bool writes;
    /// One for each mode. They may be narrower than the offset type.
    const value_range* extent_ranges;
    const value_range* stride_ranges;
    const form& shape;
    const form& stride;
    bool has_64_bit_offsets;
    index_t address_multiple;
    /// For the run-time strides.
    index_t stride_multiple;
};

/// As NumPy spells it: `float32`, `float8_e4m3fn`. Lanes follow: `int4 x 8`.
inline std::string spell(dlpack_type type) {
    constexpr const char* names[] = {"int",
                                     "uint",
                                     "float",
                                     "handle",
                                     "bfloat",
                                     "complex",
                                     "bool",
                                     "float8_e3m4",
                                     "float8_e4m3",
                                     "float8_e4m3b11fnuz",
                                     "float8_e4m3fn",
                                     "float8_e4m3fnuz",
                                     "float8_e5m2",
                                     "float8_e5m2fnuz",
                                     "float8_e8m0fnu",
                                     "float6_e2m3fn",
                                     "float6_e3m2fn",
                                     "float4_e2m1fn"};
    const auto code = static_cast<index_t>(type.code);
    const std::string bits = std::to_string(type.bits);
    std::string text = type.code <= dlpack_code::float4_e2m1fn ? names[code] : "code " + std::to_string(code);
    if (type.code <= dlpack_code::boolean) {
        text += bits;
    } else if (!text.starts_with("float" + bits + "_")) {
        text += " in " + bits + " bits";
    }
    return type.lanes == 1 ? text : text + " x " + std::to_string(type.lanes);
}

class dlpack_reader {
public:
    /// Empty if the tensor is as requested. Only then do the other members hold.
    std::string mismatch;
    /// Of the element at coordinate 0.
    unsigned char* address = nullptr;
    /// The run-time extents, and then the run-time strides.
    long_index_t values[2 * max_leaves]{};

    void read(const dlpack_fields& tensor, const dlpack_request& wanted) {
        static_cast<void>(read_elements(tensor, wanted) && read_extents(tensor, wanted) &&
                          read_strides(tensor, wanted) && fits_leaf_types(tensor.rank, wanted) &&
                          read_address(tensor, wanted));
    }

    /// Gives false.
    bool expected(const std::string& what, const std::string& instead) {
        mismatch = "expected " + what + ", but got " + instead;
        return false;
    }

private:
    static constexpr uint64_t read_only_flag = 1;
    static constexpr uint64_t padded_flag = 4;

    /// These devices' `data` is a handle of their API's.
    static bool has_opaque_data(index_t device_type) {
        constexpr index_t opencl = 4;
        constexpr index_t vulkan = 7;
        constexpr index_t metal = 8;
        constexpr index_t webgpu = 15;
        return device_type == opencl || device_type == vulkan || device_type == metal ||
               device_type == webgpu;
    }

    static long_index_t element_bytes(dlpack_type type) {
        return (long_index_t{type.bits} * type.lanes + 7) / 8;
    }

    static std::string in_mode(long_index_t value, index_t mode) {
        return std::to_string(value) + " in mode " + std::to_string(mode);
    }

    bool read_elements(const dlpack_fields& tensor, const dlpack_request& wanted) {
        if (tensor.type != wanted.type) {
            return expected("elements of " + detail::spell(wanted.type), detail::spell(tensor.type));
        }
        if ((tensor.flags & padded_flag) != 0 && wanted.type.bits < 8) {
            return expected("packed elements", "padded ones");
        }
        if ((tensor.flags & read_only_flag) != 0 && wanted.writes) {
            return expected("a writable tensor", "a read-only one");
        }
        if (has_opaque_data(tensor.device_type)) {
            return expected("memory with addresses",
                            "a handle of device type " + std::to_string(tensor.device_type));
        }
        return true;
    }

    bool read_extents(const dlpack_fields& tensor, const dlpack_request& wanted) {
        if (tensor.rank != detail::rank_of(wanted.shape)) {
            return expected("rank " + std::to_string(detail::rank_of(wanted.shape)),
                            std::to_string(tensor.rank));
        }
        if (tensor.rank > 0 && tensor.shape == nullptr) {
            return expected("a shape", "a null pointer");
        }
        for (index_t mode = 0; mode < tensor.rank; ++mode) {
            const long_index_t extent = tensor.shape[mode];
            const form& wanted_extent = detail::part_of(wanted.shape, mode);
            if (extent < 0) {
                return expected("no negative extent", in_mode(extent, mode));
            }
            if (wanted_extent.kind == form_kind::run_time) {
                values[value_count_++] = extent;
            } else if (extent != wanted_extent.value) {
                return expected("the extent " + in_mode(wanted_extent.value, mode), std::to_string(extent));
            }
            leaves_[mode].extent = extent;
            is_empty_ = is_empty_ || extent == 0;
        }
        return true;
    }

    bool read_strides(const dlpack_fields& tensor, const dlpack_request& wanted) {
        long_index_t compact = 1; // Before DLPack 1.2, null strides stood for these.
        for (index_t mode = tensor.rank - 1; mode >= 0; --mode) {
            leaves_[mode].stride = tensor.strides == nullptr ? compact : tensor.strides[mode];
            compact = detail::saturated_product(compact, leaves_[mode].extent);
        }
        for (index_t mode = 0; mode < tensor.rank; ++mode) {
            if (!read_stride(mode, wanted)) {
                return false;
            }
        }
        return (wanted.has_64_bit_offsets ? detail::is_valid<long_index_t>(leaves_, tensor.rank)
                                          : detail::is_valid<index_t>(leaves_, tensor.rank)) ||
               expected(wanted.has_64_bit_offsets ? "a size and offsets that fit 64 bits"
                                                  : "a size and offsets that fit 32 bits",
                        spelt_layout(tensor.rank));
    }

    /// Producers give any value to a stride that never steps, so such a one is never at fault.
    bool read_stride(index_t mode, const dlpack_request& wanted) {
        long_index_t& stride = leaves_[mode].stride;
        const bool steps = !is_empty_ && leaves_[mode].extent > 1;
        const form& wanted_stride = detail::part_of(wanted.stride, mode);
        if (wanted_stride.kind == form_kind::known) {
            if (steps && stride != wanted_stride.value) {
                return expected("the stride " + in_mode(wanted_stride.value, mode), std::to_string(stride));
            }
            stride = wanted_stride.value;
            return true;
        }
        const bool is_multiple = stride % wanted.stride_multiple == 0;
        if (steps && !is_multiple) {
            return expected("a stride that is a multiple of " + in_mode(wanted.stride_multiple, mode),
                            std::to_string(stride));
        }
        const bool is_small =
            stride == static_cast<index_t>(stride) && wanted.stride_ranges[mode].contains(stride);
        if (!steps && (is_empty_ || !is_multiple || !is_small)) {
            stride = 0;
        }
        values[value_count_++] = stride;
        return true;
    }

    bool fits_leaf_types(index_t rank, const dlpack_request& wanted) {
        const auto fits = [&](const char* what, long_index_t value, value_range range, index_t mode) {
            return range.contains(value) || expected(what + (" from " + std::to_string(range.least)) +
                                                         " to " + in_mode(range.most, mode),
                                                     std::to_string(value));
        };
        for (index_t mode = 0; mode < rank; ++mode) {
            if (!fits("an extent", leaves_[mode].extent, {0, wanted.extent_ranges[mode].most}, mode) ||
                !fits("a stride", leaves_[mode].stride, wanted.stride_ranges[mode], mode)) {
                return false;
            }
        }
        return true;
    }

    bool read_address(const dlpack_fields& tensor, const dlpack_request& wanted) {
        if (is_empty_) {
            return true;
        }
        if (tensor.data == nullptr) {
            return expected("data", "a null pointer");
        }
        if (detail::saturated_product(span(tensor.rank), element_bytes(wanted.type)) ==
            highest<long_index_t>) {
            return expected("offsets whose bytes fit 64 bits", spelt_layout(tensor.rank));
        }
        address = static_cast<unsigned char*>(tensor.data) + tensor.byte_offset;
        const uint64_t excess =
            reinterpret_cast<uint64_t>(address) % static_cast<uint64_t>(wanted.address_multiple);
        return excess == 0 ||
               expected("an address aligned to " + std::to_string(wanted.address_multiple) + " bytes",
                        "one that is off by " + std::to_string(excess));
    }

    /// From the lowest offset to the highest, of leaves that are valid and not empty.
    long_index_t span(index_t rank) const {
        leaf_totals<long_index_t> totals;
        for (index_t mode = 0; mode < rank; ++mode) {
            totals.add(leaves_[mode].extent, leaves_[mode].stride);
        }
        return totals.above + totals.below;
    }

    std::string spelt_layout(index_t rank) const {
        return listed(&plain_leaf::extent, rank) + ":" + listed(&plain_leaf::stride, rank);
    }

    std::string listed(long_index_t plain_leaf::* member, index_t rank) const {
        std::string text;
        for (index_t mode = 0; mode < rank; ++mode) {
            text += (mode == 0 ? "" : ",") + std::to_string(leaves_[mode].*member);
        }
        return "(" + text + ")";
    }

    plain_leaf leaves_[max_leaves]{};
    index_t value_count_ = 0;
    bool is_empty_ = false;
};

} // namespace kiln::detail
