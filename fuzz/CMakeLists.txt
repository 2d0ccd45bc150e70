efield_library(reader_checks SOURCES reader_checks.cpp PUBLIC efield_scene)

foreach(reader csv json pqr quantity xyz)
  if(EFIELD_FUZZ)
    add_executable(fuzz_${reader} fuzzer.cpp)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${reader} OBJECT fuzzer.cpp) # for the compiler's warnings and the linter
  endif()
  target_compile_definitions(fuzz_${reader} PRIVATE EFIELD_FUZZED_READER="${reader}")
  target_link_libraries(fuzz_${reader} PRIVATE efield_reader_checks)
endforeach()
