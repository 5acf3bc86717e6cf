cmake_minimum_required(VERSION 3.28)
project(installed LANGUAGES CXX ${KERNEL_LANGUAGE})

find_package(kiln 0.1 REQUIRED)

# A dialect chosen only after kiln's targets are made.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
add_subdirectory(../app app)

# A library that links kiln::kiln can be exported without kiln's own targets.
install(TARGETS dependencies volume EXPORT installed)
install(EXPORT installed DESTINATION share/cmake/installed)
