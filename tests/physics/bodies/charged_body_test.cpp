#include <gtest/gtest.h>

#include <glm/vec4.hpp>

#include "kernels/gauss_rule.hpp"
#include "tests/support/matter.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;

Reading read_body(const Body& body, glm::dvec3 point, ForceLaw law = ForceLaw::point) {
  World world = world_of({}, 1e-9);
  world.constants.law = law;
  return read(solve_world(with(world, {body})), point);
}

TEST(ChargedBodies, GiveTheTextbooksValues) {
  const Body ball = charged(Ball{.radius = 1}, kQ);
  EXPECT_NEAR(read_body(ball, {0, 0, 0}).potential, 13.481328, 1e-6);
  EXPECT_NEAR(read_body(ball, {0.5, 0, 0}).field.x, 4.493776, 1e-6);
  const Reading by_disc = read_body(charged(Disc{.radius = 1}, kQ), {0.5, 0.5, 0});
  EXPECT_NEAR(by_disc.potential, 10.308084, 1e-6);
  EXPECT_NEAR(by_disc.field.x, 3.181432, 1e-6);
  EXPECT_NEAR(by_disc.field.y, 8.874917, 1e-6);
  EXPECT_NEAR(read_body(charged(Segment{{-0.5, 0}, {0.5, 0}, 1}, kQ), {0, 0, 0}).potential, 31.685563, 1e-6);
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    for (const double y : {-7.0, 0.01})
      EXPECT_NEAR(read_body(sheet({}, kQ), {3, y, 0}, law).field.y, std::copysign(56.47045, y), 1e-5);
  }
  const Reading in_shell = read_body(charged(Ball{.radius = 2, .inner_radius = 2}, kQ), {1, 0.3, 0});
  EXPECT_NEAR(in_shell.potential, kK * kQ / 2, 1e-12);
  EXPECT_LT(glm::length(in_shell.field), 1e-12);
}

/// A body as the image of the unit cube, with the Jacobian's size as the fourth coordinate.
struct Mapped {
  Shape shape;
  std::function<glm::dvec4(double, double, double)> map;
  ForceLaw law = ForceLaw::point;
};

std::vector<Mapped> mapped_bodies() {
  const glm::dvec3 axis = glm::dvec3(2, 3, 6) / 7.0, e1 = glm::dvec3(3, -6, 2) / 7.0,
                   e2 = glm::cross(axis, e1), centre(0.1, -0.1, 0.05);
  const auto out = [=](double turns) {
    return std::cos(2 * pi * turns) * e1 + std::sin(2 * pi * turns) * e2;
  };
  const auto in_triangle = [](double u, double v, double z) {
    return glm::dvec4(
        glm::mix(glm::dvec2(-1, 0), glm::mix(glm::dvec2(0.8, -0.5), glm::dvec2(0.2, 0.9), v), u), z, u);
  };
  const std::vector<glm::dvec2> triangle{{-1, 0}, {0.2, 0.9}, {0.8, -0.5}};
  return {
      {Ring{centre, 0.9, axis},
       [=](double u, double, double) { return glm::dvec4(centre + 0.9 * out(u), 1); }},
      {Disc{centre, 0.9, axis},
       [=](double u, double v, double) { return glm::dvec4(centre + 0.9 * v * out(u), v); }},
      {Cylinder{centre, 0.6, 1.4, axis},
       [=](double u, double v, double w) {
         return glm::dvec4(centre + 0.6 * v * out(u) + 1.4 * (w - 0.5) * axis, v);
       }},
      {Ball{centre, 1, 0.5},
       [=](double u, double v, double w) {
         const double r = 0.5 + 0.5 * v;
         return glm::dvec4(centre + r * (std::sin(pi * w) * out(u) + std::cos(pi * w) * axis),
                           r * r * std::sin(pi * w));
       }},
      {Segment{{-0.8, 0.3}, {0.6, -0.4}, 1.2},
       [](double u, double v, double) {
         return glm::dvec4(-0.8 + 1.4 * u, 0.3 - 0.7 * u, 1.2 * (v - 0.5), 1);
       }},
      {Polygon{triangle, 0.8},
       [=](double u, double v, double w) { return in_triangle(u, v, 0.8 * (w - 0.5)); }},
      {Polygon{triangle}, [=](double u, double v, double) { return in_triangle(u, v, 0); }, ForceLaw::line},
      {Ball{{0.1, 0, 0}, 1, 0.5},
       [](double u, double v, double) {
         return glm::dvec4(around({0.1, 0}, 0.5 + 0.5 * v, u), 0.5 + 0.5 * v);
       },
       ForceLaw::line},
  };
}

TEST(ChargedBodies, MatchQuadratureNearAndFar) {
  for (const auto& [shape, map, law] : mapped_bodies()) {
    for (const double distance : {1.5, 4.0, 150.0, 400.0, 1e6}) {
      glm::dvec3 point = around({0, 0}, distance, 0.13 * distance, law == ForceLaw::line ? 0 : 0.4);
      glm::dvec4 sum(0);
      double total = 0;
      const auto over = [](int panels, const auto& add) {
        for (int i = 0; i < 8 * panels; ++i) {
          const int panel = i / 8;
          add((panel + 0.5 + (i % 2 - 0.5) * gauss_node(i % 8 / 2).at) / panels,
              gauss_node(i % 8 / 2).weight);
        }
      };
      over(8, [&, &map = map, law = law](double u, double a) {
        over(3, [&](double v, double b) {
          over(4, [&](double w, double c) {
            const glm::dvec4 node = map(u, v, w);
            const glm::dvec3 offset = point - glm::dvec3(node);
            const double r = glm::length(offset), weight = a * b * c * node.w;
            sum += weight * (law == ForceLaw::line ? glm::dvec4(2.0 * offset / (r * r), -2 * std::log(r))
                                                   : glm::dvec4(offset / (r * r * r), 1 / r));
            total += weight;
          });
        });
      });
      sum *= kK * kQ / total;
      const Reading found = read_body(charged(shape, kQ), point, law);
      EXPECT_NEAR(found.potential / sum.w, 1, 1e-6) << shape.keys().name << distance;
      EXPECT_LT(glm::distance(found.field, glm::dvec3(sum)), 1e-6 * glm::length(glm::dvec3(sum)))
          << shape.keys().name << distance;
    }
  }
}

// With the field right outside, these fix it inside too.
TEST(ChargedBodies, SolidsObeyPoissonsEquationAndHaveNoJumpAtTheirSurface) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> unit(-1, 1);
  for (const auto& [shape, map, law] : mapped_bodies()) {
    const Body body = charged(shape, kQ);
    if (!body.is_solid(law)) continue;
    const SolvedWorld solved = solve_world(with(law == ForceLaw::line ? as_rods({}) : World{}, {body}));
    const double source = 4 * pi * kK * body.charge_density(law);
    for (int i = 0; i < 200; ++i) {
      const glm::dvec3 point = solved.world.constants.project_for_law(
                           {unit(random), unit(random), 0.5 * unit(random)}),
                       offset = shape.offset_to(point);
      const Reading inside = read(solved, point - (1 + 1e-8 / glm::length(offset)) * offset),
                    outside = read(solved, point - (1 - 1e-8 / glm::length(offset)) * offset);
      EXPECT_NEAR(inside.potential, outside.potential, 1e-7 * source);
      EXPECT_LT(glm::distance(inside.field, outside.field), 1e-6 * source);
      if (glm::length(offset) < 0.01) continue;
      double divergence = 0;
      for (int axis = 0; axis < 3; ++axis) {
        glm::dvec3 step(0);
        step[axis] = 1e-5;
        const Reading ahead = read(solved, point + step), behind = read(solved, point - step);
        EXPECT_NEAR((behind.potential - ahead.potential) / 2e-5, read(solved, point).field[axis],
                    1e-7 * source)
            << shape.keys().name;
        divergence += (ahead.field[axis] - behind.field[axis]) / 2e-5;
      }
      EXPECT_NEAR(divergence / source, shape.fills(point) ? 1 : 0, 1e-6) << shape.keys().name;
    }
  }
}

TEST(ChargedBodies, AConcavePrismIsTheSumOfItsParts) {
  const Body whole =
      charged(Polygon{{{0, 0}, {2, 0}, {2, 2}, {1.5, 2}, {1.5, 1}, {0.5, 1}, {0.5, 2}, {0, 2}}, 1}, 3 * kQ);
  const SolvedWorld parts = solve_world(
      with({}, {charged(box({0, 0}, {2, 2}, 1), 4 * kQ), charged(box({0.5, 1}, {1.5, 2}, 1), -kQ)}));
  for (const glm::dvec3 point : {glm::dvec3(1, 1.5, 0.1), {0.2, 1, 0}, {2, 2, 0.5}, {-1, 3, 2}})
    EXPECT_LT(glm::distance(read_body(whole, point).field, read(parts, point).field), 1e-10);
}

TEST(ChargedBodies, AShellRoundAMetalBallLeavesItItsOwnCharge) {
  const SolvedWorld solved = solve_world(
      with({}, {charged(Ball{.radius = 2, .inner_radius = 1}, kQ), at_volts(Ball{.radius = 1}, 0)}));
  ASSERT_FALSE(solved.fault);
  // The shell's potential in its cavity is 3kq(b² - a²) / 2(b³ - a³).
  EXPECT_NEAR(solved.boundary.conductors[0].q / kQ, -9.0 / 14, 1e-9);
}

}  // namespace
}  // namespace efield::test
