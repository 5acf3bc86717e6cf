# The program `kernels` checks the five on the GPU or, in a host build, on the CPU.
set(kernels transpose.hip nchw_to_nhwc.hip dequantise.hip softmax.hip sgemm.hip)

add_library(example_kernels OBJECT)
kiln_target_kernels(example_kernels ${kernels})

find_package(Threads REQUIRED)
add_executable(kernels)
kiln_target_kernels(kernels check.hip)
target_link_libraries(kernels PRIVATE example_kernels Threads::Threads)

if(BUILD_TESTING)
  include(${PROJECT_SOURCE_DIR}/test/kernels.cmake)
endif()
