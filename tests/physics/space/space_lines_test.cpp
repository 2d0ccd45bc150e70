// Field lines in space, against the laws that they must keep.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "physics/space/space_lines.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

constexpr Bounds kCube{glm::dvec3(-2), glm::dvec3(2)};

SpaceLines lines_of(const World& world, int count) {
  const SolvedWorld solved = solve_world(world);
  return trace_space_lines(solved, kCube, flux_from_bodies(solved, kCube),
                           {count, FieldQuantity::electric, true});
}

/// The lines that leave a sphere, less those that enter it.
int lines_out_of(const SpaceLines& traced, glm::dvec3 centre, double radius) {
  int count = 0;
  for (const SpaceLine& line : traced.lines) {
    if (glm::distance(line.points.front(), centre) < radius) ++count;
    if (glm::distance(line.points.back(), centre) < radius) --count;
  }
  return count;
}

TEST(SpaceLines, KeepTheSumOfCosinesAboutAnyAxis) {
  for (const glm::dvec3 direction : {glm::dvec3(1, 0, 0), {0, 0, 1}, {1, 2, -3}, {-2, 1, 1}}) {
    const glm::dvec3 axis = glm::normalize(direction), middle(0.1, -0.2, 0.3);
    const World world = world_of({{.position = middle - axis, .q = 3 * kQ},
                                  {.position = middle + 0.2 * axis, .q = -kQ},
                                  {.position = middle + axis, .q = kQ}});
    const auto invariant = [&](glm::dvec3 point) {
      double sum = 0;
      for (const Charge& charge : world.charges)
        sum += charge.q / (3 * kQ) * glm::dot(glm::normalize(point - charge.position), axis);
      return sum;
    };
    const SpaceLines traced = lines_of(world, 60);
    ASSERT_GE(traced.lines.size(), 80U);
    for (const SpaceLine& line : traced.lines) {
      const double first = invariant(line.points[1]);
      for (std::size_t i = 1; i + 1 < line.points.size(); ++i)
        ASSERT_NEAR(invariant(line.points[i]), first, 1e-3);
    }
  }
}

TEST(SpaceLines, ThoseThroughAClosedSurfaceCountTheChargeInside) {
  const World world = world_of({{.position = {-0.7, 0, 0.3}, .q = 4 * kQ},
                                {.position = {0.6, 0.2, -0.4}, .q = -2 * kQ},
                                {.position = {0.2, -0.8, 0.5}, .q = kQ}});
  const SpaceLines traced = lines_of(world, 200);
  EXPECT_DOUBLE_EQ(traced.charge_per_line, 4 * kQ / 200);
  EXPECT_EQ(lines_out_of(traced, world.charges[0].position, 0.3), 200);
  EXPECT_EQ(lines_out_of(traced, world.charges[2].position, 0.3), 50);
  EXPECT_NEAR(lines_out_of(traced, world.charges[1].position, 0.3), -100, 3);
  EXPECT_NEAR(lines_out_of(traced, {0, 0, 0}, 1.5), 150, 3);
  EXPECT_EQ(lines_out_of(traced, {1, 1, 1}, 0.5), 0);
}

TEST(SpaceLines, TheirDensityIsTheFieldsStrength) {
  // A cap of half-angle θ takes (1 - cos θ) / 2 of a lone charge's flux.
  const SpaceLines traced = lines_of(world_of({at(0, 0, kQ)}), 400);
  for (const glm::dvec3 axis : {glm::dvec3(1, 0, 0), {0, 0, 1}, {0.6, 0, -0.8}}) {
    const auto in_cap = [&](const SpaceLine& line) {
      return glm::dot(glm::normalize(line.points.back()), axis) > 0.5;
    };
    EXPECT_NEAR(static_cast<double>(std::ranges::count_if(traced.lines, in_cap)), 100, 4);
  }
}

TEST(SpaceLines, AGroundedBallTakesItsImagesShare) {
  const SpaceLines traced = lines_of(with(world_of({at(1, 0, kQ)}), {held(ball({0, 0}, 0.5), 0)}), 200);
  EXPECT_NEAR(lines_out_of(traced, {0, 0, 0}, 0.6), -100, 3);
}

TEST(SpaceLines, HoldStillDuringADrag) {
  World world = world_of({at(-0.8, 0, kQ), at(0.8, 0.1, -kQ), at(0, 1, 0.5 * kQ)});
  const SpaceLines before = lines_of(world, 40);
  world.charges.edit(1).position += glm::dvec3(0.002, 0.001, 0.002);
  const SpaceLines after = lines_of(world, 40);
  ASSERT_EQ(before.lines.size(), after.lines.size());
  for (std::size_t i = 0; i < before.lines.size(); ++i) {
    if (!before.lines[i].from) continue;
    EXPECT_LT(glm::distance(before.lines[i].points[1], after.lines[i].points[1]), 0.01);
  }
}

}  // namespace
}  // namespace efield::test
