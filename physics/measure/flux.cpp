#include "physics/measure/flux.hpp"

#include <glm/common.hpp>
#include <numbers>

#include "physics/measure/extended_flux.hpp"
#include "physics/measure/unit_flux.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

using std::numbers::pi;

template <class Measure>
GaussReading sum_over_sources(const SolvedWorld& solved, const GaussSurface& surface,
                              const Progress& progress, const Measure& measure) {
  const World& world = solved.world;
  std::vector<UnitReading> units(world.charges.size());
  parallel_for(units.size(), [&](std::size_t i) { units[i] = measure(world.charges[i].position); },
               {.uneven = true, .progress = progress});
  GaussReading reading;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const double q = world.charges[i].source_q();
    reading.flux += world.constants.coupling() * q * units[i].flux;
    reading.enclosed_charge += q * units[i].share;
    reading.noise += 1e-7 * flux_of_charge(world.constants, std::abs(q));
  }
  add_extended_flux(solved.field, world.constants.coupling(), surface, reading);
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
  const World& world = solved.world;
  const double a = world.constants.radius;
  const auto read = world.constants.law == ForceLaw::line ? rod_and_cylinder : ball_and_sphere;
  return sum_over_sources(solved, {centre, clear_of_cylinders(world, centre, radius)}, progress,
                          [&](glm::dvec3 at) {
                            return read(glm::length(world.constants.project_for_law(at - centre)), radius, a);
                          });
}

GaussReading gauss_box(const SolvedWorld& solved, glm::dvec2 corner, glm::dvec2 opposite, double z) {
  const World& world = solved.world;
  const double a = world.constants.radius;
  const glm::dvec2 size = glm::abs(opposite - corner);
  const double half_depth = 0.5 * std::min(size.x, size.y);
  const glm::dvec3 low(glm::min(corner, opposite), z - half_depth);
  const glm::dvec3 high(glm::max(corner, opposite), z + half_depth);
  return sum_over_sources(solved, {0.5 * (low + high), 0, 0.5 * (high - low)}, {}, [&](glm::dvec3 at) {
    return world.constants.law == ForceLaw::line ? rod_and_box(low - at, high - at, a)
                                                 : ball_and_box(low - at, high - at, a);
  });
}

double flux_of_charge(const Constants& constants, double q) { return 4 * pi * constants.coupling() * q; }

}  // namespace efield
