// examples/kernels/nchw_to_nhwc.hip, with its indexing written by hand.
#include "twins.hpp"

namespace by_hand {
namespace {

template <int Channels>
__global__ void __launch_bounds__(256)
    nchw_to_nhwc_kernel(const float* in, float* out, long long channels, long long pixels,
                        unsigned channel_tiles, unsigned pixel_tiles) {
    constexpr int tile_pixels = 4096 / Channels;
    __shared__ float staged[unsigned{Channels}][unsigned{tile_pixels + 32 / Channels}];
    const unsigned strip = blockIdx.x / channel_tiles;
    const long long image = strip / pixel_tiles;
    const long long first_channel = 1LL * Channels * (blockIdx.x % channel_tiles);
    const long long first_pixel = 1LL * tile_pixels * (strip % pixel_tiles);
    const int height = part_within(first_channel, Channels, channels);
    const int width = part_within(first_pixel, tile_pixels, pixels);

    auto channel = static_cast<int>(threadIdx.x / 64);
    auto pixel = static_cast<int>(threadIdx.x % 64);
    in += (image * channels + first_channel + channel) * pixels + first_pixel + pixel;
    GPU_UNROLL
    for (int i = 0; i < Channels; i += 4) {
        GPU_UNROLL
        for (int j = 0; j < tile_pixels; j += 64) {
            staged[channel + i][pixel + j] =
                channel + i < height && pixel + j < width ? in[i * pixels + j] : 0;
        }
    }
    __syncthreads();

    channel = static_cast<int>(threadIdx.x % Channels);
    pixel = static_cast<int>(threadIdx.x / Channels);
    out += (image * pixels + first_pixel + pixel) * channels + first_channel + channel;
    GPU_UNROLL
    for (int j = 0; j < tile_pixels; j += 256 / Channels) {
        if (channel < height && pixel + j < width) {
            out[j * channels] = staged[channel][pixel + j];
        }
    }
}

} // namespace

void nchw_to_nhwc(const float* in, float* out, long long images, long long channels, long long pixels) {
    const int tile_channels = channels <= 8 ? 4 : 32;
    const int tile_pixels = 4096 / tile_channels;
    const long long channel_tiles = (channels + tile_channels - 1) / tile_channels;
    const long long pixel_tiles = (pixels + tile_pixels - 1) / tile_pixels;
    gpu::launch(tile_channels == 4 ? nchw_to_nhwc_kernel<4> : nchw_to_nhwc_kernel<32>,
                images * channel_tiles * pixel_tiles, 256, in, out, channels, pixels,
                static_cast<unsigned>(channel_tiles), static_cast<unsigned>(pixel_tiles));
}

} // namespace by_hand
