# Defines kiln::kiln from the interface units in `directory`, or says why this build cannot have it.
#
# The installed package calls this too. A compiled interface suits only the compiler and the flags that made
# it, so every project compiles its own.
function(kiln_add_modules directory)
  set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
  set(obstacle "")
  if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
     AND NOT (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 14))
    set(obstacle "Clang 19 or GCC 14 at least, and this is ${compiler}")
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT CMAKE_CXX_COMPILER_CLANG_SCAN_DEPS)
    set(obstacle "clang-scan-deps, which was not found beside ${compiler}")
  elseif(CMAKE_VERSION VERSION_LESS 3.28)
    set(obstacle "CMake 3.28 at least, and this is ${CMAKE_VERSION}")
  elseif(NOT CMAKE_GENERATOR MATCHES "Ninja")
    set(obstacle "-G Ninja, and the generator is ${CMAKE_GENERATOR}")
  endif()
  if(obstacle)
    message(STATUS "kiln: headers alone (kiln::headers). The modules (kiln::kiln) need ${obstacle}.")
    return()
  endif()

  file(GLOB units CONFIGURE_DEPENDS ${directory}/*.cppm)
  add_library(kiln_modules STATIC EXCLUDE_FROM_ALL)
  add_library(kiln::kiln ALIAS kiln_modules)
  target_sources(kiln_modules PUBLIC FILE_SET CXX_MODULES BASE_DIRS ${directory} FILES ${units})
  target_link_libraries(kiln_modules PUBLIC kiln::headers)
  set_target_properties(kiln_modules PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()
