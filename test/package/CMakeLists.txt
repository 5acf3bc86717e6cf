# A project that uses the installed kiln.
cmake_minimum_required(VERSION 3.28)
project(consumer LANGUAGES CXX)

option(USE_MODULES "Import kiln as well as including it" ON)

find_package(kiln 0.1 REQUIRED)
enable_testing()

add_executable(by_include by_include.cpp)
target_link_libraries(by_include PRIVATE kiln::headers)
add_test(NAME by_include COMMAND by_include)

if(USE_MODULES)
  add_executable(by_import by_import.cpp)
  target_link_libraries(by_import PRIVATE kiln::kiln)
  add_test(NAME by_import COMMAND by_import)
endif()
