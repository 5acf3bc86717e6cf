# The catalogue of mistakes on the host's compiler, by include and by import.

add_refusal_tests(include ${CMAKE_CXX_COMPILER})
if(NOT import IN_LIST KILN_TEST_SUITES)
  return()
endif()

# The cases find the compiled interfaces by the map that CMake writes for a source that imports them all.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/modules ${PROJECT_SOURCE_DIR}/modules/*.cppm)
list(FILTER modules EXCLUDE REGEX "^kiln\\.internal\\.")
list(TRANSFORM modules REPLACE "(.*)\\.cppm" "\nimport \\1")
file(CONFIGURE OUTPUT imports_all.cpp CONTENT "${modules};\n") # A list's separator is the semicolon.
add_library(imports_all OBJECT ${CMAKE_CURRENT_BINARY_DIR}/imports_all.cpp)
kiln_target_imports(imports_all)

set(map $<TARGET_OBJECTS:imports_all>.modmap)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(find_modules @${map})
else()
  set(find_modules -fmodules-ts -fmodule-mapper=${map})
endif()
add_refusal_tests(import ${CMAKE_CXX_COMPILER} ${find_modules} -std=c++${CMAKE_CXX_STANDARD}
  -DKILN_HOST_DEVICE=) # An import brings no macro.
