// Flux and energy with rods, rings and conductors.
#include <gtest/gtest.h>

#include "physics/measure/energy.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "tests/support/bodies.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;

void expect_reading(const GaussReading& reading, double q) {
  EXPECT_NEAR(reading.enclosed_charge, q, 1e-15);
  EXPECT_NEAR(reading.flux / (4 * pi * kK), q, 1e-15);
}

TEST(FluxOfBodies, IsTheChargeOfTheChordHoweverShort) {
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    for (const double depth : {0.0, 1e-5, 1e-3, 0.2}) {
      World world = with(world_of({}), {segment({-1, 1 - depth}, {1, 1 - depth}, 1e-9)});
      world.constants.law = law;
      expect_reading(gauss_sphere(solve_world(world), {}, 1), 1e-9 * std::sqrt(depth * (2 - depth)));
      world = with(world_of({}), {ring({0, 2 - depth}, 1, 1e-9)});
      world.constants.law = law;
      expect_reading(gauss_sphere(solve_world(world), {}, 1), 1e-9 * std::acos(1 - depth / 2) / pi);
      expect_reading(gauss_box(solve_world(world), {-1, -1}, {1, 1}, 0), 1e-9 * std::acos(1 - depth) / pi);
    }
  }
}

TEST(FluxOfBodies, CountsAPlateAlongABoxUpToTheCornerAndHalfOfARod) {
  const World world = with(world_of({}), {segment({0.3, 1}, {2.3, 1}, 2e-9)});
  expect_reading(gauss_box(solve_world(as_rods(world)), {-1, -1}, {1, 1}, 0), 0.7e-9);
  expect_reading(gauss_box(solve_world(world), {-1, -1}, {1, 1}, 0), 0.35e-9);
}

TEST(FluxOfBodies, IsTheChargeOfABallsCapHoweverSmall) {
  for (const double radius : {1e-4, 0.5}) {
    for (const double share : {0.0, 1e-4, 0.3, 0.9999}) {
      const double distance = 1 + radius * (1 - 2 * share);
      const SolvedWorld solved =
          solve_world(with(world_of({}), {ball(distance * glm::dvec2(0.6, 0.8), radius, 1e-9)}));
      const double cosine = (distance * distance + radius * radius - 1) / (2 * distance * radius);
      // The surface is a billionth larger than asked, which the smaller ball notices.
      const double allowed = 1e-15 + 2e-18 / radius;
      for (const auto& [reading, q] :
           {std::pair{gauss_sphere(solved, {}, 1), 0.5e-9 * (1 - cosine)},
            {gauss_box(solved, {-1, -1}, {2, 0.8 * distance - radius * (1 - 2 * share)}, 0), 1e-9 * share}}) {
        EXPECT_NEAR(reading.enclosed_charge, q, allowed) << radius << ' ' << share;
        EXPECT_NEAR(reading.flux / (4 * pi * kK), q, allowed) << radius << ' ' << share;
      }
    }
  }
}

// Points on a grid of quarters make surfaces touch bodies, run along them and pass through their ends and
// corners.
TEST(FluxOfBodies, AgreesWithTheEnclosedChargeWhereverTheSurfaceCuts) {
  std::mt19937 random(12);
  const auto quarters = [&](int from, int to) {
    return 0.25 * (from + static_cast<int>(random() % (to - from + 1)));
  };
  const auto point = [&] { return glm::dvec2{quarters(-4, 4), quarters(-4, 4)}; };
  int cutting = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const glm::dvec2 start = point(), span{quarters(1, 6), quarters(-2, 2)};
    const double radius = quarters(2, 4);
    const bool line = trial % 2 == 1;
    const std::array bodies{
        segment(start, start + span, 1e-9), ring(start, radius, 1e-9),
        ball(start, radius, 1e-9, trial % 3 == 0 ? 0.25 : 0),
        line ? polygon({start, start + span, start + glm::dvec2(0, 1)}, 1e-9) : held(ball(start, radius), 9)};
    World world = with(world_of({at(start.x - 1.2, start.y + 0.1, -1e-9)}), {bodies[trial / 2 % 4]});
    world.constants.law = line ? ForceLaw::line : ForceLaw::point;
    const SolvedWorld solved = solve_world(world);
    ASSERT_FALSE(solved.fault) << trial;
    for (const double nudge : {0.0, 0.0, 1e-12, -1e-7, 1e-3, 0.1}) {
      const glm::dvec2 place = point() + nudge;
      const glm::dvec2 half{quarters(1, 5), quarters(1, 5)};
      const double z = trial % 5 == 0 ? quarters(0, 2) : 0;
      for (const GaussReading& reading :
           {gauss_sphere(solved, {place, z}, half.x), gauss_box(solved, place - half, place + half, z)}) {
        EXPECT_NEAR(reading.flux / (4 * pi * kK), reading.enclosed_charge, 1e-14) << trial << ' ' << nudge;
        cutting += std::abs(std::remainder(reading.enclosed_charge, 1e-9)) > 1e-12 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(cutting, 500);
}

TEST(ChargeEnergy, IsHalfOfQVForItsOwnImage) {
  const SolvedWorld solved = solve_world(with(world_of({at(2, 0, 1e-9)}), {held(ball({0, 0}, 1), 0)}));
  EXPECT_NEAR(read_charge(solved, 0).potential_energy / (-kK * 1e-18 / (2 * (4 - 1))), 1, 1e-12);
}

TEST(ChargeEnergy, IsWhatTheChargeAddsToTheTotal) {
  const auto total = [](const World& world) { return measure_energies(solve_world(world)).potential; };
  for (const bool test : {false, true}) {
    World others =
        with(world_of({at(0, 2, -2e-9)}), {held(ball({0, 0}, 1), 7), segment({3, 3}, {4, 3}, 1e-9)});
    others.uniform.field = {2, 1};
    World all = others;
    all.add({.test = test, .position = {1.5, 0.5, 0}, .q = 1e-9});
    EXPECT_NEAR(read_charge(solve_world(all), 1).potential_energy / (total(all) - total(others)), 1, 1e-4);
  }
}

}  // namespace
}  // namespace efield::test
