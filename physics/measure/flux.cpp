#include "physics/measure/flux.hpp"

#include <glm/common.hpp>
#include <numbers>

#include "physics/measure/extended_flux.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

using std::numbers::pi;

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
                 units[i] =
                     surface.reading_of(world.charges[i].position - surface.centre, world.constants.radius);
               },
               {.uneven = true, .progress = part_of(progress, 0, charges_share)});
  GaussReading reading;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const double q = world.charges[i].source_q();
    reading.flux += world.constants.coupling() * q * units[i].flux;
    reading.enclosed_charge += q * units[i].share;
    reading.noise += 1e-7 * flux_of_charge(world.constants, std::abs(q));
  }
  add_extended_flux(solved.field.extended_list(), world.constants.coupling(), for_extended,
                    part_of(progress, charges_share, 1), reading);
  return reading;
}

/// The radius to use for a Gauss cylinder. A conducting circle's elements lie partly inside and partly
/// outside the circle, so a cylinder that coincides with it is enlarged to clear them.
double clear_of_cylinders(const World& world, glm::dvec2 centre, double radius) {
  constexpr double kMeshDeviation = 1e-3;
  for (const Body& body : world.bodies) {
    if (!body.is_conductor() || world.constants.law != ForceLaw::line) continue;
    for (const auto& [own_centre, own] : body.shape.outline().circles) {
      const double offset = glm::distance(own_centre, centre);
      if (offset + std::abs(radius - own) < kMeshDeviation * own)
        return offset + own * (1 + 2 * kMeshDeviation);
    }
  }
  return radius;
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

GaussReading gauss_box(const SolvedWorld& solved, glm::dvec2 corner, glm::dvec2 opposite, double z) {
  const Constants& constants = solved.world.constants;
  const glm::dvec2 half = 0.5 * glm::abs(opposite - corner);
  const GaussSurface box{constants.law,
                         constants.project_for_law({0.5 * (corner + opposite), z}),
                         0,
                         {half, std::min(half.x, half.y)}};
  return sum_over_sources(solved, box, box, {});
}

double flux_of_charge(const Constants& constants, double q) { return 4 * pi * constants.coupling() * q; }

}  // namespace efield
