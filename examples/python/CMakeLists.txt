# A Python extension over an installed kiln. See "From Python" in docs/using.md.
cmake_minimum_required(VERSION 3.25)
project(kiln_softmax LANGUAGES CXX)

set(GPU "" CACHE STRING "CUDA or HIP, to take that GPU's tensors beside the CPU's")
if(GPU)
  enable_language(${GPU}) # Before any target, which takes its architectures from here.
endif()

find_package(kiln 0.1 REQUIRED)
find_package(dlpack REQUIRED)
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)
find_package(Threads REQUIRED)

pybind11_add_module(kiln_softmax NO_EXTRAS module.cpp on_cpu.cpp)
target_link_libraries(kiln_softmax PRIVATE kiln::headers dlpack::dlpack Threads::Threads)

if(GPU)
  target_sources(kiln_softmax PRIVATE on_gpu.hip)
  set_source_files_properties(on_gpu.hip PROPERTIES LANGUAGE ${GPU})
  target_compile_definitions(kiln_softmax PRIVATE GPU_DEVICE_TYPE=$<IF:$<STREQUAL:${GPU},HIP>,kDLROCM,kDLCUDA>)
endif()
