# The page has the frame loop and the autosave of the desktop's window, and none of its commands.
set(shared ../window/frame_loop.cpp ../autosave/autosave.cpp ../autosave/autosave_folder.cpp ../autosave/recovery.cpp)
add_executable(efield ${shared})
efield_sources(efield)
set_source_files_properties(${shared} PROPERTIES UNITY_GROUP shared)
efield_optimise_lightly(efield)
target_link_libraries(efield PRIVATE efield_ui embind)
set_target_properties(efield PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_options(efield PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=createModule -sENVIRONMENT=web
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -Wno-version-check # of Binaryen; see packaging/web/run
  -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=FS,stackSave,stackRestore -sEXPORT_EXCEPTION_HANDLING_HELPERS)

include(${PROJECT_SOURCE_DIR}/packaging/Notices.cmake)
file(READ ${PROJECT_SOURCE_DIR}/LICENSE notices)
efield_append_package_notices(notices ${EFIELD_PORTABLE_PACKAGES} libstb-dev)
efield_append_notice(notices "Dear ImGui" ${sources}/imgui/LICENSE.txt)
efield_append_notice(notices FreeType ${sources}/freetype/docs/FTL.TXT)
efield_append_notice(notices FriBidi ${sources}/fribidi/COPYING)
efield_append_notice(notices HarfBuzz ${sources}/harfbuzz/COPYING)
efield_append_notice(notices Highway /usr/share/common-licenses/Apache-2.0)
efield_append_notice(notices "Emscripten, musl and libc++" ${EMSCRIPTEN_ROOT_PATH}/LICENSE
  ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT)
efield_append_common_licences(notices)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/notices.txt "${notices}")

find_program(EFIELD_ESBUILD esbuild REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB page_files CONFIGURE_DEPENDS page/*)
set(make_page ${PROJECT_SOURCE_DIR}/packaging/web/make_page.py)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/efield.html
  # The syntax is old enough that an old browser gets as far as saying what it lacks.
  COMMAND ${EFIELD_ESBUILD} ${CMAKE_CURRENT_SOURCE_DIR}/page/main.ts --bundle --target=es2018 --log-level=warning
    --outfile=page.js
  COMMAND Python3::Interpreter ${make_page} ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_BINARY_DIR}/efield.html
  DEPENDS efield ${page_files} ${make_page} VERBATIM)
add_custom_target(efield_page ALL DEPENDS ${PROJECT_BINARY_DIR}/efield.html)
