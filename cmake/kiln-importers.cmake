# Runs once the whole project is configured, on each target that links kiln::kiln. It mends or reports what
# would otherwise fail late, without a reason, or not at all.

function(_kiln_prepare_importers)
  get_property(obstacle GLOBAL PROPERTY KILN_OBSTACLE_TO_MODULES)
  _kiln_importers_below(importers ${CMAKE_SOURCE_DIR})
  foreach(target IN LISTS importers)
    if(obstacle)
      message(FATAL_ERROR "kiln: '${target}' links kiln::kiln, but the modules need ${obstacle}. "
                          "Or link kiln::headers and #include <kiln/device.hpp>, which needs only C++20.")
    endif()
    # A project that asks for a CMake before 3.28 scans nothing by default.
    get_property(decided TARGET ${target} PROPERTY CXX_SCAN_FOR_MODULES SET)
    if(NOT decided)
      set_target_properties(${target} PROPERTIES CXX_SCAN_FOR_MODULES ON)
    endif()
    _kiln_require_same_checks(${target})
    if(CMAKE_VERSION VERSION_LESS 4.4) # Since then, CMake compiles interfaces for each importer's flags.
      _kiln_follow_dialect(${target})
    endif()
  endforeach()
endfunction()

function(_kiln_importers_below result directory)
  set(importers "")
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(libraries ${target} LINK_LIBRARIES)
    if("kiln::kiln" IN_LIST libraries)
      list(APPEND importers ${target})
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _kiln_importers_below(below ${child})
    list(APPEND importers ${below})
  endforeach()
  set(${result} ${importers} PARENT_SCOPE)
endfunction()

# An importer's macros do not reach the interfaces, so it would go unchecked in silence.
function(_kiln_require_same_checks target)
  get_target_property(definitions ${target} COMPILE_DEFINITIONS)
  get_property(checked GLOBAL PROPERTY KILN_CHECKS)
  list(FILTER definitions INCLUDE REGEX "^KILN_CHECKS(=[^0].*)?$")
  if(definitions AND NOT checked)
    message(FATAL_ERROR "kiln: '${target}' defines KILN_CHECKS, but the modules that it imports are compiled "
                        "without. A program has one setting: configure with -DKILN_CHECKS=ON instead.")
  endif()
endfunction()

# Compiles the interfaces in the first importer's dialect of C++, and requires the same of the others.
function(_kiln_follow_dialect target)
  get_property(standard TARGET ${target} PROPERTY CXX_STANDARD)
  get_property(features TARGET ${target} PROPERTY COMPILE_FEATURES)
  string(REGEX MATCHALL "2[0-9]" standards "20;${standard};${features}")
  list(SORT standards)
  list(GET standards -1 standard)
  get_property(extensions TARGET ${target} PROPERTY CXX_EXTENSIONS)
  if(extensions OR "${extensions}" STREQUAL "")
    set(dialect gnu++${standard})
  else()
    set(dialect c++${standard})
  endif()

  get_target_property(chosen kiln_modules KILN_DIALECT)
  if(NOT chosen)
    set_target_properties(kiln_modules PROPERTIES KILN_DIALECT ${dialect} CXX_STANDARD ${standard})
    set_property(TARGET kiln_modules PROPERTY CXX_EXTENSIONS ${extensions})
  elseif(NOT chosen STREQUAL dialect)
    message(FATAL_ERROR "kiln: '${target}' imports kiln as ${dialect}, and another target as ${chosen}. "
                        "Give them one CXX_STANDARD and CXX_EXTENSIONS, or use CMake 4.4, which can serve both.")
  endif()
endfunction()
