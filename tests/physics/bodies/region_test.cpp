#include <gtest/gtest.h>

#include "physics/dynamics/integrator.hpp"
#include "physics/measure/energy.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/bodies.hpp"

namespace efield::test {
namespace {

/// A test charge with q/m = 1.
Charge bead(glm::dvec2 position, glm::dvec2 velocity) {
  return {.test = true, .position = {position, 0}, .velocity = {velocity, 0}, .q = 1, .mass = 1};
}

class Regions : public OnEachBackend {
 protected:
  World run_for(const World& world, double time) {
    Integrator integrator(world, engine);
    integrator.advance_to(time, HUGE_VAL);
    integrator.land_on(time);
    return integrator.world_at(time);
  }
};

TEST_P(Regions, AProtonLeavesASpectrometerADiameterAway) {
  const double speed = std::sqrt(2e3 * kElementaryCharge / kProtonMass);
  const Charge proton{
      .position = {0, -0.0123, 0}, .velocity = {0, speed, 0}, .q = kElementaryCharge, .mass = kProtonMass};
  const World start = with(world_of({proton}), {region(rectangle({-1, 0}, {1, 1}), {.bz = 0.1})});
  const World end = run_for(start, 6e-7);
  EXPECT_NEAR(end.charges[0].position.x, 0.091388, 1e-6);
  EXPECT_NEAR(end.charges[0].velocity.y / speed, -1, 1e-12);
  EXPECT_LT(glm::distance(run_for(end, -6e-7).charges[0].position, proton.position), 1e-8);
}

TEST_P(Regions, AStepOfAnyLengthMeetsTheEdgesExactly) {
  for (const double step : {0.0, 0.013, 0.7, 5.0}) {
    World world = with(world_of({bead({-1, 0}, {1, 0})}), {region(rectangle({0, -9}, {0.01, 9}), {{0, 30}})});
    if (step > 0) world.motion.time_step = step;
    const Charge end = run_for(world, 5).charges[0];
    EXPECT_NEAR(end.velocity.y, 0.3, 2e-5) << step;
    EXPECT_NEAR(end.position.y, 0.3 * (4 - 0.005), 1e-4) << step;
  }
}

TEST_P(Regions, ARoundMagnetTurnsARadialBeamByItsClosedForm) {
  // tan(θ/2) = R / r. The two regions' fields add.
  World world = with(world_of({bead({-3, 0}, {2, 0})}),
                     {region(ball({0, 0}, 1), {.bz = 0.25}), region(ball({0, 0}, 1), {.bz = 0.75})});
  const glm::dvec3 velocity = run_for(world, 4).charges[0].velocity;
  EXPECT_NEAR(std::atan2(-velocity.y, velocity.x), 2 * std::atan(0.5), 1e-6);
}

TEST_P(Regions, AFieldTurnsBackAChargeThatStartsOnItsEdge) {
  const World world = with(world_of({bead({0, 0}, {1, 0})}), {region(rectangle({0, -1}, {1, 1}), {{-2, 0}})});
  const Charge end = run_for(world, 3).charges[0];
  EXPECT_NEAR(end.velocity.x, -1, 1e-8);
  EXPECT_NEAR(end.position.x, -2, 1e-8);
}

TEST_P(Regions, AChargeThatIsPressedAgainstAnEdgeSlidesAlongIt) {
  const World world = with(world_of({bead({0, 0}, {0, 1})}), {region(rectangle({0, -9}, {1, 9}), {{-2, 0}}),
                                                              region(rectangle({-1, -9}, {0, 9}), {{2, 0}})});
  const Charge end = run_for(world, 1).charges[0];
  EXPECT_NEAR(end.position.y, 1, 1e-9);
  EXPECT_NEAR(end.position.x, 0, 1e-4);
}

TEST_P(Regions, EdgesAreMetAfterABounceAndAlongAWall) {
  const auto boxed = [](const Charge& charge, const Body& shape, glm::dvec2 field) {
    World world = with(world_of({charge}), {region(shape, {field})});
    world.motion.walls = {{-1, -1}, {1, 1}};
    return world;
  };
  World beside = boxed(bead({0, 0}, {1, 0}), rectangle({0.95, -2}, {2, 2}), {0, 1});
  beside.motion.time_step = 0.3;
  EXPECT_NEAR(run_for(beside, 2).charges[0].velocity.y, 0.1, 1e-6);

  const Charge end =
      run_for(boxed(bead({0.125, 0}, {2, 0}), rectangle({-1, -1}, {1, 1}), {1, 0}), 30).charges[0];
  EXPECT_NEAR(end.velocity.x * end.velocity.x - 2 * end.position.x, 3.75, 1e-6);

  World sliding = boxed(bead({-0.9, -1}, {1, 0}), rectangle({0, -2}, {0.01, 0}), {150, 0});
  sliding.uniform.gravity = 10;
  sliding.motion.time_step = 0.007;
  EXPECT_NEAR(run_for(sliding, 1.2).charges[0].velocity.x, 2, 1e-6);
}

TEST_P(Regions, ALinkedPairBetweenWallsGainsTheWorkOfTheField) {
  World world = with(world_of({bead({-2, 0}, {1, 0.9}), bead({-1.5, 0.3}, {1, 0.9})}),
                     {region(rectangle({0, -9}, {1, 9}), {{3, 0}, 0.05})});
  world.add_link({1, 2});
  world.motion.walls = {{-50, -1}, {50, 1}};
  const World end = run_for(world, 6);
  ASSERT_GT(std::min(end.charges[0].position.x, end.charges[1].position.x), 1);
  EXPECT_NEAR(kinetic_energy(end) - kinetic_energy(world), 2 * 3, 1e-4);
}

TEST_P(Regions, ActOnALargeSceneWithEitherMethod) {
  World world =
      with(random_world(5000, {1, 1, 0}, 0.01, 1e-15), {region(rectangle({0, -9}, {9, 9}), {{0, 1e9}})});
  world.motion.time_step = 0.1;
  for (const SumMethod method : {SumMethod::direct, SumMethod::fast}) {
    engine.tuning.method = method;
    const World end = run_for(world, 0.2);
    for (std::size_t i = 0; i < 5000; i += 50) {
      const Charge& charge = world.charges[i];
      ASSERT_NEAR(end.charges[i].velocity.y, charge.position.x > 0 ? charge.q / charge.mass * 2e8 : 0, 1e-9);
    }
  }
}

EFIELD_ON_EACH_BACKEND(Regions);

TEST(RegionReadings, AddToTheUniformFieldsInsideOnly) {
  World world = with(world_of({bead({1.5, 0}, {2, 0}), bead({0.5, 0}, {2, 0})}),
                     {region(ball({0, 0}, 2, 0, 1), {{3, 0}, 5})});
  world.uniform = {{1, 0}, 0.5};
  const SolvedWorld solved = solve_world(world);
  EXPECT_EQ(interaction_of(solved, 0).force, glm::dvec3(4, -11, 0));
  EXPECT_EQ(interaction_of(solved, 1).force, glm::dvec3(1, -1, 0));
  EXPECT_EQ(probe(solved, {0, 1.5, 7}).field.x, 4);
  EXPECT_EQ(probe(solved, {0, 2.5, 0}).field.x, 1);
}

}  // namespace
}  // namespace efield::test
