# The main example as a project of your own. See "Getting it" in docs/using.md.
cmake_minimum_required(VERSION 3.28)
project(row_sums LANGUAGES CXX)

set(GPU "" CACHE STRING "CUDA or HIP. Without one, the kernel runs in the simulator")
set(kernel_language CXX)
if(GPU)
  set(kernel_language ${GPU})
  enable_language(${GPU})
endif()

if(NOT TARGET kiln::kiln) # It is there already after FetchContent or add_subdirectory.
  find_package(kiln 0.1 REQUIRED)
endif()
find_package(Threads REQUIRED)

add_library(row_sums_kernel OBJECT row_sums.hip)
target_include_directories(row_sums_kernel PRIVATE ..) # for gpu.hpp
target_link_libraries(row_sums_kernel PRIVATE kiln::headers)
set_source_files_properties(row_sums.hip PROPERTIES LANGUAGE ${kernel_language})

add_executable(row_sums main.cpp)
target_link_libraries(row_sums PRIVATE kiln::kiln row_sums_kernel Threads::Threads)
