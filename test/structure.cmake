# Each header and each module builds alone, and depends only on what lies below it.

add_test(NAME structure COMMAND Python3::Interpreter ${runners}/structure.py ${PROJECT_SOURCE_DIR})

function(add_one_line_source target name line)
  file(CONFIGURE OUTPUT alone/${name}.cpp CONTENT "${line}\n")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/${name}.cpp)
endfunction()

add_library(headers_alone OBJECT)
target_link_libraries(headers_alone PRIVATE kiln::headers)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*.hpp)
list(REMOVE_ITEM headers kiln/cuda_driver.hpp) # It needs CUDA's.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang") # Whether a module's parts include what they use is the same for all.
  list(FILTER headers EXCLUDE REGEX "^kiln/.*/")
endif()
target_precompile_headers(headers_alone PRIVATE <compare> <cstdio> <limits> <type_traits> <utility>)
foreach(header IN LISTS headers)
  add_one_line_source(headers_alone ${header} "#include <${header}>")
endforeach()

add_library(after_macros OBJECT structure/after_macros.cpp)
target_link_libraries(after_macros PRIVATE kiln::headers)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_test(NAME windows_abi COMMAND ${CMAKE_CXX_COMPILER} --no-default-config --target=x86_64-pc-windows-msvc -std=c++20
    -I${PROJECT_SOURCE_DIR}/src -fsyntax-only ${CMAKE_CURRENT_SOURCE_DIR}/structure/windows_abi.cpp)
endif()

# Only Clang takes an include after an import. The consumer tests have GCC's message.
if(TARGET kiln::kiln AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  foreach(order IN ITEMS IMPORT_FIRST INCLUDE_FIRST ONE_MODULE_FIRST IMPORT_BETWEEN)
    string(TOLOWER ${order} name)
    add_executable(mixed_${name} structure/mixed.cpp)
    kiln_target_imports(mixed_${name})
    target_compile_definitions(mixed_${name} PRIVATE ${order})
    add_test(NAME mixed.${name} COMMAND mixed_${name})
  endforeach()
endif()

find_program(CLANG clang++)
if(CLANG)
  add_test(NAME exports COMMAND Python3::Interpreter ${runners}/exports.py ${PROJECT_SOURCE_DIR} --clang ${CLANG})
else()
  message(STATUS "kiln: leaving out the comparison of the modules' lists with the headers, which needs Clang.")
endif()

# A source for each module, which compiles only if the import gives the module's names and no others.
if(TARGET kiln::kiln)
  file(GLOB units CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/modules/*.cppm)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${units} ${runners}/exports.py)
  set(probes ${CMAKE_CURRENT_BINARY_DIR}/probes)
  execute_process(COMMAND ${Python3_EXECUTABLE} ${runners}/exports.py ${PROJECT_SOURCE_DIR} --probes ${probes}
    COMMAND_ERROR_IS_FATAL ANY)

  add_library(modules_alone OBJECT)
  kiln_target_imports(modules_alone)
  list(FILTER units EXCLUDE REGEX "/kiln\\.internal\\.[a-z]+\\.cppm$")
  foreach(unit IN LISTS units)
    cmake_path(GET unit STEM LAST_ONLY module)
    target_sources(modules_alone PRIVATE ${probes}/${module}.cpp)
  endforeach()
endif()
