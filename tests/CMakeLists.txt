find_package(GTest REQUIRED)
add_subdirectory(fuzz)

if(EFIELD_HAS_CUDA)
  set(unused "gpu/absent")
else()
  set(unused "\\.cu$")
endif()
add_executable(efield_tests)
efield_sources(efield_tests EXCLUDE "${unused}|old_driver|^fuzz/(fuzzer|reader_checks)" ALONE support/x_display.cpp)
efield_optimise_lightly(efield_tests)
target_link_libraries(efield_tests PRIVATE
  efield_app efield_reader_checks hwy::hwy nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX PNG::PNG X11::X11
  GTest::gmock GTest::gtest_main)
target_compile_definitions(efield_tests PRIVATE EFIELD_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
  EFIELD_FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds")
add_dependencies(efield_tests efield)

if(EFIELD_HAS_CUDA)
  add_library(efield_old_driver MODULE support/gpu/old_driver.cpp)
  set_target_properties(efield_old_driver PROPERTIES
    OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/old_driver)
  add_dependencies(efield_tests efield_old_driver)
endif()

file(GENERATE OUTPUT list_tests.cmake CONTENT "set(PROGRAM [[$<TARGET_FILE:efield_tests>]])
include([[${CMAKE_CURRENT_SOURCE_DIR}/ListTests.cmake]])")
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/list_tests.cmake)
