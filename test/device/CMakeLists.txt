# The tests of a build with KILN_GPU. All are compiled and linked; those that need a GPU skip without one.

message(STATUS "kiln: leaving out the host tests, which need a build without KILN_GPU.")

set(KILN_TEST_HIP_VERSION "" CACHE STRING "If set, every test reads HIP's own headers, which must be of this version")

if(KILN_GPU STREQUAL "HIP")
  include(precompiled_hip.cmake)
endif()

add_executable(if_gpu)
kiln_target_kernels(if_gpu if_gpu.hip)

# Runs the program `target` where there is a GPU. run_on_gpu finds it by its folder.
function(kiln_add_gpu_test target)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/gpu_tests)
  add_test(NAME gpu.${target} COMMAND if_gpu $<TARGET_FILE:${target}>)
  set_tests_properties(gpu.${target} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# Fails if a kernel in the objects of `target` uses scratch memory.
function(kiln_add_scratch_test target)
  add_test(NAME scratch.${target} COMMAND_EXPAND_LISTS
    COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/test/runners/scratch.py
            ${KILN_GPU} $<TARGET_OBJECTS:${target}>)
endfunction()

# Lets the kernels of `target` import. All such targets have the same flags, and so share their interfaces.
function(kiln_target_kernels_import target)
  kiln_enable_device_import(${target})
  target_link_libraries(${target} PRIVATE kiln::kernel)
  target_compile_definitions(${target} PRIVATE KILN_TEST_IMPORT=1)
  set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON) # Nothing may precede `module;`.
endfunction()

# Compiles `target` without HIP's headers. See support/light_hip.hpp.
function(target_without_hip_headers target)
  if(KILN_TEST_HIP_VERSION)
    return()
  endif()
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:HIP>:-nogpuinc>)
  set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endfunction()

add_library(kernel_support OBJECT)
kiln_target_kernels(kernel_support ../support/portable_in_kernels.hip)

function(add_portable_tests target)
  add_executable(${target})
  kiln_target_kernels(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE kernel_support)
  kiln_add_gpu_test(${target})
  kiln_add_scratch_test(${target})
  target_without_hip_headers(${target})
endfunction()

if(NOT kernels_can_import)
  message(STATUS "kiln: leaving out the kernels that import, which need Clang.")
  list(REMOVE_ITEM KILN_TEST_SUITES import)
endif()

# The targets `tuple_kernels` and `tuple_kernels_import` are the portable tests of test/tuple/, and so on.
# Those that import are built for one architecture, to save time.
list(GET CMAKE_${KILN_GPU}_ARCHITECTURES 0 first_architecture)
foreach(folder IN LISTS test_folders)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/test/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_host\\.cpp$")
  if(sources AND include IN_LIST KILN_TEST_SUITES)
    add_portable_tests(${folder}_kernels ${sources})
  endif()
  if(sources AND import IN_LIST KILN_TEST_SUITES)
    add_portable_tests(${folder}_kernels_import ${sources})
    kiln_target_kernels_import(${folder}_kernels_import)
    set_target_properties(${folder}_kernels_import PROPERTIES ${KILN_GPU}_ARCHITECTURES ${first_architecture})
  endif()
endforeach()

# All the modules at once, for every architecture, beside the standard headers that they use themselves.
if(import IN_LIST KILN_TEST_SUITES)
  add_executable(imports_everything)
  kiln_target_kernels(imports_everything imports_everything.hip)
  kiln_target_kernels_import(imports_everything)
  kiln_add_gpu_test(imports_everything)
  kiln_add_scratch_test(imports_everything)
endif()

if(KILN_GPU STREQUAL "HIP")
  add_library(hip_headers OBJECT)
  kiln_target_kernels(hip_headers hip_headers.hip)
  target_compile_definitions(hip_headers PRIVATE
    KILN_TEST_STAND_IN=0 $<$<BOOL:${KILN_TEST_HIP_VERSION}>:KILN_TEST_HIP_VERSION=${KILN_TEST_HIP_VERSION}>)
  if(NOT KILN_TEST_HIP_VERSION)
    add_library(hip_stand_in OBJECT)
    kiln_target_kernels(hip_stand_in hip_headers.hip)
    target_compile_definitions(hip_stand_in PRIVATE KILN_TEST_STAND_IN=1)
    target_without_hip_headers(hip_stand_in)
  endif()
endif()

# The scratch test must fail on an object without kernels.
add_library(no_kernel OBJECT)
file(CONFIGURE OUTPUT no_kernel.hip CONTENT "")
kiln_target_kernels(no_kernel ${CMAKE_CURRENT_BINARY_DIR}/no_kernel.hip)
target_without_hip_headers(no_kernel)
kiln_add_scratch_test(no_kernel)
set_tests_properties(scratch.no_kernel PROPERTIES PASS_REGULAR_EXPRESSION "FAILED: found no kernel")

# It must also fail on this one, for every architecture.
add_library(can_fail OBJECT)
kiln_target_kernels(can_fail uses_scratch.hip)
kiln_add_scratch_test(can_fail)
list(LENGTH CMAKE_${KILN_GPU}_ARCHITECTURES count)
set_tests_properties(scratch.can_fail PROPERTIES PASS_REGULAR_EXPRESSION "\n${count} of ${count} kernels use")

# Layouts beside index arithmetic by hand, on gfx942 or sm_90.
add_library(generated_code OBJECT)
kiln_target_kernels(generated_code generated_code.hip)
target_without_hip_headers(generated_code)
set_target_properties(generated_code PROPERTIES HIP_ARCHITECTURES gfx942 CUDA_ARCHITECTURES 90)
add_test(NAME generated_code COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/test/runners/generated_code.py
  ${KILN_GPU} $<TARGET_OBJECTS:generated_code>)

if(KILN_GPU STREQUAL "HIP" AND CMAKE_HIP_COMPILER_VERSION VERSION_GREATER_EQUAL 20) # for gfx950
  add_library(amd_matrix_instructions OBJECT)
  kiln_target_kernels(amd_matrix_instructions amd_matrix_instructions.hip)
  target_without_hip_headers(amd_matrix_instructions)
  set_target_properties(amd_matrix_instructions PROPERTIES
    HIP_ARCHITECTURES "gfx90a;gfx942;gfx950;gfx1100;gfx1201" DISABLE_PRECOMPILE_HEADERS ON)
  add_test(NAME amd_matrix_instructions COMMAND Python3::Interpreter
    ${PROJECT_SOURCE_DIR}/test/runners/matrix_instructions.py $<TARGET_OBJECTS:amd_matrix_instructions>)
endif()

# Programs with their own main: .hip files serve both vendors, .cu files NVIDIA alone.
file(GLOB programs CONFIGURE_DEPENDS gpu/*.hip gpu/*.cu)
if(KILN_GPU STREQUAL "HIP")
  list(FILTER programs EXCLUDE REGEX "\\.cu$")
endif()
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(${name})
  kiln_target_kernels(${name} ${source})
  kiln_add_gpu_test(${name})
endforeach()
kiln_add_scratch_test(primitives)
kiln_add_scratch_test(fragments)
kiln_add_scratch_test(matrix_instructions)
set_target_properties(matrix_instructions PROPERTIES HIP_ARCHITECTURES gfx942)
if(import IN_LIST KILN_TEST_SUITES)
  add_executable(primitives_import)
  kiln_target_kernels(primitives_import gpu/primitives.hip)
  kiln_target_kernels_import(primitives_import)
  kiln_add_gpu_test(primitives_import)
  set_target_properties(primitives_import PROPERTIES ${KILN_GPU}_ARCHITECTURES ${first_architecture})
endif()
add_executable(traps_with_checks)
kiln_target_kernels(traps_with_checks gpu/traps.hip)
kiln_add_gpu_test(traps_with_checks)
target_compile_definitions(traps_with_checks PRIVATE KILN_CHECKS=1)

# Host code that imports calls kernel code that includes. It has a host half, so it runs without a GPU too.
add_executable(boundary boundary/caller.cpp)
kiln_target_kernels(boundary boundary/launcher.hip)
target_compile_definitions(boundary PRIVATE KILN_TEST_IMPORT=$<TARGET_EXISTS:kiln::kiln>)
kiln_add_gpu_test(boundary)
add_test(NAME boundary COMMAND boundary)
if(TARGET kiln::kiln)
  kiln_target_imports(boundary)
else()
  message(STATUS "kiln: the test `boundary` includes kiln instead of importing it.")
endif()

# Run-time compilation.
if(KILN_GPU STREQUAL "CUDA")
  find_library(NVRTC nvrtc HINTS ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT} PATH_SUFFIXES lib lib64 REQUIRED)
  add_executable(nvrtc)
  kiln_target_kernels(nvrtc run_time/nvrtc.cu)
  target_link_libraries(nvrtc PRIVATE ${NVRTC})
  kiln_add_gpu_test(nvrtc)
  find_package(CUDAToolkit REQUIRED)
  find_path(CUDA_STD_INCLUDE_DIR cuda/std/tuple HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl REQUIRED)
  list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit_headers)
  target_compile_definitions(nvrtc PRIVATE CUDA_HEADERS="${toolkit_headers}" CUDA_STD_HEADERS="${CUDA_STD_INCLUDE_DIR}")
  add_test(NAME nvrtc COMMAND nvrtc --compile-only)
  set_tests_properties(nvrtc gpu.nvrtc PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
else()
  find_library(HIPRTC hiprtc HINTS ${CMAKE_HIP_COMPILER_ROCM_ROOT}/lib REQUIRED)
  add_executable(hiprtc run_time/hiprtc.cpp)
  target_compile_definitions(hiprtc PRIVATE __HIP_PLATFORM_AMD__)
  target_include_directories(hiprtc SYSTEM PRIVATE ${CMAKE_HIP_COMPILER_ROCM_ROOT}/include)
  target_link_libraries(hiprtc PRIVATE ${HIPRTC})
  add_test(NAME hiprtc COMMAND hiprtc WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()

if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
  if(CMAKE_CUDA_HOST_COMPILER)
    set(host_compiler -ccbin=${CMAKE_CUDA_HOST_COMPILER})
  endif()
  # nvcc always includes <cuda_runtime.h>, so its guard is the only way to leave it out.
  add_refusal_tests(include ${CMAKE_CUDA_COMPILER} ${host_compiler}
    -D__CUDA_RUNTIME_H__ --pre-include=${PROJECT_SOURCE_DIR}/test/support/light_cuda.hpp)
endif()
