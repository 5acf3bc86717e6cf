// The example kernels again, with the same algorithms, and no layouts or views.
#pragma once

#include "kernels/launch.hpp"

#include <cstdint>

namespace by_hand {

inline bool is_aligned(const void* p) { return reinterpret_cast<std::uintptr_t>(p) % 16 == 0; }

/// How much of a tile that starts at `first` lies within `extent`.
__device__ inline int part_within(long long first, int tile, long long extent) {
    return extent - first < tile ? static_cast<int>(extent - first) : tile;
}

} // namespace by_hand
