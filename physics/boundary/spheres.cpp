#include "physics/boundary/spheres.hpp"

#include <algorithm>

namespace efield {

Spheres::Spheres(const Bodies& bodies) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Body& body = bodies[i];
    if (!body.is_conductor()) continue;
    const Outline outline = body.shape.outline();
    for (const auto& [centre, radius] : outline.circles)
      spheres_.push_back(
          {i, radius < outline.radius(), {centre.x, centre.y, 0}, radius, static_cast<int>(spheres_.size())});
  }
  for (Sphere& sphere : spheres_) {
    if (!sphere.inner) sphere.region = innermost(sphere.centre, sphere.radius);
  }
}

int Spheres::innermost(Double3 point, double larger_than) const {
  int found = Sphere::kOutside;
  for (int i = 0; i < std::ssize(spheres_); ++i) {
    const Sphere& sphere = spheres_[i];
    const Double3 offset = point - sphere.centre;
    if (sphere.radius > larger_than && dot(offset, offset) < sphere.radius * sphere.radius &&
        (found == Sphere::kOutside || sphere.radius < spheres_[found].radius))
      found = i;
  }
  return found;
}

bool Spheres::is_narrow(int region) const {
  constexpr double kLargestShare = 0.85;
  return region != Sphere::kOutside && spheres_[region].inner &&
         std::ranges::any_of(spheres_, [&](const Sphere& sphere) {
           return !sphere.inner && sphere.region == region &&
                  sphere.radius > kLargestShare * spheres_[region].radius;
         });
}

std::optional<Fault> Spheres::narrow_gap_fault(const World& world) const {
  for (int region = 0; region < std::ssize(spheres_); ++region) {
    if (!is_narrow(region)) continue;
    const auto is_there = [&](glm::dvec3 at) { return innermost({at.x, at.y, at.z}) == region; };
    if (std::ranges::count(spheres_, region, &Sphere::region) > 2 ||
        std::ranges::any_of(
            world.charges,
            [&](const Charge& charge) { return charge.source_q() != 0 && is_there(charge.position); }) ||
        std::ranges::any_of(world.bodies, [&](const Body& wire) {
          return !wire.is_conductor() && is_there({wire.shape.outline().any_point(), 0});
        }))
      return Fault{"only test charges may share a cavity with a sphere of over 85% of its radius",
                   {spheres_[region].body}};
  }
  return std::nullopt;
}

ExtendedSource Spheres::image_of(const PointSource& charge, double radius, const Sphere& sphere) {
  const Double3 offset = charge.position - sphere.centre;
  const double distance = std::sqrt(dot(offset, offset));
  // The least gap is half a radius, because a charge that lands stops within one radius of the surface.
  const double gap = std::clamp(0.5 * radius, 1e-9 * sphere.radius, 0.1 * sphere.radius);
  if (sphere.inner)
    return sphere.shell(std::min(1.0, (sphere.radius - gap) / distance) * offset, -charge.strength);
  const double ratio = sphere.radius / std::max(distance, sphere.radius + gap);
  return sphere.shell(ratio * sphere.radius / distance * offset, -ratio * charge.strength);
}

void Spheres::add_images_of(Double3 uniform_field, const Sphere& sphere,
                            std::vector<ExtendedSource>& images) {
  constexpr double kStep = 0.02;
  const double size = std::sqrt(dot(uniform_field, uniform_field));
  if (size == 0) return;
  // The weights of the fourth-order central difference for a first derivative.
  for (const auto& [steps, weight] :
       {std::pair{1.0, 2.0 / 3}, {-1.0, -2.0 / 3}, {2.0, -1.0 / 12}, {-2.0, 1.0 / 12}}) {
    images.push_back(sphere.shell(steps * kStep * sphere.radius / size * uniform_field,
                                  weight / kStep * size * sphere.radius * sphere.radius));
  }
}

}  // namespace efield
