# Run by CPack on the files of each package. The tarball gets the program's libraries, in lib/efield, so that it
# runs on other distributions. The .deb depends on them instead.
if(NOT CPACK_GENERATOR STREQUAL TGZ)
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)
find_program(patchelf patchelf REQUIRED)
set(prefix ${CPACK_TEMPORARY_DIRECTORY})

# The system's graphics driver is built against its own C and C++ runtime and window system, and would fail with
# older ones. packaging/check verifies the result.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${prefix}/bin/efield RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so" "^lib(X|xcb|wayland)"
    "^lib(GL|EGL|GLX|OpenGL|GLdispatch)\\.so")

file(MAKE_DIRECTORY ${prefix}/lib/efield)
set(packages "")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} real)
  file(COPY_FILE ${real} ${prefix}/lib/efield/${name})
  execute_process(COMMAND ${patchelf} --set-rpath $ORIGIN ${prefix}/lib/efield/${name} COMMAND_ERROR_IS_FATAL ANY)
  # dpkg knows some libraries under /lib and others under /usr/lib.
  string(REGEX REPLACE "^/usr" "" real ${real})
  execute_process(COMMAND dpkg-query --search *${real} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package ${owner})
  list(APPEND packages ${package})
endforeach()
execute_process(COMMAND ${patchelf} --set-rpath $ORIGIN/../lib/efield ${prefix}/bin/efield COMMAND_ERROR_IS_FATAL ANY)
# Many desktops lack libOpenGL. libGL has the same functions, and GLEW needs it anyway.
execute_process(COMMAND ${patchelf} --replace-needed libOpenGL.so.0 libGL.so.1 ${prefix}/bin/efield
  COMMAND_ERROR_IS_FATAL ANY)

list(REMOVE_DUPLICATES packages)
file(READ ${prefix}/share/doc/efield/copyright notices)
efield_append_package_notices(notices ${packages})
efield_append_common_licences(notices)
file(WRITE ${prefix}/share/doc/efield/copyright "${notices}")
