# Each source is a program that checks its kernels on the GPU or, in a host build, on the CPU.
set(kernels stencil transpose nchw_to_nhwc dequantise softmax sgemm max_pool paged_gather)
set(matrix_kernels gemm convolution attention)
set(simulated_kernels transpose softmax ${matrix_kernels}) # On the CPU, these run in kiln's simulator.

find_package(Threads REQUIRED)
foreach(kernel IN LISTS kernels matrix_kernels)
  add_executable(${kernel})
  kiln_target_kernels(${kernel} ${kernel}.hip)
  target_link_libraries(${kernel} PRIVATE Threads::Threads)
endforeach()

if(NOT KILN_GPU STREQUAL "HIP")
  add_executable(hopper_gemm)
  kiln_target_kernels(hopper_gemm hopper_gemm.cu)
  target_link_libraries(hopper_gemm PRIVATE Threads::Threads)
  set_target_properties(hopper_gemm PROPERTIES CUDA_ARCHITECTURES 90a-real)
endif()

if(BUILD_TESTING)
  include(${PROJECT_SOURCE_DIR}/test/kernels.cmake)
endif()
