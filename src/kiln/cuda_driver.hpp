// kiln's one call of NVIDIA's driver. It is a header alone, since it needs CUDA's.
#pragma once

#include "kiln/hopper.hpp"

#include <cuda.h>
#include <cuda_runtime_api.h>

namespace kiln {
namespace detail {

/// The runtime finds the driver's function, so that a program links and starts without a driver.
inline encoded_description encode_description(const tensor_description& map) {
    static const auto encode = [] {
        constexpr unsigned since_version = 12000;
        void* found = nullptr;
        const cudaError_t status = cudaGetDriverEntryPointByVersion(
            "cuTensorMapEncodeTiled", &found, since_version, cudaEnableDefault, nullptr);
        if (found == nullptr) {
            detail::fail("kiln::for_device: no driver has tensor maps: {}", cudaGetErrorString(status));
        }
        return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(found);
    }();

    cuuint64_t extents[most_map_modes]{};
    cuuint64_t strides[most_map_modes]{};
    cuuint32_t box[most_map_modes]{};
    const cuuint32_t element_steps[most_map_modes] = {1, 1, 1, 1, 1};
    for (index_t i = 0; i < map.rank; ++i) {
        extents[i] = static_cast<cuuint64_t>(map.dimensions[i].extent);
        strides[i] = static_cast<cuuint64_t>(map.dimensions[i].stride_bytes);
        box[i] = static_cast<cuuint32_t>(map.dimensions[i].box);
    }
    constexpr CUtensorMapDataType types[] = {CU_TENSOR_MAP_DATA_TYPE_UINT8, CU_TENSOR_MAP_DATA_TYPE_UINT16,
                                             CU_TENSOR_MAP_DATA_TYPE_UINT32, CU_TENSOR_MAP_DATA_TYPE_UINT64};
    constexpr CUtensorMapSwizzle swizzles[] = {CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_SWIZZLE_32B,
                                               CU_TENSOR_MAP_SWIZZLE_64B, CU_TENSOR_MAP_SWIZZLE_128B};
    CUtensorMap encoded{};
    const CUresult status =
        encode(&encoded, types[kiln::log2_floor(map.element_bytes)], static_cast<cuuint32_t>(map.rank),
               map.data, extents, strides + 1, box, element_steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
               swizzles[kiln::log2_floor(map.swizzle_width / chunk_bytes)],
               CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    if (status != CUDA_SUCCESS) {
        detail::fail("kiln::for_device: the driver refused the map, with error {}", status);
    }
    return __builtin_bit_cast(encoded_description, encoded);
}

} // namespace detail

/// The map in the hardware's form. A kernel takes it as a `const __grid_constant__` parameter.
template <class T, class Tile, index_t Rank>
device_tensor_map<T, Tile, Rank> for_device(const tensor_map<T, Tile, Rank>& map) {
    return {detail::encode_description(map.form)};
}

} // namespace kiln
