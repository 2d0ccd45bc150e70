#include "physics/measure/energy.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/force_check.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

using multipole::Geometry;
constexpr std::array kGeometries{Geometry::space, Geometry::plane, Geometry::line};

/// Random signs in a cube or a square, with a radius of half their spacing.
World cloud_in(Geometry geometry, std::size_t count) {
  const bool in_space = geometry == Geometry::space;
  const World world =
      random_world(count, {1, 1, in_space ? 1 : 0}, std::pow(count, in_space ? -1.0 / 3 : -0.5));
  return geometry == Geometry::line ? as_rods(world) : world;
}

template <class Change>
World with_each_charge(World world, const Change& change) {
  for (std::size_t i = 0; i < world.charges.size(); ++i) change(world.charges.edit(i), i);
  return world;
}

class Multipoles : public OnEachBackend {
 protected:
  Multipoles() { engine.tuning.method = SumMethod::fast; }

  [[nodiscard]] static std::size_t count() { return on_cuda() ? 100'000 : 16'000; }

  [[nodiscard]] std::vector<Particle> accelerated(const World& world) const {
    const auto stepper = engine.backend->make_stepper(
        gather_particles(world, ForcePrecision::single_fixed).system, engine.tuning);
    EXPECT_TRUE(stepper->advance({}, {}).report.fast);
    const std::span<const Particle> movers = stepper->movers();
    return {movers.begin(), movers.end()};
  }

  /// Checks the forces and their sum in each geometry, on a cloud that `arrange` has changed.
  template <class Arrange>
  void expect_accurate(const Arrange& arrange, double ForceErrors::* measure = &ForceErrors::of_rms) const {
    for (const Geometry geometry : kGeometries) {
      SCOPED_TRACE(static_cast<int>(geometry));
      const World world = arrange(cloud_in(geometry, count()), geometry);
      const std::vector<Particle> movers = accelerated(world);
      const ForceErrors errors = force_errors(world, movers, 301);
      EXPECT_LE(errors.*measure, 1e-3);
      EXPECT_LE(net_force_share(world, movers) * (measure == &ForceErrors::of_gross ? errors.uncancelled : 1),
                1e-6);
    }
  }

  [[nodiscard]] World after(const World& world, int steps, SumMethod method) const {
    Integrator integrator(world, {engine.backend, {.method = method}});
    const double time = steps * integrator.plan().fixed_step;
    EXPECT_EQ(integrator.method(), method);
    integrator.advance_to(time, HUGE_VAL);
    return integrator.world_at(time);
  }

  [[nodiscard]] double energy_of(const World& world) const {
    const Energies energies =
        measure_energies(solve_world(world), engine.backend->make_force_solver({}).get());
    return energies.kinetic + energies.potential;
  }
};

double rms_distance(const World& a, const World& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.charges.size(); ++i)
    sum += std::pow(glm::distance(a.charges[i].position, b.charges[i].position), 2);
  return std::sqrt(sum / static_cast<double>(a.charges.size()));
}

World with_planned_step(World world) {
  world.motion.time_step = plan_steps(world).fixed_step;
  return world;
}

TEST_P(Multipoles, HoldForRandomSigns) {
  expect_accurate([](World world, Geometry) { return world; });
  expect_accurate([](World world, Geometry) { return world; }, &ForceErrors::of_own);
}

TEST_P(Multipoles, HoldForATinyRadiusAndForALargeOne) {
  for (const double factor : {1e-4, 10.0}) {
    expect_accurate(
        [&](World world, Geometry) {
          world.constants.radius *= factor;
          return world;
        },
        &ForceErrors::of_own);
  }
}

TEST_P(Multipoles, HoldForLikeCharges) {
  expect_accurate([](const World& world, Geometry) {
    return with_each_charge(world, [](Charge& charge, std::size_t) { charge.q = std::abs(charge.q); });
  });
}

TEST_P(Multipoles, HoldForTwoDisplacedClouds) {
  expect_accurate([](const World& world, Geometry) {
    return with_each_charge(
        world, [](Charge& charge, std::size_t) { charge.position.x += std::copysign(0.1, charge.q); });
  });
}

TEST_P(Multipoles, HoldForTightClusters) {
  expect_accurate([](World world, Geometry) {
    world.constants.radius *= 0.002;
    return clustered(world, 10, 0.001);
  });
}

TEST_P(Multipoles, HoldForAnAlternatingLattice) {
  const auto lattice = [](const World& world, Geometry geometry) {
    const auto side = static_cast<std::size_t>(std::ceil(1 / world.constants.radius));
    return with_each_charge(world, [&](Charge& charge, std::size_t i) {
      const std::size_t x = i % side, y = i / side % side,
                        z = geometry == Geometry::space ? i / side / side : 0;
      charge.position = 2 * world.constants.radius * glm::dvec3(x, y, z);
      charge.q = (x + y + z) % 2 == 0 ? 1e-9 : -1e-9;
    });
  };
  expect_accurate(lattice, &ForceErrors::of_gross);
}

TEST_P(Multipoles, HoldForACloudWithOneFarStray) {
  expect_accurate([](World world, Geometry geometry) {
    world.charges.edit(0).position = {3e8, -1e8, geometry == Geometry::space ? 2e7 : 0};
    return world;
  });
}

TEST_P(Multipoles, HoldAtNuclearScaleFarFromTheOrigin) {
  expect_accurate([](World world, Geometry) {
    world.constants.radius *= 1e-14;
    return with_each_charge(world, [](Charge& charge, std::size_t) {
      charge.position = 1e-14 * charge.position + glm::dvec3(1e-8, -3e-9, 2e-9), charge.q *= 1e-10;
    });
  });
}

TEST_P(Multipoles, HoldForManyChargesOnOneSpot) {
  expect_accurate([](const World& world, Geometry) {
    return with_each_charge(world, [](Charge& charge, std::size_t i) {
      if (i % 8 == 0) charge.position = {0.3, 0.2, 0};
    });
  });
}

TEST_P(Multipoles, HoldRoundOneDominantCharge) {
  for (const double q : {2e-6, 1.0}) {
    expect_accurate(
        [&](World world, Geometry) {
          world.charges.edit(1).q = q;
          return world;
        },
        &ForceErrors::of_own);
  }
}

TEST_P(Multipoles, HoldForFewChargesAndWithPinnedAndTestCharges) {
  for (const Geometry geometry : kGeometries) {
    for (const std::size_t size : {4, 33, 1100, 5000}) {
      const World world = with_each_charge(cloud_in(geometry, size), [](Charge& charge, std::size_t i) {
        charge.fixed = i % 3 == 1, charge.test = i % 5 == 2;
      });
      EXPECT_LE(force_errors(world, accelerated(world), 200).of_rms, 1e-3) << size;
    }
  }
}

TEST_P(Multipoles, GiveThePotentialAtEachCharge) {
  for (const Geometry geometry : kGeometries) {
    for (const double shrink : {1.0, 1e-6}) {
      World world = with_each_charge(cloud_in(geometry, 6000),
                                     [](Charge& charge, std::size_t) { charge.position *= 37; });
      world.constants.radius *= 37 * shrink;
      const auto samples = engine.make_force_solver()->sum_at_charges(solve_world(world).field, 1000, 5000);
      double error2 = 0, potential2 = 0;
      for (std::size_t i = 1000; i < 6000; i += 25) {
        const auto expected = static_cast<double>(reference_field(world, world.charges[i].position, {}, i).v);
        error2 += std::pow(samples[i - 1000].potential - expected, 2), potential2 += expected * expected;
      }
      EXPECT_LE(std::sqrt(error2 / potential2), 1e-3);
    }
  }
}

TEST_P(Multipoles, GiveTheSameBitsInEveryRun) {
  for (const Geometry geometry : kGeometries) {
    const World world = cloud_in(geometry, count());
    EXPECT_TRUE(after(world, 5, SumMethod::fast) == after(world, 5, SumMethod::fast));
  }
}

// The CPU takes a smaller cloud and fewer steps, since its sum of all pairs would take an hour.
TEST_P(Multipoles, KeepTheEnergyAsWellAsAllPairs) {
  for (const Geometry geometry : kGeometries) {
    const World start = with_planned_step(cloud_in(geometry, on_cuda() ? 50'000 : 3000));
    const double energy = energy_of(start);
    const auto drift = [&](SumMethod method) {
      World world = start;
      double largest = 0;
      for (int part = 0; part < 10; ++part) {
        world = after(world, on_cuda() ? 100 : 20, method);
        largest = std::max(largest, std::abs(energy_of(world) - energy));
      }
      return largest;
    };
    const double fast = drift(SumMethod::fast), direct = drift(SumMethod::direct);
    EXPECT_LE(fast, 2 * direct) << static_cast<int>(geometry);
    RecordProperty("drift" + std::to_string(static_cast<int>(geometry)), std::to_string(fast / direct));
  }
}

TEST_P(Multipoles, ComeBackWhenReversedAsCloselyAsAllPairs) {
  for (const Geometry geometry : kGeometries) {
    const World start = with_planned_step(cloud_in(geometry, on_cuda() ? 50'000 : 3000));
    const auto miss = [&](SumMethod method) {
      const World there = after(start, 50, method);
      EXPECT_GT(rms_distance(start, there), 0.3 * start.constants.radius);
      return rms_distance(start, after(there, -50, method));
    };
    EXPECT_LE(miss(SumMethod::fast), miss(SumMethod::direct)) << static_cast<int>(geometry);
  }
}

TEST_P(Multipoles, MoveChargesInUniformFieldsAsAllPairsDo) {
  World world = with_each_charge(cloud_in(Geometry::space, 2000), [](Charge& charge, std::size_t i) {
    charge.fixed = i % 7 == 1, charge.test = i % 5 == 2;
  });
  world.uniform = {.field = {600, -400}, .bz = 4e4, .gravity = 1e-4};
  world.motion.damping = 0.004;
  world = with_planned_step(world);
  const World direct = after(world, 40, SumMethod::direct);
  EXPECT_LE(rms_distance(after(world, 40, SumMethod::fast), direct), 1e-3 * rms_distance(world, direct));
  World without = world;
  without.uniform = {};
  EXPECT_GE(rms_distance(after(without, 40, SumMethod::fast), direct), 0.3 * rms_distance(world, direct));
}

// Test charges do not act on each other, so each keeps its own energy.
TEST_P(Multipoles, KeepTheEnergyBetweenWallsInUniformFields) {
  World world = with_each_charge(cloud_in(Geometry::plane, 400), [](Charge& charge, std::size_t i) {
    charge.test = true, charge.velocity = {3 * std::cos(i), 3 * std::sin(i), 0};
  });
  world.uniform = {.field = {4e5, 0}, .bz = 1e6, .gravity = 0.5};
  world.motion = {.walls = Walls{{-1, -1}, {1, 1}}, .time_step = 0.005};
  const auto energy = [](const Charge& charge) {
    return kinetic_energy(charge) + charge.mass * 0.5 * charge.position.y -
           charge.q * 4e5 * charge.position.x;
  };
  const World end = after(world, 1000, SumMethod::fast);
  for (std::size_t i = 0; i < end.charges.size(); ++i) {
    const Charge& charge = end.charges[i];
    ASSERT_LE(std::max(std::abs(charge.position.x), std::abs(charge.position.y)), 1) << i;
    ASSERT_NEAR(energy(charge) / energy(world.charges[i]), 1, 1e-4) << i;
  }
}

TEST_P(Multipoles, AreChosenOnlyWhereTheyAreQuicker) {
  engine.tuning.method = SumMethod::automatic;
  const auto method_for = [&](const World& world) { return Integrator(world, engine).method(); };
  World large = cloud_in(Geometry::plane, 200'000);
  EXPECT_EQ(method_for(large), SumMethod::fast);
  EXPECT_EQ(method_for(cloud_in(Geometry::plane, 1000)), SumMethod::direct);
  EXPECT_EQ(
      method_for(with_each_charge(large, [](Charge& charge, std::size_t i) { charge.fixed = i >= 20; })),
      SumMethod::direct);
  large.constants.radius = 1;
  EXPECT_EQ(method_for(large), SumMethod::direct);
}

EFIELD_ON_EACH_BACKEND(Multipoles);

}  // namespace
}  // namespace efield::test
