// The fast method with more than 1,000 charges, where it takes its shorter reach.
#include "tests/support/backends.hpp"
#include "tests/support/field_check.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

constexpr double kFastTolerance = 1e-4;

class FastField : public OnEachBackend {
 protected:
  [[nodiscard]] std::vector<float> planes(const World& world, const Viewport& viewport,
                                          SumMethod method = SumMethod::fast) const {
    return planes_of({engine.backend, {.method = method}}, world, pixel_grid(viewport));
  }

  /// Under both laws, and however near a pixel is to a charge.
  void expect_accurate(const World& world, const Viewport& viewport, std::size_t stride) const {
    for (const World& variant : {world, as_rods(world)})
      EXPECT_LE(worst_error(planes(variant, viewport), variant, viewport, stride, 0), kFastTolerance)
          << kLawNames[static_cast<std::size_t>(variant.constants.law)];
  }
};

/// One charge that matters among a thousand that do not, so that no error hides in a large gross sum.
World with_bystanders(const World& lone) {
  World world = lone;
  for (int i = 0; i < 1000; ++i) world.add(at(1e5 + i, 0, 1e-24));
  return world;
}

TEST_P(FastField, HoldsForOneChargeWhereverItIsAmongTheBoxes) {
  const Viewport viewport{{{}, 128}, 128, 128};  // a metre is a pixel, and boxes meet at the origin
  std::mt19937 random(3);
  std::uniform_real_distribution<double> unit(-1, 1);
  std::vector<glm::dvec3> places{{0, 0, 0},     {0.001, 8, 0},   {-0.001, -16, 0}, {192.01, 0, 0},
                                 {8, 8, 16.01}, {16, 16, 32.01}, {0, 0, 128.01}};
  for (int i = 0; i < 40; ++i)
    places.emplace_back(250 * unit(random), 100 * unit(random), i % 2 == 0 ? 0 : 70 * unit(random));
  for (const glm::dvec3 place : places) {
    const World point = world_of({{.position = place, .q = 1e-9}});
    for (const World& lone : {point, as_rods(point)})
      EXPECT_LE(worst_error(planes(with_bystanders(lone), viewport), lone, viewport), kFastTolerance)
          << place.x << ", " << place.y << ", " << place.z;
  }
}

TEST_P(FastField, HoldsInAViewZoomedInOnOneCharge) {
  for (const double radius : {3.0, 15.9, 16.1, 40.0, 100.0, 700.0, 1e5, 1e8}) {
    for (const double x : {0.3, radius, 1.2 * radius + 80}) {
      const Viewport viewport{{{x, 2, 0}, 90}, 150, 90};
      const World point = world_of({at(0, 0, 1e-9)}, radius);
      for (const World& lone : {point, as_rods(point)})
        EXPECT_LE(worst_error(planes(with_bystanders(lone), viewport), lone, viewport), kFastTolerance)
            << radius << " from " << x;
    }
  }
}

TEST_P(FastField, HoldsForChargesInViewOffScreenAndOffThePlane) {
  const Viewport viewport{{}, 1283, 717};
  expect_accurate(random_world(3000, {3.5, 2, 0}, 0.002), viewport, 1009);
  expect_accurate(random_world(3000, {40, 40, 0}, 0.002), viewport, 1009);
  expect_accurate(random_world(3000, {3.5, 2, 1}, 0.3), viewport, 1009);
  expect_accurate(random_world(3000, {3.5, 0.1, 0}, 0.002), {{{}, 0.02}, 5000, 13}, 101);
}

TEST_P(FastField, HoldsForTightClustersOfLikeCharges) {
  World world = clustered(random_world(150'000, {2, 1.5, 0}, 1e-4), 2, 1e-4);
  for (std::size_t i = 0; i < world.charges.size(); ++i) world.charges.edit(i).q = 1e-9;
  expect_accurate(world, {{}, 100, 70}, 97);
}

// The others are too weak to hide its error, and so many that every cell's charges are grouped.
TEST_P(FastField, HoldsForOneChargeInADenseSheet) {
  const Viewport viewport{{{}, 100}, 150, 100};  // a metre is a pixel
  const World sheet = random_world(40'000, {110, 90, 0}, 0.01, 1e-24);
  std::mt19937 random(5);
  std::uniform_real_distribution<double> unit(-1, 1);
  std::vector<glm::dvec2> places{
      {-11.001, 2.001}, {-10.999, -13.999}, {-43.01, 18.01}, {-107.01, 50}, {181.1, 0}};
  for (int i = 0; i < 12; ++i) places.emplace_back(150 * unit(random), 100 * unit(random));
  for (const glm::dvec2 place : places) {
    for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
      World lone = world_of({at(place.x, place.y, 1e-9)}), world = sheet;
      lone.constants.law = world.constants.law = law;
      world.add(at(place.x, place.y, 1e-9));
      EXPECT_LE(worst_error(planes(world, viewport), lone, viewport), kFastTolerance)
          << place.x << ", " << place.y;
    }
  }
}

TEST_P(FastField, HoldsForDenseSheetsOfAnyExtentHeightAndRadius) {
  for (const double radius : {0.002, 0.2, 0.9})
    expect_accurate(random_world(60'000, {3, 2.5, 0}, radius), {{}, 301, 203}, 1201);
  World world = random_world(60'000, {25, 20, 0}, 0.002);
  expect_accurate(world, {{}, 301, 203}, 1201);
  expect_accurate(world, {{{3, 1, 0.4}, 30}, 1000, 37}, 401);
  world.charges.edit(5).position.z = 0.01;
  expect_accurate(world, {{}, 301, 203}, 1201);
}

// Under the line law these are large and equal terms, whose rounding does not average out.
TEST_P(FastField, HoldsForManyChargesOnOneDistantSpot) {
  for (const double x : {0.3, 20.0, 40.0}) {
    World world;
    world.constants.radius = 1e-5;
    for (int i = 0; i < 300'000; ++i) world.add(at(x, 0.07, 1e-12));
    const World lone = as_rods(world_of({at(x, 0.07, 3e-7)}, 1e-5));
    const Viewport viewport{{}, 1024, 1024};
    EXPECT_LE(worst_error(planes(as_rods(world), viewport), lone, viewport, 7), kFastTolerance) << x;
  }
}

TEST_P(FastField, KnowsThatALargeRadiusIsWorkAndThatDistantChargesAreNot) {
  const auto work = [&](double radius, double height) {
    return engine.backend->make_field_evaluator({})->work(
               solve_world(random_world(100'000, {2, 2, 0}, radius)).field, pixel_grid({{{}, height}})) /
           1e5 / 1920 / 1080;
  };
  EXPECT_LT(work(1e-3, 4), 0.02);
  EXPECT_GT(work(3, 4), 0.5);
  EXPECT_LT(work(1e-3, 1e-3), 0.01);
}

TEST_P(FastField, HoldsWhereEveryBallCoversThePicture) {
  expect_accurate(random_world(on_cuda() ? 40'000 : 1100, {2, 2, 0}, 5), {}, 20'011);
}

TEST_P(FastField, GivesTheSameBitsEveryTime) {
  const World world = clustered(random_world(20'000, {3, 2, 0}, 1e-3), 5, 0.1);
  EXPECT_EQ(planes(world, {{}, 300, 200}), planes(world, {{}, 300, 200}));
}

// A contour that crosses a seam jumps by the step in V over its slope, and a colour by the step in its
// logarithm.
TEST_P(FastField, ShowsNoSeamsBetweenTiles) {
  const Viewport viewport{{}, 512, 256};
  const World points = random_world(2000, {12, 12, 0}, 0.01);
  for (const World& world : {points, as_rods(points)}) {
    const std::vector<float> fast = planes(world, viewport),
                             direct = planes(world, viewport, SumMethod::direct);
    const std::size_t pixels = fast.size() / 3;
    const auto strength = [&](const std::vector<float>& of, std::size_t i) {
      return std::hypot(of[pixels + i], of[2 * pixels + i]);
    };
    std::size_t visible = 0;
    for (std::size_t i = 0; i < pixels; ++i) {
      const double shift = std::abs(fast[i] - direct[i]) / (strength(direct, i) * viewport.pixel_size());
      if (shift > 0.1 || std::abs(std::log(strength(fast, i) / strength(direct, i))) > 0.01) ++visible;
    }
    EXPECT_LT(visible, 20U);  // only a pixel on a null point, where both measures divide by nothing
    EXPECT_NE(fast, direct);
  }
}

TEST_P(FastField, IsChosenForManyChargesAndNotForFew) {
  const auto evaluator = engine.backend->make_field_evaluator({});
  const PixelGrid grid = pixel_grid({});
  std::vector<float> out(grid.pixels() * 3);
  const auto report = [&](std::size_t count) {
    return evaluator->evaluate(solve_world(random_world(count, {3.5, 2, 0}, 0.002)).field, grid,
                               {out.data()});
  };
  EXPECT_FALSE(report(2).fast);
  const KernelReport thousands = report(5000), more = report(50'000);
  EXPECT_TRUE(thousands.fast);
  EXPECT_LT(thousands.pairs, 5000.0 * static_cast<double>(grid.pixels()) / 100);
  EXPECT_LT(more.pairs, 12 * thousands.pairs);
}

EFIELD_ON_EACH_BACKEND(FastField);

}  // namespace
}  // namespace efield::test
