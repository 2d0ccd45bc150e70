#include "physics/boundary/mesh/side_cuts.hpp"

#include <algorithm>

#include "physics/bodies/contact.hpp"

namespace efield {

std::vector<double> cuts_of(const Side& side, std::span<const Side> others, double reach, double tolerance) {
  const glm::dvec2 span = side.to - side.from;
  std::vector<double> found;
  for (const Side& other : others) {
    if (!boxes_within(side, other, reach)) continue;
    for (const glm::dvec2 end : {other.from, other.to}) {
      if (glm::distance(side.nearest(end), end) <= reach)
        found.push_back(glm::dot(end - side.from, span) / glm::dot(span, span));
    }
    const double from = glm::dot(side.normal(), other.from - side.from),
                 to = glm::dot(side.normal(), other.to - side.from);
    if (std::min(from, to) < -tolerance && std::max(from, to) > tolerance)
      found.push_back(glm::dot(other.at(from / (from - to)) - side.from, span) / glm::dot(span, span));
  }
  std::ranges::sort(found);
  const double least = tolerance / side.length();
  std::vector<double> cuts{0};
  for (const double cut : found) {
    if (cut > cuts.back() + least && cut < 1 - least) cuts.push_back(cut);
  }
  cuts.push_back(1);
  return cuts;
}

void snap_corners(Outline& outline, std::span<const Side> others, double tolerance) {
  for (glm::dvec2& corner : outline.corners) {
    for (const Side& other : others) {
      if (glm::distance(other.nearest(corner), corner) <= tolerance) corner = other.nearest(corner);
    }
    for (const Side& other : others) {
      for (const glm::dvec2 end : {other.from, other.to})
        corner = glm::distance(end, corner) <= tolerance ? end : corner;
    }
  }
}

Outline outline_to_mesh(const Bodies& bodies, std::size_t body) {
  const Body& own = bodies[body];
  if (own.is_conductor()) return outline_clear_of_others(bodies, body);
  Outline outline = own.shape.outline();
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Body& other = bodies[i];
    const double tolerance = tolerance_between(own, other);
    const bool takes_precedence = other.is_conductor() || (other.is_dielectric() && i < body);
    if (!takes_precedence || !come_within(own, other, tolerance)) continue;
    if (const auto extrusion = other.shape.extrusion())
      snap_corners(outline, extrusion->outline.sides(), tolerance);
    const auto* plane = other.shape.as<Plane>();
    if (plane == nullptr || plane->axis.z != 0) continue;
    const Side line = plane->section(0, {own.diagonal().at(0.5), own.size()}).value();
    snap_corners(outline, std::array{line}, tolerance);
  }
  return outline;
}

CutOutline cut_at_dielectrics(const Bodies& bodies, std::size_t body) {
  const Body& own = bodies[body];
  std::vector<Side> others;
  double tolerance = kContactTolerance * own.size();
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Body& other = bodies[i];
    if (i == body || other.is_charged() || !(own.is_dielectric() || other.is_dielectric())) continue;
    const auto extrusion = other.shape.extrusion();
    if (!extrusion || !come_within(own, other, tolerance_between(own, other))) continue;
    std::ranges::copy(extrusion->outline.sides(), std::back_inserter(others));
    tolerance = std::min(tolerance, tolerance_between(own, other));
  }
  CutOutline cut;
  for (const Side& side : anticlockwise_sides(outline_to_mesh(bodies, body))) {
    const std::vector<double> shares = cuts_of(side, others, tolerance, tolerance);
    for (std::size_t i = 1; i < shares.size(); ++i) {
      const bool is_last = i + 1 == shares.size();
      const glm::dvec2 end = is_last ? side.to : side.at(shares[i]);
      cut.pieces.push_back({side.at(shares[i - 1]), end});
      const auto ends_here = [&](const Side& other) {
        return std::min(glm::distance(other.from, end), glm::distance(other.to, end)) <= 2 * tolerance;
      };
      if (!is_last && std::ranges::none_of(others, ends_here)) cut.crossings.push_back(end);
    }
  }
  return cut;
}

}  // namespace efield
