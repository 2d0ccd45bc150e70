#pragma once

#include <initializer_list>
#include <random>

#include "scene/scene.hpp"

namespace efield::test {

inline Charge at(double x, double y, double q) { return {.position = {x, y, 0}, .q = q}; }

inline Charge pinned(Charge charge) {
  charge.fixed = true;
  return charge;
}

inline World world_of(std::initializer_list<Charge> charges, double radius = 0.01) {
  World world;
  world.constants.radius = radius;
  for (const Charge& charge : charges) world.add(charge);
  return world;
}

/// Charges of both signs and several sizes, within ±half_size of the origin.
inline World random_world(std::size_t count, glm::dvec3 half_size, double radius, double q = 1e-9,
                          unsigned seed = 1) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> unit(-1, 1);
  World world;
  world.constants.radius = radius;
  for (std::size_t i = 0; i < count; ++i) {
    world.add({.position = half_size * glm::dvec3{unit(random), unit(random), unit(random)},
               .q = q * (i % 2 == 0 ? 1 : -1) * (1.25 + 0.75 * unit(random))});
  }
  return world;
}

inline World as_rods(World world) {
  world.constants.law = ForceLaw::line;
  return world;
}

/// The same charges gathered around the first `clusters` of them, with their spread scaled by `share`.
inline World clustered(World world, std::size_t clusters, double share) {
  for (std::size_t i = clusters; i < world.charges.size(); ++i) {
    Charge& charge = world.charges.edit(i);
    charge.position = world.charges[i / 2 % clusters].position + share * charge.position;
  }
  return world;
}

inline constexpr double kOrbitPeriod = 2.09585;

inline World circular_orbit() {
  return world_of({pinned(at(0, 0, 1e-6)), {.position = {1, 0, 0}, .velocity = {0, 2.99792, 0}, .q = -1e-6}});
}

}  // namespace efield::test
