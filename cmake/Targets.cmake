add_library(efield_options INTERFACE)
target_include_directories(efield_options INTERFACE ${PROJECT_SOURCE_DIR})
if(MSVC) # untried
  target_compile_options(efield_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:/W3;/we4062;/utf-8;/bigobj;/Zc:__cplusplus;/Zc:preprocessor>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-lineinfo;-Xcompiler=/utf-8,/Zc:preprocessor>")
else()
  target_compile_options(efield_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion;-Wno-sign-conversion>"
    "$<$<COMPILE_LANGUAGE:CXX>:-Wno-missing-field-initializers;-fopenmp-simd>"
    # A switch over a closed set has no default, so that a new member stops the build wherever it needs a case.
    "$<$<COMPILE_LANGUAGE:CXX>:-Werror=switch>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-lineinfo;-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers>")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 sees overlapping copies in plain std::string code.
  target_compile_options(efield_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>")
endif()
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  # These versions have moved fmt::format and fmt::join out of the headers where earlier ones have them.
  target_compile_options(efield_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:SHELL:$<IF:$<BOOL:${MSVC}>,/FI,-include> fmt/ranges.h>")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND EFIELD_UNITY)
  # g++ takes a .cpp file that is compiled with others for a header, where private types would be a mistake.
  target_compile_options(efield_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>")
endif()
if(EFIELD_WERROR)
  target_compile_options(efield_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:$<IF:$<BOOL:${MSVC}>,/WX,-Werror>>" "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>")
endif()

# efield_sources(TARGET [EXCLUDE REGEX] [ALONE FILE...]) gives TARGET the sources in the current folder and below,
# except those whose paths match REGEX, and those in the folder of another system than EFIELD_SYSTEM. The page
# has no use for folders named desktop/ either.
#
# The .cpp files of one folder are compiled together, since most of a small file's time goes on its headers. So
# they must not define the same private name twice. A file is listed as ALONE if it is slow to compile, or if its
# headers define macros that would leak into its neighbours.
function(efield_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCLUDE" "ALONE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.cu)
  set(others posix windows web)
  list(REMOVE_ITEM others ${EFIELD_SYSTEM})
  if(EMSCRIPTEN)
    list(APPEND others desktop)
  endif()
  list(JOIN others "|" others)
  list(FILTER sources EXCLUDE REGEX "(^|/)(${others})/")
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
  endif()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${EFIELD_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(REMOVE_ITEM sources ${arg_ALONE})
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "in/${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# efield_layer(NAME [PUBLIC ...] [PRIVATE ...] [EXCLUDE REGEX] [ALONE FILE...]) makes the static library efield_NAME
# of the current folder.
function(efield_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCLUDE" "PUBLIC;PRIVATE;ALONE")
  add_library(efield_${name} STATIC)
  efield_sources(efield_${name} EXCLUDE "${arg_EXCLUDE}" ALONE ${arg_ALONE})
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
  if(NOT MSVC)
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  endif()
endfunction()

# For code that no inner loop runs through, where full optimisation only slows the build.
function(efield_optimise_lightly target)
  target_compile_options(${target} PRIVATE "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<CONFIG:Release>>:-O1>")
endfunction()
