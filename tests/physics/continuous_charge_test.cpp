#include <gmock/gmock.h>

#include "physics/lines/contours.hpp"
#include "physics/lines/field_lines.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/field_check.hpp"
#include "tests/support/matter.hpp"

namespace efield::test {
namespace {

/// The body as a row of tiny charges with the weights of Simpson's rule.
World as_beads(const Body& body, ForceLaw law, int parts = 20'000) {
  const Outline outline = body.shape.outline();
  World world = world_of({}, 1e-12);
  world.constants.law = law;
  for (int i = 0; i <= parts; ++i) {
    const double share = 1.0 * i / parts, weight = i == 0 || i == parts ? 1 : 2 + 2 * (i % 2);
    world.add({.position = outline.closed ? around(outline.origin(), outline.radius(), share)
                                          : glm::dvec3(outline.sides()[0].at(share), 0),
               .q = body.q * weight / (3 * parts)});
  }
  return world;
}

TEST(ContinuousCharge, MatchesQuadrature) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> unit(-1, 1);
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    for (const Body& body : {segment({-1, -0.3}, {0.8, 0.5}, 2e-9), ring({0.2, -0.1}, 0.9, -3e-9)}) {
      World world = with(world_of({}, 0.002), {body});
      world.constants.law = law;
      const SolvedWorld solved = solve_world(world);
      const World beads = as_beads(body, law);
      std::vector<glm::dvec3> points{{0.2, -0.1, 0},   {0.2, -0.1, 1},   {1.7, 0.9, 0},
                                     {-0.1, 0.104, 0}, {1.104, -0.1, 0}, {3e6, 1e6, 0}};
      for (int i = 0; i < 60; ++i)
        points.push_back(std::pow(100, i / 60.0) *
                         glm::dvec3(unit(random), unit(random), i % 2 * unit(random)));
      for (const glm::dvec3 point : points) {
        const Expected expected = reference_field(beads, point);
        const Reading found = read(solved, point);
        EXPECT_LT(std::abs(found.potential - expected.v), 1e-9 * expected.gross_v);
        EXPECT_LT(glm::distance(found.field, {expected.ex, expected.ey, expected.ez}),
                  1e-9 * expected.gross_e);
      }
    }
  }
}

TEST(ContinuousCharge, IsFiniteOnItselfAndItsFieldIsTheGradientThere) {
  for (const Body& body : {segment({1, 0}, {3, 0}, 1e-9), ring({0, 0}, 1, 1e-9)}) {
    const SolvedWorld wire = solve_world(with(world_of({}), {body}));
    for (const glm::dvec3 point : {glm::dvec3(1, 0, 0), {0.996, 0.003, 0.002}, {1.005, -0.004, 0}}) {
      const Reading found = read(wire, point);
      EXPECT_TRUE(found.inside);
      for (int axis = 0; axis < 3; ++axis) {
        glm::dvec3 step(0);
        step[axis] = 1e-7;
        EXPECT_NEAR(found.field[axis],
                    (read(wire, point - step).potential - read(wire, point + step).potential) / 2e-7, 0.01);
      }
    }
    EXPECT_FALSE(read(wire, {0.98, 0, 0}).inside);
    const Reading on_edge = read(solve_world(as_rods(wire.world)), {1, 0, 0});
    EXPECT_TRUE(std::isfinite(on_edge.potential + glm::length(on_edge.field)));
  }
}

TEST(ContinuousCharge, ObeysGaussLaw) {
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    World world = with(world_of({}, 0.001), {segment({-1, 0}, {3, 0}, 4e-9), ring({0, 5}, 1, 6e-9)});
    world.constants.law = law;
    // Two unit circles whose centres are a unit apart hold a third of each other.
    for (const auto& [reading, q] : {std::pair{gauss_sphere(solve_world(world), {0, 0, 0}, 20), 10e-9},
                                     {gauss_sphere(solve_world(world), {1, 0.3, 0}, 0.5), 0.8e-9},
                                     {gauss_sphere(solve_world(world), {1, 5, 0}, 1), 2e-9},
                                     {gauss_sphere(solve_world(world), {0, 2, 0}, 1), 0},
                                     {gauss_box(solve_world(world), {0, -1}, {5, 7}, 0), 6e-9}}) {
      EXPECT_NEAR(reading.enclosed_charge, q, 1e-16);
      EXPECT_NEAR(reading.flux / flux_of_charge(world.constants, 1), q, 1e-13);
    }
  }
}

TEST(ContinuousCharge, ARodHasEllipsesForEquipotentialsAndHyperbolasForLines) {
  const SolvedWorld solved = solve_world(with(world_of({}, 0.001), {segment({-1, 0}, {1, 0}, 1e-9)}));
  const auto distances = [](glm::dvec2 point) {
    return glm::dvec2(glm::distance(point, {-1, 0}), glm::distance(point, {1, 0}));
  };
  const double level = kK * 1e-9 / 2 * std::log(5.0);  // (s + 2) / (s - 2) for a sum of distances s = 3
  const auto contours = exact_contours(solved.field, {}, {&level, 1});
  ASSERT_EQ(contours.size(), 1);
  for (const glm::dvec2 point : contours[0].points)
    EXPECT_NEAR(distances(point).x + distances(point).y, 3, 1e-6);
  const FieldLines traced = trace_field_lines(solved, {}, 20);
  ASSERT_EQ(traced.lines.size(), 20);
  for (const FieldLine& line : traced.lines) {
    EXPECT_NEAR(line.points[0].y, 0, 1e-12);
    EXPECT_EQ(line.end, LineEnd::far_away);
    for (const glm::dvec2 point : line.points)
      EXPECT_NEAR(distances(point).x - distances(point).y, 2 * line.points[0].x, 1e-3);
  }
}

TEST(ContinuousCharge, AStrongFieldsLinesPassThroughAWeakPlate) {
  World world = as_rods(with(world_of({}), {segment({0, -1}, {0, 1}, 1e-15)}));
  world.uniform.field = {100, 0};
  const FieldLines traced = trace_field_lines(solve_world(world), {}, {});
  ASSERT_GT(traced.lines.size(), 10);
  for (const FieldLine& line : traced.lines) EXPECT_GT(line.points.back().x, 0.01);
}

class ExtendedKernel : public OnEachBackend {
 protected:
  /// Against the sum at single points, which the other tests hold to theory.
  void expect_picture(const World& world, Viewport viewport) {
    // Right on a surface, where the field jumps, rounding would decide the side.
    viewport.view.centre += viewport.pixel_size() * glm::dvec3(1 / std::numbers::pi, 1 / std::numbers::e, 0);
    const SolvedWorld solved = solve_world(world);
    ASSERT_FALSE(solved.fault);
    for (const SumMethod method : {SumMethod::direct, SumMethod::fast}) {
      engine.tuning.method = method;
      EXPECT_LT(worst_extended_error(planes_of(engine, world, pixel_grid(viewport)), solved, viewport, 7),
                method == SumMethod::fast ? 1e-4 : 1e-5)
          << kMethodNames[static_cast<int>(method)];
    }
  }
};

TEST_P(ExtendedKernel, DrawsRodsRingsAndAUniformFieldAtAnyScale) {
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    for (const double scale : {1e-12, 1.0, 1e3}) {
      World world = with(world_of({at(0.3 * scale, 1.2 * scale, 1e-9)}, 0.01 * scale),
                         {segment(scale * glm::dvec2(-2, -1), scale * glm::dvec2(9, 0.5), 5e-9),
                          ring({0, 0}, 0.9 * scale, -3e-9)});
      world.constants.law = law;
      world.uniform.field = glm::dvec2(3, -2) / scale / (law == ForceLaw::line ? 1 : scale);
      expect_picture(world, {{{0, 0, 0}, 4 * scale}, 333, 217});
      expect_picture(world, {{{0, 0, 0.3 * scale}, 4 * scale}, 333, 217});
      expect_picture(world, {{scale * glm::dvec3(-2, -1, 0), 1e-5 * scale}, 130, 90});
    }
  }
}

TEST_P(ExtendedKernel, DrawsConductors) {
  const Viewport viewport{{}, 301, 190};
  expect_picture(as_rods(with(world_of({at(1.5, 0.2, 1e-9)}),
                              {held(ball({0, 0}, 1), 3), polygon({{-3, -1}, {-1.5, 0}, {-3, 1}})})),
                 viewport);
  expect_picture(as_rods(with(world_of({}), {held(segment({-1, 0.3}, {1, 0.3}, 0), 5),
                                             held(segment({-1, -0.3}, {1, -0.3}, 0), -5)})),
                 viewport);
  expect_picture(with(world_of({at(1.5, 0.2, 1e-9), at(0.2, 0.1, 1e-9)}),
                      {ball({0, 0}, 1, 0, 0.7), held(ball({-2, 0.4}, 0.5), 9)}),
                 viewport);
}

TEST_P(ExtendedKernel, DrawsChargedBodiesAndDielectrics) {
  for (const auto& worlds : {charged_body_scenes(), polarised_scenes()}) {
    for (const World& world : worlds) expect_picture(world, {{}, 151, 100});
  }
}

TEST_P(ExtendedKernel, LeavesNoFieldBehindAConductingPlane) {
  const World world = in_field(with({}, {at_volts(Plane{}, 7)}), {0, 2});
  const std::vector<float> planes = planes_of(engine, world, pixel_grid({{}, 3, 2}));
  EXPECT_THAT(planes, testing::ElementsAre(5, 5, 5, 7, 7, 7, 0, 0, 0, 0, 0, 0, 2, 2, 2, 0, 0, 0));
}

TEST_P(ExtendedKernel, DrawsAUniformFieldAloneAndSamplesPoints) {
  World world;
  world.uniform.field = {3, 4};
  expect_picture(world, {{}, 70, 40});
  const SolvedWorld solved = solve_world(with(world, {ring({0, 0}, 3, 1e-9)}));
  const FieldSample sample =
      engine.backend->make_field_evaluator({})->evaluate(solved.field, std::array{Double3{0, 0, 4}})[0];
  EXPECT_NEAR(sample.potential, kK * 1e-9 / 5, 1e-12);
  EXPECT_NEAR(sample.field.z, kK * 1e-9 * 4 / 125, 1e-12);
  EXPECT_EQ(sample.field.y, 4);
}

EFIELD_ON_EACH_BACKEND(ExtendedKernel);

}  // namespace
}  // namespace efield::test
