#include "render/gl/gl_painter.hpp"

#include <cmath>
#include <cstddef>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "platform/host.hpp"

namespace efield {
namespace {

glm::vec3 unit_rgb(Colour colour) { return glm::vec3(colour.r, colour.g, colour.b) / 255.0F; }

void attribute(GLuint index, GLint size, GLenum type, std::size_t stride, std::size_t offset,
               GLuint divisor) {
  glEnableVertexAttribArray(index);

  glVertexAttribPointer(index, size, type, type == GL_UNSIGNED_BYTE, static_cast<GLsizei>(stride),
                        reinterpret_cast<const void*>(offset));
  glVertexAttribDivisor(index, divisor);
}

template <class T>
void upload(GLenum target, const GlBuffer& buffer, std::span<const T> values) {
  glBindBuffer(target, buffer.name());
  glBufferData(target, static_cast<GLsizeiptr>(values.size_bytes()), values.data(), GL_STREAM_DRAW);
}

glm::vec4 pixel_to_clip_of(Region region) {
  const glm::dvec2 scale(2.0 / region.width, -2.0 / region.height);
  return {scale.x, scale.y, -1 - scale.x * region.left, 1 - scale.y * region.top};
}

/// The part of a convex quadrilateral that lies in a rectangle, by Sutherland and Hodgman's method.
std::vector<Point> part_within(const Quad& quad, const Rect& rect) {
  std::vector<Point> points(quad.begin(), quad.end());
  for (int side = 0; side < 4; ++side) {
    const int axis = side / 2;
    const auto depth = [&](Point p) {
      return side % 2 == 0 ? p[axis] - rect.low[axis] : rect.high[axis] - p[axis];
    };
    std::vector<Point> kept;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Point from = points[i], to = points[(i + 1) % points.size()];
      if (depth(from) >= 0) kept.push_back(from);
      if (depth(from) * depth(to) < 0)
        kept.push_back(glm::mix(from, to, depth(from) / (depth(from) - depth(to))));
    }
    points = std::move(kept);
  }
  return points;
}

}  // namespace

GlPainter::GlPainter(const Font& font) : atlas_(font) {
  using Vertex = Mesh::Vertex;
  glBindVertexArray(mesh_array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_.name());
  attribute(0, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position), 0);
  attribute(1, 4, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, detail), 0);
  attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, colour), 0);
}

void GlPainter::paint(const DisplayList& list, const FieldTexture* field, Region region) {
  glViewport(0, 0, region.width, region.height);
  markers_from_device_ = false;
  const bool has_field = list.needs_field() && field != nullptr;
  const bool is_background = has_field && !list.field.is_placed;
  if (!is_background || field->is_displaced()) {
    const glm::vec3 background = unit_rgb(list.background);
    glClearColor(background.r, background.g, background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  if (is_background) {
    glDisable(GL_BLEND);
    paint_field(list, *field, region, {{0, 0}, {1, 0}, {0, 1}});
  }
  const std::span items = list.items;
  const auto placed =
      std::ranges::find_if(items, [](const Item& item) { return std::holds_alternative<PlacedField>(item); });
  paint_over({items.begin(), placed}, region);
  if (placed == items.end()) return;
  if (has_field) paint_field(list, *field, region, std::get<PlacedField>(*placed));
  paint_over({placed, items.end()}, region);
}

const ShaderProgram& GlPainter::use_field_program(const DisplayList& list, const FieldTexture& field) {
  const FieldImage& image = list.field;
  std::string defines = image.seed_size > 0 ? "#define SEEDS\n" : "";
  if (image.shading != Shading::none)
    defines += image.shading == Shading::potential ? "#define POTENTIAL\n" : "#define STRENGTH\n";
  if (field.needs_smoothing() || image.is_placed) defines += "#define SMOOTH\n";
  const ShaderProgram& program = field_programs_.try_emplace(defines, "field", defines).first->second;
  program.use();
  if (image.map != nullptr) {
    glActiveTexture(GL_TEXTURE1);
    bind_texture(GL_TEXTURE_2D, colour_map_, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(image.map->size()), 1, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.map->data());
  }
  glActiveTexture(GL_TEXTURE0);
  field.bind();
  glUniform1i(program.uniform("planes"), 0);
  glUniform1i(program.uniform("colour_map"), 1);

  const Rect extent = field.extent();
  const glm::vec2 scale = 1.0 / extent.size();
  const glm::vec2 offset = -extent.low / extent.size();
  const glm::vec3 background = unit_rgb(list.background);
  const glm::vec3 seeds = unit_rgb(image.seed_colour);

  glUniform4f(program.uniform("pixel_to_texel"), scale.x, scale.y, offset.x, offset.y);
  glUniform1f(program.uniform("centre"), static_cast<float>(image.centre));
  glUniform3f(program.uniform("background"), background.r, background.g, background.b);
  glUniform3f(program.uniform("seed_colour"), seeds.r, seeds.g, seeds.b);
  glUniform1f(program.uniform("seed_size"), static_cast<float>(image.seed_size));
  glUniform1f(program.uniform("seed_floor"), static_cast<float>(image.seed_floor));
  return program;
}

void GlPainter::paint_field(const DisplayList& list, const FieldTexture& field, Region region,
                            const PlacedField& place) {
  const FieldImage& image = list.field;
  const ShaderProgram& program = use_field_program(list, field);
  const glm::dmat2 inverse = glm::inverse(glm::dmat2(place.across, place.down));
  const glm::vec2 corner = inverse * (Point(region.left, region.top + region.height) - place.origin);
  const glm::mat2 to_image(inverse[0], -inverse[1]);
  const glm::vec4 pixel_to_clip = pixel_to_clip_of(region);
  glUniform2f(program.uniform("bottom_left"), corner.x, corner.y);
  glUniformMatrix2fv(program.uniform("to_image"), 1, GL_FALSE, &to_image[0].x);
  glUniform4fv(program.uniform("pixel_to_clip"), 1, &pixel_to_clip.x);
  glUniform1f(program.uniform("opacity"), static_cast<float>(place.opacity));

  const double span = image.shading == Shading::potential ? std::asinh(image.high / image.low)
                                                          : std::log(image.high / image.low);
  const Rect extent = field.extent();
  const Rect covered{glm::round(glm::clamp(extent.low, Point(0), image.view.size())),
                     glm::round(glm::clamp(extent.high, Point(0), image.view.size()))};
  const auto shade = [&](std::span<const Quad> parts, double factor) {
    glUniform2f(program.uniform("range"), static_cast<float>(factor / image.low),
                static_cast<float>(1 / span));
    for (const Quad& part : parts) {
      const std::vector<Point> inside = part_within(part, covered);
      for (std::size_t i = 2; i < inside.size(); ++i)
        mesh_.add(Facets{{{{{place.at(inside[0])}, {place.at(inside[i - 1])}, {place.at(inside[i])}}}}});
    }
    draw_mesh();
  };
  const auto [low, high] = covered;
  const Quad whole{low, Point(high.x, low.y), high, Point(low.x, high.y)};
  shade({&whole, 1}, image.factor);
  for (const FieldImage::Zone& zone : image.zones) shade(zone.parts, zone.factor);
}

void GlPainter::paint_over(std::span<const Item> items, Region region) {
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  const glm::vec4 pixel_to_clip = pixel_to_clip_of(region);
  atlas_.trim();
  for (const Item& item : items) {
    std::visit(
        [&]<class Shape>(const Shape& shape) {
          if constexpr (std::is_same_v<Shape, Markers> || std::is_same_v<Shape, DeviceMarkers>) {
            flush_mesh(pixel_to_clip);
            paint_markers(shape, pixel_to_clip);
          } else if constexpr (std::is_same_v<Shape, Text>) {
            mesh_.add(shape, atlas_);
          } else if constexpr (!std::is_same_v<Shape, PlacedField>) {
            mesh_.add(shape);
          }
        },
        item);
  }
  flush_mesh(pixel_to_clip);
}

void GlPainter::flush_mesh(const glm::vec4& pixel_to_clip) {
  if (mesh_.indices.empty()) return;
  mesh_program_.use();
  glUniform4fv(mesh_program_.uniform("pixel_to_clip"), 1, &pixel_to_clip.x);
  atlas_.bind();
  draw_mesh();
}

void GlPainter::draw_mesh() {
  glBindVertexArray(mesh_array_.name());
  upload<Mesh::Vertex>(GL_ARRAY_BUFFER, vertex_buffer_, mesh_.vertices);
  upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, index_buffer_, mesh_.indices);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(mesh_.indices.size()), GL_UNSIGNED_INT, nullptr);
  mesh_.vertices.clear();
  mesh_.indices.clear();
}

void GlPainter::paint_markers(const Markers& markers, const glm::vec4& pixel_to_clip) {
  if (markers.markers.empty()) return;
  // Browsers without a GPU take seconds over thousands of instances, so there each marker is two triangles.
  const bool instanced = !in_browser();
  std::vector<Marker> corners;
  corners.reserve(instanced ? 0 : 6 * markers.markers.size());
  for (std::size_t i = 0; i < markers.markers.size() && !instanced; ++i)
    corners.insert(corners.end(), 6, markers.markers[i]);
  upload<Marker>(GL_ARRAY_BUFFER, marker_buffer_, instanced ? markers.markers : corners);
  draw_bound_markers(markers.markers.size(), pixel_to_clip, instanced, markers.lit);
}

void GlPainter::paint_markers(const DeviceMarkers& markers, const glm::vec4& pixel_to_clip) {
  if (!device_markers_) device_markers_ = make_marker_buffer();
  const auto count = *device_markers_ ? (*device_markers_)->fill(markers) : std::nullopt;
  markers_from_device_ = count.has_value();
  count ? draw_bound_markers(*count, pixel_to_clip, true, false)
        : paint_markers(markers.on_host(), pixel_to_clip);
}

void GlPainter::draw_bound_markers(std::size_t count, const glm::vec4& pixel_to_clip, bool instanced,
                                   bool lit) {
  marker_program_.use();
  glUniform4fv(marker_program_.uniform("pixel_to_clip"), 1, &pixel_to_clip.x);
  glUniform4f(marker_program_.uniform("shape"), kMarkerRim, kMarkerArm, kMarkerBar, kSmallestSignedMarker);
  glUniform1i(marker_program_.uniform("lit"), lit ? 1 : 0);
  glBindVertexArray(marker_array_.name());
  attribute(0, 4, GL_FLOAT, sizeof(Marker), offsetof(Marker, centre), instanced ? 1 : 0);
  attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(Marker), offsetof(Marker, fill), instanced ? 1 : 0);
  attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(Marker), offsetof(Marker, ink), instanced ? 1 : 0);
  if (!instanced) return glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(6 * count));
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
}

}  // namespace efield
