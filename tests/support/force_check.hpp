// Compares forces with the reference. The tests and the benchmarks share it.
#pragma once

#include <span>
#include <vector>

#include "kernels/nbody/leapfrog.hpp"
#include "physics/conversions.hpp"
#include "tests/support/reference.hpp"

namespace efield::test {

/// The rms error of the field at a sample of the charges, relative to three measures.
struct ForceErrors {
  double of_rms = 0;       ///< To the rms field.
  double of_own = 0;       ///< To each charge's own field, which weighs weak fields as much as strong ones.
  double of_gross = 0;     ///< To the sum of the magnitudes of each field's terms.
  double uncancelled = 0;  ///< The mean field, as a share of that sum.
};

inline ForceErrors force_errors(const World& world, std::span<const Particle> movers, std::size_t samples) {
  double error2 = 0, field2 = 0, of_own = 0, of_gross = 0, uncancelled = 0;
#pragma omp parallel for reduction(+ : error2, field2, of_own, of_gross, uncancelled)
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const Particle& particle = movers[sample * movers.size() / samples];
    const Expected expected =
        reference_field(world, world.charges[particle.charge].position, {}, particle.charge);
    const glm::dvec3 field(expected.ex, expected.ey, expected.ez);
    const glm::dvec3 error = to_glm(particle.acceleration) / particle.charge_to_mass - field;
    error2 += glm::dot(error, error), field2 += glm::dot(field, field);
    of_own += glm::dot(error, error) / glm::dot(field, field);
    of_gross += glm::dot(error, error) / static_cast<double>(expected.gross_e * expected.gross_e);
    uncancelled += glm::length(field) / static_cast<double>(expected.gross_e);
  }
  const auto count = static_cast<double>(samples);
  return {std::sqrt(error2 / field2), std::sqrt(of_own / count), std::sqrt(of_gross / count),
          uncancelled / count};
}

/// The net force on the movers, relative to the sum of the magnitudes of the forces on each.
inline double net_force_share(const World& world, std::span<const Particle> movers) {
  glm::dvec3 net(0);
  double gross = 0;
  for (const Particle& particle : movers) {
    const glm::dvec3 force = world.charges[particle.charge].mass * to_glm(particle.acceleration);
    net += force, gross += glm::length(force);
  }
  return glm::length(net) / gross;
}

}  // namespace efield::test
