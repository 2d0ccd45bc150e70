cmake_minimum_required(VERSION 3.25)
project(efield VERSION 0.1.0 LANGUAGES CXX)

set(EFIELD_CUDA AUTO CACHE STRING "Build the CUDA back end: AUTO, ON or OFF")
set_property(CACHE EFIELD_CUDA PROPERTY STRINGS AUTO ON OFF)
option(EFIELD_WERROR "Treat compiler warnings as errors" $ENV{EFIELD_WERROR})
option(EFIELD_TESTS "Build the tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Cuda.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

# Each folder may include only from those before it.
foreach(folder platform scene kernels physics figure render ui app)
  add_subdirectory(${folder})
endforeach()

if(EFIELD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
