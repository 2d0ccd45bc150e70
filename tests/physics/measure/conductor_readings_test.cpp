#include "physics/measure/body_force.hpp"

#include <gtest/gtest.h>

#include "physics/measure/energy.hpp"
#include "physics/measure/sharp_tips.hpp"
#include "tests/support/random_scenes.hpp"

namespace efield::test {
namespace {

constexpr double kKQQ = kK * kQ * kQ;

TEST(StoredEnergy, OfASphereAndOfACableInAMedium) {
  const SolvedWorld sphere = solve_world(with({}, {ball({0, 0}, 2, kQ)}));
  EXPECT_NEAR(stored_energy(sphere) / kKQQ, 0.25, 1e-12);
  EXPECT_TRUE(stores_all_energy(sphere));
  World cable = with(as_rods({}), {held(ball({0, 0}, 1), 7), held(ball({0, 0}, 3), 2)});
  cable.constants.permittivity = 4;
  EXPECT_NEAR(stored_energy(solve_world(cable)) * 2 * kK * std::log(3.0) / 4, 0.5 * 25, 1e-8);
  EXPECT_TRUE(stores_all_energy(solve_world(cable)));
  EXPECT_FALSE(stores_all_energy(solve_world(with(as_rods({}), {ball({0, 0}, 2, kQ)}))));
  EXPECT_FALSE(stores_all_energy(solve_world(with(world_of({at(3, 0, kQ)}), {ball({0, 0}, 2, kQ)}))));
}

TEST(ForceOnConductor, MatchesClosedForms) {
  const auto pull = [](const World& world) { return force_on_body(solve_world(world), 0).newtons.x / kKQQ; };
  // A grounded sphere and a charge at d: R d / (d² - R²)².
  EXPECT_NEAR(pull(with(world_of({at(2, 0, kQ)}), {held(ball({0, 0}, 1), 0)})), 2.0 / 9, 1e-9);
  // Parallel cylinders act as line charges 2 √(d²/4 - R²) apart.
  EXPECT_NEAR(pull(with(as_rods({}), {ball({0, 0}, 1, kQ), ball({2.5, 0}, 1, -kQ)})), 2 / 1.5, 1e-5);
  // Kelvin's repulsion of two equal spheres in contact.
  const double ln2 = std::numbers::ln2;
  EXPECT_NEAR(pull(with({}, {ball({0, 0}, 1, kQ), ball({2, 0}, 1, kQ)})),
              -(4 * ln2 - 1) / (6 * ln2 * ln2) / 4, 1e-5);
  World in_field = with(as_rods({}), {rectangle({0, 0}, {1, 2}, kQ)});
  in_field.uniform.field = {5, 0};
  in_field.constants.permittivity = 3;
  EXPECT_NEAR(force_on_body(solve_world(in_field), 0).newtons.x / kQ, 5, 1e-9);
}

TEST(ForceOnConductor, IsTheSlopeOfTheStoredEnergy) {
  const auto plate = [](double y, double q) { return metal(segment({-1, y}, {1, y}, q)); };
  for (const World& world : {with(as_rods({}), {plate(0.05, kQ), plate(0, -kQ)}),
                             with(as_rods({}), {plate(0.3, kQ), ball({0.7, -0.5}, 0.6, -kQ)}),
                             with(as_rods({}), {rectangle({0, 0}, {1, 0.5}, kQ), ball({0, 0}, 2, -kQ)}),
                             with(as_rods({}), {ball({0, 0}, 2, -kQ), plate(1, kQ)}),
                             with({}, {ball({0, 0}, 3, 0, 2), ball({0.2, 1}, 0.7, kQ)})}) {
    constexpr double kStep = 1e-3;
    const auto energy_at = [&](double y) {
      World moved = world;
      moved.bodies.edit(0).shape.shift({0, y});
      return stored_energy(solve_world(moved));
    };
    const double slope = (energy_at(kStep) - energy_at(-kStep)) / (2 * kStep);
    EXPECT_NEAR(force_on_body(solve_world(world), 0).newtons.y / slope, -1, 1e-3);
  }
}

TEST(ForceOnConductor, AllForcesInARandomSceneCancel) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    World world = SceneMaker(seed).world(seed % 2 == 0 ? ForceLaw::point : ForceLaw::line, 4);
    world.uniform = {};
    world.bodies.erase_if([](const Body& body) { return !body.is_conductor(); });
    const SolvedWorld solved = solve_world(world);
    glm::dvec3 net(0);
    double gross = 1e-3 * kKQQ;
    const auto add = [&](glm::dvec3 force) { net += force, gross += glm::length(force); };
    for (const Interaction& on : all_interactions(solved)) add(on.force);
    for (std::size_t i = 0; i < world.bodies.size(); ++i) add(force_on_body(solved, i).newtons);
    EXPECT_LT(glm::length(net), 1e-5 * gross) << seed;
  }
}

// Maxwell's stress along the axis, with the field from a Schwarz-Christoffel map, gives kλ² / (2 sin ½θ).
TEST(ForceOnConductor, OnTheArmsOfAVeeIsRightOrWarnedOf) {
  for (const double degrees : {180, 160, 140, 90, 45, 20}) {
    const glm::dvec2 end = around({0, 0}, 1, degrees / 720);
    const World world = with(
        as_rods({}), {metal(segment({0, 0}, end, kQ / 2)), metal(segment({end.x, -end.y}, {0, 0}, kQ / 2))});
    const double error = std::abs(force_on_body(solve_world(world), 0).newtons.y / kKQQ * 2 * end.y - 1);
    EXPECT_EQ(error > 1e-3, degrees <= 90) << degrees;
    for (const std::size_t arm : {0, 1}) EXPECT_EQ(meets_at_sharp_tip(world, arm), degrees <= 90) << degrees;
  }
}

TEST(ForceOnConductor, IsNotWarnedOfWithoutASharedTip) {
  for (const Body& other : {rectangle({1, 0}, {2, 1}), rectangle({1, 1}, {2, 2}), ball({2, 0.5}, 1),
                            metal(segment({1, 0.5}, {2, 0.5}, 0))}) {
    const World world = with(as_rods({}), {rectangle({0, 0}, {1, 1}, kQ), other});
    EXPECT_FALSE(meets_at_sharp_tip(world, 0) || meets_at_sharp_tip(world, 1));
  }
}

TEST(ForceOnConductor, ARingPullsAsItsPointsWould) {
  // Every point of a ring round a grounded sphere is as far from it, so only an offset ring pulls.
  const Body sphere = held(ball({0, 0}, 1), 0);
  World points = with(world_of({}), {sphere});
  for (int i = 0; i < 200; ++i) points.add({.position = around({0.4, 0}, 2, i / 200.0), .q = kQ / 200});
  const glm::dvec3 of_ring =
      force_on_body(solve_world(with(world_of({}), {ring({0.4, 0}, 2, kQ), sphere})), 1).newtons;
  EXPECT_NEAR(of_ring.x / force_on_body(solve_world(points), 0).newtons.x, 1, 1e-3);
}

}  // namespace
}  // namespace efield::test
