include(Notices.cmake)
if(WIN32)
  add_subdirectory(windows)
  return()
endif()

include(GNUInstallDirs)

# The scenes, shaders and font are inside the program, so it needs none of the other files to run.
install(TARGETS efield)
if(CMAKE_PREFIX_PATH) # such as a conda environment, where the system would not look for the libraries
  set_target_properties(efield PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
install(FILES efield.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES efield.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES efield.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES efield.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME efield)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

configure_file(efield.1.in efield.1 @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/LICENSE cuda-notices.txt)
find_program(EFIELD_GZIP gzip REQUIRED)
execute_process(COMMAND ${EFIELD_GZIP} -9nfk ${CMAKE_CURRENT_BINARY_DIR}/efield.1 COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/efield.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

file(READ ${PROJECT_SOURCE_DIR}/LICENSE notices)
efield_append_package_notices(notices ${EFIELD_PORTABLE_PACKAGES} libimgui-dev libstb-dev)
if(EFIELD_HAS_CUDA)
  file(READ cuda-notices.txt notice)
  string(APPEND notices "\n\n${notice}")
endif()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/copyright "${notices}")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME efield-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The efield authors" CACHE STRING "The maintainer named in the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "interactive electrostatics lab")
set(CPACK_PACKAGE_DESCRIPTION "Drag charges and watch the field follow, measure it, let the charges move,
and export the figure. It computes on an NVIDIA GPU where there is one,
and else on the CPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/CarryLibraries.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# OpenGL loads its drivers at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri, libegl-mesa0, libglx-mesa0")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-core, fonts-noto-cjk")
include(CPack)
