#include "figure/space/surfaces.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_precision.hpp>

namespace efield {
namespace {

/// How far forward an edge is drawn, so that the facets beside it do not cover it.
constexpr double kEdgeBias = 0.014;

struct LitVertex {
  Projected place;
  double facing;  ///< The normal's component towards the viewer.
  glm::vec4 colour;

  [[nodiscard]] LitVertex towards(const LitVertex& other, double share) const {
    return {{glm::mix(place.at, other.place.at, share), std::lerp(place.depth, other.place.depth, share),
             std::lerp(place.height, other.place.height, share)},
            std::lerp(facing, other.facing, share),
            glm::mix(colour, other.colour, static_cast<float>(share))};
  }
  [[nodiscard]] Facets::Corner corner() const {
    const glm::u8vec4 bytes(colour);
    return {place.at, {bytes.r, bytes.g, bytes.b, bytes.a}};
  }
};
using LitPolygon = std::vector<LitVertex>;

/// The light comes from the viewer's upper left. shaders/marker.frag lights balls in the same way.
glm::vec4 lit(Colour colour, glm::vec3 normal, const Material& material) {
  constexpr glm::vec3 kLight(-0.40F, 0.58F, 0.71F), kHalfway(-0.216F, 0.314F, 0.925F);
  if (normal.z < 0) normal = -normal;
  const auto contrast = static_cast<float>(material.contrast);
  float gloss = std::max(glm::dot(normal, kHalfway), 0.0F);
  for (int i = 0; i < 5; ++i) gloss *= gloss;
  const float brightness = 1 + contrast * (0.58F * std::max(glm::dot(normal, kLight), 0.0F) - 0.5F);
  const float opacity = material.is_film ? 1 / (0.36F + 0.64F * normal.z) : 1;
  return glm::min(glm::vec4(brightness * glm::vec3(colour.r, colour.g, colour.b) + 60 * contrast * gloss,
                            opacity * colour.a),
                  255.0F);
}

/// The part where `value` is positive. The ends of the cut go into `cut`, if it is given.
template <class Value>
LitPolygon clipped(const LitPolygon& polygon, const Value& value, LitPolygon* cut = nullptr) {
  LitPolygon kept;
  kept.reserve(polygon.size() + 1);
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const LitVertex &from = polygon[i], &to = polygon[(i + 1) % polygon.size()];
    if (value(from) >= 0) kept.push_back(from);
    if ((value(from) >= 0) == (value(to) >= 0)) continue;
    kept.push_back(from.towards(to, value(from) / (value(from) - value(to))));
    if (cut != nullptr) cut->push_back(kept.back());
  }
  return kept;
}

class SurfacePainter {
 public:
  SurfacePainter(DepthCanvas& space, const Material& material)
      : space_(space), material_(material), picture_(space.canvas().bounds()), limit_(picture_.grown(1000)) {}

  void triangle(const LitVertex& a, const LitVertex& b, const LitVertex& c) {
    const Rect box{glm::min(a.place.at, glm::min(b.place.at, c.place.at)),
                   glm::max(a.place.at, glm::max(b.place.at, c.place.at))};
    const int facing = is_facing(a) + is_facing(b) + is_facing(c),
              behind = is_behind(a) + is_behind(b) + is_behind(c);
    if (!box.overlaps(picture_) || (facing == 0 && !material_.has_two_sides) ||
        (behind == 0 && material_.is_cut_away))
      return;
    const bool is_within = limit_.contains(box.low) && limit_.contains(box.high);
    if (facing % 3 == 0 && behind % 3 == 0 && is_within) return facet(a, b, c, behind > 0);
    LitPolygon outline, section, polygon{a, b, c};
    for (int axis = 0; axis < 2 && !is_within; ++axis) {
      polygon = clipped(polygon, [&](const LitVertex& v) { return v.place.at[axis] - limit_.low[axis]; });
      polygon = clipped(polygon, [&](const LitVertex& v) { return limit_.high[axis] - v.place.at[axis]; });
    }
    LitPolygon front = clipped(polygon, [](const LitVertex& v) { return v.facing; }, &outline);
    if (!material_.has_two_sides) polygon = std::move(front);
    fan(clipped(
            polygon, [](const LitVertex& v) { return -kSliceThickness - v.place.height; }, &section),
        true);
    if (!material_.is_cut_away)
      fan(clipped(polygon, [](const LitVertex& v) { return v.place.height + kSliceThickness; }), false);
    if (outline.size() == 2) edge(outline[0], outline[1], 1);
    if (section.size() == 2 && material_.is_cut_away) stroke(section[0], section[1], 1, false);
  }

  void border(const LitVertex& from, const LitVertex& to) {
    const bool is_near = from.facing + to.facing > 0;
    if (is_near || material_.has_two_sides) edge(from, to, is_near ? 1 : 0.5);
  }

 private:
  static int is_facing(const LitVertex& v) { return v.facing >= 0 ? 1 : 0; }
  static int is_behind(const LitVertex& v) { return is_behind_slice(v.place.height) ? 1 : 0; }

  void facet(const LitVertex& a, const LitVertex& b, const LitVertex& c, bool behind) {
    space_.add((a.place.depth + b.place.depth + c.place.depth) / 3, behind,
               {a.corner(), b.corner(), c.corner()});
  }
  void fan(const LitPolygon& polygon, bool behind) {
    for (std::size_t i = 2; i < polygon.size(); ++i) facet(polygon[0], polygon[i - 1], polygon[i], behind);
  }
  void edge(const LitVertex& from, const LitVertex& to, double opacity) {
    const bool behind = is_behind_slice(0.5 * (from.place.height + to.place.height));
    if (behind || !material_.is_cut_away) stroke(from, to, opacity, behind);
  }
  void stroke(const LitVertex& from, const LitVertex& to, double opacity, bool behind) {
    if (material_.edge.width == 0) return;
    for (std::vector<Point>& part : clip_path(std::array{from.place.at, to.place.at}, limit_)) {
      space_.add(std::max(from.place.depth, to.place.depth) + kEdgeBias, behind,
                 Stroke{std::move(part), space_.canvas().px(material_.edge.width),
                        material_.edge.colour.faded(opacity), false, true});
    }
  }

  DepthCanvas& space_;
  const Material& material_;
  Rect picture_, limit_;  ///< What reaches beyond the limit is cut off there, to keep its coordinates small.
};

}  // namespace

void draw_surface(DepthCanvas& space, const TriangleMesh& mesh, std::span<const Colour> colours,
                  const Material& material) {
  const Axes& axes = space.canvas().projection().axes();
  std::vector<LitVertex> vertices;
  vertices.reserve(mesh.vertices.size());
  for (const auto& [at, normal] : mesh.vertices) {
    const glm::dvec3 seen = axes.to_local(normal);
    vertices.push_back(
        {space.project(at), seen.z, lit(colours[colours.size() == 1 ? 0 : vertices.size()], seen, material)});
  }
  SurfacePainter painter(space, material);
  for (const auto& [a, b, c] : mesh.triangles) painter.triangle(vertices[a], vertices[b], vertices[c]);
  for (const auto& [from, to] : mesh.borders) painter.border(vertices[from], vertices[to]);
}

std::vector<double> densities_at_nodes(const SurfaceFlux& flux) {
  std::vector<double> all;
  std::size_t first_cell = 0;
  for (const SurfaceGrid& grid : flux.grids) {
    std::vector<glm::dvec2> sums(grid.nodes.size(), glm::dvec2(0));
    for (std::size_t cell = 0; cell < grid.cell_count(); ++cell) {
      for (const std::size_t step : {std::size_t{0}, std::size_t{1}, grid.columns, grid.columns + 1})
        sums[grid.corner_of(cell) + step] += glm::dvec2(flux.densities[first_cell + cell], 1);
    }
    // Where the rows are loops, their two ends are one node.
    for (std::size_t row = 0; row < sums.size(); row += grid.columns) {
      const std::size_t last = row + grid.columns - 1;
      if (grid.nodes[row].at == grid.nodes[last].at) sums[row] = sums[last] = sums[row] + sums[last];
    }
    for (const glm::dvec2 sum : sums) all.push_back(sum.x / sum.y);
    first_cell += grid.cell_count();
  }
  return all;
}

}  // namespace efield
