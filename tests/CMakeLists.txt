find_package(GTest REQUIRED)
find_package(X11 REQUIRED)
include(GoogleTest)

add_executable(efield_tests
  command_test.cpp crowd_test.cpp editing_test.cpp export_test.cpp fast_field_test.cpp field_kernel_test.cpp
  field_lines_test.cpp figure_test.cpp line_law_test.cpp measurement_test.cpp motion_test.cpp quantity_test.cpp
  scene_file_test.cpp simulation_test.cpp
  window_lesson_test.cpp window_test.cpp
  support/program.cpp support/window_fixture.cpp support/x_display.cpp)
target_link_libraries(efield_tests PRIVATE
  efield_offscreen efield_ui hwy::hwy nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX PNG::PNG X11::X11
  GTest::gmock GTest::gtest_main)
add_dependencies(efield_tests efield)
gtest_discover_tests(efield_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
