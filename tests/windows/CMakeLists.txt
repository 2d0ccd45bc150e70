# The programs that the tests in this folder run under Wine. "./run windows test" runs the tests themselves.
add_custom_target(test_programs)
foreach(program fake_ffmpeg terminal timed_waits)
  add_executable(${program} EXCLUDE_FROM_ALL ${program}.cpp)
  target_link_libraries(${program} PRIVATE efield_platform)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(test_programs ${program})
endforeach()
