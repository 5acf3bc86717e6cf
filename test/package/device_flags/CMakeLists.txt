# Each flag arrives by another road, and after the call. probe.hip asks the interfaces which ones they got.
cmake_minimum_required(VERSION 3.28)
project(device_flags LANGUAGES CXX HIP)

find_package(kiln 0.1 REQUIRED)

add_library(inherited INTERFACE)

function(add_probe target)
  add_executable(${target})
  kiln_enable_device_import(${target})
  target_sources(${target} PRIVATE probe.hip)
  target_compile_options(${target} PRIVATE -DFROM_OPTIONS=1 @${CMAKE_CURRENT_SOURCE_DIR}/flags.txt)
  target_link_libraries(${target} inherited)
endfunction()

add_compile_options(-DFROM_DIRECTORY=1 $<$<COMPILE_LANGUAGE:HIP>:-nogpuinc>) # The vendor's headers are slow.

add_probe(first)
set_target_properties(first PROPERTIES HIP_ARCHITECTURES "gfx90a:xnack+;gfx1100")

add_probe(same_flags)
set_target_properties(same_flags PROPERTIES HIP_ARCHITECTURES gfx1100)
target_compile_options(same_flags PRIVATE -Wall -Werror)

add_probe(other_flags)
set_target_properties(other_flags PROPERTIES HIP_ARCHITECTURES gfx1100 HIP_STANDARD 23)
target_compile_definitions(other_flags PRIVATE KILN_CHECKS=1)

add_probe(no_architecture)
set_target_properties(no_architecture PROPERTIES HIP_ARCHITECTURES OFF EXCLUDE_FROM_ALL ON)

target_include_directories(inherited INTERFACE include)
target_compile_definitions(inherited INTERFACE "FROM_LIBRARY=\"a \\\"b\\\"\"" $<$<CONFIG:Release>:FROM_CONFIGURATION=1>)
