efield_library(offscreen SOURCES egl_context.cpp gl_loader.cpp PUBLIC efield_render PRIVATE OpenGL::EGL)

# What the tests run without starting the program.
efield_library(app
  SOURCES autosave.cpp autosave_folder.cpp cpu_fallback.cpp frame_loop.cpp recovery.cpp
  PUBLIC efield_ui)

add_executable(efield
  command_line.cpp command_watch.cpp convert_command.cpp glfw_window.cpp glut_window.cpp main.cpp options.cpp
  picture_commands.cpp query_commands.cpp simulate_command.cpp window_command.cpp)
target_link_libraries(efield PRIVATE efield_app efield_offscreen CLI11::CLI11 glfw GLUT::GLUT)
target_compile_definitions(efield PRIVATE EFIELD_VERSION="${PROJECT_VERSION}")
