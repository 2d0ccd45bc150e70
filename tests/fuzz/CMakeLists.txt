add_library(efield_reader_checks STATIC reader_checks.cpp)
target_link_libraries(efield_reader_checks PUBLIC efield_scene)
efield_optimise_lightly(efield_reader_checks)

if(NOT EFIELD_FUZZ)
  add_library(fuzzer OBJECT fuzzer.cpp) # for the compiler's warnings and the linter
  target_compile_definitions(fuzzer PRIVATE EFIELD_FUZZED_READER="csv")
  target_link_libraries(fuzzer PRIVATE efield_reader_checks)
  return()
endif()

foreach(reader csv json pqr quantity xyz)
  add_executable(fuzz_${reader} fuzzer.cpp)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  target_compile_definitions(fuzz_${reader} PRIVATE EFIELD_FUZZED_READER="${reader}")
  target_link_libraries(fuzz_${reader} PRIVATE efield_reader_checks)
endforeach()
