add_executable(efield
  command_line.cpp egl_context.cpp frame_loop.cpp gl_loader.cpp glfw_window.cpp glut_window.cpp main.cpp
  options.cpp picture_commands.cpp query_commands.cpp simulate_command.cpp window_command.cpp)
target_link_libraries(efield PRIVATE efield_ui CLI11::CLI11 glfw GLUT::GLUT OpenGL::EGL)
target_compile_definitions(efield PRIVATE EFIELD_VERSION="${PROJECT_VERSION}")
