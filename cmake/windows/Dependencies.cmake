# The libraries that the Windows program needs besides those of CrossDependencies.cmake. All are linked in.
find_package(Threads REQUIRED)
set(ZLIB_USE_STATIC_LIBS ON)
find_package(ZLIB REQUIRED)
# FreeType's own copy of zlib would clash with this one.
set_source_files_properties(${sources}/freetype/src/gzip/ftgzip.c PROPERTIES
  COMPILE_DEFINITIONS FT_CONFIG_OPTION_SYSTEM_ZLIB)
target_link_libraries(lib_freetype PRIVATE ZLIB::ZLIB)

# FindOpenMP would name the DLL.
add_library(OpenMP::OpenMP_CXX INTERFACE IMPORTED)
target_compile_options(OpenMP::OpenMP_CXX INTERFACE -fopenmp)
target_link_options(OpenMP::OpenMP_CXX INTERFACE -fopenmp)
add_library(OpenGL::OpenGL INTERFACE IMPORTED)
target_link_libraries(OpenGL::OpenGL INTERFACE opengl32)

efield_library(hwy::hwy highway SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc HEADERS .)

efield_library(GLEW::GLEW glew SOURCES src/glew.c HEADERS include DEFINES GLEW_NO_GLU USES OpenGL::OpenGL)
target_compile_definitions(lib_glew PUBLIC GLEW_STATIC)
target_compile_options(lib_glew PRIVATE -O0) # it only looks functions up, once

efield_library(glfw glfw3 HEADERS include DEFINES _GLFW_WIN32 UNICODE
  SOURCES src/*context.c src/init.c src/input.c src/monitor.c src/vulkan.c src/win32_*.c src/window.c)
set_source_files_properties(${sources}/glfw3/src/glx_context.c PROPERTIES HEADER_FILE_ONLY ON)

set(configured ${PROJECT_BINARY_DIR}/configured)
configure_file(${sources}/libpng1.6/scripts/pnglibconf.h.prebuilt ${configured}/pnglibconf.h COPYONLY)
efield_library(PNG::PNG libpng1.6 HEADERS . USES ZLIB::ZLIB
  SOURCES png.c pngerror.c pngget.c pngmem.c pngr*.c pngset.c pngtrans.c pngw*.c)
target_include_directories(lib_libpng1.6 SYSTEM PUBLIC ${configured})

# The files that a variable of an Automake project's Makefile.sources lists, as paths from the project's root.
function(listed_sources result folder subfolder)
  file(READ ${sources}/${folder}/${subfolder}/Makefile.sources text)
  string(REPLACE "\\\n" " " text "${text}")
  foreach(variable IN LISTS ARGN)
    string(REGEX MATCH "(^|\n)${variable} *=[^\n]*" line "${text}")
    string(REGEX MATCHALL "[a-z0-9-]+\\.c" names "${line}")
    list(APPEND files ${names})
  endforeach()
  list(TRANSFORM files PREPEND ${subfolder}/)
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Cairo only writes PDF here, so it has no other surface, and pixman none of its SIMD code.
listed_sources(files pixman pixman libpixman_sources)
efield_library(Pixman::Pixman pixman SOURCES ${files} HEADERS pixman DEFINES PACKAGE=pixman TLS=__thread)

file(CONFIGURE OUTPUT ${configured}/cairo-features.h CONTENT [[
#define CAIRO_FEATURES_H
#define CAIRO_WIN32_STATIC_BUILD 1
#define CAIRO_HAS_FT_FONT 1
#define CAIRO_HAS_IMAGE_SURFACE 1
#define CAIRO_HAS_PDF_SURFACE 1
#define CAIRO_HAS_RECORDING_SURFACE 1
#define CAIRO_HAS_USER_FONT 1
]])
listed_sources(files cairo src cairo_sources _cairo_font_subset_sources _cairo_pdf_operators_sources
  _cairo_deflate_stream_sources cairo_pdf_sources cairo_ft_sources)
efield_library(PkgConfig::cairo cairo SOURCES ${files} HEADERS src USES Freetype::Freetype Pixman::Pixman ZLIB::ZLIB
  DEFINES HAVE_STDINT_H HAVE_UINT64_T HAVE_CXX11_ATOMIC_PRIMITIVES SIZEOF_VOID_P=8 SIZEOF_INT=4 SIZEOF_LONG=4
    SIZEOF_LONG_LONG=8 HAVE_FT_DONE_MM_VAR HAVE_FT_GET_X11_FONT_FORMAT HAVE_FT_LOAD_SFNT_TABLE)
target_include_directories(lib_cairo SYSTEM PUBLIC ${configured})

# Most of these two libraries' time would go on parsing windows.h for each file.
target_precompile_headers(lib_cairo PRIVATE ${sources}/cairo/src/cairoint.h)
target_precompile_headers(lib_glfw3 PRIVATE ${sources}/glfw3/src/internal.h)

# g++ 12 writes a path as UTF-8, but reads a narrow string as Latin-1, and so garbles every name outside ASCII.
# Later versions read UTF-8. Our code gets a copy of the header that does so too.
find_file(EFIELD_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
  NO_CMAKE_FIND_ROOT_PATH NO_DEFAULT_PATH REQUIRED)
file(READ ${EFIELD_PATH_HEADER} header)
string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>"
  header "${header}")
file(CONFIGURE OUTPUT utf8_paths/bits/fs_path.h CONTENT "@header@" @ONLY)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-isystem${PROJECT_BINARY_DIR}/utf8_paths>")
