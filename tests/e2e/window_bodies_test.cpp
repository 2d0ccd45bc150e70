// Rods, conductors and links in the real window.
#include <gmock/gmock.h>

#include "tests/support/bodies.hpp"
#include "tests/support/window_fixture.hpp"

namespace efield::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Building : public WindowFixture {};

constexpr Spot kRemedy{1030, 90};

TEST_P(Building, ABallIsPlacedMovedResizedAndUndone) {
  constexpr Spot kSection{1000, 480}, kMetalBall{960, 534};
  open(kPair);
  and_wait([&] { click(kSection); });
  and_wait([&] { click(kMetalBall); });
  drag({600, 200}, {700, 200});
  ASSERT_EQ(saved().world.bodies.size(), 1);
  EXPECT_EQ(saved().world.bodies[0], ball({0, 1}, 0.5));
  drag({600, 200}, {600, 600});
  drag({671, 529}, {650, 600});
  EXPECT_EQ(saved().world.bodies[0], ball({0, -1}, 0.25));
  // The mean over a neutral sphere: k (2 - 1) nC / √2 m.
  EXPECT_THAT(exported_texts(), Contains("neutral, 6.36 V"));
  keys({"ctrl+z", "ctrl+z"});
  EXPECT_EQ(saved().world.bodies[0], ball({0, 1}, 0.5));
  keys({"Delete"});
  EXPECT_TRUE(saved().world.bodies.empty());
}

TEST_P(Building, APlateIsOfferedTheLineLawAndThenAGround) {
  open(R"({"view": {"x": 0, "y": 0, "height": 4},
    "conductors": [{"shape": "segment", "x1": -1, "y1": 0, "x2": 1, "y2": 0, "potential": 5}]})");
  EXPECT_EQ(saved().world.constants.law, ForceLaw::point);
  click(kRemedy);
  EXPECT_EQ(saved().world.constants.law, ForceLaw::line);
  EXPECT_THAT(exported_texts(), Contains(HasSubstr("add a ground")));
  saved();
  click(kRemedy);
  const World world = saved().world;
  ASSERT_EQ(world.bodies.size(), 2);
  EXPECT_EQ(world.bodies[0], held(segment({-1, 0}, {1, 0}, 0), 5));
  EXPECT_EQ(world.bodies[1].potential, 0.0);
  EXPECT_THAT(exported_texts(), Contains(HasSubstr("pF/m")));
}

TEST_P(Building, TwoChargesAreLinkedAndDraggedByTheirBar) {
  open(kPair);
  keys({"ctrl+a", "k", "Escape"});
  drag({600, 400}, {600, 200});
  const World world = saved().world;
  EXPECT_EQ(world.links.size(), 1);
  EXPECT_EQ(world.charges[0].position, glm::dvec3(-1, 1, 0));
  EXPECT_EQ(world.charges[1].position, glm::dvec3(1, 1, 0));
}

EFIELD_IN_EACH_WINDOW(Building);

}  // namespace
}  // namespace efield::test
