# Everything is found by glob: a new module, test file, refusal or page of docs needs no edit here.

set(KILN_TEST_SUITES "import;include;static" CACHE STRING
  "The tests: by `import`, by `include`, and the `static` ones (refusals, docs, package, threads, debugger)")
option(KILN_TEST_HOST_BY_IMPORT "Build the *_host.cpp tests by import too, as the portable ones are" ON)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter GLOBAL)
set(runners ${CMAKE_CURRENT_SOURCE_DIR}/runners)
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

# The folders of portable and host tests: one for each module, and harness/.
file(GLOB test_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(TRANSFORM test_folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES test_folders)
list(REMOVE_ITEM test_folders against_mdspan against_numpy cute debugger device package refusals structure support threads)

# CI may not leave out a test for want of a package.
if("$ENV{CI}" STREQUAL "true")
  set(required_in_ci REQUIRED)
endif()

find_package(dlpack QUIET ${required_in_ci})
if(NOT dlpack_FOUND)
  message(STATUS "kiln: leaving out the tests of DLPack, which need its header.")
  list(REMOVE_ITEM test_folders interop)
endif()

# Adds a test `refusals.NAME.mode` for each file of refusals/. The remaining arguments are the compiler's flags.
function(add_refusal_tests mode compiler)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/test/refusals/*.cpp)
  list(TRANSFORM ARGN PREPEND --flag=)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_test(NAME refusals.${name}.${mode} WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
      COMMAND Python3::Interpreter ${runners}/refusals.py ${source} --by ${mode} --compiler ${compiler} ${ARGN})
  endforeach()
endfunction()

if(KILN_GPU)
  add_subdirectory(device)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    add_subdirectory(against_mdspan)
    add_subdirectory(cute)
  endif()
  include(docs.cmake)
  if(static IN_LIST KILN_TEST_SUITES)
    include(package.cmake)
  endif()
  return()
endif()

if(NOT TARGET kiln::kiln)
  message(STATUS "kiln: leaving out the tests and the blocks in the docs that import.")
  list(REMOVE_ITEM KILN_TEST_SUITES import)
endif()
message(STATUS "kiln: leaving out the kernel tests, which need -DKILN_GPU=HIP or -DKILN_GPU=CUDA.")

find_package(Catch2 3 QUIET)
if(Catch2_FOUND)
  include(modules.cmake)
else()
  message(STATUS "kiln: leaving out the modules' host tests, which need Catch2 3.")
endif()

if(static IN_LIST KILN_TEST_SUITES)
  include(refusals.cmake)
  include(structure.cmake)
  include(docs.cmake)
  include(package.cmake)
  include(debugger.cmake)
  add_subdirectory(against_mdspan)
  add_subdirectory(against_numpy)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    include(threads.cmake)
  endif()
  add_executable(draw_pictures ${PROJECT_SOURCE_DIR}/docs/pictures/draw.cpp)
  target_link_libraries(draw_pictures PRIVATE kiln::headers)
  add_test(NAME pictures COMMAND draw_pictures ${PROJECT_SOURCE_DIR}/docs/pictures --check)
  add_test(NAME links COMMAND Python3::Interpreter ${runners}/links.py ${PROJECT_SOURCE_DIR})
  add_test(NAME bench COMMAND Python3::Interpreter -m unittest --buffer
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/bench)
  add_test(NAME runners COMMAND Python3::Interpreter ${runners}/test_runners.py)
  set_tests_properties(bench runners PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endif()
