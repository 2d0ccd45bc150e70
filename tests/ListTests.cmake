# Read by ctest, with PROGRAM set: adds each of its tests, labelled with its folder below tests/.
# CMake's gtest_discover_tests() cannot tell which file a test is in.
set(listing ${PROGRAM}.xml)
execute_process(COMMAND ${PROGRAM} --gtest_list_tests --gtest_output=xml:${listing}
  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
file(READ ${listing} xml)
string(REGEX REPLACE " (value|type)_param=\"[^\"]*\"" "" xml "${xml}")
string(REGEX MATCHALL "<test(suite|case) [^>]*" elements "${xml}")

foreach(element IN LISTS elements)
  if(element MATCHES "^<testsuite name=\"([^\"]*)")
    set(suite ${CMAKE_MATCH_1})
  elseif(element MATCHES "^<testcase name=\"([^\"]*)\" file=\"(.*/)?tests/([^\"]*)/")
    set(test ${suite}.${CMAKE_MATCH_1})
    add_test(${test} ${PROGRAM} --gtest_filter=${test})
    # Tests share the cores, so a thread that has no work must not spin.
    set_tests_properties(${test} PROPERTIES
      LABELS ${CMAKE_MATCH_3} SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]" ENVIRONMENT OMP_WAIT_POLICY=passive)
  else()
    message(FATAL_ERROR "A test is in no subfolder of tests/: ${element}")
  endif()
endforeach()
