#include "physics/boundary/solution_sources.hpp"

#include <algorithm>

#include "physics/boundary/element_means.hpp"

namespace efield {
namespace {

/// A flat element's free strength is known. On a round conductor each source has the share that the medium at
/// its face gives it, and the evenly charged element makes up the known total.
void find_free_strengths(const BoundarySolver& solver, const BoundarySystem::Solution& solved,
                         std::span<const ExtendedSource> list, BoundarySolution& solution) {
  const BoundaryBasis& basis = solver.basis();
  std::vector<double>& free = solution.free_strengths;
  free.resize(list.size());
  for (const Surface& surface : basis.surfaces) {
    if (!solution.bodies[surface.body].is_conductor()) continue;
    const std::size_t first = solution.first_element + surface.first;
    if (is_flat(list[first])) {
      std::copy_n(&solved.free[surface.first], surface.count, &free[first]);
      continue;
    }
    const Sides sides = basis.sides[surface.first];
    double rest = solved.free[surface.first];
    for (std::size_t i = first; i < list.size(); ++i) {
      if (solution.owners[i] != surface.body || list[i].radius != list[first].radius) continue;
      free[i] = (surface.inner ? sides.back : sides.front) * list[i].strength;
      rest -= free[i];
    }
    free[first] += rest;
  }
}

}  // namespace

void add_induced_sources(const BoundarySolver& solver, const BoundarySystem::Solution& solved,
                         const AppliedFields& applied, std::span<const PointSource> in_the_open,
                         std::vector<ImageCharge> images, std::span<const ImageCharge> screens,
                         BoundarySolution& solution) {
  const BoundaryBasis& basis = solver.basis();
  const std::span charged = solution.sources->list();
  HalfSpace metal = solver.round_surfaces().mirror();
  std::vector<ExtendedSource> list;
  list.reserve((charged.size() + basis.elements.size() + images.size() + 1) * (metal.exists() ? 2 : 1));
  list.assign(charged.begin(), charged.end());
  const auto add = [&](const ExtendedSource& source, std::size_t owner) {
    list.push_back(source), solution.owners.push_back(owner);
  };
  for (const Surface& surface : basis.surfaces) {
    for (std::size_t i = surface.first; i < surface.first + surface.count; ++i)
      add(basis.elements[i], surface.body), list.back().strength = solved.elements[i];
  }
  // The field is summed faster where the sources of one surface are neighbours.
  std::ranges::stable_sort(images, {}, &ImageCharge::body);
  for (const ImageCharge& image : images) add(image.source, image.body);
  if (!solution.media.is_uniform()) find_free_strengths(solver, solved, list, solution);
  const std::size_t reflected = list.size();
  for (const ImageCharge& screen : screens) {
    add(screen.source, screen.body);
    if (!solution.media.is_uniform())
      solution.free_strengths.push_back(
          solution.free_strength_of({screen.source.centre, screen.source.strength}));
  }
  if (const auto plane = solution.topology->plane()) {
    metal.potential = solved.potentials[solution.topology->group_of(*plane)];
    add({ExtendedSource::Kind::sheet, true, metal.point, {}, 0, 0, metal.normal}, *plane);
    for (std::size_t i = 0; i < reflected; ++i) add(metal.image_of(list[i]), *plane);
    for (const PointSource& charge : in_the_open)
      add(metal.image_of(as_source(charge, solution.constants.law, solution.constants.radius)), *plane);
    if (!solution.media.is_uniform()) solution.free_strengths.resize(list.size());
  }
  const bool mirrored =
      std::ranges::all_of(in_the_open, [](const PointSource& charge) { return charge.position.z == 0; }) &&
      std::ranges::all_of(screens, [](const ImageCharge& screen) { return screen.source.centre.z == 0; }) &&
      std::ranges::all_of(solution.bodies, [](const Body& body) { return body.shape.is_symmetric_about(0); });
  solution.sources =
      std::make_shared<const ExtendedSources>(std::move(list), applied, solved.constant, mirrored, metal);
}

}  // namespace efield
