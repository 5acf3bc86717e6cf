# The examples check their own results. These tests give them sizes, good and bad.

function(expect_row_sums name arguments output)
  add_test(NAME example.row_sums.${name} COMMAND row_sums ${arguments})
  set_tests_properties(example.row_sums.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
endfunction()

set(right ".*Ran on the [CG]PU.*Every row's sum equals")
expect_row_sums(default "" "known at compile time: 2 128 4.*known at compile time: 512 4 1${right}")
expect_row_sums(one_element "1;1" "at run time: 1 1.*: 64 4 4${right}")
expect_row_sums(whole_tiles "128;16" ": 64 4 4${right}")
expect_row_sums(ragged "65;17" ": 8 32 4${right}")

expect_row_sums(one_argument "5" "give two arguments")
expect_row_sums(zero "0;5" "rows must be a whole number from 1 to [0-9]+, not '0'")
expect_row_sums(not_a_number "5;7x" "columns must be a whole number .* not '7x'")
expect_row_sums(beyond_an_int "99999999999;1" "rows must be a whole number")
expect_row_sums(too_large "100000;100000" "at most [0-9]+ elements")

if(KILN_GPU)
  kiln_add_scratch_test(row_sums_kernel)
  kiln_add_gpu_test(row_sums)
endif()
