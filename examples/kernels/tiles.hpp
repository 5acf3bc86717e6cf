// What the kernels on matrix instructions share: tiles of halves on their way through shared memory.
#pragma once

#include "run.hpp"

#include <kiln/mma.hpp>

namespace example {

using namespace kiln::literals;
using kiln::float16;
using kiln::number;
using kiln::sequence;
using kiln::tuple;

/// The halves in 16 bytes.
inline constexpr int vector = 8;

/// A tile as it is read from global memory, or written there: in vectors, along its rows.
template <int Rows, int Columns, int Threads>
using in_vectors = decltype(distribute(sequence<Rows, Columns>{},
                                       row_major(sequence<Threads * vector / Columns, Columns / vector>{}),
                                       sequence<1, vector>{}));

template <class Writer, class Reader, class Target>
using staged =
    kiln::shared_array<float16,
                       decltype(staging_layout<float16>(Writer{}, Reader{}, gpu::with_banks<Target>{}))>;

/// Starts to fill `to` with the tile of `from` at `coordinate`, and with zeros past its edges.
KILN_FUNCTION void fetch(kiln::gpu_thread auto t, auto from, auto coordinate, auto& to,
                         kiln::any_distribution auto d) {
    copy_async(t, partition(t, tile(from, d.shape(), coordinate), d), partition(t, to, d), 0_c);
}

/// A dense tensor. Refused unless its address and the length of its rows are multiples of 16 bytes.
template <class Half, class... Extents>
auto in_whole_vectors(Half* data, Extents... extents) {
    return assume_multiple(
        make_view(data, kiln::row_major(extents...), kiln::aligned<16>),
        push_back(kiln::make_uniform_sequence<int{sizeof...(Extents)} - 1, 1>{}, number<vector>{}));
}

} // namespace example
