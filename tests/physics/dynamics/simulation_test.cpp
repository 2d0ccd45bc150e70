#include "physics/playback/simulation.hpp"

#include <numbers>
#include <thread>

#include "physics/playback/playback_speed.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

/// Plays frames of 1/60 s until `done`, and then lets the last one arrive.
template <class Done>
void play(Simulation& simulation, double speed, const Done& done) {
  simulation.set_playing(true);
  while (simulation.playing() && !done()) {
    const SnapshotPtr before = simulation.snapshot();
    simulation.update(1.0 / 60, speed);
    while (simulation.playing() && simulation.snapshot() == before) {
      std::this_thread::yield();
      simulation.update(before == simulation.snapshot() ? 1e-5 : 0, speed);
    }
  }
  simulation.set_playing(false);
  while (simulation.busy()) simulation.update(0, speed);
}

using Playing = OnEachBackend;

TEST_P(Playing, OrbitHasItsPeriodAtAnyPlaybackSpeed) {
  for (const double speed : {0.5, 40.0}) {
    Simulation simulation(engine);
    simulation.restart(circular_orbit());
    play(simulation, speed, [&] { return simulation.snapshot()->time > 1; });
    const double angle = 2 * std::numbers::pi * simulation.snapshot()->time / kOrbitPeriod;
    EXPECT_LT(glm::distance(simulation.snapshot()->world.charges[1].position,
                            {std::cos(angle), std::sin(angle), 0}),
              2e-4);
    EXPECT_EQ(simulation.start(), circular_orbit());
  }
}

TEST_P(Playing, GateStopsTheBeadAtThePublishedSpeed) {
  for (const double speed : {0.01, 1000.0}) {
    Simulation simulation(engine);
    simulation.restart(
        world_of({pinned(at(0, 0, 5e-9)), {.position = {0.1, 0, 0}, .q = 3e-9, .mass = 4e-9}}, 5e-4));
    simulation.set_gates({{{0.15, -0.01}, {0.15, 0.01}}, {{0.12, 0.01}, {0.12, 0.02}}});
    play(simulation, speed, [&] { return simulation.snapshot()->world.charges[1].position.x > 0.2; });
    const Charge bead = simulation.snapshot()->world.charges[1];
    EXPECT_NEAR(bead.position.x, 0.15, 1e-9);
    EXPECT_NEAR(bead.velocity.x, std::sqrt(2 * kCoulombConstant * 15e-18 * (1 / 0.1 - 1 / 0.15) / 4e-9),
                1e-4);
    EXPECT_NEAR(bead.velocity.x, 14.99, 0.005);
    EXPECT_EQ(simulation.snapshot()->crossing.value_or(Crossing{}).charge, bead);

    play(simulation, speed, [&] { return simulation.snapshot()->world.charges[1].position.x > 0.2; });
    EXPECT_GT(simulation.snapshot()->world.charges[1].position.x, 0.2);
  }
}

TEST_P(Playing, AHeldChargeStaysPutAndActsFromWhereItIs) {
  Simulation simulation(engine);
  simulation.restart(world_of({at(0, 0, 1e-6), at(1, 0, 1e-6)}));
  Charge held = simulation.start().charges[1];
  simulation.hold({held});
  play(simulation, 0.01, [&] { return simulation.snapshot()->time > 0; });
  held.position = {0, 1, 0};
  simulation.hold({held});
  EXPECT_EQ(simulation.snapshot()->world.charges[1], held);
  play(simulation, 1, [&] { return simulation.snapshot()->time > 0.2; });
  EXPECT_EQ(simulation.snapshot()->world.charges[1], held);
  EXPECT_LT(simulation.snapshot()->world.charges[0].position.y, -0.1);
}

TEST_P(Playing, ReportsAnOverlapThatFellBetweenFrames) {
  Simulation simulation(engine);
  simulation.restart(world_of({at(-0.5, 0, 1e-6), at(0.5, 0, -1e-6)}, 1e-4));
  EXPECT_FALSE(simulation.snapshot()->overlapping);
  play(simulation, 1, [&] { return simulation.snapshot()->time > 0.4; });
  EXPECT_TRUE(simulation.snapshot()->overlapping);
  EXPECT_NEAR(simulation.snapshot()->top_speed, std::sqrt(kCoulombConstant * 1e-12 * (1.5e4 - 1) / 1e-3),
              0.1);
}

TEST_P(Playing, ScrubsBackAndRecordsAfreshFromThere) {
  Simulation simulation(engine);
  simulation.restart(circular_orbit());
  play(simulation, 1, [&] { return simulation.snapshot()->time > 2; });
  simulation.seek(0);
  EXPECT_EQ(simulation.snapshot()->world, circular_orbit());
  simulation.seek(1);
  EXPECT_NEAR(simulation.snapshot()->time, 1, 0.15);
  EXPECT_GT(simulation.recording().end_time(), 2);
  const double resumed = simulation.snapshot()->time;
  play(simulation, 0.01, [&] { return simulation.snapshot()->time > resumed; });
  EXPECT_EQ(simulation.recording().end_time(), simulation.snapshot()->time);
  EXPECT_TRUE(std::ranges::is_sorted(simulation.recording().energies(), {}, &EnergySample::time));
}

TEST_P(Playing, MeasuringAStepMovesNothing) {
  for (const World& world :
       {circular_orbit(), world_of({at(0, 0, 1e-9)}), random_world(300, {1, 1, 1}, 0.05)}) {
    Simulation simulation(engine);
    simulation.restart(world);
    const SnapshotPtr before = simulation.snapshot();
    simulation.step_once(0);
    while (simulation.busy()) simulation.update(0, 1);
    EXPECT_EQ(simulation.snapshot(), before);
    EXPECT_GT(simulation.cost_per_step().seconds, 0);
  }
}

TEST_P(Playing, RestartDiscardsTheStepInFlight) {
  Simulation simulation(engine);
  simulation.restart(random_world(20'000, {1, 1, 1}, 0.02));
  simulation.set_playing(true);
  simulation.update(0.1, 100);
  simulation.restart(circular_orbit());
  simulation.step_once(0.5);
  while (simulation.busy()) simulation.update(0, 1);
  EXPECT_EQ(simulation.snapshot()->time, 0.5);
  EXPECT_EQ(simulation.snapshot()->world.charges.size(), 2U);
}

EFIELD_ON_EACH_BACKEND(Playing);

TEST(Recording, SpansALongRunWithinItsBudget) {
  constexpr std::size_t kBudget = 1 << 20;
  Recording recording(kBudget);
  const World world = random_world(50, {1, 1, 0}, 0.01);
  for (int frame = 0; frame <= 20'000; ++frame) {
    recording.add(make_snapshot(world, frame), Energies{});
    ASSERT_LE(recording.checkpoint_bytes(), kBudget);
  }
  EXPECT_EQ(recording.nearest(0)->time, 0);
  EXPECT_EQ(recording.nearest(1e9)->time, 20'000);
  for (const double time : {1234.0, 9876.0, 19'000.0}) EXPECT_NEAR(recording.nearest(time)->time, time, 400);
  EXPECT_LE(recording.energies().size(), 4096U);
  EXPECT_LE(recording.trails()[0].points.size(), 900U);
}

TEST(Pace, AnOrbitTakesSecondsToWatchAtAnyScale) {
  for (const auto& [radius, q, mass] : {std::tuple{5.29e-11, kElementaryCharge, kElectronMass},
                                        {1.0, 1e-6, 1e-3},
                                        {1.0, 1e-9, 1e-3},
                                        {1e3, 1e-9, 1.0}}) {
    const double speed = q * std::sqrt(kCoulombConstant / (mass * radius));
    const World world = world_of(
        {pinned(at(0, 0, q)), {.position = {radius, 0, 0}, .velocity = {0, speed, 0}, .q = -q, .mass = mass}},
        radius / 100);
    const double watched =
        2 * std::numbers::pi * radius / speed / default_playback_speed(world, {{}, 4 * radius});
    EXPECT_GT(watched, 3);
    EXPECT_LT(watched, 20);
  }
}

TEST(Pace, IsRealTimeWhereNothingMoves) {
  EXPECT_EQ(default_playback_speed({}, {}), 1);
  EXPECT_EQ(default_playback_speed(world_of({at(0, 0, 1e-9)}), {}), 1);
}

}  // namespace
}  // namespace efield::test
