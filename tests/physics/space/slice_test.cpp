// A tilted slice shows the field that a probe reads.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "physics/space/slice.hpp"
#include "scene/viewport.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

using TiltedSlice = OnEachBackend;

TEST_P(TiltedSlice, AgreesWithProbes) {
  const SolvedWorld solved = solve_world(with(
      random_world(5, glm::dvec3(1.5), 0.01),
      {charged(Disc{{0, 1.3, 0}, 0.5}, kQ), charged(Ring{{0.2, 0, 0.1}, 0.9}, -kQ),
       charged(Segment{{-1.5, -1}, {-1, 1}, 0.6}, kQ), segment({1, -1}, {1.6, 0}, kQ),
       charged(box({0.5, -1.7}, {1, -1.3}, 0.4), kQ), charged(Cylinder{{-0.6, -1.4, 0.2}, 0.2, 0.6}, -kQ),
       sheet({{0, -1.9, 0}}, 1e-11), at_volts(Disc{{2.6, 0, 0}, 0.4}, 5)}));
  ASSERT_FALSE(solved.fault);
  for (const Orientation slice : {kNamedPlanes[1], kNamedPlanes[2], Orientation{33, -41, 17}}) {
    const Viewport viewport{{{0.11, 0.07, -0.05}, 4, slice}, 48, 32};
    const PixelGrid grid = pixel_grid(viewport.in_slice_axes());
    std::vector<float> planes(grid.pixels() * FieldPlanes::kCount);
    engine.make_field_evaluator()->evaluate(in_axes(solved.field, slice), grid, {planes.data()});
    for (int row = 0; row < 32; ++row) {
      for (int column = 0; column < 48; ++column) {
        const Reading reading = probe(solved, viewport.to_world({column + 0.5, row + 0.5}));
        const glm::dvec3 field = slice.axes().to_local(reading.field);
        const std::size_t pixel = row * 48 + column;
        // Ten volts, and ten volts a metre, are typical of one source here.
        ASSERT_NEAR(planes[pixel], reading.potential, 1e-4 * (10 + std::abs(reading.potential)));
        ASSERT_NEAR(planes[grid.pixels() + pixel], field.x, 1e-4 * (10 + glm::length(field)));
        ASSERT_NEAR(planes[2 * grid.pixels() + pixel], field.y, 1e-4 * (10 + glm::length(field)));
      }
    }
  }
}

EFIELD_ON_EACH_BACKEND(TiltedSlice);

TEST(Orientation, IsFoundAgainFromItsAxes) {
  for (const Orientation turned :
       {kNamedPlanes[0], kNamedPlanes[1], kNamedPlanes[2], Orientation{-130, 41, 17}})
    EXPECT_EQ(Orientation::of(turned.axes()), turned);
}

}  // namespace
}  // namespace efield::test
