# Each header and each module builds alone, and depends only on what lies below it.

add_test(NAME structure COMMAND Python3::Interpreter ${runners}/structure.py ${PROJECT_SOURCE_DIR})

function(add_one_line_source target name line)
  file(CONFIGURE OUTPUT alone/${name}.cpp CONTENT "${line}\n")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/${name}.cpp)
endfunction()

add_library(headers_alone OBJECT)
target_link_libraries(headers_alone PRIVATE kiln::headers)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*.hpp)
foreach(header IN LISTS headers)
  add_one_line_source(headers_alone ${header} "#include <${header}>")
endforeach()

if(TARGET kiln::kiln)
  add_library(modules_alone OBJECT)
  kiln_target_imports(modules_alone)
  get_target_property(units kiln_modules CXX_MODULE_SET)
  foreach(unit IN LISTS units)
    cmake_path(GET unit STEM LAST_ONLY module)
    add_one_line_source(modules_alone ${module} "import ${module};")
  endforeach()
endif()
