// Probes, forces, flux and equipotentials against published figures and closed forms.
#include <gtest/gtest.h>

#include <numbers>

#include "kernels/backend.hpp"
#include "physics/lines/contours.hpp"
#include "physics/measure/energy.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "physics/measure/probe.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

Reading read(const World& world, glm::dvec3 point) { return probe(solve_world(world), point); }

std::vector<Contour> contours_of(const World& world, std::vector<double> levels, double height) {
  return exact_contours(solve_world(world).field, {{{}, height}}, levels);
}

// OpenStax, University Physics volume 2, section 5.3.
TEST(Force, MatchesTheTextbook) {
  const World hydrogen = world_of({at(0, 0, kElementaryCharge), at(5.29e-11, 0, -kElementaryCharge)}, 1e-15);
  EXPECT_NEAR(interaction_of(solve_world(hydrogen), 1).force.x, -8.244e-8, 0.0005e-8);
  const World three = world_of({at(0, 0, 3e-6), at(1, 0, 12e-6), at(0.5, 0, -2e-9)});
  EXPECT_NEAR(interaction_of(solve_world(three), 2).force.x, 6.471e-4, 0.0005e-4);
}

TEST(Energy, CountsPairsOnceAndTestChargesOnlyAsGuests) {
  World world =
      world_of({at(0, 0, 1e-6), at(2, 0, -1e-6), {.test = true, .position = {-1, 0, 0}, .q = 1e-6}});
  world.constants.permittivity = 2;
  EXPECT_NEAR(potential_energy(world, all_interactions(solve_world(world))),
              kCoulombConstant / 2 * 1e-12 * (-0.5 + 1 - 1.0 / 3), 1e-17);
  EXPECT_EQ(solve_world(world).charges.totals.net_charge(), 0);
  EXPECT_NEAR(interaction_of(solve_world(world), 0).force.x, kCoulombConstant / 2 * 1e-12 / 4, 1e-17);
}

TEST(Probe, FindsTheNullPointOfAnUnequalPair) {
  const World world = world_of({at(0, 0, 2e-9), at(2, 0, -1e-9)});
  EXPECT_LT(read(world, {6.828426, 0, 0}).field.x, 0);
  EXPECT_GT(read(world, {6.828428, 0, 0}).field.x, 0);
}

TEST(Probe, OnAChargeIsInsideWithNoField) {
  const Reading reading = read(world_of({at(1, 2, 1e-9)}), {1, 2, 0});
  EXPECT_TRUE(reading.inside);
  EXPECT_EQ(reading.field, glm::dvec3(0));
  EXPECT_NEAR(reading.potential, 1.5 * 8.987551786 / 0.01, 1e-9);
  EXPECT_FALSE(read(world_of({at(1, 2, 1e-9)}), {1.0101, 2, 0}).inside);
  EXPECT_TRUE(read(world_of({at(1, 2, 1e-9), at(1, 2, -1e-9)}), {1, 2, 0}).inside);
}

// OpenStax, section 6.2.
TEST(Flux, OfTenMicrocoulombsMatchesTheTextbook) {
  const World world = world_of({at(0.2, 0.1, 10e-6)});
  EXPECT_NEAR(gauss_sphere(solve_world(world), {}, 1).flux, 1.13e6, 0.005e6);
  EXPECT_NEAR(gauss_box(solve_world(world), {-1, -1}, {2, 1}, 0).flux, 1.13e6, 0.005e6);
}

TEST(Flux, IgnoresOutsideChargesHoweverClose) {
  const double one = 4 * std::numbers::pi * kCoulombConstant * 1e-9;
  for (const double gap : {10.0, 0.1, 1e-3, 2e-6}) {
    const World world =
        world_of({at(0, 0, 1e-9), at(0, 1 - std::min(gap, 0.5), 1e-9), at(1 + gap, 0, -50e-9)}, 1e-6);
    for (const GaussReading reading :
         {gauss_sphere(solve_world(world), {}, 1), gauss_box(solve_world(world), {1, 1}, {-1, -1}, 0)}) {
      EXPECT_NEAR(reading.flux / one, 2, 1e-7) << gap;
      EXPECT_EQ(reading.enclosed_charge, 2e-9);
    }
  }
}

TEST(Flux, CountsThePartOfACutChargeThatIsInside) {
  const World world = world_of({at(1, 0, 1e-9)}, 0.2);
  const GaussReading sphere = gauss_sphere(solve_world(world), {}, 1);
  EXPECT_NEAR(sphere.enclosed_charge, 1e-9 * (0.5 - 3 * 0.2 / 16), 1e-22);
  EXPECT_NEAR(sphere.flux / flux_of_charge(world.constants, sphere.enclosed_charge), 1, 1e-9);
  const GaussReading corner = gauss_box(solve_world(world), {1, 0}, {3, 2}, 0);
  EXPECT_NEAR(corner.enclosed_charge, 0.25e-9, 1e-13);
  EXPECT_NEAR(corner.flux / flux_of_charge(world.constants, 0.25e-9), 1, 1e-6);
  EXPECT_NEAR(gauss_sphere(solve_world(world), {1, 0, 0}, 0.1).flux / flux_of_charge(world.constants, 1e-9),
              0.125, 1e-12);
}

// OpenStax, section 7.5.
TEST(Contours, AroundTenNanocoulombsAreTheTextbooksCircles) {
  const auto contours = contours_of(world_of({at(0, 0, 10e-9)}, 0.05), {100, 50, 20, 10}, 20);
  ASSERT_EQ(contours.size(), 4U);
  const std::array radii{0.899, 1.798, 4.494, 8.988};
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_TRUE(contours[i].closed);
    EXPECT_EQ(contours[i].points.front(), contours[i].points.back());
    for (const glm::dvec2 point : contours[i].points) ASSERT_NEAR(glm::length(point), radii[i], 0.0005);
  }
}

TEST(Contours, ATinyLoopIsARoundClosedCircle) {
  for (const double height : {4.0, 400.0}) {
    const auto contours = contours_of(world_of({at(0, 0, 1e-9)}), {449.4}, height);
    ASSERT_EQ(contours.size(), 1U);
    EXPECT_TRUE(contours[0].closed);
    EXPECT_GE(contours[0].points.size(), 24U);
    for (const glm::dvec2 point : contours[0].points)
      ASSERT_NEAR(glm::length(point), 8.987551786 / 449.4, 1e-9);
  }
}

TEST(Contours, ZeroVoltsOfAQuadrupoleIsBothAxes) {
  const World world = world_of({at(1, 1, 1e-9), at(-1, 1, -1e-9), at(-1, -1, 1e-9), at(1, -1, -1e-9)});
  double length = 0;
  for (const Contour& contour : contours_of(world, {0}, 4.5)) {
    for (std::size_t i = 1; i < contour.points.size(); ++i) {
      ASSERT_LT(std::min(std::abs(contour.points[i].x), std::abs(contour.points[i].y)), 1e-6);
      length += glm::distance(contour.points[i - 1], contour.points[i]);
    }
  }
  EXPECT_NEAR(length, 4.5 + 8, 0.01);
}

TEST(Contours, LieOnTheirLevelInAnyScene) {
  const World world = random_world(20, {3, 2, 0}, 0.01);
  const auto contours = contours_of(world, {-40, -5, 0, 5, 200}, 5);
  ASSERT_GT(contours.size(), 15U);
  for (const Contour& contour : contours) {
    for (const glm::dvec2 point : contour.points) {
      const Expected expected = reference_field(world, {point, 0});
      ASSERT_LE(std::abs(expected.v - contour.level), 1e-7 * expected.gross_v);
    }
  }
}

TEST(Contours, OfALargeSceneAreInterpolatedFromTheKernel) {
  World world = random_world(500, {0.01, 0.01, 0}, 1e-4);
  for (std::size_t i = 0; i < 500; ++i) world.charges.edit(i).q = 2e-12;
  const std::array levels{8.987551786};
  const auto contours = live_contours(solve_world(world).field, {}, levels,
                                      *make_backend(BackendKind::cpu)->make_field_evaluator({}));
  ASSERT_EQ(contours.size(), 1U);
  for (const glm::dvec2 point : contours[0].points) ASSERT_NEAR(glm::length(point), 1, 2e-3);
}

TEST(Contours, AreAbsentWithoutAField) {
  EXPECT_TRUE(contours_of(world_of({at(0, 0, 1e-9), at(0, 0, -1e-9)}), {0, 1}, 4).empty());
}

}  // namespace
}  // namespace efield::test
