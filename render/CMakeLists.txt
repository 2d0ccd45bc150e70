efield_library(render
  SOURCES
    export.cpp field_texture.cpp gl_painter.cpp glyph_atlas.cpp live_field.cpp mesh.cpp npy_export.cpp
    pdf_writer.cpp picture_renderer.cpp pixel_buffer.cpp png_writer.cpp shader_program.cpp svg_writer.cpp
    video_export.cpp
  PUBLIC efield_figure GLEW::GLEW OpenGL::OpenGL
  PRIVATE PNG::PNG PkgConfig::cairo Freetype::Freetype)
target_compile_definitions(efield_render PUBLIC GLEW_NO_GLU)

if(EFIELD_HAS_CUDA)
  target_sources(efield_render PRIVATE cuda_mapping.cpp)
else()
  target_sources(efield_render PRIVATE cuda_mapping_absent.cpp)
endif()

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
efield_embed(efield_render shader_files ${shaders})
