#include <gtest/gtest.h>

#include "physics/dynamics/integrator.hpp"
#include "physics/measure/energy.hpp"
#include "tests/support/bodies.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;

Engine host() { return {make_backend(BackendKind::cpu)}; }

World run_for(const World& world, double time) {
  Integrator integrator(world, host());
  integrator.advance_to(time, HUGE_VAL);
  integrator.land_on(time);
  return integrator.world_at(time);
}

World boxed(World world) {
  world.motion.walls = {{-1, -1}, {1, 1}};
  return world;
}

World joined_by(World world, std::initializer_list<Link> links) {
  for (const Link link : links) world.add_link(link);
  return world;
}

/// Uncharged beads at even steps, each linked to the next.
World chain_of(int links, glm::dvec3 from, glm::dvec3 to) {
  World world;
  for (int i = 0; i <= links; ++i) {
    const ChargeId id = world.add({.position = from + (to - from) * (1.0 * i / links)});
    if (i > 0) world.add_link({id - 1, id});
  }
  return world;
}

struct Faithfulness {
  double energy = 0;   ///< The largest change in the total energy, over the largest kinetic energy.
  double stretch = 0;  ///< The largest relative change in a link's length.
  double outside = 0;  ///< The furthest that a charge gets beyond the walls of boxed().
};

/// Looks at the run between its steps, as the window does.
Faithfulness follow(const World& start, double time) {
  const auto length_of = [](const World& world, Link link) {
    return glm::distance(world.find(link.from)->position, world.find(link.to)->position);
  };
  const Energies first = measure_energies(solve_world(start));
  Integrator integrator(start, host());
  Faithfulness found;
  double kinetic = 0;
  constexpr int kLooks = 500;
  for (int look = 1; look <= kLooks; ++look) {
    integrator.advance_to(time * look / kLooks, HUGE_VAL);
    const World now = integrator.world_at(time * look / kLooks);
    const Energies energies = measure_energies(solve_world(now));
    kinetic = std::max(kinetic, energies.kinetic);
    found.energy = std::max(
        found.energy, std::abs(energies.kinetic + energies.potential - first.kinetic - first.potential));
    for (const Link link : start.links)
      found.stretch = std::max(found.stretch, std::abs(length_of(now, link) / length_of(start, link) - 1));
    for (const Charge& charge : now.charges)
      found.outside =
          std::max({found.outside, std::abs(charge.position.x) - 1, std::abs(charge.position.y) - 1});
  }
  found.energy /= kinetic;
  return found;
}

TEST(WallBounces, KeepTheSpeedInAMagneticFieldAtAnyStep) {
  World world = boxed(world_of({{.velocity = {30, 3, 0}, .q = 1e-3}}));
  world.uniform.bz = 10;
  EXPECT_NEAR(kinetic_energy(run_for(world, 30)), 0.4545, 1e-10);
  world.motion.time_step = 0.11;
  EXPECT_NEAR(kinetic_energy(run_for(world, 300)), 0.4545, 1e-10);
}

TEST(WallBounces, AChargeSkipsAlongAWallInHalfCircles) {
  World world = boxed(world_of({{.position = {-0.9, -1, 0}, .velocity = {0, 1, 0}, .q = 1e-3}}));
  world.uniform.bz = 10;
  EXPECT_LT(glm::distance(run_for(world, 0.55 * pi).charges[0].position, {0.2, -0.9, 0}), 1e-6);
}

TEST(WallBounces, ADumbbellReboundsEndOnAndFromACorner) {
  for (const glm::dvec3 way : {glm::dvec3(1, 0, 0), {1, 1, 0}}) {
    const World world =
        boxed(joined_by(world_of({{.velocity = 3.0 * way, .q = 1e-9},
                                  {.position = 0.3 * way, .velocity = 3.0 * way, .q = -1e-9}}),
                        {{1, 2}}));
    const World later = run_for(world, 0.5);
    EXPECT_LT(glm::distance(later.charges[0].position, -0.1 * way), 1e-7);
    for (const Charge& end : later.charges) EXPECT_LT(glm::distance(end.velocity, -3.0 * way), 1e-7);
  }
}

TEST(WallBounces, ADumbbellKeepsItsSpeedThroughSeveralBouncesAStep) {
  World world = boxed(joined_by(world_of({{.velocity = {3, 0, 0}, .q = 1e-9},
                                          {.position = {0.3, 0, 0}, .velocity = {3, 0, 0}, .q = -1e-9}}),
                                {{1, 2}}));
  for (const double step : {0.013, 0.3, 1.0}) {
    world.motion.time_step = step;
    EXPECT_NEAR(kinetic_energy(run_for(world, 1000)), 9e-3, 1e-12) << step;
  }
}

// For an impulse J on one end at 45°, that end's velocity changes by J (1/2m + 1/4m), which must be 2v.
TEST(WallBounces, ASlantedDumbbellTakesTheImpulseOfARigidBody) {
  World world = boxed(chain_of(1, {0.5, 0, 0}, {0.9, 0.4, 0}));
  for (const std::size_t i : {0, 1}) world.charges.edit(i).velocity = {1, 0, 0};
  const World later = run_for(world, 0.15);
  EXPECT_NEAR(0.5 * (later.charges[0].velocity.x + later.charges[1].velocity.x), 1 - 4.0 / 3, 1e-9);
  EXPECT_NEAR(kinetic_energy(later), kinetic_energy(world), 1e-14);
}

TEST(WallBounces, RandomLinkagesKeepTheirEnergyInEveryField) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> unit(-1, 1);
  for (unsigned trial = 0; trial < 24; ++trial) {
    World world = boxed(random_world(2 + trial % 5, {0.7, 0.7, trial % 2 * 0.3}, 0.1, 3e-8, trial));
    const glm::dvec3 velocity(3 * unit(random), 3 * unit(random), 0);
    for (std::size_t i = 0; i < world.charges.size(); ++i) {
      world.charges.edit(i).velocity = velocity;
      world.charges.edit(i).mass = 1e-3 * std::pow(5, unit(random));
      if (i > 0) world.add_link({static_cast<ChargeId>(1 + random() % i), world.charges[i].id});
    }
    if (trial % 3 == 0 && world.charges.size() > 2) world.add_link({2, 3});
    world.uniform = {{1e5 * unit(random), 0}, 1e5 * unit(random), 10 * unit(random)};
    const Faithfulness found = follow(world, 1.5);
    EXPECT_LT(found.energy, 1e-4) << trial;
    EXPECT_LT(found.stretch, 1e-12) << trial;
    EXPECT_LE(found.outside, 0) << trial;
  }
}

TEST(WallBounces, RunBackwards) {
  World world = boxed(chain_of(1, {0, 0, 0}, {0.3, 0.2, 0}));
  for (const std::size_t i : {0, 1})
    world.charges.edit(i).velocity = {3, 1, 0}, world.charges.edit(i).q = 1e-9;
  world.uniform = {{0, 0}, 2e6, 5};
  EXPECT_LT(glm::distance(run_for(run_for(world, 1), -1).charges[1].position, {0.3, 0.2, 0}), 1e-4);
}

// The top leaves the wall at 2/3 of its first height. From then on nothing changes the momentum along x.
TEST(WallBounces, ALadderSlidesAndLeavesTheWall) {
  World world = boxed(chain_of(1, {-1, -0.2, 0}, {-0.4, -1, 0}));
  world.uniform.gravity = 10;
  const World later = run_for(world, 0.45);
  const double height = 0.8 * 2 / 3, foot_speed = height * std::sqrt(2 * 10 * (0.8 - height));
  EXPECT_NEAR(later.charges[0].velocity.x + later.charges[1].velocity.x, foot_speed, 1e-4);
  EXPECT_LT(follow(world, 3).energy, 1e-4);
}

TEST(WallBounces, AnOverhangingTriangleTipsOver) {
  World world =
      boxed(joined_by(world_of({at(0, -1, 0), at(0.1, -1, 0), at(0.6, -0.5, 0)}), {{1, 2}, {2, 3}, {3, 1}}));
  world.uniform.gravity = 10;
  EXPECT_GT(run_for(world, 0.3).charges[0].position.y, -0.99);
  EXPECT_LT(follow(world, 3).energy, 1e-4);
}

TEST(WallBounces, AChainKeepsItsEnergyOrWithDragComesToLieOnTheFloor) {
  World world = boxed(chain_of(10, {-0.5, -0.8, 0}, {0.4, 0, 0}));
  world.uniform.gravity = 10;
  const Faithfulness found = follow(world, 2);
  EXPECT_LT(found.energy, 1e-4);
  EXPECT_LE(found.outside, 0);
  world.motion.damping = 10;
  for (const Charge& bead : run_for(world, 5).charges) EXPECT_NEAR(bead.position.y, -1, 1e-6);
}

TEST(Linkages, ALongChainAStarAndARingKeepTheirLengthsAndEnergy) {
  World chain = chain_of(200, {0, 0, 0}, {1, 0, 0}), star = chain_of(1, {0, 0, 0}, {0.5, 0, 0}), hoop = star;
  for (ChargeId i = 0; i < 200; ++i) {
    star.add_link({2, star.add({.position = around({0.5, 0}, 0.2, i / 331.0, 0.3)})});
    const ChargeId bead = hoop.add({.position = around({1, 0}, 0.5, 0.5 + (i + 1) / 201.0)});
    hoop.add_link({bead - 1, bead});
    if (i == 199) hoop.add_link({bead, 2});
  }
  for (World world : {chain, star, hoop}) {
    world.charges.edit(0).fixed = true;
    world.uniform.gravity = 9.8;
    const Faithfulness found = follow(world, 0.03);
    EXPECT_LT(found.energy, 1e-4);
    EXPECT_LT(found.stretch, 1e-12);
  }
}

TEST(Linkages, ASquareWithBothDiagonalsSwingsAsARigidBody) {
  const double tilt = 0.001;
  World world = world_of({pinned(at(0, 0, 0))});
  for (const auto& [arm, turns] : {std::pair{1.0, -0.375}, {std::sqrt(2), -0.25}, {1.0, -0.125}})
    world.add({.position = around({0, 0}, arm, turns + tilt)});
  world = joined_by(world, {{1, 2}, {2, 3}, {3, 4}, {4, 1}, {1, 3}, {2, 4}});
  world.uniform.gravity = 10;
  const double period = 2 * pi * std::sqrt(4 / (10 * 2 * std::sqrt(2)));
  EXPECT_NEAR(run_for(world, 1.25 * period).charges[2].position.x / world.charges[2].position.x, 0, 1e-4);
}

TEST(Linkages, RedundantLinksHoldInThreeDimensionsAndWhenTaut) {
  World rigid = random_world(6, {0.5, 0.5, 0.5}, 0.01), flat = random_world(5, {0.5, 0.5, 0}, 0.01);
  for (World* world : {&rigid, &flat}) {
    for (ChargeId a = 1; a <= world->charges.size(); ++a) {
      for (ChargeId b = 1; b < a; ++b) world->add_link({a, b});
      world->charges.edit(a - 1).velocity = glm::cross(glm::dvec3(1, 2, 3), world->charges[a - 1].position);
    }
    EXPECT_LT(follow(*world, 2).stretch, 1e-6);
  }
  EXPECT_LT(follow(rigid, 2).energy, 1e-5);
  World taut = chain_of(10, {0, 0, 0}, {1, 0, 0});
  taut.charges.edit(0).fixed = taut.charges.edit(10).fixed = true;
  taut.uniform.gravity = 10;
  EXPECT_NEAR(run_for(taut, 0.3).charges[5].position.y, 0, 1e-3);
}

}  // namespace
}  // namespace efield::test
