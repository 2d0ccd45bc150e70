#include <algorithm>
#include <tuple>

#include "physics/boundary/mesh/basis.hpp"

namespace efield {

LocalRefinement LocalRefinement::snapped(glm::dvec3 at, double distance) {
  const double pitch = std::exp2(std::floor(std::log2(distance)));
  return {pitch * glm::round(at / pitch), pitch};
}

void remove_repeats(std::vector<LocalRefinement>& refinements) {
  std::ranges::sort(refinements, {}, [](const LocalRefinement& of) {
    return std::tuple(of.distance, of.at.x, of.at.y, of.at.z);
  });
  refinements.erase(std::ranges::unique(refinements).begin(), refinements.end());
}

std::vector<LocalRefinement> find_refinements(std::span<const ExtendedSource> elements,
                                              std::span<const PointSource> charges, double radius) {
  std::vector<LocalRefinement> refinements;
  for (const PointSource& charge : charges) {
    double nearest2 = HUGE_VAL, longest = 0;
    for (const ExtendedSource& flat : elements) {
      if (!is_flat(flat)) break;
      // A charge this many radii from an element needs no finer one. Panels cost more to refine than strips.
      const double reach = (flat.kind == ExtendedSource::Kind::strip ? 6 : 4.5) * flat.radius;
      if (norm(charge.position - flat.centre) > reach + flat.radius) continue;
      const Double3 offset = offset_from(flat, charge.position);
      const double distance2 = dot(offset, offset);
      nearest2 = std::min(nearest2, distance2);
      if (distance2 < reach * reach) longest = std::max(longest, flat.radius);
    }
    if (longest == 0) continue;
    refinements.push_back(LocalRefinement::snapped(
        to_glm(charge.position), std::max({std::sqrt(nearest2), 0.5 * radius, 1e-5 * longest})));
  }
  remove_repeats(refinements);
  return refinements;
}

BoundaryBasis fit_refinements(
    const Refinement& refinement,
    const std::function<std::optional<BoundaryBasis>(std::span<const LocalRefinement>)>& mesh) {
  std::vector<LocalRefinement> wanted = refinement.near_charges;
  wanted.insert(wanted.end(), refinement.at_errors.begin(), refinement.at_errors.end());
  for (;;) {
    remove_repeats(wanted);
    if (auto basis = mesh(wanted)) return std::move(*basis);
    const double finest = wanted.front().distance;
    for (LocalRefinement& one : wanted) {
      if (one.distance == finest) one = LocalRefinement::snapped(one.at, 2 * finest);
    }
    // A refinement wider than every body changes nothing, so in the end the mesh fits.
  }
}

}  // namespace efield
