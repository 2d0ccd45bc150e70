#include "physics/bodies/media.hpp"

#include <algorithm>

#include "physics/bodies/contact.hpp"

namespace efield {

Media::Media(Bodies bodies, const Constants& constants) : bodies_(std::move(bodies)), constants_(constants) {
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    if (bodies_[i].is_dielectric()) dielectrics_.push_back(i);
    if (bodies_[i].is_conductor() && bodies_[i].shape.is<Plane>()) plane_ = i;
  }
  // One that lies within another may have the same bounds.
  const auto order = [&](std::size_t i) {
    return std::pair(bodies_[i].size(), bodies_[i].shape.content(constants.law).amount);
  };
  std::ranges::stable_sort(dielectrics_, {}, order);
}

std::optional<std::size_t> Media::dielectric_at(glm::dvec3 point) const {
  point = constants_.project_for_law(point);
  const auto found =
      std::ranges::find_if(dielectrics_, [&](std::size_t i) { return bodies_[i].shape.fills(point); });
  return found == dielectrics_.end() ? std::nullopt : std::optional(*found);
}

double Media::at(glm::dvec3 point) const {
  const auto index = dielectric_at(point);
  return index ? bodies_[*index].permittivity / constants_.permittivity : 1;
}

double Media::around(const Body& charged) const {
  if (is_uniform()) return 1;
  const glm::dvec3 centre = to_glm(charged.shape.sources(constants_.law, 1).at(0).centre);
  if (charged.contains(centre, constants_.law)) return at(centre);
  const glm::dvec3 to_surface = -charged.shape.offset_to(centre);
  const auto* shell = charged.shape.as<Ball>();
  return at(centre + (shell != nullptr ? 0.5 + 0.5 * shell->radius / shell->inner_radius : 1) * to_surface);
}

glm::dvec3 Media::off_surfaces(glm::dvec3 point) const {
  for (const std::size_t i : dielectrics_) {
    const double size = bodies_[i].size();
    if (glm::length(bodies_[i].shape.offset_to(point)) < 1e-10 * size)
      return point + 1e-7 * size * constants_.project_for_law({0.61, 0.72, 0.33});
  }
  return point;
}

std::optional<Sides> Media::sides_of(std::size_t body, const std::array<SurfacePoint, 2>& piece) const {
  if (is_uniform() && !plane_) return Sides{};
  const Body& own = bodies_[body];
  const auto takes_its_place = [&](std::size_t other) {
    const double tolerance = tolerance_between(own, bodies_[other]);
    return std::ranges::all_of(piece, [&](const SurfacePoint& point) {
      return glm::length(bodies_[other].shape.offset_to(point.at)) <= tolerance ||
             (bodies_[other].is_conductor() && bodies_[other].contains(point.at, constants_.law));
    });
  };
  if (plane_ && takes_its_place(*plane_)) return std::nullopt;
  // The sides are looked at from just beyond any surface that is flush with this one.
  double depth = 1e-7 * own.size();
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const Body& other = bodies_[i];
    const bool comes_first = own.is_dielectric() && (other.is_conductor() || i < body);
    if (i == body || other.is_charged() || !(comes_first || other.is_dielectric()) || !takes_its_place(i))
      continue;
    if (comes_first) return std::nullopt;
    depth = std::max(depth, 1.01 * tolerance_between(own, other));
  }
  const auto& [point, normal] = piece[0];
  const Sides sides{at(point + depth * normal), at(point - depth * normal)};
  return own.is_dielectric() && sides.jump() == 0 ? std::nullopt : std::optional(sides);
}

}  // namespace efield
