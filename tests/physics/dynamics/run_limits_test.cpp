// Landings, close approaches, and the limits that a run must report.
#include <gtest/gtest.h>

#include "physics/dynamics/radius_advice.hpp"
#include "physics/playback/run.hpp"
#include "scene/examples.hpp"
#include "scene/io/json/scene_file.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/reference.hpp"

namespace efield::test {
namespace {

using RunLimits = OnEachBackend;

/// A test charge that falls from rest at 2 m/s² on to a grounded plate, which it touches after 1 m.
World falling_on_a_plate() {
  World world = as_rods(
      with(world_of({{.test = true, .position = {0, 1.01, 0}}}), {held(segment({-1, 0}, {1, 0}, 0), 0)}));
  world.uniform.gravity = 2;
  return world;
}

/// An electron on a circle of 100 nm about a proton, 1 m from a row of charges.
World pair_beside_a_row(int count) {
  World world = world_of({{.fixed = true, .position = {1, 0, 0}, .q = kElementaryCharge},
                          {.position = {1.0000001, 0, 0},
                           .velocity = {0, 50325, 0},
                           .q = -kElementaryCharge,
                           .mass = kElectronMass}},
                         2.5e-8);
  for (int i = 0; i < count; ++i)
    world.add({.position = {0.3 * i / count, 0, 0}, .q = kElementaryCharge, .mass = kAtomicMass});
  return world;
}

TEST_P(RunLimits, ALandingKeepsItsTimeAndSpeed) {
  efield::Run run(make_snapshot(falling_on_a_plate(), 5), engine);
  EXPECT_TRUE(run.advance({5.9, HUGE_VAL}, {}).snapshot.landings.empty());
  const auto later = std::make_shared<const Snapshot>(run.advance({7, HUGE_VAL}, {}).snapshot);
  const Landings landings = efield::Run(later, engine).advance({8, HUGE_VAL}, {}).snapshot.landings;
  ASSERT_EQ(landings.size(), 1U);
  EXPECT_NEAR(landings[0].time, 6, 1e-7);
  EXPECT_NEAR(landings[0].velocity.y, -2, 1e-7);
  EXPECT_NEAR(landings[0].position.y, 0.01, 1e-12);
}

TEST_P(RunLimits, ALandingSetsOffAGateOnTheSurfaceOnce) {
  World on_a_ball = with(world_of({falling_on_a_plate().charges[0]}), {ball({0, -1}, 1)});
  on_a_ball.uniform.gravity = 2;
  World in_long_steps = falling_on_a_plate();
  in_long_steps.motion.time_step = 0.003;
  const std::vector<Gate> gates{{{0.1, 0}, {0.5, 0}}, {{-0.5, 0}, {0.05, 0}}};
  for (const World& world : {falling_on_a_plate(), on_a_ball, in_long_steps}) {
    efield::Run run(make_snapshot(world), engine);
    const efield::Run::Outcome outcome = run.advance({3, HUGE_VAL, {}, gates}, {});
    ASSERT_TRUE(outcome.stopped_by_gate);
    EXPECT_EQ(outcome.snapshot.crossing->gate, gates[1]);
    EXPECT_NEAR(outcome.snapshot.crossing->time, 1, 1e-5);
    EXPECT_NEAR(outcome.snapshot.crossing->charge.velocity.y, -2, 1e-5);
    EXPECT_NEAR(outcome.snapshot.time, 1, 1e-5);
    EXPECT_EQ(outcome.snapshot.landings.size(), 1U);
    EXPECT_FALSE(run.advance({3, HUGE_VAL, {}, gates}, {}).stopped_by_gate);
  }
}

TEST_P(RunLimits, AGateJustBeforeTheSurfaceStopsTheRunOnlyAsItIsCrossed) {
  const std::vector<Gate> gates{{{-1, 0.015}, {1, 0.015}}};
  efield::Run run(make_snapshot(falling_on_a_plate()), engine);
  EXPECT_NEAR(run.advance({3, HUGE_VAL, {}, gates}, {}).snapshot.time, std::sqrt(0.995), 1e-7);
  EXPECT_FALSE(run.advance({3, HUGE_VAL, {}, gates}, {}).stopped_by_gate);
}

TEST_P(RunLimits, TheEnergyHoldsAtEveryPartOfADeepApproach) {
  const Charge comet{
      .position = {1, 0, 0}, .velocity = {0, 0.03, 0}, .q = -1e-6};  // an eccentricity of 0.9999
  for (const auto& [start, time] : {std::pair{world_of({pinned(at(0, 0, 1e-6)), comet}, 1e-9), 0.5},
                                    {world_of({at(-0.5, 0, 1e-6), at(0.5, 0, -1e-6)}, 1e-4), 0.5}}) {
    Integrator integrator(start, engine);
    double worst = 0;
    while (!integrator.advance_batch(time, 500))
      worst = std::max(
          worst,
          std::abs(reference_energy(integrator.world_at(integrator.time())) / reference_energy(start) - 1));
    EXPECT_LT(integrator.extremes().closest2, 1e-8);
    EXPECT_LT(worst, 3e-4);
  }
}

TEST_P(RunLimits, ATightPairBesideManyChargesKeepsItsOrbit) {
  Integrator integrator(pair_beside_a_row(300), engine);
  for (const double time : {0.3e-11, 0.6e-11, 1.25e-11}) {
    integrator.advance_to(time, HUGE_VAL);
    const World world = integrator.world_at(time);
    EXPECT_NEAR(glm::distance(world.charges[0].position, world.charges[1].position), 1e-7, 1e-10);
    EXPECT_FALSE(integrator.unresolved_pair(world));
  }
}

TEST_P(RunLimits, ATightPairIsReportedWhereItIsNotResolved) {
  World approaching = pair_beside_a_row(300);
  approaching.charges.edit(1).position.x = 1.001;
  approaching.charges.edit(1).velocity = {-1e3, 0, 0};
  approaching.motion.time_step = 1e-9;
  efield::Run run(make_snapshot(approaching), engine);
  EXPECT_FALSE(run.advance({1e-8, HUGE_VAL}, {}).snapshot.unresolved_pair);
  std::optional<UnresolvedPair> pair;
  for (int frame = 1; frame < 100 && !pair; ++frame)
    pair = run.advance({1e-8 * (frame + 1), HUGE_VAL}, {}).snapshot.unresolved_pair;
  ASSERT_TRUE(pair);
  EXPECT_EQ(std::pair(pair->first, pair->second), std::pair(std::size_t{0}, std::size_t{1}));
}

EFIELD_ON_EACH_BACKEND(RunLimits);

TEST(RadiusAdvice, NamesATinyRadiusAndOneThatGivesTheStepPromised) {
  World world = random_world(3000, {1, 1, 0}, 1e-4);
  const auto advice = advise_on_radius(world);
  ASSERT_TRUE(advice);
  EXPECT_EQ(advice->better, 0.01);  // half of the spacing, 2 m / √3000, rounded down
  EXPECT_NEAR(advice->speed_up, 1000, 1e-6);
  world.constants.radius = advice->better;
  EXPECT_FALSE(advise_on_radius(world));
  EXPECT_TRUE(advise_on_radius(world_of({at(0, 0, 1e-9), at(1e-7, 0, -1e-9)}, 1e-6)));
  EXPECT_FALSE(advise_on_radius(world_of({at(0, 0, 1e-9), at(1e-3, 0, -1e-9)}, 1e-6)));
}

TEST(BuiltInScenes, StartWithinTheLimitsOfMotion) {
  for (const std::string_view name : example_names()) {
    const World world = open_scene(std::string(name)).scene.world;
    EXPECT_FALSE(advise_on_radius(world)) << name;
    EXPECT_FALSE(find_unresolved_pair(world, float_units(world))) << name;
  }
}

}  // namespace
}  // namespace efield::test
