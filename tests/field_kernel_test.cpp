#include <hwy/targets.h>

#include <limits>

#include "physics/sources.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

constexpr double kTolerance = 1e-5;

std::vector<float> planes_of(const Engine& engine, const World& world, const PixelGrid& grid) {
  std::vector<float> planes(grid.pixels() * 3, std::numeric_limits<float>::quiet_NaN());
  engine.backend->make_field_evaluator(engine.tuning)
      ->evaluate(gather_sources(world).field, grid, {planes.data()});
  return planes;
}

/// Checks that every pixel is written, and every `stride`th against the reference.
void expect_accurate(const Engine& engine, const World& world, const Viewport& viewport,
                     std::size_t stride = 1) {
  const std::vector<float> planes = planes_of(engine, world, pixel_grid(viewport));
  ASSERT_TRUE(std::ranges::all_of(planes, [](float value) { return std::isfinite(value); }));
  const std::size_t pixels = planes.size() / 3;
  const double s = viewport.view.height / viewport.height;
  std::size_t compared = 0;
  for (std::size_t i = 0; i < pixels; i += stride) {
    const auto [row, column] = std::div(static_cast<int>(i), viewport.width);
    const glm::dvec3 offset((column + 0.5 - viewport.width / 2.0) * s,
                            -(row + 0.5 - viewport.height / 2.0) * s, 0);
    const Expected expected = reference_field(world, viewport.view.centre, offset);
    if (expected.nearest <= 4 * s) continue;
    ++compared;
    ASSERT_LE(std::abs(planes[i] - expected.v), kTolerance * expected.gross_v)
        << "row " << row << " column " << column;
    ASSERT_LE(std::hypot(planes[pixels + i] - expected.ex, planes[2 * pixels + i] - expected.ey),
              kTolerance * expected.gross_e)
        << "row " << row << " column " << column;
  }
  EXPECT_GT(compared, 0U);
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
  const std::vector<float> planes = planes_of(engine, {}, pixel_grid({{}, 71, 45}));
  EXPECT_EQ(planes, std::vector<float>(planes.size(), 0));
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
  const World world = random_world(333, {1, 1, 1}, 0.2);
  const std::vector<Double3> points{{0, 0, 0}, {0.3, -2, 0.1}, plain(world.charges[5].position)};
  const auto samples =
      engine.backend->make_field_evaluator({})->evaluate(gather_sources(world).field, points);
  ASSERT_EQ(samples.size(), points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Expected expected = reference_field(world, to_glm(points[i]));
    EXPECT_LE(std::abs(samples[i].potential - expected.v), 1e-14 * expected.gross_v);
    EXPECT_LE(std::abs(samples[i].field.z - expected.ez), 1e-14 * expected.gross_e);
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

EFIELD_ON_EACH_BACKEND(FieldKernel);

}  // namespace
}  // namespace efield::test
