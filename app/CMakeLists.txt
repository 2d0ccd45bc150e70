efield_layer(app
  PUBLIC efield_ui
  PRIVATE CLI11::CLI11 glfw GLUT::GLUT OpenGL::EGL X11::X11
  EXCLUDE "^main"
  ALONE cli/command_line.cpp window/display_errors.cpp)
efield_optimise_lightly(efield_app)
target_compile_definitions(efield_app PRIVATE EFIELD_VERSION="${PROJECT_VERSION}")

add_executable(efield main.cpp)
target_link_libraries(efield PRIVATE efield_app)
