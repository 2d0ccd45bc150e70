efield_layer(app
  PUBLIC efield_ui
  PRIVATE CLI11::CLI11 glfw
  EXCLUDE "^main"
  ALONE cli/command_line.cpp window/posix/display_errors.cpp window/windows/file_chooser.cpp)
efield_optimise_lightly(efield_app)
target_compile_definitions(efield_app PRIVATE EFIELD_VERSION="${PROJECT_VERSION}")
if(EFIELD_SYSTEM STREQUAL posix)
  target_link_libraries(efield_app PRIVATE GLUT::GLUT OpenGL::EGL X11::X11)
endif()

add_executable(efield WIN32 main.cpp)
target_link_libraries(efield PRIVATE efield_app)
