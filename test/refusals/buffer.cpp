#include <kiln/buffer.hpp>

// This compiles, also by import and with no standard header.
namespace {
[[maybe_unused]] auto zeros() { return kiln::make_buffer<float>(kiln::row_major(8)); }
} // namespace

#if CASE_view_of_a_temporary
// expect: view must not outlive its buffer
// expect-clang: member function 'view'
auto v = kiln::make_buffer<float>(kiln::row_major(8)).view();
#endif

#if CASE_three_indices_for_weights
// expect: give one coordinate for each mode, or one for all
// expect-clang: at<int, int, int>
auto weights = kiln::make_buffer<float>(kiln::nchw(2, 3, 4, 5));
float x = weights.at(1, 2, 3);
#endif

#if CASE_slice_of_a_temporary
// expect: slice must not outlive its buffer
auto row = kiln::make_buffer<float>(kiln::row_major(2, 8))(1, kiln::whole);
#endif
