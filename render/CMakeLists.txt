if(EFIELD_HAS_CUDA)
  set(unused "cuda_mapping_absent")
else()
  set(unused "cuda_mapping\\.cpp")
endif()
efield_layer(render
  PUBLIC efield_figure GLEW::GLEW OpenGL::OpenGL
  PRIVATE PNG::PNG PkgConfig::cairo Freetype::Freetype
  EXCLUDE ${unused})
target_compile_definitions(efield_render PUBLIC GLEW_NO_GLU)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
efield_embed(efield_render shader_files ${shaders})
