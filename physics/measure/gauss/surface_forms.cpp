#include "physics/measure/gauss/surface_forms.hpp"

#include <algorithm>
#include <cmath>

#include "scene/shapes/outline.hpp"

namespace efield {

double GaussCylinder::height_of(glm::dvec3 point) const {
  const double along = glm::dot(point, axis);
  return std::max(glm::length(point - along * axis) - radius, std::abs(along) - half_length);
}

std::vector<double> GaussCylinder::cuts_of_line(glm::dvec3 from, glm::dvec3 span) const {
  const double start = glm::dot(from, axis), rate = glm::dot(span, axis);
  const glm::dvec3 off_axis = from - start * axis, across = span - rate * axis;
  const double nearest = -glm::dot(off_axis, across) / glm::dot(across, across),
               miss = glm::length(off_axis + nearest * across);
  const double half_chord = std::sqrt((radius - miss) * (radius + miss)) / glm::length(across);
  return {(-half_length - start) / rate, (half_length - start) / rate, nearest - half_chord,
          nearest + half_chord};
}

double GaussPrism::height_of(glm::dvec3 point) const {
  const glm::dvec2 at = point;
  double distance = HUGE_VAL;
  for (std::size_t i = 0; i < corners.size(); ++i)
    distance = std::min(distance,
                        glm::distance(at, Side{corners[i], corners[(i + 1) % corners.size()]}.nearest(at)));
  return std::max(is_in_polygon(corners, at) ? -distance : distance, std::abs(point.z) - half_depth);
}

std::vector<double> GaussPrism::cuts_of_line(glm::dvec3 from, glm::dvec3 span) const {
  std::vector cuts{(-half_depth - from.z) / span.z, (half_depth - from.z) / span.z};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec2 side = corners[(i + 1) % corners.size()] - corners[i],
                     to_corner = corners[i] - glm::dvec2(from);
    const double turn = cross(glm::dvec2(span), side), along_side = cross(to_corner, glm::dvec2(span)) / turn;
    if (std::abs(along_side - 0.5) <= 0.5 + 1e-9) cuts.push_back(cross(to_corner, side) / turn);
  }
  return cuts;
}

}  // namespace efield
