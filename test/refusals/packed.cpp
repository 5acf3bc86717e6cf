#include <kiln/packed.hpp>

using triple = kiln::packed_array<kiln::int4_t, 3>;

#if CASE_element_is_not_narrow
// expect: constraint
// expect: packable
// expect-clang: 'int' does not
kiln::packed_array<int, 3> a;
#endif

#if CASE_negative_length
// expect: kiln::packed_array: the length must not be negative
kiln::packed_array<bool, -1> a;
#endif

#if CASE_list_too_long
// expect: kiln::packed_array: the list must not be longer than the array
// expect-clang: is_at_most<4, 3>
triple a = {1, 2, 3, 4};
#endif

#if CASE_static_index_past_the_end
// expect: kiln: the index must be at least 0 and less than the size
int x = triple{}[kiln::number<3>{}];
#endif

#if CASE_padding_read_in_constant_evaluation
// expect: index {} is out of range for size {}
constexpr int x = triple{}[3];
#endif

#if CASE_decode_to_another_size
// expect: kiln: decode and encode need ranges of equal size
// expect-clang: equal_sizes_rule<3, 4>
void f(float (&out)[4]) { kiln::decode(triple{}, out); }
#endif

#if CASE_encode_to_const
// expect: encode
// expect: range that takes
void f(const kiln::array<int, 3>& in, const triple& out) { kiln::encode(in, out); }
#endif

#if CASE_span_of_a_temporary
// expect: span must not outlive its array
triple make();
kiln::packed_span<const kiln::int4_t> s = make();
#endif

#if CASE_proxy_taken_for_a_copy
// expect: proxy is no copy
void f(triple& a) {
    auto largest = a[0];
    largest = a[1];
}
#endif
