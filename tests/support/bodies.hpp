#pragma once

#include <cmath>
#include <numbers>

#include "physics/measure/probe.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {

inline constexpr double kK = kCoulombConstant;
inline constexpr double kQ = 1e-9;

inline Body segment(glm::dvec2 from, glm::dvec2 to, double q) {
  return {Segment{from, to}, Role::charged, q};
}

inline Body ring(glm::dvec2 centre, double radius, double q) {
  return {Ring{{centre, 0}, radius}, Role::charged, q};
}

inline Body metal(Body body) {
  body.role = Role::conductor;
  return body;
}

inline Body ball(glm::dvec2 centre, double radius, double q = 0, double inner_radius = 0) {
  return {Ball{{centre, 0}, radius, inner_radius}, Role::conductor, q};
}

inline Body polygon(std::vector<glm::dvec2> corners, double q = 0) {
  return {Polygon{std::move(corners)}, Role::conductor, q};
}

inline Body rectangle(glm::dvec2 low, glm::dvec2 high, double q = 0) {
  return polygon({low, {high.x, low.y}, high, {low.x, high.y}}, q);
}

inline Body charged(Shape shape, double q) { return {std::move(shape), Role::charged, q}; }

inline Body dielectric(Shape shape, double permittivity) {
  return {.shape = std::move(shape), .role = Role::dielectric, .permittivity = permittivity};
}

inline Body sheet(Plane plane, double density) { return {.shape = plane, .density = density}; }

inline Body at_volts(Shape shape, double potential) {
  return {.shape = std::move(shape), .role = Role::conductor, .potential = potential};
}

inline Polygon box(glm::dvec2 low, glm::dvec2 high, double depth = 0) {
  return {{low, {high.x, low.y}, high, {low.x, high.y}}, depth};
}

/// A circular arc about `centre`, from straight down through this fraction of a turn, turned about the y
/// axis.
inline Revolution turned_arc(glm::dvec2 centre, double radius, double turns) {
  Revolution shape;
  for (int i = 0; i <= 360; ++i) {
    const double angle = 2 * std::numbers::pi * turns * i / 360;
    shape.points.push_back(centre + radius * glm::dvec2(std::sin(angle), -std::cos(angle)));
  }
  return shape;
}

inline Body region(const Body& shaped, RegionFields fields) {
  return {.shape = shaped.shape, .role = Role::region, .fields = fields};
}

/// Joins two bodies, given by their indices.
inline World wired(World world, std::size_t from, std::size_t to) {
  world.add_wire({world.bodies[from].id, world.bodies[to].id});
  return world;
}

inline Body held(Body body, double potential) {
  body.role = Role::conductor;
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

inline Reading read(const SolvedWorld& solved, glm::dvec3 point) { return probe(solved, point); }

}  // namespace efield::test
