// Seeded random scenes with every kind of source, for property tests.
#pragma once

#include <random>

#include "physics/solved_world.hpp"
#include "tests/support/bodies.hpp"

namespace efield::test {

class SceneMaker {
 public:
  explicit SceneMaker(unsigned seed) : random_(seed) {}

  double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
  int below(int count) { return std::uniform_int_distribution(0, count - 1)(random_); }
  glm::dvec2 place() { return {between(-2.5, 2.5), between(-1.6, 1.6)}; }
  glm::dvec2 direction() { return around({0, 0}, 1, between(0, 1)); }
  double charge() {
    return (below(2) == 0 ? 1e-9 : -1e-9) * (below(2) == 0 ? 1 + below(3) : between(0.5, 3));
  }

  /// A charged body, or a conductor that is neutral, charged or grounded.
  Body body(ForceLaw law) {
    const glm::dvec2 centre = place(), arm = between(0.3, 0.9) * direction(), across(-arm.y, arm.x);
    const int kind = below(law == ForceLaw::line ? 6 : 4);
    if (kind == 0) return segment(centre - arm, centre + arm, charge());
    if (kind == 1) return ring(centre, glm::length(arm), charge());
    Body made = kind == 2   ? ball(centre, glm::length(arm))
                : kind == 3 ? ball(centre, glm::length(arm), 0, 0.7 * glm::length(arm))
                : kind == 4 ? metal(segment(centre - arm, centre + arm, 0))
                            : polygon({centre + arm, centre + 0.7 * across, centre - arm, centre - across});
    const int state = below(4);
    made.q = state == 0 ? charge() : 0;
    return state == 1 ? held(made, 0) : made;
  }

  /// Whether nothing in the world touches anything else.
  static bool has_room(const World& world) {
    constexpr double kGap = 0.08;
    for (std::size_t i = 0; i < world.charges.size(); ++i) {
      const glm::dvec3 at = world.charges[i].position;
      for (std::size_t j = 0; j < i; ++j) {
        if (glm::distance(at, world.charges[j].position) < 2 * kGap) return false;
      }
      for (const Body& body : world.bodies) {
        if (glm::length(body.shape.offset_to(at)) < kGap || body.contains(at, world.constants.law))
          return false;
      }
    }
    for (std::size_t i = 0; i < world.bodies.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (gap_between(world.bodies[i].shape.outline(), world.bodies[j].shape.outline()) < kGap)
          return false;
      }
    }
    return !find_shape_fault(world);
  }

  /// One to five charges, up to `most_bodies` bodies, and sometimes a uniform field.
  World world(ForceLaw law, int most_bodies) {
    const int charges = 1 + below(5), bodies = below(most_bodies + 1);
    for (;;) {
      World made = world_of({});
      made.constants.law = law;
      for (int i = 0; i < charges; ++i) made.add({.position = {place(), 0}, .q = charge()});
      for (int i = 0; i < bodies; ++i) made.add_body(body(law));
      if (below(5) == 0) made.uniform.field = between(2, 20) * direction();
      if (has_room(made)) return made;
    }
  }

 private:
  std::mt19937 random_;
};

inline World with_signs_flipped(World world) {
  for (std::size_t i = 0; i < world.charges.size(); ++i) world.charges.edit(i).q *= -1;
  for (std::size_t i = 0; i < world.bodies.size(); ++i) {
    Body& body = world.bodies.edit(i);
    body.q = -body.q;
    if (body.potential) body.potential = -*body.potential;
  }
  world.uniform.field *= -1;
  return world;
}

}  // namespace efield::test
