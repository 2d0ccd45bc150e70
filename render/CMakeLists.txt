if(EFIELD_HAS_CUDA)
  set(unused "cuda_mapping_absent")
else()
  set(unused "cuda_mapping\\.cpp")
endif()
efield_layer(render
  PUBLIC efield_figure GLEW::GLEW OpenGL::OpenGL
  EXCLUDE ${unused})
if(NOT EMSCRIPTEN)
  target_link_libraries(efield_render PRIVATE PNG::PNG PkgConfig::cairo Freetype::Freetype)
endif()
target_compile_definitions(efield_render PUBLIC GLEW_NO_GLU)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
efield_embed(efield_render shader_files ${shaders})
