#include "physics/boundary/check_points.hpp"

#include <algorithm>
#include <numbers>

#include "kernels/shapes/source_geometry.hpp"

namespace efield {
namespace {

using std::numbers::inv_sqrt3;

// The residual of an evenly charged element is mostly odd about its middle, and largest near the Gauss
// points.
void add_points_on_strip(const ExtendedSource& strip, Sides sides, std::span<const SharpCorner> corners,
                         std::vector<CheckPoint>& points) {
  CheckPoint point{to_glm(strip.centre), to_glm(normal_of(strip)), 2 * strip.radius, true, sides,
                   strip.radius};
  for (const SharpCorner& corner : corners) {
    const double distance = glm::distance(corner.at, glm::dvec2(point.at));
    if (distance < point.to_corner) point.to_corner = distance, point.exponent = corner.exponent;
  }
  for (const double side : {-inv_sqrt3, inv_sqrt3})
    points.emplace_back(point).at += side * strip.radius * to_glm(strip.arm);
}

void add_points_on_panel(const ExtendedSource& panel, Sides sides, const std::array<PanelSpan, 2>& spans,
                         std::vector<CheckPoint>& points) {
  const auto middle_of = [](const Chord& chord) { return 0.5 * to_glm(chord.from + chord.to); };
  const Chord across = chord_of(panel, 0.5);
  const std::array extents{to_glm(across.to - across.from),
                           middle_of(chord_of(panel, 1)) - middle_of(chord_of(panel, 0))};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    for (const double side : {-0.5 * inv_sqrt3, 0.5 * inv_sqrt3}) {
      points.push_back({middle_of(across) + side * extents[axis], to_glm(panel.axis),
                        glm::length(extents[axis]), true, sides, 0.25 * area_of(panel), spans[axis].to_edge,
                        spans[axis].exponent, glm::normalize(extents[axis]), glm::length(extents[1 - axis]),
                        spans[axis].bend, spans[axis].sagitta});
    }
  }
}

}  // namespace

// A bump of potential on a surface makes a field of about its height × width / distance². On a flat element
// the residual has no mean, so most of that cancels, except next to a corner. The factors are set so that the
// estimate exceeds the true error in the tests' closed forms.
double CheckPoint::field_error(double distance) const {
  // The residual runs right across a panel.
  const double range = std::max(distance - 0.3 * breadth, 0.6 * distance) + width;
  if (!is_flat) return 1.5 * volts * width / (range * range);
  const double smooth = std::clamp(to_corner, width, range);
  const double of_panel = breadth > 0 ? std::clamp(3 * std::pow(width / range, 3), 0.028, 1.0) : 1;
  const double cancelled = of_panel * std::max(width / smooth, 0.2);
  return (2 + 5 * width / range) * volts * width / smooth * cancelled * std::pow(smooth / range, exponent) /
         range;
}

// The ripple from the facets dies away exponentially.
double CheckPoint::facet_error(glm::dvec3 target) const {
  const glm::dvec3 offset = target - at;
  if ((bend == 0 && sagitta < 1e-6 * width) || std::abs(glm::dot(offset, tangent)) > width) return 0;
  const auto decay = [&](double distance) { return std::exp(-2 * std::numbers::pi * distance / width); };
  const double height = std::abs(glm::dot(offset, normal)),
               from_edge = glm::length(glm::cross(offset, tangent));
  return (from_edge < height + breadth ? 0.4 * bend * decay(height) : 0) +
         2 * sagitta / (from_edge + sagitta + 1e-9 * width) * decay(from_edge);
}

std::vector<CheckPoint> points_on_flat(const BoundaryBasis& basis, const Surface& surface,
                                       const Shape& shape) {
  const bool has_panels = !basis.spans.empty();
  const std::vector<SharpCorner> corners =
      has_panels ? std::vector<SharpCorner>() : sharp_corners(shape.outline());
  std::vector<CheckPoint> points;
  for (std::size_t i = surface.first; i < surface.first + surface.count; ++i) {
    has_panels ? add_points_on_panel(basis.elements[i], basis.sides[i], basis.spans[i], points)
               : add_points_on_strip(basis.elements[i], basis.sides[i], corners, points);
  }
  return points;
}

std::vector<CheckPoint> points_on_round(const RoundSurface& surface, std::span<const Double3> singular) {
  const glm::dvec3 centre = to_glm(surface.centre);
  const double widest = kReachInRadii * surface.radius, facing = surface.inner ? -1 : 1;
  std::vector<CheckPoint> points;
  const auto add = [&](glm::dvec3 direction, double width) {
    const glm::dvec3 out = glm::normalize(direction);
    points.push_back(
        {centre + (1 + 1e-12 * facing) * surface.radius * out, facing * out, width, false, surface.sides});
  };
  const int count = even_points(surface.law);
  for (int i = 0; i < count; ++i) {
    // On a sphere this is a Fibonacci lattice.
    const bool flat = surface.law == ForceLaw::line;
    const double z = flat ? 0 : (2.0 * i + 1) / count - 1, across = std::sqrt(1 - z * z);
    const double angle = 2 * std::numbers::pi * (flat ? (i + 0.3) / count : std::numbers::phi * i);
    add({across * std::cos(angle), across * std::sin(angle), z}, widest);
  }
  std::vector<LocalRefinement> places;
  for (const Double3 point : singular) {
    const double gap = std::max(surface.gap_to(point), 1e-7 * surface.radius);
    if (gap < 2 * widest) places.push_back(LocalRefinement::snapped(to_glm(point), 0.7 * gap));
  }
  remove_repeats(places);
  constexpr std::size_t kMostPlaces = 200;
  for (std::size_t i = 0; i < places.size(); i += 1 + places.size() / kMostPlaces)
    add(places[i].at - centre, std::min(2 * places[i].distance, widest));
  return points;
}

void add_singular_points(const ExtendedSource& source, std::vector<Double3>& points) {
  const double arm2 = dot(source.arm, source.arm), radius2 = source.radius * source.radius;
  if (!acts_as_point(source)) {
    for (const double end : {-source.radius, source.radius})
      points.push_back(source.centre + end * source.arm);
    return;
  }
  points.push_back(source.centre + source.arm);
  if (arm2 > 0.5 * radius2) points.push_back(source.centre + radius2 / arm2 * source.arm);
}

}  // namespace efield
