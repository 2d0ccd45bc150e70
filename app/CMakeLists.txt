efield_layer(app
  PUBLIC efield_ui
  PRIVATE CLI11::CLI11 glfw GLUT::GLUT OpenGL::EGL X11::X11
  EXCLUDE "^main"
  ALONE cli/command_line.cpp window/display_errors.cpp)
# Optimising the option parser would only slow the build.
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
target_compile_definitions(efield_app PRIVATE EFIELD_VERSION="${PROJECT_VERSION}")

add_executable(efield main.cpp)
target_link_libraries(efield PRIVATE efield_app)
