add_library(efield_options INTERFACE)
target_include_directories(efield_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(efield_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion;-Wno-sign-conversion>"
  "$<$<COMPILE_LANGUAGE:CXX>:-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-lineinfo;-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 sees overlapping copies in plain std::string code.
  target_compile_options(efield_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>")
endif()
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  # These versions have moved fmt::format and fmt::join out of the headers where earlier ones have them.
  target_compile_options(efield_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include fmt/ranges.h>")
endif()
if(EFIELD_WERROR)
  target_compile_options(efield_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-Werror>" "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>")
endif()

# efield_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...]) defines the static library efield_NAME.
function(efield_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(efield_${name} STATIC ${arg_SOURCES})
  target_link_libraries(efield_${name} PUBLIC efield_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Compiles the given files into TARGET, behind the function efield::FUNCTION() of platform/embedded.hpp.
function(efield_embed target function)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DOUTPUT=${output} "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script} VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
