# The tests of examples/kernels/.

if(NOT KILN_GPU)
  # The run on the CPU says most where each index is checked, so other builds save their time.
  if(KILN_CHECKS)
    add_test(NAME example.kernels COMMAND kernels)
  else()
    message(STATUS "kiln: leaving out the example kernels' test on the CPU, which needs KILN_CHECKS.")
    set_target_properties(example_kernels kernels PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  return()
endif()

kiln_add_gpu_test(kernels)

list(TRANSFORM kernels PREPEND ${PROJECT_SOURCE_DIR}/bench/kernels/by_hand/ OUTPUT_VARIABLE twins)
add_library(twin_kernels OBJECT)
kiln_target_kernels(twin_kernels ${twins})

# One architecture, to save time.
list(GET CMAKE_${KILN_GPU}_ARCHITECTURES 0 architecture)
set_target_properties(example_kernels twin_kernels kernels PROPERTIES ${KILN_GPU}_ARCHITECTURES ${architecture})

add_test(NAME registers COMMAND_EXPAND_LISTS
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/test/runners/registers.py ${KILN_GPU}
          --ours $<TARGET_OBJECTS:example_kernels> --twins $<TARGET_OBJECTS:twin_kernels>)
