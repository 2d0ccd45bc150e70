#include <numbers>
#include <thread>

#include "physics/playback/simulation.hpp"
#include "scene/io/json/scene_file.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

class LargeMotion : public OnEachBackend {
 protected:
  /// The GPU takes the version with a million charges.
  static World built_in(const std::string& name) {
    return open_scene(on_cuda() ? name + "-1m" : name).scene.world;
  }
};

template <class Measure>
double mean_over_movers(const World& world, const Measure& measure) {
  double sum = 0, count = 0;
  for (const Charge& charge : world.charges) {
    if (!charge.fixed) sum += measure(charge), ++count;
  }
  return sum / count;
}

// Two uniform balls that are d apart attract with 1 − 9d/16R of the force of a spring. Over a swing of
// amplitude A, that lowers the frequency by 3A/4πR.
TEST_P(LargeMotion, PlasmaBallRingsAtThePlasmaFrequencyOverRootThree) {
  const World world = built_in("oscillation");
  const Charge electron = world.charges[world.charges.size() - 1];
  constexpr double kRadius = 1.6, kAmplitude = 0.12;
  const double density =
      0.5 * static_cast<double>(world.charges.size()) / (4 * std::numbers::pi / 3 * std::pow(kRadius, 3));
  const double plasma2 =
      4 * std::numbers::pi * kCoulombConstant * density * electron.q * electron.q / electron.mass;
  const double expected = std::sqrt(plasma2 / 3) * (1 - 3 * kAmplitude / (4 * std::numbers::pi * kRadius));

  // The mean velocity first returns to zero after half a period.
  Integrator integrator(world, engine);
  const double step = integrator.plan().fixed_step;
  double time = 1.2, before = 0, speed = -1;
  for (; speed < 0 && time < 3; time += step) {
    integrator.advance_to(time, HUGE_VAL);
    before = std::exchange(speed, mean_over_movers(integrator.world_at(time),
                                                   [](const Charge& charge) { return charge.velocity.x; }));
  }
  const double half_period = time - step - step * speed / (speed - before);
  EXPECT_NEAR(std::numbers::pi / half_period / expected, 1, 0.02);
  EXPECT_EQ(integrator.method(), SumMethod::fast);
  RecordProperty("ratio", std::to_string(std::numbers::pi / half_period / expected));
}

TEST_P(LargeMotion, CoulombExplosionFollowsItsClosedForm) {
  const World world = built_in("explosion");
  const Charge charge = world.charges[0];
  const double time_scale =
      std::sqrt(std::pow(0.5, 3) * charge.mass /
                (2 * kCoulombConstant * static_cast<double>(world.charges.size()) * charge.q * charge.q));
  const auto rms_radius = [](const World& now) {
    return std::sqrt(
        mean_over_movers(now, [](const Charge& one) { return glm::dot(one.position, one.position); }));
  };
  Integrator integrator(world, engine);
  for (const double growth : {2.0, 4.0}) {
    const double time = time_scale * (std::sqrt(growth * (growth - 1)) + std::acosh(std::sqrt(growth)));
    integrator.advance_to(time, HUGE_VAL);
    const double ratio = rms_radius(integrator.world_at(time)) / rms_radius(world) / growth;
    EXPECT_NEAR(ratio, 1, 0.005);
    RecordProperty("ratio", std::to_string(ratio));
  }
}

// Free of forces, the beams would keep their sideways speed of zero, and all of their speed along x.
TEST_P(LargeMotion, CollidingBeamsTurnTheirMotionIntoWavesAndKeepTheirMomentum) {
  const World world = built_in("beams");
  Integrator integrator(world, engine);
  integrator.advance_to(3.5, HUGE_VAL);
  const World end = integrator.world_at(3.5);
  const auto onward = [&](const Charge& charge) {
    return charge.velocity.x * world.find(charge.id)->velocity.x;
  };
  EXPECT_LT(mean_over_movers(end, onward), 0.9);
  EXPECT_NEAR(mean_over_movers(end, [](const Charge& charge) { return charge.velocity.x; }), 0, 1e-6);
}

TEST_P(LargeMotion, PausesOnTheStateThatWasLastShown) {
  World world = random_world(60'000, {2, 2, 0}, 0.01);
  const double step = *(world.motion.time_step = plan_steps(world).fixed_step);
  Simulation simulation(engine);
  simulation.restart(world);
  simulation.set_energy_wanted(true);
  simulation.set_playing(true);
  bool lagged = false;
  for (double shown = 0; shown < 20 * step; shown = simulation.snapshot()->latest_time()) {
    simulation.update(1e-3, 100 * step);
    ASSERT_GE(simulation.snapshot()->latest_time(), shown);
    lagged = lagged || simulation.snapshot()->latest_time() > simulation.snapshot()->time;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  EXPECT_EQ(lagged, on_cuda());
  const double shown = simulation.snapshot()->latest_time();
  simulation.set_playing(false);
  while (simulation.busy()) simulation.update(0, 0);

  const SnapshotPtr paused = simulation.snapshot();
  EXPECT_GE(paused->time, shown);
  EXPECT_EQ(simulation.recording().end_time(), paused->time);
  EXPECT_FALSE(simulation.recording().energies().empty());
  Integrator straight(world, engine);
  straight.advance_to(paused->time, HUGE_VAL);
  EXPECT_TRUE(straight.world_at(paused->time) == paused->world);
}

TEST_P(LargeMotion, HeldChargeStaysWhereItIsPutWhileTheOthersMove) {
  World world = random_world(60'000, {2, 2, 0}, 0.01);
  const double step = plan_steps(world).fixed_step;
  Simulation simulation(engine);
  simulation.restart(world);
  simulation.set_playing(true);
  Charge held = world.charges[7];
  while (simulation.snapshot()->time < 5 * step) {
    held.position.x = std::fmod(held.position.x + 0.01, 2);
    simulation.hold({held});
    simulation.update(1e-3, 100 * step);
    ASSERT_EQ(simulation.snapshot()->world.charges[7], held);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  EXPECT_NE(simulation.snapshot()->world.charges[8].position, world.charges[8].position);
}

EFIELD_ON_EACH_BACKEND(LargeMotion);

}  // namespace
}  // namespace efield::test
