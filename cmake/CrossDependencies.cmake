# The libraries of the page and of the Windows program, under the target names of Dependencies.cmake. Those that
# are only headers are this system's. The others are compiled from the sources that fetch_sources() in
# packaging/prerequisites.sh has unpacked.
set(EFIELD_DOWNLOADS "" CACHE PATH "The folder whose sources/ has the libraries of a cross build")
set(sources ${EFIELD_DOWNLOADS}/sources)
if(NOT EXISTS ${sources}/imgui)
  message(FATAL_ERROR "The libraries' sources are missing. \"./run ${EFIELD_SYSTEM}\" fetches them.")
endif()
enable_language(C)

# /usr/include itself would bring in this system's C library, so the headers are linked into a folder of their own.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(folder CLI eigen3/Eigen fast_float fmt glm nlohmann stb utf8cpp)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK /usr/include/${folder} ${headers}/${name} SYMBOLIC)
endforeach()
foreach(target CLI11::CLI11 Eigen3::Eigen FastFloat::fast_float fmt::fmt glm::glm nlohmann_json::nlohmann_json)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${headers})
endforeach()
set(EFIELD_UTFCPP_HEADERS ${headers}/utf8cpp)

# efield_library(TARGET FOLDER SOURCES GLOB... HEADERS FOLDER... [DEFINES ...] [USES ...]) compiles another project's
# library, with paths relative to its FOLDER in sources/. Users link TARGET; it is built as lib_FOLDER.
function(efield_library target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;HEADERS;DEFINES;USES")
  list(TRANSFORM arg_SOURCES PREPEND ${sources}/${folder}/)
  list(TRANSFORM arg_HEADERS PREPEND ${sources}/${folder}/)
  file(GLOB files ${arg_SOURCES})
  add_library(lib_${folder} STATIC ${files})
  target_include_directories(lib_${folder} SYSTEM PUBLIC ${arg_HEADERS})
  target_compile_definitions(lib_${folder} PRIVATE ${arg_DEFINES})
  target_compile_options(lib_${folder} PRIVATE -w -Os)
  target_link_libraries(lib_${folder} PUBLIC ${arg_USES})
  set_target_properties(lib_${folder} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_library(${target} ALIAS lib_${folder})
endfunction()

# fmt is compiled once, rather than as headers in every file.
file(CONFIGURE OUTPUT fmt.cpp CONTENT [[
#include <fmt/format-inl.h>
namespace fmt::detail {
template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template locale_ref::locale_ref(const std::locale&);
template std::locale locale_ref::get<std::locale>() const;
template thousands_sep_result<char> thousands_sep_impl(locale_ref);
template char decimal_point_impl(locale_ref);
template void buffer<char>::append(const char*, const char*);
template void vformat_to(buffer<char>&, string_view, basic_format_args<format_context>, locale_ref);
}
]])
add_library(lib_fmt STATIC ${PROJECT_BINARY_DIR}/fmt.cpp)
target_include_directories(lib_fmt SYSTEM PRIVATE ${headers})
target_link_libraries(fmt::fmt INTERFACE lib_fmt)

# Only the modules for TrueType and OpenType outlines.
file(CONFIGURE OUTPUT freetype/modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
efield_library(Freetype::Freetype freetype
  SOURCES src/autofit/autofit.c src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c
    src/base/ftmm.c src/base/ftsystem.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c src/pshinter/pshinter.c
    src/psnames/psnames.c src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c
  HEADERS include
  DEFINES FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=\"${PROJECT_BINARY_DIR}/freetype/modules.h\"")

efield_library(HarfBuzz::HarfBuzz harfbuzz SOURCES src/harfbuzz.cc HEADERS src USES Freetype::Freetype
  DEFINES HAVE_FREETYPE HB_NO_AAT HB_NO_COLOR HB_NO_DRAW HB_NO_MATH HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY)
efield_library(FriBidi::FriBidi fribidi SOURCES lib/*.c HEADERS lib DEFINES HAVE_STDLIB_H HAVE_STRING_H STDC_HEADERS
  HAVE_STRINGIZE)
target_compile_definitions(lib_fribidi PUBLIC DONT_HAVE_FRIBIDI_CONFIG_H FRIBIDI_LIB_STATIC)
add_library(PkgConfig::shaping INTERFACE IMPORTED)
target_link_libraries(PkgConfig::shaping INTERFACE HarfBuzz::HarfBuzz FriBidi::FriBidi)

efield_library(PkgConfig::imgui imgui HEADERS . DEFINES NDEBUG
  SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/*.cpp backends/imgui_impl_opengl3.cpp)

include(${CMAKE_CURRENT_LIST_DIR}/${EFIELD_SYSTEM}/Dependencies.cmake)
