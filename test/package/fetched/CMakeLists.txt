cmake_minimum_required(VERSION 3.20) # Too old to scan for imports by default.
project(fetched LANGUAGES CXX ${KERNEL_LANGUAGE})

include(FetchContent)
FetchContent_Declare(kiln GIT_REPOSITORY ${KILN_URL} GIT_TAG main)
FetchContent_MakeAvailable(kiln)

add_subdirectory(../app app)
add_subdirectory(../shards shards)
add_subdirectory(${kiln_SOURCE_DIR}/examples/row_sums row_sums)
