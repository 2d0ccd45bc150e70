#pragma once

#include <map>
#include <span>
#include <string>

#include "figure/display_list.hpp"
#include "render/field_texture.hpp"
#include "render/mesh.hpp"
#include "render/shader_program.hpp"

namespace efield {

/// Paints display lists into the bound framebuffer, whose bottom left corner gets the region's.
class GlPainter {
 public:
  explicit GlPainter(const Font& font);

  /// `field` must cover the region if the list needs one.
  void paint(const DisplayList& list, const FieldTexture* field, Region region);
  void paint_over(std::span<const Item> items, Region region);

 private:
  void paint_field(const DisplayList& list, const FieldTexture& field, Region region);
  void flush_mesh(const glm::vec4& pixel_to_clip);
  void paint_markers(std::span<const Marker> markers, const glm::vec4& pixel_to_clip);

  GlyphAtlas atlas_;
  Mesh mesh_;
  std::map<std::string, ShaderProgram> field_programs_;
  ShaderProgram mesh_program_{"mesh"}, marker_program_{"marker"};
  GlVertexArray empty_array_, mesh_array_, marker_array_;
  GlBuffer vertex_buffer_, index_buffer_, marker_buffer_;
  GlTexture colour_map_;
};

}  // namespace efield
