#pragma once

#include "physics/boundary/faces/surface_charge.hpp"

namespace efield {

/// Halves the parts of a body's outline where they are long for the view, or for what is near them.
class Subdivider {
 public:
  /// With `for_neighbours`, parts are also shortened near charges and other bodies, if those are few.
  Subdivider(const SolvedWorld& solved, std::size_t body, const ViewRegion& view, bool for_neighbours)
      : solved_(solved), body_(body), view_(view) {
    constexpr std::size_t kMostNeighbours = 48;
    for_neighbours_ =
        for_neighbours && solved.field.points.size() + solved.world.bodies.size() <= kMostNeighbours;
  }

  /// The parts are chords if there is a `circle`.
  [[nodiscard]] std::vector<Side> divide(std::span<const Side> parts,
                                         std::optional<Circle> circle = {}) const {
    std::vector<Side> divided;
    for (const Side& part : parts) halve(part, circle, 0, divided);
    return divided;
  }

 private:
  void halve(const Side& part, const std::optional<Circle>& circle, int depth,
             std::vector<Side>& divided) const {
    glm::dvec2 middle = part.at(0.5);
    if (circle) middle = circle->centre + circle->radius * glm::normalize(middle - circle->centre);
    constexpr int kDeepest = 36;
    if (depth == kDeepest || part.length() <= longest_at(middle)) return divided.push_back(part);
    halve({part.from, middle}, circle, depth + 1, divided);
    halve({middle, part.to}, circle, depth + 1, divided);
  }

  [[nodiscard]] double size_of(const Body& body) const {
    return body.shape.is<Plane>() ? view_.circle.radius : body.size();
  }

  [[nodiscard]] double longest_at(glm::dvec2 point) const {
    const double beyond = glm::distance(point, view_.circle.centre) - view_.circle.radius;
    double longest = view_.circle.radius / 48 + 0.3 * std::max(beyond, 0.0);
    if (!for_neighbours_) return longest;
    const glm::dvec3 at(point, view_.z);
    const Sources& field = solved_.field;
    for (std::size_t i = 0; i < field.points.size(); ++i)
      longest = std::min(longest,
                         0.15 * std::max(glm::distance(at, to_glm(field.points[i].position)), field.radius));
    const Bodies& bodies = solved_.world.bodies;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (i == body_ || bodies[i].is_dielectric()) continue;
      // The gap between parallel planes never widens, so refining for it beyond the view would never stop.
      if (beyond > 0 && bodies[i].shape.is<Plane>() && bodies[body_].shape.is<Plane>()) continue;
      // Across a narrow gap, the flux changes over about sqrt(gap * size).
      const double size = std::min(size_of(bodies[i]), size_of(bodies[body_]));
      const double gap = std::max(glm::length(bodies[i].shape.offset_to(at)), 1e-3 * size);
      longest = std::min(longest, 0.15 * std::sqrt(gap * (gap + 0.5 * size)));
    }
    return longest;
  }

  const SolvedWorld& solved_;
  std::size_t body_;
  ViewRegion view_;
  bool for_neighbours_;
};

inline Side reversed(const Side& side) { return {side.to, side.from}; }

/// The component of εE along a normal, at `depth` along it.
double flux_density(const SolvedWorld& solved, glm::dvec2 at, glm::dvec2 normal, double depth, double z);

}  // namespace efield
