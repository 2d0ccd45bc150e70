#include "render/gl/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "figure/draw/text_shaping.hpp"

namespace efield {
namespace {

constexpr glm::vec4 kSolid{0.5F, 0.5F, 0, 1};

std::vector<Point> without_repeats(const std::vector<Point>& points) {
  std::vector<Point> kept;
  kept.reserve(points.size());
  for (const Point point : points) {
    if (kept.empty() || glm::distance(kept.back(), point) > 1e-3) kept.push_back(point);
  }
  return kept;
}

Point normal_of(Point from, Point to) {
  const Point along = to - from;
  return Point(along.y, -along.x) / std::max(glm::length(along), 1e-9);
}

/// The offset at a corner that keeps both edges at distance one, cut short at sharp corners.
Point mitre(const std::vector<Point>& points, std::size_t i, bool closed) {
  const std::size_t count = points.size();
  const Point before = normal_of(points[(i + count - 1) % count], points[i]);
  const Point after = normal_of(points[i], points[(i + 1) % count]);
  if (!closed && i == 0) return after;
  if (!closed && i + 1 == count) return before;
  return (before + after) / std::max(1 + glm::dot(before, after), 0.25);
}

}  // namespace

void Mesh::extend_strip(const Vertex& left, const Vertex& right, bool start) {
  const auto next = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), {left, right});
  if (!start) indices.insert(indices.end(), {next - 2, next - 1, next, next - 1, next + 1, next});
}

void Mesh::add(const Stroke& stroke) {
  const std::vector<Point> points = without_repeats(stroke.points);
  if (points.size() < 2) return;
  const double half = 0.5 * std::max(stroke.width, 1.0);
  const Colour colour = stroke.colour.faded(std::min(stroke.width, 1.0));
  const double reach = half + 0.5;
  const bool fades = !stroke.closed && !stroke.abuts;
  const auto add_rung = [&](Point at, Point side, Colour tint, bool start) {
    extend_strip({at + reach * side, {0.5, 0.5, reach, half}, tint},
                 {at - reach * side, {0.5, 0.5, -reach, half}, tint}, start);
  };
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point side = mitre(points, i, stroke.closed);
    const Point ahead(-side.y, side.x);
    if (fades && i == 0) add_rung(points[i] - 0.7 * ahead, side, colour.faded(0), true);
    add_rung(points[i], side, colour, !fades && i == 0);
    if (fades && i + 1 == points.size()) add_rung(points[i] + 0.7 * ahead, side, colour.faded(0), false);
  }
  if (stroke.closed) add_rung(points[0], mitre(points, 0, true), colour, false);
}

void Mesh::add(const Fill& fill) {
  const std::vector<Point> points = without_repeats(fill.points);
  if (points.size() < 3) return;
  Point middle{0};
  for (const Point point : points) middle += point / static_cast<double>(points.size());
  const double outwards = glm::dot(normal_of(points[0], points[1]), points[0] - middle) > 0 ? 0.5 : -0.5;
  const auto hub = static_cast<std::uint32_t>(vertices.size());
  vertices.push_back({middle, kSolid, fill.colour});
  for (std::uint32_t i = 0; i <= points.size(); ++i) {
    const Point at = points[i % points.size()];
    const Point out = outwards * mitre(points, i % points.size(), true);
    extend_strip({at - out, kSolid, fill.colour}, {at + out, kSolid, fill.colour.faded(0)}, i == 0);
    if (i > 0) indices.insert(indices.end(), {hub, hub + 2 * i - 1, hub + 2 * i + 1});
  }
}

void Mesh::add(const Area& area) {
  for (const auto& [a, b, c, d] : area.parts) {
    extend_strip({a, kSolid, area.colour}, {b, kSolid, area.colour}, true);
    extend_strip({d, kSolid, area.colour}, {c, kSolid, area.colour}, false);
  }
}

void Mesh::add(const Facets& facets) {
  for (const auto& triangle : facets.triangles) {
    for (const Facets::Corner& corner : triangle) {
      indices.push_back(static_cast<std::uint32_t>(vertices.size()));
      vertices.push_back({corner.at, kSolid, corner.colour});
    }
  }
}

void Mesh::add(const Gradient& gradient) {
  const Rect& rect = gradient.rect;
  constexpr std::size_t kStride = 5;
  for (std::size_t i = 0; i < gradient.map->size(); i += kStride) {
    const double y =
        rect.high.y - rect.size().y * static_cast<double>(i) / static_cast<double>(gradient.map->size() - 1);
    extend_strip({{rect.low.x, y}, kSolid, (*gradient.map)[i]},
                 {{rect.high.x, y}, kSolid, (*gradient.map)[i]}, i == 0);
  }
}

void Mesh::add(const Text& text, GlyphAtlas& atlas) {
  constexpr double kLargestShiftedSize = 40;
  for (const GlyphRun& run : atlas.font().glyphs_of(text).runs) {
    for (const Glyph& glyph : run.glyphs) {
      const Point pen = text.origin + text.size * glyph.position;
      const double whole = std::floor(pen.x);
      const int shift =
          text.size > kLargestShiftedSize ? 0 : static_cast<int>((pen.x - whole) * GlyphAtlas::kShifts);
      const GlyphAtlas::Slot& slot = atlas.slot(*run.face, glyph.id, text.size, shift);
      const auto corner = [&](int x, int y) {
        return Vertex{{whole + slot.left + x, std::round(pen.y) - slot.top + y},
                      {slot.x + x, slot.y + y, 0, 1},
                      text.colour};
      };
      extend_strip(corner(0, 0), corner(slot.width, 0), true);
      extend_strip(corner(0, slot.height), corner(slot.width, slot.height), false);
    }
  }
}

}  // namespace efield
