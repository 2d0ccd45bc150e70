// Scenes that mix charged bodies, dielectrics and conductors, for the tests of what must hold in all of them.
#pragma once

#include "tests/support/bodies.hpp"

namespace efield::test {

inline World in_field(World world, glm::dvec2 field) {
  world.uniform.field = field;
  return world;
}

inline std::vector<World> charged_body_scenes() {
  const glm::dvec3 tilted = glm::normalize(glm::dvec3(1, 2, 0.7));
  const Polygon notched{{{-1, -1}, {1, -0.8}, {0.1, 0}, {1, 1}, {-0.9, 0.7}}};
  return {with(world_of({}),
               {charged(Ball{{0.3, 0, 0.2}, 1, 0.4}, kQ), charged(Ring{{0.5, 0.4, 0}, 1, tilted}, -2 * kQ)}),
          with(world_of({}), {charged(Disc{{0.4, 0, 0.1}, 1.2, tilted}, kQ),
                              charged(Segment{{-1, -1}, {0.5, 0.9}, 1.5}, kQ)}),
          with(world_of({}),
               {charged(Cylinder{{0.6, 0, 0}, 0.5, 2, tilted}, kQ), sheet({{0, -0.3, 0}, tilted}, 0.1 * kQ)}),
          with(world_of({}), {charged(Polygon{notched.corners, 1.4}, kQ)}),
          as_rods(with(world_of({}), {charged(notched, kQ), charged(Ball{{0.8, 0.2, 0}, 0.7, 0.3}, kQ),
                                      sheet({{0, -0.3, 0}, {0.6, 0.8, 0}}, kQ)}))};
}

inline std::vector<World> polarised_scenes() {
  const World near_charge = world_of({at(0.2, 1.4, kQ)});
  return {
      with(world_of({at(0.9, 0.1, kQ), at(0.3, 1.9, -kQ)}),
           {dielectric(Ball{.radius = 1.3, .inner_radius = 0.5}, 3)}),
      with(near_charge, {dielectric(box({-0.7, -0.5}, {0.7, 0.5}, 1), 5)}),
      with(near_charge, {dielectric(Ball{{1, 0.3, 0}, 0.5}, 6), at_volts(Disc{{-0.6, 0.3, 0}, 0.6}, 3),
                         at_volts(Plane{{0, -0.6, 0}}, 0)}),
      as_rods(with(near_charge,
                   {dielectric(box({-2, -0.4}, {0.3, 0.4}), 4), at_volts(Segment{{-1, 0.4}, {1, 0.4}}, 20),
                    at_volts(Segment{{-1, -0.4}, {1, -0.4}}, -20)})),
      as_rods(with(world_of({at(0.1, 0.1, kQ)}),
                   {dielectric(Ball{.radius = 0.6}, 8), dielectric(box({-1.2, -1}, {1, 0.9}), 2),
                    at_volts(Plane{{0, -1, 0}}, 0)})),
  };
}

}  // namespace efield::test
