// NCHW to NHWC, through padded shared memory, with a tile that suits the number of channels.
#include "launch.hpp"

#include <kiln/gpu.hpp>

namespace example {
namespace {

using namespace kiln::literals;
using kiln::sequence;
using kiln::tuple;
using kiln::whole;

constexpr int block_threads = 256;
constexpr int tile_size = 4096;

/// A wide tile writes each pixel from a few channels earlier, where 32 bytes start, as transpose.hip does. A
/// narrow one has all of a pixel's channels or half, so its stores join up.
template <int Channels>
constexpr int halo = Channels < 32 ? 0 : 8;

/// `to(image, channel, pixel) = from(image, channel, pixel)`, for `Channels` of one image at a time.
template <int Channels, class From, class To>
__global__ void __launch_bounds__(block_threads)
    nchw_to_nhwc_kernel(From from, To to, unsigned channel_tiles, unsigned pixel_tiles) {
    constexpr int pixels = tile_size / Channels;
    constexpr auto along_pixels = kiln::row_major(4_c, 64_c);
    constexpr auto along_channels = kiln::col_major(sequence<Channels, block_threads / Channels>{});

    // The gap after each channel gives the lanes of a warp a bank each, in either direction.
    using staging = decltype(make_layout(sequence<halo<Channels> + Channels, pixels>{},
                                         sequence<pixels + kiln::ceil_div(32, Channels), 1>{}));
    static_assert(kiln::bank_conflicts<sizeof(float)>(composition(staging{}, along_channels.shape())) == 1);
    __shared__ kiln::shared_array<float, staging> staged;

    const unsigned thread = threadIdx.x % block_threads;
    const unsigned strip = blockIdx.x / channel_tiles;
    const unsigned image = strip / pixel_tiles;
    const tuple corner{1LL * Channels * (blockIdx.x % channel_tiles) - halo<Channels>,
                       1LL * pixels * (strip % pixel_tiles)};
    const auto block_of = [&](const auto& v) {
        return window(v(image, whole, whole), staged.shape(), corner);
    };

    copy(partition(block_of(from), along_pixels, thread), partition(staged, along_pixels, thread), 0);
    __syncthreads();

    const unsigned pixel = image * static_cast<unsigned>(kiln::size<2>(to)) + thread / Channels;
    const unsigned first = halo<Channels> == 0 ? 0 : 8 - pixel * static_cast<unsigned>(kiln::size<1>(to)) % 8;
    const auto mine = [&](auto&& v) {
        return partition(window(v, kiln::number<Channels>{}, first), along_channels, thread);
    };
    copy(assume_full(mine(staged)), mine(block_of(to)));
}

template <int Channels, class From, class To>
void start(From from, To to) {
    const auto [images, channels, pixels] = from.shape();
    const auto channel_tiles = kiln::ceil_div(channels + (channels % 8 == 0 ? 0 : halo<Channels>), Channels);
    const auto pixel_tiles = kiln::ceil_div(pixels, tile_size / Channels);
    gpu::launch(nchw_to_nhwc_kernel<Channels, From, To>, images * channel_tiles * pixel_tiles, block_threads,
                from, to, static_cast<unsigned>(channel_tiles), static_cast<unsigned>(pixel_tiles));
}

} // namespace

/// Moves the channel from the second place to the last. `pixels` is the height times the width.
void nchw_to_nhwc(const float* in, float* out, long long images, long long channels, long long pixels) {
    const auto from = kiln::make_view(in, kiln::row_major(images, channels, pixels));
    const auto stored = kiln::make_view(out, kiln::row_major(images, pixels, channels));
    const auto to = permute(stored, sequence<0, 2, 1>{});
    if (channels <= 8) {
        start<4>(from, to);
    } else {
        start<32>(from, to);
    }
}

} // namespace example

#ifndef KERNEL_ONLY
#include "check.hpp"

namespace {

void check(int images, int channels, int pixels, int shift) {
    using namespace example;
    const operand<float> in(images * channels * pixels, shift, uniform(-4, 4));
    const operand<float> out(images * channels * pixels, shift, poison);
    nchw_to_nhwc(in.data(), out.data(), images, channels, pixels);
    out.expect([&](int i) {
        return in[(i / channels / pixels * channels + i % channels) * pixels + i / channels % pixels];
    });
}

} // namespace

int main() {
    return example::run_checks("nchw_to_nhwc", [](int shift) {
        check(2, 0, 5, shift);
        check(2, 3, 1031, shift);
        check(2, 7, 5, shift);
        check(2, 32, 256, shift);
        check(2, 37, 131, shift);
        check(3, 31, 9, shift);
    });
}
#endif
