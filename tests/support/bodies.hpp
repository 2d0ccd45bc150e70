#pragma once

#include <cmath>
#include <numbers>

#include "physics/measure/probe.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {

inline constexpr double kK = kCoulombConstant;

inline Body segment(glm::dvec2 from, glm::dvec2 to, double q) { return {.points = {from, to}, .q = q}; }

inline Body ring(glm::dvec2 centre, double radius, double q) {
  return {.outline = Outline::circle, .points = {centre}, .radius = radius, .q = q};
}

inline Body metal(Body body) {
  body.conducting = true;
  return body;
}

inline Body ball(glm::dvec2 centre, double radius, double q = 0, double inner_radius = 0) {
  return {Outline::circle, true, {centre}, radius, inner_radius, q};
}

inline Body polygon(std::vector<glm::dvec2> corners, double q = 0) {
  return {Outline::polygon, true, std::move(corners), 0, 0, q};
}

inline Body held(Body body, double potential) {
  body.conducting = true;
  body.potential = potential;
  return body;
}

inline World with(World world, std::initializer_list<Body> bodies) {
  for (const Body& body : bodies) world.add_body(body);
  return world;
}

inline glm::dvec3 around(glm::dvec2 centre, double radius, double turns, double latitude = 0) {
  const double angle = 2 * std::numbers::pi * turns;
  return glm::dvec3(centre, 0) +
         radius * glm::dvec3(std::cos(latitude) * glm::dvec2(std::cos(angle), std::sin(angle)),
                             std::sin(latitude));
}

inline Reading read(const WorldSources& sources, glm::dvec3 point) {
  return probe(sources.origin, sources, point);
}

}  // namespace efield::test
