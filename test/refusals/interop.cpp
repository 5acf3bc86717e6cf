// Those that need a real mdspan are in against_mdspan/.
#include <cstdint>

#include <kiln/interop.hpp>

using namespace kiln;

namespace {

// kiln goes by the members, so this needs no dlpack.h.
struct tensor {
    void* data;
    struct {
        int device_type;
    } device;
    int ndim;
    struct {
        std::uint8_t code, bits, lanes;
    } dtype;
    std::int64_t* shape;
    std::int64_t* strides;
    std::uint64_t byte_offset;
};
static_assert(dlpack_tensor<tensor>);

} // namespace

#if CASE_element_without_a_code
// expect: dlpack element
// expect-clang: long double
auto v = from_dlpack<long double, 2>(tensor{});
#endif

#if CASE_pointer_to_a_tensor
// expect: dlpack tensor
auto f(const tensor* t) { return from_dlpack<float, 2>(t); }
#endif

#if CASE_nested_like
// expect: flat layout
auto v = from_dlpack<float>(tensor{}, row_major(tuple{0, 0}, 0));
#endif

#if CASE_no_rank
// expect: from_dlpack
// expect: Rank
auto v = from_dlpack<float>(tensor{});
#endif

#if CASE_no_mdspan
// expect: strided mdspan
auto v = from_mdspan(array{1, 2});
#endif
