find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(efield_tests field_kernel_test.cpp field_lines_test.cpp measurement_test.cpp motion_test.cpp simulation_test.cpp)
target_link_libraries(efield_tests PRIVATE efield_physics hwy::hwy GTest::gtest_main)
gtest_discover_tests(efield_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
