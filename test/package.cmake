# Installs kiln, then builds and runs package/ against it with other flags than this build's.

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/installed)
add_test(NAME package.remove COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix})
add_test(NAME package.install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(package.remove package.install PROPERTIES FIXTURES_SETUP installed)
set_tests_properties(package.install PROPERTIES DEPENDS package.remove)

add_test(NAME package.consumer COMMAND ${CMAKE_CTEST_COMMAND}
  --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/package ${CMAKE_CURRENT_BINARY_DIR}/consumer
  --build-generator ${CMAKE_GENERATOR}
  --build-options -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                  -DCMAKE_CXX_STANDARD=23 "-DCMAKE_CXX_FLAGS=-g -O0" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
                  -DKILN_CHECKS=ON -DUSE_MODULES=$<TARGET_EXISTS:kiln::kiln>
  --test-command ${CMAKE_CTEST_COMMAND} --output-on-failure --no-tests=error)
set_tests_properties(package.consumer PROPERTIES FIXTURES_REQUIRED installed)
