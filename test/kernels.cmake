# The tests of examples/kernels/.

if(TARGET hopper_gemm)
  add_executable(hopper_exact)
  kiln_target_kernels(hopper_exact ${PROJECT_SOURCE_DIR}/test/hopper/exact.cu)
  target_link_libraries(hopper_exact PRIVATE Threads::Threads)
  set_target_properties(hopper_exact PROPERTIES CUDA_ARCHITECTURES 90a-real)
  set(hopper_kernels hopper_gemm hopper_exact)
endif()

if(NOT KILN_GPU)
  # The run on the CPU says most where each index is checked, so other builds save their time.
  if(NOT KILN_CHECKS)
    message(STATUS "kiln: leaving out the example kernels' tests on the CPU, which need KILN_CHECKS.")
    set_target_properties(${kernels} ${matrix_kernels} ${hopper_kernels} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  function(add_example_test name kernel)
    add_test(NAME example.${name} COMMAND ${kernel})
    # ASan's spare stack for each of thousands of threads is as small as it can be, which halves the time.
    set_tests_properties(example.${name} PROPERTIES ENVIRONMENT "ASAN_OPTIONS=max_uar_stack_size_log=16;${ARGN}")
  endfunction()
  foreach(kernel IN LISTS kernels matrix_kernels hopper_kernels)
    if(kernel IN_LIST simulated_kernels)
      target_compile_definitions(${kernel} PRIVATE GPU_TARGETS=sm_80,gfx942,gfx1100)
      foreach(target IN ITEMS sm_80 gfx942 gfx1100)
        add_example_test(${kernel}.${target} ${kernel} SIMULATED_TARGET=${target})
      endforeach()
    else()
      add_example_test(${kernel} ${kernel})
    endif()
  endforeach()
  return()
endif()

add_library(twin_kernels OBJECT)
foreach(kernel IN LISTS kernels)
  kiln_add_gpu_test(${kernel})
  kiln_target_kernels(twin_kernels ${PROJECT_SOURCE_DIR}/bench/kernels/by_hand/${kernel}.hip)
  list(APPEND example_objects $<TARGET_OBJECTS:${kernel}>)
endforeach()

# A check that the compiler took for broken would leave no product in the kernel.
function(add_instruction_test target instruction)
  add_test(NAME multiplies.${target} COMMAND cuobjdump --dump-sass $<TARGET_OBJECTS:${target}>)
  set_tests_properties(multiplies.${target} PROPERTIES PASS_REGULAR_EXPRESSION ${instruction})
endfunction()

foreach(kernel IN LISTS hopper_kernels)
  kiln_add_gpu_test(${kernel})
  kiln_add_scratch_test(${kernel})
  # Only the last of a product's instructions may end a group. ptxas ends one at each if it finds a hazard.
  add_instruction_test(${kernel} "HGMMA[^;]*, R[0-9]+ ;")
endforeach()

# One architecture, to save time.
list(GET CMAKE_${KILN_GPU}_ARCHITECTURES 0 architecture)
set_target_properties(${kernels} ${matrix_kernels} twin_kernels PROPERTIES ${KILN_GPU}_ARCHITECTURES ${architecture})
if(KILN_GPU STREQUAL "HIP")
  string(REGEX REPLACE ":.*" "" target ${architecture})
  foreach(kernel IN LISTS simulated_kernels)
    target_compile_definitions(${kernel} PRIVATE GPU_TARGETS=${target})
  endforeach()
endif()

foreach(kernel IN LISTS matrix_kernels)
  kiln_add_gpu_test(${kernel})
  if(KILN_GPU STREQUAL "CUDA")
    add_instruction_test(${kernel} HMMA)
  endif()
endforeach()

if(KILN_GPU STREQUAL "CUDA") # nvcc can split a vector's store.
  add_test(NAME stores_vectors.gemm COMMAND cuobjdump --dump-sass $<TARGET_OBJECTS:gemm>)
  set_tests_properties(stores_vectors.gemm PROPERTIES PASS_REGULAR_EXPRESSION "STG\\.E\\.128")
endif()

if(KILN_GPU STREQUAL "HIP" AND CMAKE_HIP_COMPILER_VERSION VERSION_GREATER_EQUAL 20) # for gfx950
  list(LENGTH matrix_kernels count)
  foreach(target IN ITEMS gfx90a gfx942 gfx950 gfx1100 gfx1201)
    add_library(matrix_examples_${target} OBJECT)
    set_target_properties(matrix_examples_${target} PROPERTIES HIP_ARCHITECTURES ${target} DISABLE_PRECOMPILE_HEADERS ON)
    kiln_target_kernels(matrix_examples_${target} ${PROJECT_SOURCE_DIR}/test/device/matrix_examples.hip)
    target_compile_definitions(matrix_examples_${target} PRIVATE GPU_TARGETS=${target})
    add_test(NAME matrix_examples.${target} COMMAND Python3::Interpreter
      ${PROJECT_SOURCE_DIR}/test/runners/matrix_kernels.py $<TARGET_OBJECTS:matrix_examples_${target}> ${count})
  endforeach()
endif()

add_test(NAME registers COMMAND_EXPAND_LISTS
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/test/runners/registers.py ${KILN_GPU}
          --ours ${example_objects} --twins $<TARGET_OBJECTS:twin_kernels>)
