# The program's icon and manifest, efield.com, and the files that the zip and the installer hold.
enable_language(RC)
configure_file(efield.rc.in efield.rc @ONLY)
add_library(efield_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/efield.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/efield.rc PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/efield.ico;${CMAKE_CURRENT_SOURCE_DIR}/efield.manifest")
target_link_libraries(efield PRIVATE efield_resources)
if(MSVC) # the entry point is main(), and the manifest is among the resources
  target_link_options(efield PRIVATE /ENTRY:mainCRTStartup /MANIFEST:NO /STACK:8388608)
endif()

add_executable(efield_launcher launcher.cpp)
target_link_libraries(efield_launcher PRIVATE efield_platform)
set_target_properties(efield_launcher PROPERTIES OUTPUT_NAME efield SUFFIX .com)

install(TARGETS efield efield_launcher DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION .)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION .)
if(NOT CMAKE_CROSSCOMPILING)
  return()
endif()

file(READ ${PROJECT_SOURCE_DIR}/LICENSE notices)
string(APPEND notices "\nThe libraries below are linked in unchanged. Their sources are those of Debian's packages, and"
  "\n\"./run windows\" in efield's own source builds the program again, with any changes that you make to them.")
foreach(files cairo/COPYING* freetype/docs/FTL.TXT fribidi/COPYING glew/LICENSE.txt glfw3/LICENSE.md
    harfbuzz/COPYING highway/LICENSE imgui/LICENSE.txt libpng1.6/LICENSE pixman/COPYING)
  string(REGEX MATCH "^[^/]+" library ${files})
  file(GLOB paths ${EFIELD_DOWNLOADS}/sources/${files})
  efield_append_notice(notices ${library} ${paths})
endforeach()
efield_append_package_notices(notices ${EFIELD_PORTABLE_PACKAGES} libz-mingw-w64-dev mingw-w64-common
  gcc-mingw-w64-base)
efield_append_common_licences(notices)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/LICENSE.txt "${notices}")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/LICENSE.txt DESTINATION .)

add_custom_target(packages
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/pack ${PROJECT_BINARY_DIR} ${PROJECT_VERSION} USES_TERMINAL)
add_dependencies(packages efield efield_launcher)
