// Picking and dragging in the 3D view, with a real window and pointer.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/window_fixture.hpp"

namespace efield::test {
namespace {

using RealSpace = WindowFixture;

TEST_P(RealSpace, AChargeIsDraggedInAPlaneAndAlongAnAxis) {
  open(
      R"({"view": {"x": 0, "y": 0, "z": 0, "height": 4}, "display": {"layers": ["lines", "charges"]},
    "charges": [{"x": -1, "y": 0, "q": "2 nC", "fixed": true}, {"x": 0.612, "y": 0.5, "z": 0.612, "q": "-1 nC", "fixed": true}, {"x": 0, "y": 0, "q": "1 nC"}]})");
  keys({"z", "Right", "Right", "Right", "Up", "Up"});
  ASSERT_EQ(saved().view.camera.orientation, (Orientation{45, 30}));

  // From here a metre along x, y and z is (141.4, 70.7), (0, -173.2) and (-141.4, 70.7) pixels. The second
  // charge hides the third.
  drag({600, 400}, {600, 227});
  World world = saved().world;
  EXPECT_LT(glm::distance(world.charges[1].position, {0.612, 1.5, 0.612}), 0.01);
  EXPECT_EQ(world.charges[1].position.z, 0.612);
  EXPECT_EQ(world.charges[2].position, glm::dvec3(0));

  click({459, 329});
  // By the arrow along z, straying at right angles to it.
  drag({409, 354}, {409 - 141 + 20, 354 + 71 + 40});
  world = saved().world;
  EXPECT_EQ(glm::dvec2(world.charges[0].position), glm::dvec2(-1, 0));
  EXPECT_NEAR(world.charges[0].position.z, 1, 0.01);

  drag({200, 650}, {300, 650});
  EXPECT_EQ(saved().view.camera.orientation, (Orientation{10, 30}));
}

EFIELD_IN_EACH_WINDOW(RealSpace);

}  // namespace
}  // namespace efield::test
