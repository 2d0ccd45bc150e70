#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <vector>

#include "figure/draw/display_list.hpp"
#include "render/gl/glyph_atlas.hpp"

namespace efield {

/// Shapes as triangles with a soft edge one pixel wide.
class Mesh {
 public:
  struct Vertex {
    glm::vec2 position;
    glm::vec4 detail;  ///< See shaders/mesh.frag.
    Colour colour;
  };

  void add(const Stroke& stroke);
  void add(const Fill& fill);
  void add(const Area& area);
  void add(const Facets& facets);
  void add(const Gradient& gradient);
  void add(const Text& text, GlyphAtlas& atlas);

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;

 private:
  /// Appends two vertices, joined by a quad to the two before unless they start a strip.
  void extend_strip(const Vertex& left, const Vertex& right, bool start);
};

}  // namespace efield
