#include "scene/shapes/surface_grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

namespace efield {
namespace {

int cells_along(double length, double cell, int least, int most = 64) {
  return static_cast<int>(std::clamp<double>(std::ceil(length / cell), least, most));
}

/// From 0 to 1, in steps that shrink towards both ends, where charge gathers.
double graded(int step, int steps) {
  const double share = 1.0 * step / steps;
  return std::lerp(share, 0.5 - 0.5 * std::cos(std::numbers::pi * share), 0.7);
}

struct CurvePoint {
  glm::dvec2 at, normal;
};
using SmoothCurve = std::vector<CurvePoint>;

/// Cuts a line at its sharp corners, and divides its sides into cells. Normals point to the right.
std::vector<SmoothCurve> smooth_curves(std::span<const Side> sides, double cell) {
  std::vector<SmoothCurve> curves;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Side& side = sides[i];
    if (i == 0 || is_sharp_turn(sides[i - 1], side)) {
      curves.push_back({{side.from, side.normal()}});
    } else {
      curves.back().back().normal = glm::normalize(sides[i - 1].normal() + side.normal());
    }
    const int steps = cells_along(side.length(), cell, sides.size() > 12 ? 1 : 4, sides.size() > 12 ? 8 : 64);
    for (int step = 1; step <= steps; ++step)
      curves.back().push_back({side.at(graded(step, steps)), side.normal()});
  }
  return curves;
}

SmoothCurve circular_arc(glm::dvec2 centre, double radius, double turns, int steps) {
  SmoothCurve curve;
  for (int step = 0; step <= steps; ++step) {
    const double angle = 2 * std::numbers::pi * turns * step / steps;
    const glm::dvec2 normal(std::sin(angle), -std::cos(angle));
    curve.push_back({centre + radius * normal, normal});
  }
  return curve;
}

int cells_round(double radius, double cell) { return 4 * cells_along(2.5 * radius, cell, 5, 18); }

SurfaceGrid revolved(const AxialProfile& about, const SmoothCurve& curve, int steps, bool has_edges) {
  SurfaceGrid grid{static_cast<std::size_t>(steps) + 1, {}, has_edges, false};
  const AxialProfile directions{{}, about.axis, {}};
  std::vector<glm::dvec3> outwards(grid.columns);
  for (int step = 0; step <= steps; ++step)
    outwards[step] = directions.to_space({1, 0}, 2 * std::numbers::pi * (step % steps) / steps);
  for (const auto& [at, normal] : curve) {
    for (const glm::dvec3 out : outwards)
      grid.nodes.push_back(
          {about.centre + at.x * out + at.y * about.axis, normal.x * out + normal.y * about.axis});
  }
  return grid;
}

SurfaceGrid wall_of(const SmoothCurve& curve, double low, double high, double cell) {
  const int steps = cells_along(high - low, cell, 4);
  SurfaceGrid grid{static_cast<std::size_t>(steps) + 1};
  grid.rows_are_edges =
      glm::distance(curve.front().normal, curve.back().normal) > 0.2 ||
      glm::distance(curve.front().at, curve.back().at) > 1e-6 * glm::distance(curve[0].at, curve[1].at);
  for (const auto& [at, normal] : curve) {
    for (int step = 0; step <= steps; ++step)
      grid.nodes.push_back({{at, std::lerp(low, high, graded(step, steps))}, {normal, 0}});
  }
  return grid;
}

SurfaceGrid quadrilateral(const std::array<glm::dvec3, 4>& corners, glm::dvec3 normal, double cell,
                          int least) {
  const auto& [a, b, c, d] = corners;
  const int across = cells_along(std::max(glm::distance(a, b), glm::distance(d, c)), cell, least),
            up = cells_along(glm::distance(a, d), cell, least);
  SurfaceGrid grid{static_cast<std::size_t>(across) + 1};
  for (int row = 0; row <= up; ++row) {
    const glm::dvec3 left = glm::mix(a, d, graded(row, up)), right = glm::mix(b, c, graded(row, up));
    for (int column = 0; column <= across; ++column)
      grid.nodes.push_back({glm::mix(left, right, graded(column, across)), normal});
  }
  return grid;
}

SurfaceGrid reversed(SurfaceGrid grid) {
  for (SurfaceGrid::Node& node : grid.nodes) node.normal = -node.normal;
  return grid;
}

SurfaceGrids with_backs(SurfaceGrids grids) {
  for (std::size_t i = grids.size(); i-- > 0;) grids.push_back(reversed(grids[i]));
  return grids;
}

SurfaceGrids prism_grids(const Outline& outline, double low, double high, double cell, bool has_ends) {
  SurfaceGrids grids;
  for (const SmoothCurve& curve :
       smooth_curves(outline.closed ? anticlockwise_sides(outline) : outline.sides(), cell))
    grids.push_back(wall_of(curve, low, high, cell));
  if (!has_ends) return grids;
  for (const auto& [a, b, c, d] : trapezoids_of(outline)) {
    for (const auto& [z, normal] : {std::pair{low, -1.0}, {high, 1.0}}) {
      grids.push_back(quadrilateral({{{a, z}, {b, z}, {c, z}, {d, z}}}, {0, 0, normal}, cell,
                                    outline.corners.size() > 12 ? 1 : 4));
      grids.back().rows_are_edges = grids.back().columns_are_edges = false;
    }
  }
  return grids;
}

SurfaceGrids revolution_grids(const AxialProfile& profile, double cell) {
  std::vector<glm::dvec2> points = profile.points;
  if (Outline{points, true}.signed_area() < 0) std::ranges::reverse(points);
  std::vector<Side> sides = Outline{points}.sides();
  std::erase_if(sides,
                [](const Side& side) { return side.length() == 0 || (side.from.x == 0 && side.to.x == 0); });
  const double widest = std::ranges::max(points, {}, [](glm::dvec2 point) { return point.x; }).x;
  const std::vector<SmoothCurve> curves = smooth_curves(sides, cell);
  SurfaceGrids grids;
  for (const SmoothCurve& curve : curves)
    grids.push_back(
        revolved(profile, curve, cells_round(widest, cell), !profile.is_loop() || curves.size() > 1));
  return grids;
}

/// A sphere's poles lie on x, like those of the lines round a point charge.
SurfaceGrids round_grids(glm::dvec3 centre, double radius, double inner_radius, bool is_solid,
                         const GridSettings& settings) {
  const auto surface = [&](double of) {
    const int steps = cells_round(of, settings.cell);
    return settings.endless
               ? wall_of(circular_arc(centre, of, 1, steps), settings.region.low.z, settings.region.high.z,
                         settings.cell)
               : revolved({centre, {1, 0, 0}, {}}, circular_arc({0, 0}, of, 0.5, steps / 2), steps, false);
  };
  SurfaceGrids grids{surface(radius)};
  if (inner_radius > 0 && inner_radius < radius) grids.push_back(reversed(surface(inner_radius)));
  if (!settings.endless || !is_solid) return grids;
  // Where an endless cylinder is cut off, it shows that it is solid.
  for (const auto& [z, normal] : {std::pair{settings.region.low.z, -1.0}, {settings.region.high.z, 1.0}}) {
    SmoothCurve curve;
    for (int step = 0; step <= 6; ++step)
      curve.push_back({{std::lerp(inner_radius, radius, graded(step, 6)), 0}, {0, normal}});
    grids.push_back(
        revolved({{centre.x, centre.y, z}, {0, 0, 1}, {}}, curve, cells_round(radius, settings.cell), false));
  }
  return grids;
}

SurfaceGrids wire_grids(const Shape& shape, const GridSettings& settings) {
  constexpr int kSides = 10;
  const double thickness = settings.wire_radius;
  if (const auto* ring = shape.as<Ring>()) {
    return {revolved(ring->profile(),
                     circular_arc({ring->radius, 0}, std::min(thickness, ring->radius), 1, kSides),
                     cells_round(ring->radius, settings.cell), false)};
  }
  const Segment& rod = *shape.as<Segment>();
  const double length = glm::distance(rod.from, rod.to);
  const AxialProfile tube{{rod.from, 0}, {(rod.to - rod.from) / length, 0}, {}};
  SmoothCurve curve{{{0, -thickness}, {0, -1}}};
  const int steps = cells_along(length, settings.cell, 4);
  for (int step = 0; step <= steps; ++step) curve.push_back({{thickness, length * step / steps}, {1, 0}});
  curve.push_back({{0, length + thickness}, {0, 1}});
  return {revolved(tube, curve, kSides, false)};
}

SurfaceGrids front_grids(const Shape& shape, bool is_solid, const GridSettings& settings) {
  if (const auto* ball = shape.as<Ball>())
    return round_grids(ball->centre, ball->radius, ball->inner_radius, is_solid, settings);
  if (const auto* ring = shape.as<Ring>()) return round_grids(ring->centre, ring->radius, 0, false, settings);
  if (const auto* plane = shape.as<Plane>()) {
    const glm::dvec3 middle = settings.region.centre();
    return {square_grid(middle - plane->offset_to(middle), plane->axis, 0.42 * settings.region.extent(),
                        settings.cell)};
  }
  if (const auto profile = shape.profile()) return revolution_grids(*profile, settings.cell);
  const auto [outline, depth] = shape.extrusion().value();
  if (settings.endless)
    return prism_grids(outline, settings.region.low.z, settings.region.high.z, settings.cell,
                       is_solid && outline.closed);
  return prism_grids(outline, -0.5 * depth, 0.5 * depth, settings.cell, outline.closed);
}

}  // namespace

SurfaceGrid::Node SurfaceGrid::within(std::size_t cell, glm::dvec2 share) const {
  const std::size_t first = corner_of(cell);
  const auto mixed = [&](glm::dvec3 Node::* part) {
    return glm::mix(glm::mix(nodes[first].*part, nodes[first + 1].*part, share.x),
                    glm::mix(nodes[first + columns].*part, nodes[first + columns + 1].*part, share.x),
                    share.y);
  };
  return {mixed(&Node::at), glm::normalize(mixed(&Node::normal))};
}

double SurfaceGrid::area_of(std::size_t cell) const {
  const std::size_t first = corner_of(cell);
  return 0.5 * glm::length(glm::cross(nodes[first + columns + 1].at - nodes[first].at,
                                      nodes[first + columns].at - nodes[first + 1].at));
}

SurfaceGrids grids_of(const Shape& shape, bool is_solid, const GridSettings& settings) {
  const auto* segment = shape.as<Segment>();
  if (!settings.endless && (shape.is<Ring>() || (segment != nullptr && segment->depth == 0)))
    return wire_grids(shape, settings);
  SurfaceGrids grids = front_grids(shape, is_solid, settings);
  return is_solid ? grids : with_backs(std::move(grids));
}

SurfaceGrids grids_of(const Bounds& box, double cell) {
  const auto& [low, high] = box;
  if (low.x == high.x || low.y == high.y) return {};
  return prism_grids({{low, {high.x, low.y}, high, {low.x, high.y}}, true}, low.z, high.z, cell, true);
}

SurfaceGrid square_grid(glm::dvec3 centre, glm::dvec3 normal, double half_side, double cell) {
  const AxialProfile about{centre, normal, {}};
  std::array<glm::dvec3, 4> corners{};
  for (int i = 0; i < 4; ++i)
    corners[i] = about.to_space({std::numbers::sqrt2 * half_side, 0}, (0.25 + 0.5 * i) * std::numbers::pi);
  return quadrilateral(corners, normal, cell, 4);
}

std::vector<Side> section_of(const SurfaceGrids& grids, const Axes& axes, double height) {
  std::vector<Side> sides;
  for (const SurfaceGrid& grid : grids) {
    for (std::size_t cell = 0; cell < grid.cell_count(); ++cell) {
      const std::size_t first = grid.corner_of(cell);
      const std::array loop{first, first + 1, first + grid.columns + 1, first + grid.columns, first};
      std::optional<glm::dvec2> entry;
      for (std::size_t i = 1; i < loop.size(); ++i) {
        const glm::dvec3 from = axes.to_local(grid.nodes[loop[i - 1]].at),
                         to = axes.to_local(grid.nodes[loop[i]].at);
        if ((from.z > height) == (to.z > height)) continue;
        const glm::dvec2 crossing = glm::mix(from, to, (height - from.z) / (to.z - from.z));
        if (entry && *entry != crossing) sides.push_back({*entry, crossing});
        entry = entry ? std::nullopt : std::optional(crossing);
      }
    }
  }
  return sides;
}

}  // namespace efield
