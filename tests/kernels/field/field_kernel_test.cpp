#include <hwy/targets.h>

#include "tests/support/backends.hpp"
#include "tests/support/field_check.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

constexpr double kTolerance = 1e-5;

/// With each method and each law. Up to 1,000 charges the fast method is held to the direct one's tolerance.
void expect_accurate(Engine engine, const World& world, const Viewport& viewport, std::size_t stride = 1) {
  for (const World& variant : {world, as_rods(world)}) {
    for (const SumMethod method : {SumMethod::direct, SumMethod::fast}) {
      engine.tuning.method = method;
      EXPECT_LE(worst_error(planes_of(engine, variant, pixel_grid(viewport)), variant, viewport, stride),
                kTolerance)
          << kLawNames[static_cast<std::size_t>(variant.constants.law)] << " law, "
          << kMethodNames[static_cast<std::size_t>(method)];
    }
  }
}

using FieldKernel = OnEachBackend;

TEST_P(FieldKernel, MatchesTheReferenceAtOddSizes) {
  const World world = random_world(7, {30, 30, 0}, 0.01);
  for (const auto& [width, height] : {std::pair{1, 1}, {1, 37}, {131, 1}, {63, 17}, {65, 33}, {257, 129}}) {
    SCOPED_TRACE(testing::Message() << width << "x" << height);
    expect_accurate(engine, world, {{{0.3, -0.2, 0}, 0.5 * height}, width, height});
  }
}

TEST_P(FieldKernel, IsZeroWithoutCharges) {
  for (const SumMethod method : {SumMethod::direct, SumMethod::fast}) {
    const std::vector<float> planes =
        planes_of({engine.backend, {.method = method}}, {}, pixel_grid({{}, 71, 45}));
    EXPECT_EQ(planes, std::vector<float>(planes.size(), 0));
  }
}

TEST_P(FieldKernel, KeepsItsDigitsNextToAChargeInTheCornerOfA4kPicture) {
  const Viewport viewport{{{100, 50, 0}, 4}, 3840, 2160};
  const glm::dvec3 corner = viewport.to_world({3831.37, 2150.81});
  const World world = world_of({at(corner.x, corner.y, 1e-9)}, 1e-4);
  const std::vector<float> planes = planes_of(engine, world, pixel_grid(viewport));
  for (int row = 2140; row < 2160; ++row) {
    for (int column = 3820; column < 3840; ++column) {
      const Expected expected = reference_field(world, viewport.to_world({column + 0.5, row + 0.5}));
      if (expected.nearest <= 4 * viewport.pixel_size()) continue;
      ASSERT_LE(std::abs(planes[planes.size() / 3 + row * 3840L + column] - expected.ex),
                kTolerance * expected.gross_e);
    }
  }
}

TEST_P(FieldKernel, HoldsFromNuclearScaleToKilometres) {
  for (const double scale : {1e-14, 1e-10, 1e-5, 1.0, 1e3}) {
    for (const std::size_t count : {1, 12}) {
      SCOPED_TRACE(scale);
      const World world =
          random_world(count, scale * glm::dvec3(1, 0.6, 0.05), scale / 400, scale < 1e-6 ? 1.6e-19 : 1e-6);
      expect_accurate(engine, world, {{{}, scale}, 161, 101});
    }
  }
}

TEST_P(FieldKernel, FollowsTheBallLawInsideLargeCharges) {
  expect_accurate(engine, random_world(300, {3, 2, 0.2}, 0.4), {{}, 150, 100}, 7);
}

TEST_P(FieldKernel, SurvivesAZoomFarBelowTheScaleOfTheScene) {
  const World dipole = world_of({at(0, 0, 1e-6), at(1, 0, -1e-6)});
  for (const double height : {1e-6, 1e-10, 1e-14}) {
    SCOPED_TRACE(height);
    for (const double x : {0.0, 0.005, 0.01, 0.4})
      expect_accurate(engine, dipole, {{{x, 0, 0}, height}, 64, 48});
  }
  expect_accurate(engine, world_of({at(0, 0, 1.6e-19), at(1000, 0, 1)}, 1e-16), {{{}, 1e-14}, 64, 48});
}

TEST_P(FieldKernel, StaysFiniteOnATinyChargeAtAPixelCentre) {
  expect_accurate(engine, world_of({at(0, 0, 1e-3)}, 1e-15), {{{}, 1e3}, 33, 33});
}

TEST_P(FieldKernel, DoesNotDriftOverManyLikeCharges) {
  World world = random_world(300'000, {1, 1, 0}, 1e-4);
  for (std::size_t i = 0; i < world.charges.size(); ++i) world.charges.edit(i).q = 1e-9;
  expect_accurate(engine, world, {{{40, 0, 0}, 4}, 5, 3});
}

TEST_P(FieldKernel, LeavesNothingOfOppositeChargesOnOnePoint) {
  const World world = world_of({at(0, 0, 1e-9), at(1, 1, 1e-9), at(-1, 0.5, 1e-9), at(0, 0, -1e-9),
                                at(1, 1, -1e-9), at(-1, 0.5, -1e-9)});
  const std::vector<float> planes = planes_of(engine, world, pixel_grid({{}, 65, 65}));
  EXPECT_EQ(planes, std::vector<float>(planes.size(), 0));
}

TEST_P(FieldKernel, SamplesPointListsInDoublePrecision) {
  for (const World& world : {random_world(333, {1, 1, 1}, 0.2), as_rods(random_world(777, {1, 1, 1}, 0.2))}) {
    const std::vector<Double3> points{{0, 0, 0}, {0.3, -2, 0.1}, plain(world.charges[5].position)};
    const auto samples = engine.backend->make_field_evaluator({})->evaluate(solve_world(world).field, points);
    ASSERT_EQ(samples.size(), points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Expected expected = reference_field(world, to_glm(points[i]));
      EXPECT_LE(std::abs(samples[i].potential - expected.v), 1e-14 * expected.gross_v);
      EXPECT_LE(std::abs(samples[i].field.z - expected.ez), 1e-14 * expected.gross_e);
      EXPECT_LE(std::abs(samples[i].field.x - expected.ex), 1e-14 * expected.gross_e);
    }
  }
}

TEST_P(FieldKernel, MatchesTheReferenceInEveryLaunchShapeOrInstructionSet) {
  const World world = random_world(261, {6, 4, 0.1}, 0.15);
  const Viewport viewport{{}, 139, 83};
  if (on_cuda()) {
    for (const int pixels : engine.backend->choices(1).pixels_per_thread) {
      for (const int block : engine.backend->choices(pixels).field_block) {
        SCOPED_TRACE(testing::Message() << pixels << " pixels a thread, block " << block);
        expect_accurate({engine.backend, {block, pixels}}, world, viewport, 29);
      }
    }
    return;
  }
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    expect_accurate(engine, world, viewport, 5);
    expect_accurate(engine, world_of({at(0.1, 0.2, 1e-9)}), viewport);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_P(FieldKernel, DirectSumIsRightWhereManyWarpsShareATile) {
  const World world = random_world(5000, {30, 20, 0}, 0.01);
  for (const Viewport& viewport : {Viewport{{}, 70, 9}, {{}, 900, 500}}) {
    EXPECT_LE(
        worst_error(planes_of({engine.backend, {.method = SumMethod::direct}}, world, pixel_grid(viewport)),
                    world, viewport, viewport.width / 3, 0),
        kTolerance);
  }
}

TEST_P(FieldKernel, FollowsEditsOfALargeScene) {
  const auto evaluator = engine.backend->make_field_evaluator({});
  const Viewport viewport{{}, 48, 32};
  World world = random_world(6000, {300, 200, 0}, 0.01);
  SolvedWorld solved;
  const auto expect_current = [&] {
    solved = solve_world(world, solved);
    std::vector<float> planes(pixel_grid(viewport).pixels() * 3);
    evaluator->evaluate(solved.field, pixel_grid(viewport), {planes.data()});
    EXPECT_LE(worst_error(planes, world, viewport, 13), 1e-4);
  };
  expect_current();
  world.charges.edit(3333).position = {1, 1, 0};
  expect_current();
  world.charges.erase_if([](const Charge& charge) { return charge.id == 2000; });
  expect_current();
  for (int i = 0; i < 3000; ++i) world.add(at(-3, i, 1e-9));
  expect_current();
  world.constants.permittivity = 2;
  expect_current();
  world.constants.law = ForceLaw::line;
  expect_current();
}

EFIELD_ON_EACH_BACKEND(FieldKernel);

}  // namespace
}  // namespace efield::test
