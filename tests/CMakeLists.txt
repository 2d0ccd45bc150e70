find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(efield_tests ${sources})
if(EFIELD_HAS_CUDA)
  target_sources(efield_tests PRIVATE card/faults.cu)
else()
  target_sources(efield_tests PRIVATE card/absent.cpp)
endif()
target_link_libraries(efield_tests PRIVATE
  efield_app efield_offscreen efield_reader_checks hwy::hwy nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX PNG::PNG X11::X11
  GTest::gmock GTest::gtest_main)
target_compile_definitions(efield_tests PRIVATE EFIELD_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
  EFIELD_FUZZ_SEEDS="${PROJECT_SOURCE_DIR}/fuzz/seeds")
add_dependencies(efield_tests efield)
gtest_discover_tests(efield_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
