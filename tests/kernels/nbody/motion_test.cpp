#include <numbers>

#include "physics/solved_world.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

World advanced(const Engine& engine, const World& world, double time) {
  Integrator integrator(world, engine);
  EXPECT_TRUE(integrator.advance_to(time, HUGE_VAL));
  integrator.land_on(time);
  return integrator.world_at(time);
}

void expect_forces(const Engine& engine, const World& world, ForcePrecision precision,
                   std::size_t stride = 1) {
  WorldParticles particles = gather_particles(world, precision);
  const auto stepper = engine.backend->make_stepper(std::move(particles.system), engine.tuning);
  stepper->advance({}, {});
  const std::span<const Particle> movers = stepper->movers();
  ASSERT_FALSE(movers.empty());
  const double tolerance = precision == ForcePrecision::double_adaptive ? 1e-13 : 1e-5;
  for (std::size_t done = 0; done < movers.size(); done += stride) {
    const std::size_t i = movers.size() - 1 - done;
    const Charge& charge = world.charges[particles.charge_index[i]];
    const Expected expected = reference_field(world, charge.position, {}, particles.charge_index[i]);
    const Double3 field = charge.mass / charge.q * movers[i].acceleration;
    ASSERT_LE(std::hypot(field.x - expected.ex, field.y - expected.ey, field.z - expected.ez),
              tolerance * expected.gross_e)
        << "charge " << i;
  }
}

using Forces = OnEachBackend;

TEST_P(Forces, MatchTheReference) {
  for (const auto precision : {ForcePrecision::double_adaptive, ForcePrecision::single_fixed}) {
    for (const std::size_t count : {1, 2, 33, 1000}) {
      SCOPED_TRACE(count);
      expect_forces(engine, random_world(count, {1, 1, 1}, 0.05), precision);
      expect_forces(engine, as_rods(random_world(count, {3, 3, 1}, 0.05)), precision);
    }
  }
}

TEST_P(Forces, MatchTheReferenceAtNuclearScaleFarFromTheOrigin) {
  World world = random_world(1000, glm::dvec3(1e-14), 1e-16, 1.6e-19);
  for (std::size_t i = 0; i < world.charges.size(); ++i) world.charges.edit(i).position.x += 1e-9;
  expect_forces(engine, world, ForcePrecision::single_fixed);
}

TEST_P(Forces, ComeFromPinnedChargesButNotFromTestCharges) {
  World world = random_world(700, {1, 1, 1}, 0.05);
  for (std::size_t i = 0; i < world.charges.size(); ++i) {
    world.charges.edit(i).fixed = i % 3 == 0;
    world.charges.edit(i).test = i % 5 == 0;
  }
  expect_forces(engine, world, ForcePrecision::double_adaptive);
  expect_forces(engine, world, ForcePrecision::single_fixed);
}

TEST_P(Forces, MatchTheReferenceBeyondOneResidentGrid) {
  if (!on_cuda()) GTEST_SKIP() << "a matter of CUDA's grid";
  expect_forces(engine, random_world(200'000, {1, 1, 1}, 0.005), ForcePrecision::single_fixed, 1999);
}

// On CUDA these sizes share each pair between its two particles: an odd and an even number of tiles, whole or
// not.
TEST_P(Forces, MatchTheReferenceInALargeScene) {
  for (const std::size_t count : {6001, 6400}) {
    World world = random_world(count, {1, 1, 1}, 0.02);
    for (std::size_t i = 0; i < count; ++i) {
      world.charges.edit(i).fixed = i % 7 == 0;
      world.charges.edit(i).test = i % 11 == 0;
    }
    expect_forces(engine, world, ForcePrecision::single_fixed, 23);
    expect_forces(engine, as_rods(world), ForcePrecision::single_fixed, 53);
  }
}

TEST_P(Forces, MatchTheReferenceAtEveryBlockSize) {
  if (!on_cuda()) GTEST_SKIP() << "the CPU has no blocks";
  for (const int block : engine.backend->choices(1).nbody_block) {
    SCOPED_TRACE(block);
    const Engine tuned{engine.backend, {.nbody_block = block}};
    expect_forces(tuned, random_world(4500, {1, 1, 1}, 0.05), ForcePrecision::single_fixed, 41);
    expect_forces(tuned, random_world(9000, {1, 1, 1}, 0.05), ForcePrecision::single_fixed, 83);
    expect_forces(tuned, random_world(21, {1, 1, 1}, 0.05), ForcePrecision::double_adaptive);
    expect_forces(tuned, random_world(300, {1, 1, 1}, 0.05), ForcePrecision::double_adaptive, 7);
  }
}

EFIELD_ON_EACH_BACKEND(Forces);

using Trajectory = OnEachBackend;

TEST_P(Trajectory, CircularOrbitKeepsItsEnergyRadiusAndPeriod) {
  const World start = circular_orbit();
  const double energy = reference_energy(start);
  ASSERT_NEAR(energy, -4.4938e-3, 1e-7);
  Integrator integrator(start, engine);
  World world;
  for (int eighth = 1; eighth <= 160; ++eighth) {
    const double time = eighth * kOrbitPeriod / 8;
    integrator.advance_to(time, HUGE_VAL);
    world = integrator.world_at(time);
    ASSERT_NEAR(reference_energy(world) / energy, 1, 1e-6);
    ASSERT_NEAR(glm::length(world.charges[1].position), 1, 1e-5);
  }
  // The period is known to six digits, which is 1e-3 m after 20 turns.
  EXPECT_LT(glm::distance(world.charges[1].position, start.charges[1].position), 1e-3);
}

TEST_P(Trajectory, HeadOnPairPassesThroughItselfWithItsEnergy) {
  const World start = world_of({at(-0.5, 0, 1e-6), at(0.5, 0, -1e-6)});
  const double energy = reference_energy(start);
  ASSERT_NEAR(energy, -8.98755e-3, 1e-8);
  Integrator integrator(start, engine);
  int passes = 0;
  double widest = 0;
  for (int frame = 1; frame <= 1060; ++frame) {
    integrator.advance_to(frame * 0.005, HUGE_VAL);
    const World world = integrator.world_at(integrator.time());
    const double gap = world.charges[1].position.x - world.charges[0].position.x;
    if ((gap < 0) != (passes % 2 == 1)) ++passes;
    if (passes > 0) widest = std::max(widest, std::abs(gap));
    ASSERT_NEAR(reference_energy(world) / energy, 1, 1e-3) << "frame " << frame;
  }
  EXPECT_EQ(passes, 10);
  EXPECT_NEAR(widest, 1, 1e-3);
  EXPECT_LT(integrator.extremes().closest2, 1e-8);
}

TEST_P(Trajectory, AlphaParticleTurnsAtThePublishedDistance) {
  const double speed = std::sqrt(2 * 5e6 * kElementaryCharge / kAlphaMass);
  for (const auto& [from, closest] : {std::pair{1e-12, 4.352e-14}, {1e-8, 4.550e-14}}) {
    const Charge alpha{
        .position = {-from, 0, 0}, .velocity = {speed, 0, 0}, .q = 2 * kElementaryCharge, .mass = kAlphaMass};
    Integrator integrator(world_of({pinned(at(0, 0, 79 * kElementaryCharge)), alpha}, 7e-15), engine);
    integrator.advance_to(2 * from / speed, HUGE_VAL);
    EXPECT_NEAR(std::sqrt(integrator.extremes().closest2), closest, 0.0006e-14);
  }
}

TEST_P(Trajectory, FastFlybyGetsRutherfordsDeflection) {
  const Charge bullet{.position = {-1000, 0.1, 0}, .velocity = {10, 0, 0}, .q = 1e-9};
  const World end = advanced(engine, world_of({pinned(at(0, 0, 1e-9)), bullet}), 200);
  const double impulse = 2 * kCoulombConstant * 1e-18 / (0.1 * 10);
  EXPECT_NEAR(end.charges[1].velocity.y * bullet.mass / impulse, 1, 1e-3);
}

TEST_P(Trajectory, RunsBackToTheStart) {
  const World start = random_world(5, {1, 1, 0.3}, 0.05, 1e-6);
  const World middle = advanced(engine, start, 0.3);
  const World back = advanced(engine, middle, -0.3);
  EXPECT_GT(glm::distance(middle.charges[0].position, start.charges[0].position), 0.05);
  for (std::size_t i = 0; i < 5; ++i)
    EXPECT_LT(glm::distance(back.charges[i].position, start.charges[i].position), 1e-5);
}

TEST_P(Trajectory, DoesNotDependOnHowItIsCutIntoFrames) {
  Integrator in_frames(circular_orbit(), engine);
  for (int frame = 1; frame <= 77; ++frame) in_frames.advance_to(frame / 77.0, HUGE_VAL);
  Integrator at_once(circular_orbit(), engine);
  at_once.advance_to(1, HUGE_VAL);
  EXPECT_EQ(in_frames.steps(), at_once.steps());
  EXPECT_EQ(in_frames.world_at(in_frames.time()), at_once.world_at(at_once.time()));
}

TEST_P(Trajectory, ABatchOfStepsEqualsSingleSteps) {
  for (const std::size_t count : {3, 100, 700, 6100}) {
    const World start = random_world(count, {1, 1, 1}, 0.05, 1e-6);
    Integrator batched(start, engine), single(start, engine);
    batched.advance_batch(1, 5);
    for (int step = 0; step < 5; ++step) single.advance_batch(1, 1);
    ASSERT_EQ(batched.steps(), 5);
    EXPECT_NE(batched.world_at(batched.time()), start);
    EXPECT_EQ(batched.world_at(batched.time()), single.world_at(single.time())) << count;
  }
}

// Under the line law m v² / r = 2 k q₁ q₂ / r, so a circle takes the same speed at any radius.
TEST_P(Trajectory, RodsCircleAtOneSpeedWhateverTheRadius) {
  const double speed = std::sqrt(2 * kCoulombConstant * 1e-12 / 1e-3);
  for (const double radius : {0.3, 2.0}) {
    const World start = as_rods(world_of(
        {pinned(at(0, 0, 1e-6)), {.position = {radius, 0, 7}, .velocity = {0, speed, 1}, .q = -1e-6}}));
    const double time = 2.25 * 2 * std::numbers::pi * radius / speed;
    EXPECT_LT(glm::distance(advanced(engine, start, time).charges[1].position, {0, radius, 7 + time}),
              1e-5 * radius);
  }
}

// From rest at r₀ with μ r'' = -c / r, a pair meets after r₀ √(π μ / 2c).
TEST_P(Trajectory, RodsFallThroughEachOtherOnTimeWithTheirEnergy) {
  const World start = as_rods(world_of({at(-1, 0, 1e-6), at(1, 0, -1e-6)}, 1e-3));
  const double fall = 2 * std::sqrt(std::numbers::pi * 0.5e-3 / (4 * kCoulombConstant * 1e-12));
  const World end = advanced(engine, start, 2 * fall);
  EXPECT_NEAR(advanced(engine, start, fall).charges[0].position.x, 0, 1e-3);
  EXPECT_NEAR(end.charges[0].position.x, 1, 1e-4);
  ASSERT_NEAR(reference_energy(start), 2 * kCoulombConstant * 1e-12 * std::log(2), 1e-12);
  EXPECT_NEAR(reference_energy(end) / reference_energy(start), 1, 1e-4);
}

TEST_P(Trajectory, FixedStepIsLeapfrog) {
  World world = circular_orbit();
  world.motion.time_step = 0.1;
  const Charge moved = advanced(engine, world, 0.1).charges[1];
  EXPECT_NEAR(moved.position.x, 1 - 0.5 * 8.987551786 * 0.01, 1e-14);
  EXPECT_NEAR(moved.position.y, 0.299792, 1e-14);
}

TEST_P(Trajectory, CoincidentLikeChargesStayFinite) {
  const World end = advanced(engine, world_of({at(0, 0, 1e-6), at(0, 0, 1e-6)}), 0.01);
  EXPECT_EQ(end.charges[0].position, glm::dvec3(0));
  EXPECT_EQ(end.charges[1].velocity, glm::dvec3(0));
}

TEST_P(Trajectory, EmptyAndPinnedScenesStandStill) {
  EXPECT_EQ(advanced(engine, {}, 5), World{});
  const World world =
      world_of({pinned(at(0, 0, 1e-6)), pinned({.position = {1, 0, 0}, .velocity = {1, 0, 0}, .q = 1e-6})});
  EXPECT_EQ(advanced(engine, world, 5), world);
}

TEST_P(Trajectory, DampingDecaysASpeedExponentially) {
  World world = world_of({{.velocity = {2, 0, 0}, .q = 1e-9}});
  world.motion.damping = 0.5;
  const Charge end = advanced(engine, world, 3).charges[0];
  EXPECT_NEAR(end.velocity.x, 2 * std::exp(-1.5), 1e-12);
  EXPECT_NEAR(end.position.x, 4 * (1 - std::exp(-1.5)), 1e-5);
}

TEST_P(Trajectory, WallsReflectThoseInsideAndIgnoreThoseOutside) {
  World world = world_of({{.velocity = {1, 0.25, 0}}, {.position = {5, 0, 0}, .velocity = {1, 0, 0}}});
  world.motion.walls = {{-1, -1}, {1, 1}};
  const World end = advanced(engine, world, 5.5);
  EXPECT_LT(glm::distance(end.charges[0].position, {0.5, 0.625, 0}), 1e-12);
  EXPECT_EQ(end.charges[0].velocity, glm::dvec3(-1, -0.25, 0));
  EXPECT_EQ(end.charges[1].position.x, 10.5);
}

TEST_P(Trajectory, BouncesKeepTheEnergyAndRunBackwards) {
  World start =
      world_of({pinned(at(0.1, 0.2, 1e-6)), {.position = {0.6, -0.3, 0}, .velocity = {1, 2, 0}, .q = 1e-6}});
  start.motion.walls = {{-1, -1}, {1, 1}};
  // Under a hundred bounces, each second order in a step of 1e-3 radians.
  EXPECT_NEAR(reference_energy(advanced(engine, start, 50)) / reference_energy(start), 1, 100 * 1e-6);
  EXPECT_LT(glm::distance(advanced(engine, advanced(engine, start, 1), -1).charges[1].position,
                          start.charges[1].position),
            1e-4);
}

TEST_P(Trajectory, AChargePressedAgainstAWallRestsThere) {
  World world = world_of({pinned(at(0, 0, 1e-6)), at(1, 0, 1e-6)});
  world.motion.walls = {{-1, -1}, {1, 1}};
  const Charge end = advanced(engine, world, 0.5).charges[1];
  EXPECT_NEAR(end.position.x, 1, 1e-12);
  EXPECT_NEAR(end.velocity.x, 0, 1e-9);
}

TEST_P(Trajectory, LargeScenesKeepTheirEnergyAndMomentum) {
  for (const auto& [count, radius] : {std::pair{60, 0.02}, {1500, 0.09}}) {
    const World start = random_world(count, {1, 1, 1}, radius, 1e-7);
    const World end = advanced(engine, start, 0.3);
    double kinetic = 0;
    glm::dvec3 momentum{0};
    for (const Charge& charge : end.charges) {
      kinetic += 0.5 * charge.mass * glm::dot(charge.velocity, charge.velocity);
      momentum += charge.mass * charge.velocity;
    }
    ASSERT_GT(kinetic, 1e-4);
    EXPECT_NEAR(reference_energy(end), reference_energy(start), 2e-3 * kinetic) << count;
    EXPECT_LT(glm::length(momentum), 1e-6 * std::sqrt(2 * kinetic * count * 1e-3)) << count;
  }
}

TEST_P(Trajectory, AStepTooLongForOneLaunchIsStillOneStep) {
  if (!on_cuda()) GTEST_SKIP() << "a matter of CUDA's watchdog";
  engine.tuning.method = SumMethod::direct;
  World start = random_world(300'000, {1, 1, 1}, 0.01);
  constexpr double kStep = 1e-3;
  start.motion.time_step = kStep;
  const World end = advanced(engine, start, 2 * kStep);
  for (std::size_t i = 7; i < start.charges.size(); i += 14'999) {
    const Charge& charge = start.charges[i];
    const Expected expected = reference_field(start, charge.position, {}, i);
    const double field = end.charges[i].velocity.x / (2 * kStep) * charge.mass / charge.q;
    EXPECT_LE(std::abs(field - expected.ex), 1e-5 * expected.gross_e) << i;
  }
}

EFIELD_ON_EACH_BACKEND(Trajectory);

}  // namespace
}  // namespace efield::test
