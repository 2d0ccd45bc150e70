#include "physics/measure/image_charges.hpp"

#include <algorithm>

namespace efield {
namespace {

void add_images_in(const Surface& surface, const SolvedWorld& solved, std::vector<Ghost>& ghosts) {
  const BoundarySolution& boundary = solved.boundary;
  const std::span all = solved.field.extended_list();
  const ExtendedSource& even = all[boundary.first_element + surface.first];
  const auto add = [&](Double3 at, double strength) {
    ghosts.push_back({to_glm(at), boundary.constants.free_charge_of(strength)});
  };
  const std::size_t known = ghosts.size();
  for (std::size_t i = boundary.first_element + solved.problem->solver()->basis().elements.size();
       i < all.size(); ++i) {
    const ExtendedSource& image = all[i];
    const double ratio = norm(image.arm) / image.radius;
    // The images of a uniform field are a dipole at the centre.
    if (boundary.owners[i] != surface.body || image.radius != even.radius ||
        ratio < (solved.field.extended->has_applied_field() ? 0.05 : 1e-9))
      continue;
    if (surface.inner) {
      add(image.centre + 1 / (ratio * ratio) * image.arm,
          image.strength / (solved.field.law == ForceLaw::line ? 1 : ratio));
    } else {
      add(image.centre + image.arm, image.strength);
    }
  }
  if (ghosts.size() > known && surface.count == 1 && !surface.inner) add(even.centre, even.strength);
}

}  // namespace

std::vector<Ghost> image_charges(const SolvedWorld& solved) {
  const BoundarySolution& boundary = solved.boundary;
  if (solved.fault || boundary.conductors.empty()) return {};
  std::vector<Ghost> ghosts;
  const BoundaryBasis& basis = solved.problem->solver()->basis();
  for (const Surface& surface : basis.surfaces) {
    if (boundary.bodies[surface.body].is_conductor() && !is_flat(basis.elements[surface.first]))
      add_images_in(surface, solved, ghosts);
  }
  const HalfSpace& metal = boundary.sources->metal();
  for (std::size_t i = 0; metal.exists() && i < solved.field.points.size(); ++i) {
    const PointSource charge = solved.field.points[i];
    if (!boundary.is_in_metal(to_glm(charge.position)))
      ghosts.push_back({to_glm(metal.reflected(charge.position)),
                        -boundary.constants.free_charge_of(boundary.free_strength_of(charge))});
  }
  constexpr std::size_t kMost = 24;
  std::ranges::stable_sort(ghosts, std::greater(), [](const Ghost& ghost) { return std::abs(ghost.q); });
  ghosts.resize(std::min(ghosts.size(), kMost));
  const double least = ghosts.empty() ? 0 : 0.01 * std::abs(ghosts[0].q);
  std::erase_if(ghosts, [least](const Ghost& ghost) { return std::abs(ghost.q) <= least; });
  return ghosts;
}

}  // namespace efield
