#include <kiln/meta_data_buffer.hpp>

#if CASE_too_many_values
// expect: the values must fit in the capacity
// expect-clang: is_at_most<8, 7>
kiln::meta_data_buffer<7> buffer(1, 2);
#endif

#if CASE_full
// expect: no room for
// expect-clang: {} more bytes after {} in a capacity of {}
// expect-clang: 8, 4, 7)
static_assert((kiln::meta_data_buffer<7>(1).push(2.0), true));
#endif

#if CASE_read_past_the_size
// expect: cannot read {} bytes at position {} when the size is {}
// expect-clang: 2, 3, 4)
constexpr auto x = kiln::meta_data_buffer<16>(1).get<short>(3);
#endif

#if CASE_constant_pointer
// expect: pointers, unions and padding are for run time only
// expect-clang: <const int *>
constexpr int target = 0;
constexpr kiln::meta_data_buffer<8> buffer(&target);
#endif

#if CASE_constant_padding
// expect: pointers, unions and padding are for run time only
// expect-clang: <padded>
struct padded {
    char letter;
    int number;
};
constexpr kiln::meta_data_buffer<8> buffer(padded{'a', 1});
#endif

#if CASE_read_constant_pointer
// expect: pointers, unions and padding are for run time only
constexpr int* x = kiln::meta_data_buffer<8>(0L).get<int*>(0);
#endif

#if CASE_not_trivially_copyable
// expect: push
// expect: trivially_copyable
struct owner {
    ~owner();
};
void f(kiln::meta_data_buffer<8>& buffer, const owner& x) { buffer.push(x); }
#endif

#if CASE_negative_capacity
// expect: the capacity must not be negative
kiln::meta_data_buffer<-1> buffer;
#endif

#if CASE_padding_beside_a_pointer
// expect: cannot be cleared: push its members
struct tagged {
    char tag;
    int* address;
};
void f(kiln::meta_data_buffer<16>& buffer, tagged x) { buffer.push(x); }
#endif
