// Work that goes in slices, as it does in the page, gives what it gives in one piece.
#include <gtest/gtest.h>

#include "kernels/field/sliced_field.hpp"
#include "kernels/nbody/cpu/sliced_stepper.hpp"
#include "tests/support/field_check.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

TEST(Slices, OfRowsAndOfSourcesAddUpToTheField) {
  const Viewport viewport{{}, 250, 150};
  const auto evaluator = make_backend(BackendKind::cpu)->make_field_evaluator({});
  for (const std::size_t count : {3, 5000}) {
    const World world = random_world(count, {3, 2, 0}, 0.002);
    SlicedField field(solve_world(world).field, pixel_grid(viewport), 1e5);
    int slices = 1;
    for (; !field.step(*evaluator, {}); ++slices) EXPECT_LT(field.progress(), 1);
    EXPECT_GT(slices, 2);
    EXPECT_DOUBLE_EQ(field.progress(), 1);
    EXPECT_LT(worst_error(field.planes, world, viewport, 37), 1e-4) << count;
  }
}

TEST(Slices, OfAStepGiveTheSameBitsAndHideTheUnfinishedStep) {
  World world = random_world(300, {1, 1, 1}, 0.05);
  world.charges.edit(299).fixed = true;
  const ParticleSystem system = gather_particles(world, ForcePrecision::single_fixed).system;
  const auto whole = make_backend(BackendKind::cpu)->make_stepper(system, {});
  const auto sliced = make_sliced_stepper(system, SumMethod::direct, 0);
  const StepRequest one_step{1e-2, 0, 1};
  for (int step = 0; step < 3; ++step) {
    if (step == 2) whole->move_pinned(299, {0, 0, 0}), sliced->move_pinned(299, {0, 0, 0});
    int slices = 1;
    for (; sliced->advance(one_step, {}).steps == 0; ++slices)
      ASSERT_EQ(sliced->movers()[0].position.x, whole->movers()[0].position.x);
    EXPECT_GT(slices, 2);
    whole->advance(one_step, {});
    for (std::size_t i = 0; i < system.movers; ++i)
      ASSERT_EQ(sliced->movers()[i].velocity.x, whole->movers()[i].velocity.x) << step;
  }
}

}  // namespace
}  // namespace efield::test
