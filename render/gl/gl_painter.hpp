#pragma once

#include <map>
#include <span>
#include <string>

#include "figure/draw/display_list.hpp"
#include "render/gl/cuda_mapping.hpp"
#include "render/gl/field_texture.hpp"
#include "render/gl/mesh.hpp"
#include "render/gl/shader_program.hpp"

namespace efield {

/// Paints display lists into the bound framebuffer. The region's bottom left corner maps to the
/// framebuffer's.
class GlPainter {
 public:
  explicit GlPainter(const Font& font);

  /// Where `field` is null or does not reach, the background shows.
  void paint(const DisplayList& list, const FieldTexture* field, Region region);
  void paint_over(std::span<const Item> items, Region region);

  /// Whether the last markers of a large scene came straight from CUDA.
  [[nodiscard]] bool markers_from_device() const { return markers_from_device_; }

 private:
  const ShaderProgram& use_field_program(const DisplayList& list, const FieldTexture& field);
  void paint_field(const DisplayList& list, const FieldTexture& field, Region region,
                   const PlacedField& place);
  void flush_mesh(const glm::vec4& pixel_to_clip);
  /// Draws the mesh with the program that is in use, and empties it.
  void draw_mesh();
  void paint_markers(const Markers& markers, const glm::vec4& pixel_to_clip);
  void paint_markers(const DeviceMarkers& markers, const glm::vec4& pixel_to_clip);
  void draw_bound_markers(std::size_t count, const glm::vec4& pixel_to_clip, bool instanced, bool lit);

  GlyphAtlas atlas_;
  Mesh mesh_;
  std::map<std::string, ShaderProgram> field_programs_;
  ShaderProgram mesh_program_{"mesh"}, marker_program_{"marker"};
  GlVertexArray mesh_array_, marker_array_;
  GlBuffer vertex_buffer_, index_buffer_, marker_buffer_;
  GlTexture colour_map_;
  std::optional<std::unique_ptr<MarkerBuffer>> device_markers_;  ///< Made at the first use.
  bool markers_from_device_ = false;
};

}  // namespace efield
