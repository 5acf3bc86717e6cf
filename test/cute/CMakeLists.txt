# The comparison with CuTe. It is host code, but CuTe needs the CUDA toolkit's headers.

cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
find_path(CUTE_INCLUDE_DIR cute/layout.hpp HINTS ${compiler_folder}/../include)
if(NOT CUTE_INCLUDE_DIR)
  message(STATUS "kiln: leaving out the comparison with CuTe, which needs CUTLASS's headers.")
  return()
endif()

find_package(CUDAToolkit REQUIRED)
add_executable(against_cute against_cute.cpp)
target_include_directories(against_cute SYSTEM PRIVATE ${CUTE_INCLUDE_DIR})
target_compile_definitions(against_cute PRIVATE KILN_TEST_IMPORT=0)
target_link_libraries(against_cute PRIVATE kiln::headers CUDA::toolkit)
add_test(NAME against_cute COMMAND against_cute ${PROJECT_SOURCE_DIR}/docs/reference/algebra.md)
