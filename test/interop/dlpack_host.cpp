#include "support/host.hpp"

#include <dlpack/dlpack.h>

#include <concepts>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>
#if KILN_TEST_IMPORT
import kiln.interop;
#else
#include <kiln/interop.hpp>
#endif

namespace {

using namespace kiln::literals;
using kiln::dlpack_mismatch;
using kiln::fits_dlpack;
using kiln::from_dlpack;
using kiln::long_index_t;
using kiln::row_major;
using kiln::tuple;

constexpr DLDataType type_of(DLDataTypeCode code, int bits, int lanes = 1) {
    return {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(bits),
            static_cast<std::uint16_t>(lanes)};
}

/// A tensor over the floats 0, 1, 2 and so on. Without strides, its pointer to them is null.
struct sample : DLTensor {
    explicit sample(std::vector<std::int64_t> all_extents, std::vector<std::int64_t> all_steps = {})
        : DLTensor{nullptr, {kDLCPU, 0}, 0, type_of(kDLFloat, 32), nullptr, nullptr, 0},
          extents(std::move(all_extents)), steps(std::move(all_steps)) {
        std::iota(floats, floats + 64, 0.0F);
        data = floats;
        ndim = static_cast<int>(extents.size());
        shape = extents.empty() ? nullptr : extents.data();
        strides = steps.empty() ? nullptr : steps.data();
    }
    sample(const sample&) = delete;

    const DLTensor& operator*() const { return *this; }

    std::vector<std::int64_t> extents;
    std::vector<std::int64_t> steps;
    alignas(64) float floats[64]{};
};

TEST_CASE("from_dlpack has the tensor's shape and strides, in 64 bits") {
    const sample t({2, 3}, {1, 8});
    const auto v = from_dlpack<float, 2>(*t);
    using pair = tuple<long_index_t, long_index_t>;
    static_assert(std::same_as<decltype(v), const kiln::tensor_view<float*, kiln::layout<pair, pair>>>);
    CHECK((v.shape() == tuple{2, 3}));
    CHECK(&v(1, 2) == &t.floats[17]);
    CHECK(from_dlpack<const float, 0>(*sample({}))() == 0);
    CHECK(from_dlpack<const float, 1>(*sample({4}, {3}))(2) == 6);
}

TEST_CASE("null strides are row-major, and a byte offset moves the first element") {
    sample t({2, 3, 4});
    t.byte_offset = 5 * sizeof(float);
    CHECK(from_dlpack<float, 3>(*t)(1, 2, 3) == 5 + 23);
    t.steps = {-4, 0, 1};
    t.strides = t.steps.data();
    CHECK(from_dlpack<float, 3>(*t)(1, 2, 3) == 5 - 4 + 3);
}

TEST_CASE("an empty tensor needs no data, and no particular strides") {
    sample t({0, 3}, {7, 5});
    t.data = nullptr;
    t.byte_offset = 1;
    CHECK((from_dlpack<float, 2>(*t).shape() == tuple{0, 3}));
    CHECK(kiln::size(from_dlpack<float>(*t, row_major(0, 0), kiln::aligned<16>)) == 0);
    CHECK(dlpack_mismatch<float>(*t, row_major(0, 4_c)) == "expected the extent 4 in mode 1, but got 3");
}

TEST_CASE("a large tensor fits 64 bits, and is refused for 32") {
    const sample t({2, 65536, 65536});
    CHECK(from_dlpack<float, 3>(*t).layout()(1, 65535, 65535) == (1LL << 33) - 1);
    CHECK(dlpack_mismatch<float>(*t, row_major(0, 0, 0)) ==
          "expected a size and offsets that fit 32 bits, but got (2,65536,65536):(4294967296,65536,1)");
    CHECK(!fits_dlpack<float>(*sample({(1LL << 32) + 1}), row_major(0)));
    CHECK(!fits_dlpack<float>(*sample({2}, {1LL << 32}), kiln::make_layout(0, 0)));
    CHECK(!fits_dlpack<float, 3>(*sample({1LL << 32, 1LL << 32, 1LL << 32})));
    CHECK(!fits_dlpack<float, 1>(*sample({3}, {INT64_MIN})));
}

TEST_CASE("offsets that no address can span are refused") {
    CHECK(dlpack_mismatch<float>(*sample({2}, {1LL << 61}), kiln::make_layout(0LL, 0LL)) ==
          "expected offsets whose bytes fit 64 bits, but got (2):(2305843009213693952)");
    CHECK(!fits_dlpack<float, 2>(*sample({2, 2}, {1LL << 60, -(1LL << 60)})));
    CHECK(fits_dlpack<float, 1>(*sample({2}, {(1LL << 61) - 1})));
    CHECK(fits_dlpack<float, 2>(*sample({1, 2}, {1LL << 62, 1})));
}

TEST_CASE("the view takes the type of `like`, and its run-time values from the tensor") {
    const sample t({3, 4}, {8, 1});
    const auto like = kiln::make_layout(tuple{99, 4_c}, tuple{99, 1_c});
    const auto v = from_dlpack<float>(*t, like);
    static_assert(std::same_as<const decltype(v.layout()), decltype(like)>);
    CHECK((v.shape() == tuple{3, 4} && v(2, 3) == 19));
    CHECK(from_dlpack<float>(*t, kiln::make_layout(tuple{3_c, 4_c}, tuple{8_c, 1_c}))(1, 1) == 9);
    CHECK(from_dlpack<float>(*sample({5}, {2}), kiln::make_layout(0, 2_c))(4) == 8);

    CHECK(dlpack_mismatch<float>(*t, row_major(2_c, 0)) == "expected the extent 2 in mode 0, but got 3");
    CHECK(dlpack_mismatch<float>(*t, row_major(0, 4_c)) == "expected the stride 4 in mode 0, but got 8");
    CHECK(dlpack_mismatch<float>(*t, kiln::col_major(0, 0)) == "expected the stride 1 in mode 0, but got 8");
}

TEST_CASE("each run-time extent and stride must fit its own type in `like`") {
    const auto like = kiln::make_layout(tuple{long_index_t{}, 0}, tuple{0, 1_c});
    const std::int64_t big = 1LL << 33;
    CHECK((from_dlpack<float>(*sample({big, 2}, {2, 1}), like).shape() == tuple{big, 2}));
    CHECK(dlpack_mismatch<float>(*sample({1, big}), like) ==
          "expected an extent from 0 to 2147483647 in mode 1, but got 8589934592");
    CHECK(dlpack_mismatch<float>(*sample({2, 2}, {big, 1}), like) ==
          "expected a stride from -2147483648 to 2147483647 in mode 0, but got 8589934592");

    const auto narrow = kiln::make_layout(short{}, short{});
    CHECK(fits_dlpack<float>(*sample({32767}, {-32768}), narrow));
    CHECK(!fits_dlpack<float>(*sample({32768}), narrow));
    CHECK(!fits_dlpack<float>(*sample({2}, {-32769}), narrow));
    CHECK(from_dlpack<float>(*sample({1}, {70000}), narrow).layout().stride() == 0);
    CHECK(!fits_dlpack<float>(*sample({2}, {-1}), kiln::make_layout(0U, 0U)));
}

TEST_CASE("the stride of a mode with one coordinate does not count") {
    CHECK(from_dlpack<float>(*sample({1, 4}, {1, 1}), row_major(0, 4_c))(0, 3) == 3);
    CHECK(from_dlpack<float>(*sample({1, 4}, {1, 1}), row_major(0, 0), kiln::aligned<16>)(0, 3) == 3);
    CHECK(from_dlpack<float>(*sample({1, 4}, {INT64_MAX, 1}), row_major(0, 0))(0, 3) == 3);
    CHECK(from_dlpack<float>(*sample({4, 1}, {2, 9}), row_major(0, 0))(3, 0) == 6);
}

TEST_CASE("alignment is checked, and the view keeps it") {
    sample t({2, 4}, {8, 1});
    const auto like = row_major(0, 0);
    using view = decltype(from_dlpack<float>(*t, like, kiln::aligned<16>));
    static_assert(kiln::copy_width<view, view> == 4);
    CHECK(from_dlpack<float>(*t, like, kiln::aligned<32>)(1, 0) == 8);
    CHECK(dlpack_mismatch<float>(*t, like, kiln::aligned<64>) ==
          "expected a stride that is a multiple of 16 in mode 0, but got 8");
    t.byte_offset = 4;
    CHECK(fits_dlpack<float>(*t, like));
    CHECK(dlpack_mismatch<float>(*t, like, kiln::aligned<16>) ==
          "expected an address aligned to 16 bytes, but got one that is off by 4");
    t.byte_offset = 6;
    CHECK(dlpack_mismatch<float, 2>(*t) ==
          "expected an address aligned to 4 bytes, but got one that is off by 2");
}

TEST_CASE("a wrong tensor is refused with what was expected and what came") {
    sample t({2, 3});
    CHECK(dlpack_mismatch<float, 2>(*t).empty());
    CHECK(dlpack_mismatch<int, 2>(*t) == "expected elements of int32, but got float32");
    CHECK(dlpack_mismatch<float, 3>(*t) == "expected rank 3, but got 2");
    CHECK_REFUSES((from_dlpack<double, 2>(*t)),
                  "kiln::from_dlpack: expected elements of float64, but got float32");
    CHECK(dlpack_mismatch<float, 2>(*sample({2, -3})) == "expected no negative extent, but got -3 in mode 1");

    t.data = nullptr;
    CHECK(dlpack_mismatch<float, 2>(*t) == "expected data, but got a null pointer");
    t.shape = nullptr;
    CHECK(dlpack_mismatch<float, 2>(*t) == "expected a shape, but got a null pointer");
    for (const DLDeviceType device : {kDLOpenCL, kDLVulkan, kDLMetal, kDLWebGPU}) {
        t.device.device_type = device;
        CHECK(dlpack_mismatch<float, 2>(*t).starts_with("expected memory with addresses"));
    }
    t.dtype.lanes = 4;
    CHECK(dlpack_mismatch<float, 2>(*t) == "expected elements of float32, but got float32 x 4");
    t.dtype = type_of(kDLFloat4_e2m1fn, 8);
    CHECK(dlpack_mismatch<kiln::float4_e2m1, 2>(*t) ==
          "expected elements of float4_e2m1fn, but got float4_e2m1fn in 8 bits");
    t.dtype.code = 200;
    CHECK(dlpack_mismatch<bool, 2>(*t) == "expected elements of bool8, but got code 200 in 8 bits");
}

TEST_CASE("a managed tensor's version and flags are heeded") {
    const sample t({4});
    CHECK(from_dlpack<float, 1>(DLManagedTensor{*t, nullptr, nullptr})(3) == 3);

    DLManagedTensorVersioned owner{
        {DLPACK_MAJOR_VERSION, 99}, nullptr, nullptr, DLPACK_FLAG_BITMASK_IS_COPIED, *t};
    CHECK(from_dlpack<float, 1>(owner)(3) == 3);
    owner.flags = DLPACK_FLAG_BITMASK_READ_ONLY;
    CHECK(fits_dlpack<const float, 1>(owner));
    CHECK(dlpack_mismatch<float, 1>(owner) == "expected a writable tensor, but got a read-only one");
    owner.dl_tensor.dtype = type_of(kDLInt, 4);
    owner.flags = DLPACK_FLAG_BITMASK_IS_SUBBYTE_TYPE_PADDED;
    CHECK(dlpack_mismatch<kiln::int4_t, 1>(owner) == "expected packed elements, but got padded ones");
    owner.version.major = 2;
    CHECK(dlpack_mismatch<float, 1>(owner) == "expected DLPack 1, but got 2");
}

/// Whether `T` fits this type, and no other.
template <class T>
bool is_only(DLDataTypeCode code, int bits, int lanes = 1) {
    sample t({1});
    int fitting = 0;
    for (int other_code = 0; other_code <= kDLFloat4_e2m1fn; ++other_code) {
        for (const int other_bits : {1, 2, 4, 6, 8, 16, 32, 64}) {
            for (const int other_lanes : {0, 1, 2, 4}) {
                t.dtype = type_of(static_cast<DLDataTypeCode>(other_code), other_bits, other_lanes);
                fitting += fits_dlpack<T, 1>(*t) ? 1 : 0;
            }
        }
    }
    t.dtype = type_of(code, bits, lanes);
    return fitting == 1 && fits_dlpack<T, 1>(*t);
}

TEST_CASE("each element type has its code of dlpack.h") {
    using namespace kiln;
    CHECK(is_only<bool>(kDLBool, 8));
    CHECK(is_only<std::int8_t>(kDLInt, 8));
    CHECK(is_only<std::uint16_t>(kDLUInt, 16));
    CHECK(is_only<long long>(kDLInt, 64));
    CHECK(is_only<const double>(kDLFloat, 64));
    CHECK(is_only<float16>(kDLFloat, 16));
    CHECK(is_only<bfloat16>(kDLBfloat, 16));
#ifdef __clang__
    CHECK(is_only<_Float16>(kDLFloat, 16));
    CHECK(is_only<__bf16>(kDLBfloat, 16));
#endif
    CHECK(is_only<int4_t>(kDLInt, 4));
    CHECK(is_only<const uint2_t>(kDLUInt, 2));
    CHECK(is_only<uint1_t>(kDLUInt, 1));
    CHECK(is_only<float4_e2m1>(kDLFloat4_e2m1fn, 4));
    CHECK(is_only<float6_e2m3>(kDLFloat6_e2m3fn, 6));
    CHECK(is_only<float6_e3m2>(kDLFloat6_e3m2fn, 6));
    CHECK(is_only<float8_e4m3>(kDLFloat8_e4m3fn, 8));
    CHECK(is_only<float8_e5m2>(kDLFloat8_e5m2, 8));
    CHECK(is_only<float8_e8m0>(kDLFloat8_e8m0fnu, 8));
    CHECK(is_only<float8_e4m3_fnuz>(kDLFloat8_e4m3fnuz, 8));
    CHECK(is_only<float8_e5m2_fnuz>(kDLFloat8_e5m2fnuz, 8));
    CHECK(is_only<narrow_float<3, 4, 3, float_encoding::ieee>>(kDLFloat8_e3m4, 8));
    CHECK(is_only<narrow_float<4, 3, 7, float_encoding::ieee>>(kDLFloat8_e4m3, 8));
    CHECK(is_only<narrow_float<4, 3, 11, float_encoding::fnuz>>(kDLFloat8_e4m3b11fnuz, 8));
    CHECK(is_only<array<float, 4>>(kDLFloat, 32, 4));
    CHECK(is_only<packed_array<float4_e2m1, 2>>(kDLFloat4_e2m1fn, 4, 2));

    static_assert(!dlpack_element<offset_int4_t> && !dlpack_element<long double> && !dlpack_element<float*> &&
                  !dlpack_element<array<int4_t, 2>> && !dlpack_element<packed_array<bool, 8>> &&
                  !dlpack_element<array<array<float, 2>, 2>> && !dlpack_element<void>);
}

TEST_CASE("elements of under a byte are packed, lowest bits first") {
    unsigned char bytes[] = {0xff, 0xc1, 0x0f, 0xa8};
    sample t({2, 2}, {1, 2});
    t.data = bytes;
    t.byte_offset = 1;
    t.dtype = type_of(kDLUInt, 6);
    const auto v = from_dlpack<kiln::uint_n<6>, 2>(*t);
    CHECK((v(0, 0) == 1 && v(1, 0) == 63 && v(0, 1) == 0 && v(1, 1) == 42));
    v(1, 0) = 0;
    CHECK((bytes[1] == 0x01 && bytes[2] == 0x00 && bytes[3] == 0xa8));

    sample pairs({1, 2}); // As PyTorch's float4_e2m1fn_x2.
    pairs.data = bytes + 2;
    pairs.dtype = type_of(kDLFloat4_e2m1fn, 4, 2);
    using pair = const kiln::packed_array<kiln::float4_e2m1, 2>;
    const auto singles = kiln::recast<kiln::float4_e2m1>(from_dlpack<pair>(*pairs, row_major(0, 0)));
    CHECK((kiln::size<1>(singles) == 4 && singles(0, 3) == -1));
}

template <class... Arguments>
concept is_read = requires(Arguments... arguments) { from_dlpack<float>(arguments...); };

using matrix = decltype(row_major(0, 0));
static_assert(is_read<DLTensor, matrix> && !is_read<DLTensor*, matrix> && !is_read<DLTensor, int> &&
              !is_read<DLTensor, matrix, int> && !is_read<DLTensor, decltype(row_major(tuple{0, 0}, 0))>);

} // namespace
