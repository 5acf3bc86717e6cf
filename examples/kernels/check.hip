// Checks each example kernel against a plain loop, at whole, ragged, empty and misaligned sizes.
#include "gpu.hpp"
#include "half.hpp"
#include "kernels.hpp"
#include "launch.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using example::half;

/// Elements that start `shift` places into an allocation, and end where it does.
template <class T>
struct operand {
    int shift;
    std::vector<T> host;
    gpu::buffer<T> device;

    template <class Draw>
    operand(int size, int elements_before, Draw draw)
        : shift(elements_before), host(drawn(shift + size, draw)), device(host) {}

    [[nodiscard]] T* data() const { return device.data() + shift; }
    T operator[](int i) const { return host.begin()[shift + i]; }

    template <class Draw>
    static std::vector<T> drawn(int size, Draw draw) {
        std::vector<T> values(static_cast<std::size_t>(size));
        std::ranges::generate(values, [&] { return static_cast<T>(draw()); });
        return values;
    }
};

float uniform(float low, float high) {
    static std::minstd_rand random;
    return std::uniform_real_distribution(low, high)(random);
}

float any_number() { return uniform(-4, 4); }
float any_byte() { return uniform(0, 255.9F); }
float poison() { return NAN; }

/// Throws unless `out[i]` is within `tolerance` of `expected(i)` throughout, and what precedes it is
/// untouched.
template <class T, class Expected>
void expect(const std::string& kernel, const operand<T>& out, float tolerance, Expected expected) {
    const std::vector<T> found = out.device.to_host();
    const int size = static_cast<int>(found.size()) - out.shift;
    for (int i = -out.shift; i < size; ++i) {
        const auto value = static_cast<float>(found.begin()[out.shift + i]);
        if (!(i < 0 ? std::isnan(value) : std::abs(value - static_cast<float>(expected(i))) <= tolerance)) {
            throw std::runtime_error(kernel + " is wrong at element " + std::to_string(i) + " of " +
                                     std::to_string(size));
        }
    }
}

void check_transpose(int rows, int columns, int shift) {
    const operand<float> in(rows * columns, shift, any_number);
    const operand<float> out(rows * columns, shift, poison);
    example::transpose(in.data(), out.data(), rows, columns);
    expect("transpose", out, 0, [&](int i) { return in[i % rows * columns + i / rows]; });
}

void check_nchw_to_nhwc(int images, int channels, int pixels, int shift) {
    const operand<float> in(images * channels * pixels, shift, any_number);
    const operand<float> out(images * channels * pixels, shift, poison);
    example::nchw_to_nhwc(in.data(), out.data(), images, channels, pixels);
    expect("nchw_to_nhwc", out, 0, [&](int i) {
        return in[(i / channels / pixels * channels + i % channels) * pixels + i / channels % pixels];
    });
}

void check_dequantise(int count, int shift) {
    const operand<unsigned char> codes((count + 1) / 2, shift, any_byte);
    const auto code = [&](int i) { return codes[i / 2] >> i % 2 * 4 & 15; };

    const operand<half> scales((count + 127) / 128, shift, any_number);
    const operand<half> from_int4(count, shift, poison);
    example::dequantise_int4(codes.data(), scales.data(), from_int4.data(), count);
    expect("dequantise_int4", from_int4, 0, [&](int i) {
        return static_cast<half>(static_cast<float>((code(i) ^ 8) - 8) * static_cast<float>(scales[i / 128]));
    });

    const operand<unsigned char> exponents((count + 31) / 32, shift, [] { return uniform(100, 140); });
    const operand<half> from_mxfp4(count, shift, poison);
    example::dequantise_mxfp4(codes.data(), exponents.data(), from_mxfp4.data(), count);
    expect("dequantise_mxfp4", from_mxfp4, 0, [&](int i) {
        constexpr float e2m1[] = {0, 0.5, 1, 1.5, 2, 3, 4, 6, -0.0, -0.5, -1, -1.5, -2, -3, -4, -6};
        return static_cast<half>(std::ldexp(e2m1[code(i)], exponents[i / 32] - 127));
    });
}

void check_softmax(int rows, int columns, int shift) {
    // Without its maximum taken off, each term would overflow.
    const operand<float> in(rows * columns, shift, [] { return uniform(96, 104); });
    const operand<float> out(rows * columns, shift, poison);
    example::softmax(in.data(), out.data(), rows, columns);
    std::vector<double> sums(static_cast<std::size_t>(rows));
    for (int i = 0; i < rows * columns; ++i) {
        sums.begin()[i / columns] += std::exp(double{in[i]});
    }
    expect("softmax", out, 1e-5F / static_cast<float>(columns + 1),
           [&](int i) { return std::exp(double{in[i]}) / sums.begin()[i / columns]; });
}

void check_sgemm(int m, int n, int k, int shift) {
    // Small whole numbers, so that the order of a sum does not matter.
    const auto whole_number = [] { return std::round(uniform(-100, 100)); };
    const operand<float> a(m * k, shift, whole_number);
    const operand<float> b(k * n, shift, whole_number);
    const operand<float> c(m * n, shift, poison);
    example::sgemm(a.data(), b.data(), c.data(), m, n, k);
    expect("sgemm", c, 0, [&](int i) {
        float sum = 0;
        for (int term = 0; term < k; ++term) {
            sum += a[i / n * k + term] * b[term * n + i % n];
        }
        return sum;
    });
}

} // namespace

int main() try {
    for (const int shift : {0, 1}) {
        for (const auto& [rows, columns] : {std::pair{0, 5}, {1, 1}, {128, 64}, {67, 131}}) {
            check_transpose(rows, columns, shift);
        }
        for (const auto& [channels, pixels] : {std::pair{0, 5}, {3, 1031}, {7, 5}, {32, 256}, {37, 131}}) {
            check_nchw_to_nhwc(2, channels, pixels, shift);
        }
        for (const int count : {0, 1, 4096, 4099, 4110}) {
            check_dequantise(count, shift);
        }
        for (const int columns : {0, 1, 256, 777, 2048, 4099}) {
            check_softmax(2, columns, shift);
        }
        check_sgemm(0, 4, 4, shift);
        check_sgemm(3, 4, 0, shift);
        check_sgemm(128, 128, 32, shift);
        check_sgemm(131, 140, 20, shift);
        check_sgemm(67, 133, 19, shift);
    }
    std::printf("Ran on %s. Every kernel's results equal a plain loop's.\n", gpu::name().c_str());
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::fprintf(stderr, "kernels: %s\n", error.what());
    return EXIT_FAILURE;
}
