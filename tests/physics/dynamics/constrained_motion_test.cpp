#include <gtest/gtest.h>

#include "physics/measure/energy.hpp"
#include "scene/io/json/scene_file.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/bodies.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;

double total_energy(const World& world) {
  const Energies energies = measure_energies(solve_world(world));
  return energies.kinetic + energies.potential;
}

World linked(World world, std::initializer_list<Link> links) {
  for (const Link link : links) world.add_link(link);
  return world;
}

class ConstrainedMotion : public OnEachBackend {
 protected:
  [[nodiscard]] World after(const World& world, double time) const {
    Integrator integrator(world, engine);
    integrator.advance_to(time, HUGE_VAL);
    integrator.land_on(time);
    return integrator.world_at(time);
  }

  /// Calls `look` with the world at even times, as the window sees it between steps.
  template <class Look>
  void watch(const World& world, double time, int looks, const Look& look) const {
    Integrator integrator(world, engine);
    for (int i = 1; i <= looks; ++i) {
      integrator.advance_to(time * i / looks, HUGE_VAL);
      look(integrator.world_at(time * i / looks), time * i / looks);
    }
  }
};

TEST_P(ConstrainedMotion, AMagneticFieldKeepsTheSpeedOnACircle) {
  World world = world_of({{.test = true, .velocity = {3, 0, 0.5}, .q = 2e-3, .mass = 1e-3}});
  world.uniform.bz = 0.75;
  const double period = 2 * pi / 1.5;
  watch(world, 100 * period, 317, [](const World& now, double time) {
    const Charge& charge = now.charges[0];
    EXPECT_NEAR(glm::length(glm::dvec2(charge.velocity)) / 3, 1, 1e-6);
    EXPECT_NEAR(glm::distance(glm::dvec2(charge.position), {0, -2}), 2, 1e-6);
    EXPECT_NEAR(charge.position.z, 0.5 * time, 1e-7);
  });
  EXPECT_LT(glm::length(glm::dvec2(after(world, 100 * period).charges[0].position)), 1e-3);
  world.motion.time_step = period / 7;
  EXPECT_NEAR(glm::length(glm::dvec2(after(world, 100 * period).charges[0].velocity)), 3, 1e-12);
}

TEST_P(ConstrainedMotion, CrossedFieldsGiveADriftOfEOverB) {
  World world = world_of({{.test = true, .q = -1e-3}});
  world.uniform = {{0, 6}, 2};
  const double time = 10 * pi;
  EXPECT_LT(glm::distance(after(world, time).charges[0].position, {3 * time, 0, 0}), 1e-4);
}

TEST_P(ConstrainedMotion, GravityAndAFieldGiveAParabolaAndDragATerminalSpeed) {
  World world = world_of({{.velocity = {1, 2, 0}, .q = 1e-3}});
  world.uniform = {{4, 0}, 0, 10};
  EXPECT_LT(glm::distance(after(world, 3).charges[0].position, {3 + 18, 6 - 45, 0}), 1e-9);
  EXPECT_NEAR(total_energy(after(world, 3)), total_energy(world), 1e-12);
  for (const double damping : {2.0, 1e5}) {
    world.motion.damping = damping;
    const glm::dvec3 terminal = glm::dvec3(4, -10, 0) / damping;
    const glm::dvec3 expected = 20.0 * terminal + (world.charges[0].velocity - terminal) / damping;
    EXPECT_LT(glm::distance(after(world, 20).charges[0].position, expected), 1e-4 * glm::length(expected));
  }
}

TEST_P(ConstrainedMotion, ADipoleSwingsWithTheSmallAnglePeriod) {
  const glm::dvec3 arm = around({0, 0}, 0.05, 0.01 / (2 * pi));
  World world =
      linked(world_of({{.position = arm, .q = 1e-8}, {.position = -arm, .q = -1e-8}}, 0.001), {{1, 2}});
  world.uniform.field = {2e4, 0};
  const double period = 2 * pi * std::sqrt(2 * 1e-3 * 0.05 * 0.05 / (1e-8 * 0.1 * 2e4));
  // After 2¼ periods it passes through the middle, where its angle tells the phase.
  const World later = after(world, 2.25 * period);
  EXPECT_LT(std::abs(later.charges[0].position.y / arm.y) / (2.25 * 2 * pi), 1e-4);
  EXPECT_NEAR(later.charges[0].velocity.y / (-arm.y * 2 * pi / period), 1, 1e-4);
  EXPECT_NEAR(glm::distance(later.charges[0].position, later.charges[1].position), 0.1, 1e-12);
}

TEST_P(ConstrainedMotion, PithBallsSettleWhereTheForcesBalance) {
  const World world = after(open_scene("pith-balls").scene.world, 30);
  const Charge& ball = world.charges[2];
  const double repulsion = kK * ball.q * ball.q / std::pow(2 * ball.position.x, 2);
  EXPECT_NEAR(ball.position.x / -ball.position.y / (repulsion / (ball.mass * 9.81)), 1, 1e-4);
}

TEST_P(ConstrainedMotion, LinksKeepEnergyAndRunBackwards) {
  World world = linked(world_of({pinned(at(0, 0, 0)),
                                 {.position = {0.3, -0.1, 0.1}, .q = 2e-7, .mass = 3e-3},
                                 at(0.5, -0.4, -1e-7),
                                 at(0.7, -0.1, 1e-7)}),
                       {{1, 2}, {2, 3}, {3, 4}, {4, 2}});
  world.uniform = {{1e4, 0}, 2e4, 9.81};
  watch(world, 1, 23, [&](const World& now, double /*time*/) {
    EXPECT_NEAR(total_energy(now), total_energy(world), 1e-5 * 0.02);
    EXPECT_NEAR(glm::length(now.charges[1].position), glm::length(world.charges[1].position), 1e-8);
  });
  world.motion.time_step = 1.0 / 512;
  const World there = after(world, 0.5), back = after(there, -0.5);
  EXPECT_GT(glm::distance(there.charges[3].position, world.charges[3].position), 0.1);
  EXPECT_LT(glm::distance(back.charges[3].position, world.charges[3].position), 1e-9);
}

TEST_P(ConstrainedMotion, AChargeThatPassesBodiesKeepsItsEnergy) {
  const World passing = world_of({{.position = {-4, 1.5, 0}, .velocity = {6, 0, 0}, .q = 1e-6}});
  for (const World& world :
       {with(passing, {held(ball({0, 0}, 1), 0)}),
        with(passing, {ball({0, 0}, 1, 1e-6), held(ball({2, -1.5}, 1), -3000)}),
        with(passing, {segment({0, 0}, {1, 0.5}, 1e-6), ring({0, 3}, 1, -1e-6)}),
        as_rods(with(passing, {polygon({{-1, -1}, {1, -1}, {0, 0.8}})})),
        as_rods(with(passing, {held(segment({-1, 0}, {1, 0}, 0), 2000), held(ball({0, 4}, 1), 0)})),
        as_rods(with(passing, {held(segment({-90, -2.5}, {90, -2.5}, 0), 0)})),
        as_rods(with(passing, {segment({0, 0}, {0, 3}, -3e-7)}))}) {
    const double start = total_energy(world), kinetic = kinetic_energy(world);
    double exchanged = 0, worst = 0;
    watch(world, 1.4, 20, [&](const World& now, double /*time*/) {
      EXPECT_FALSE(now.charges[0].fixed);
      exchanged = std::max(exchanged, std::abs(kinetic_energy(now) - kinetic));
      worst = std::max(worst, std::abs(total_energy(now) - start));
    });
    EXPECT_GT(exchanged, 0.05 * kinetic);
    EXPECT_LT(worst, 1e-3 * std::min(exchanged, kinetic));
  }
}

TEST_P(ConstrainedMotion, AChargeFallsOntoItsImageAndStaysWhereItLands) {
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    World world = with(world_of({at(1.5, 0, 1e-6)}), {held(ball({0, 0}, 1), 0)});
    world.constants.law = law;
    const Charge landed = after(world, 5).charges[0];
    EXPECT_TRUE(landed.fixed);
    EXPECT_NEAR(landed.position.x, 1.01, 1e-3);
    EXPECT_EQ(landed.velocity, glm::dvec3(0));
  }
  World bullet = as_rods(with(world_of({{.position = {0, 3, 0}, .velocity = {0, -1e3, 0}, .q = 1e-9}}),
                              {metal(segment({-1, 0}, {1, 0}, 0))}));
  bullet.motion.time_step = 0.1;
  EXPECT_NEAR(after(bullet, 1).charges[0].position.y, 0.0075, 0.0025);
}

TEST_P(ConstrainedMotion, AChargeLeavesTheElectrodeThatItStartsOn) {
  const World gun =
      as_rods(with(world_of({{.test = true, .velocity = {0, 1, 0}, .q = 1e-5}}),
                   {held(segment({-9, 0}, {9, 0}, 0), 100), held(segment({-9, 1}, {9, 1}, 0), 0)}));
  EXPECT_NEAR(after(gun, 0.5).charges[0].position.y, 0.5 + 0.5 * 0.25, 1e-3);
}

TEST_P(ConstrainedMotion, ALinkWithNoLengthIsRefused) {
  EXPECT_THROW(Integrator(linked(world_of({at(1, 1, 1e-9), at(1, 1, 1e-9)}), {{1, 2}}), engine), InputError);
}

TEST_P(ConstrainedMotion, MillikansDropsSinkHoverAndRise) {
  const World world = after(open_scene("millikan").scene.world, 10);
  const double fall = 9.81 / 9e4 * 10;
  for (int electrons = 0; electrons < 5; ++electrons)
    EXPECT_NEAR(world.charges[electrons].position.y / fall, 0.5 * electrons - 1, 2e-3);
}

TEST_P(ConstrainedMotion, ALargeSceneFeelsItselfAndTheFields) {
  World world = random_world(7000, {1, 1, 0.2}, 0.02, 1e-8);
  world.motion.time_step = 1e-3;
  const World plain = after(world, 0.01);
  world.uniform.gravity = 5;
  const World falling = after(world, 0.01);
  double moved = 0;
  for (std::size_t i = 0; i < world.charges.size(); ++i) {
    moved = std::max(moved, glm::distance(plain.charges[i].position, world.charges[i].position));
    ASSERT_LT(
        glm::distance(falling.charges[i].position + glm::dvec3(0, 2.5e-4, 0), plain.charges[i].position),
        1e-7);
  }
  EXPECT_GT(moved, 1e-4);
}

EFIELD_ON_EACH_BACKEND(ConstrainedMotion);

}  // namespace
}  // namespace efield::test
