#include "physics/measure/gauss/flux.hpp"

#include <glm/common.hpp>
#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/measure/gauss/enclosed_share.hpp"
#include "physics/measure/gauss/extended_flux.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

using std::numbers::pi;

/// The strength on the part of the conducting plane that is inside, from the field on it. With `free`, only
/// the free part.
double strength_on_plane(const SolvedWorld& solved, const ExtendedSource& plane, const GaussSurface& surface,
                         double tolerance, bool free) {
  const double clear = 1e-9 * surface.size() + 1e-14 * glm::length(surface.centre);
  return integral_inside(plane, surface.grown(clear), tolerance, [&](Double3 at) {
    at = at + clear * plane.axis;
    const double permittivity = free ? solved.boundary.media.at(to_glm(at + 1e4 * clear * plane.axis)) : 1;
    return permittivity *
           dot(plane.axis, exact_field(solved.field, at, SIZE_MAX, Wanted::field).sample.field) / (4 * pi);
  });
}

/// Reads the bodies' whole charge or, with `free`, its free part.
SourceReading read_bodies(const SolvedWorld& solved, const GaussSurface& surface, bool free,
                          const Progress& progress) {
  const std::span all = solved.field.extended_list();
  std::vector<ExtendedSource> real;
  for (std::size_t i = 0; i < all.size() && !solved.boundary.is_mirror_image(i); ++i)
    real.emplace_back(all[i]).strength = free ? solved.boundary.free_strengths[i] : all[i].strength;
  SourceReading reading = read_extended(real, surface, progress);
  if (real.size() == all.size() || surface.size() == 0) return reading;
  const double of_applied = norm(solved.field.extended->applied_at({}).field) *
                            std::pow(surface.size(), surface.law == ForceLaw::line ? 1 : 2);
  const double tolerance = 1e-6 * (of_applied + solved.field.extended->largest_strength());
  const double on_plane = strength_on_plane(solved, all[real.size()], surface, tolerance, free);
  return {reading.flux + 4 * pi * on_plane, reading.strength + on_plane, reading.noise + 4 * pi * tolerance};
}

/// Extended sources are read on `for_extended`, which may be a little larger than `surface`.
GaussReading sum_over_sources(const SolvedWorld& solved, const GaussSurface& surface,
                              const GaussSurface& for_extended, const Progress& progress) {
  const World& world = solved.world;
  std::vector<UnitReading> units(world.charges.size());
  const auto charges = static_cast<double>(units.size());
  const double charges_share =
      charges / (charges + static_cast<double>(4 * solved.field.extended_list().size() + 1));
  parallel_for(units.size(),
               [&](std::size_t i) {
                 units[i] = surface.reading_of(
                     world.constants.project_for_law(world.charges[i].position) - surface.centre,
                     world.constants.radius);
               },
               {.uneven = true, .progress = part_of(progress, 0, charges_share)});
  const Media& media = solved.boundary.media;
  const SourceReading bodies = read_bodies(solved, for_extended, false, part_of(progress, charges_share, 1));
  const double free_on_bodies =
      media.is_uniform() ? bodies.strength : read_bodies(solved, for_extended, true, {}).strength;
  GaussReading reading{bodies.flux, world.constants.free_charge_of(free_on_bodies), bodies.noise};
  reading.has_dielectrics = !media.is_uniform();
  double strength = bodies.strength;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const double q = world.charges[i].source_q();
    const double own =
        world.constants.strength_of(q) / media.at(media.off_surfaces(world.charges[i].position));
    reading.flux += own * units[i].flux, strength += own * units[i].share;
    reading.enclosed_charge += q * units[i].share;
    reading.noise += 1e-7 * flux_of_charge(world.constants, std::abs(q));
  }
  if (!media.is_uniform() || world.constants.permittivity != 1)
    reading.bound_charge = strength / world.constants.k - reading.enclosed_charge;
  return reading;
}

/// The radius to use for a Gauss cylinder. A conducting circle's elements lie partly inside and partly
/// outside the circle, so a cylinder that coincides with it is enlarged to clear them.
double clear_of_cylinders(const World& world, glm::dvec2 centre, double radius) {
  constexpr double kMeshDeviation = 1e-3;
  for (const Body& body : world.bodies) {
    if (body.is_charged() || world.constants.law != ForceLaw::line) continue;
    for (const auto& [own_centre, own] : body.shape.outline().circles) {
      const double offset = glm::distance(own_centre, centre);
      if (offset + std::abs(radius - own) < kMeshDeviation * own)
        return offset + own * (1 + 2 * kMeshDeviation);
    }
  }
  return radius;
}

Bounds box_around(std::span<const glm::dvec3> corners) {
  Bounds box{corners[0], corners[0]};
  for (const glm::dvec3 corner : corners) box.include(corner);
  return box;
}

}  // namespace

GaussReading gauss_sphere(const SolvedWorld& solved, glm::dvec3 centre, double radius,
                          const Progress& progress) {
  const Constants& constants = solved.world.constants;
  centre = constants.project_for_law(centre);
  return sum_over_sources(solved, {constants.law, centre, radius},
                          {constants.law, centre, clear_of_cylinders(solved.world, centre, radius)},
                          progress);
}

Bounds box_between(glm::dvec3 corner, glm::dvec3 opposite) {
  Bounds box{glm::min(corner, opposite), glm::max(corner, opposite)};
  const double spare = corner.z == opposite.z ? 0.5 * std::min(box.size().x, box.size().y) : 0;
  box.low.z -= spare, box.high.z += spare;
  return box;
}

GaussReading gauss_box(const SolvedWorld& solved, const Bounds& box) {
  const Constants& constants = solved.world.constants;
  const GaussSurface surface{constants.law, constants.project_for_law(box.centre()), 0, 0.5 * box.size()};
  return sum_over_sources(solved, surface, surface, {});
}

GaussReading gauss_cylinder(const SolvedWorld& solved, glm::dvec3 from, glm::dvec3 to, double radius) {
  const glm::dvec3 span = solved.world.constants.project_for_law(to - from);
  if (span == glm::dvec3(0)) return {};
  const glm::dvec3 axis = glm::normalize(span);
  if (solved.field.law == ForceLaw::line) {
    const glm::dvec3 aside = radius * glm::dvec3(axis.y, -axis.x, 0);
    return gauss_outline(solved, std::array{from - aside, from + aside, to + aside, to - aside}, 0);
  }
  const glm::dvec3 half_size = 0.5 * glm::abs(span) + radius * glm::sqrt(glm::max(1.0 - axis * axis, 0.0));
  const GaussSurface surface{ForceLaw::point, 0.5 * (from + to), 0, half_size,
                             GaussCylinder{axis, radius, 0.5 * glm::length(span)}};
  return sum_over_sources(solved, surface, surface, {});
}

double default_depth(std::span<const glm::dvec3> corners) {
  const glm::dvec3 size = box_around(corners).size();
  return std::min(size.x, size.y);
}

GaussReading gauss_outline(const SolvedWorld& solved, std::span<const glm::dvec3> corners, double depth) {
  const Constants& constants = solved.world.constants;
  const bool is_endless = constants.law == ForceLaw::line;
  const Bounds box = box_around(corners);
  GaussPrism prism{{}, is_endless ? HUGE_VAL : 0.5 * depth};
  for (const glm::dvec3 corner : corners) prism.corners.emplace_back(corner - box.centre());
  const glm::dvec3 size(glm::dvec2(box.size()), is_endless ? default_depth(corners) : depth);
  const GaussSurface surface{constants.law, constants.project_for_law(box.centre()), 0, 0.5 * size, prism};
  return sum_over_sources(solved, surface, surface, {});
}

double flux_of_charge(const Constants& constants, double q) { return 4 * pi * constants.coupling() * q; }

}  // namespace efield
