# The program of each consumer: host code that imports, and code in KERNEL_LANGUAGE that includes.
add_library(volume STATIC volume.cpp)
set_source_files_properties(volume.cpp PROPERTIES LANGUAGE ${KERNEL_LANGUAGE})
target_link_libraries(volume PUBLIC kiln::headers)

# The program gets the modules through a library.
add_library(dependencies INTERFACE)
target_link_libraries(dependencies INTERFACE kiln::kiln volume)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE dependencies)
