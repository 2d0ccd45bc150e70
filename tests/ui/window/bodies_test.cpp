// Placing and changing rods, conductors and links.
#include "tests/support/bodies.hpp"
#include "tests/support/in_window.hpp"

namespace efield::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

using Building = InWindow;

TEST_P(Building, ABallIsPlacedMovedResizedAndUndone) {
  open(kPair);
  pick("Build", "Metal ball");
  window.drag({600, 200}, {700, 200});
  ASSERT_EQ(saved().world.bodies.size(), 1);
  EXPECT_EQ(saved().world.bodies[0], ball({0, 1}, 0.5));
  window.drag({600, 200}, {600, 600});
  window.drag({671, 529}, {650, 600});
  EXPECT_EQ(saved().world.bodies[0], ball({0, -1}, 0.25));
  // The mean over a neutral sphere: k (2 - 1) nC / √2 m.
  EXPECT_THAT(exported_texts(), Contains("neutral, 6.36 V"));
  window.keys({"Ctrl+Z", "Ctrl+Z"});
  EXPECT_EQ(saved().world.bodies[0], ball({0, 1}, 0.5));
  window.keys({"Delete"});
  EXPECT_TRUE(saved().world.bodies.empty());
}

TEST_P(Building, APlateIsOfferedTheLineLawAndThenAGround) {
  open(R"({"view": {"x": 0, "y": 0, "height": 4},
    "conductors": [{"shape": "segment", "x1": -1, "y1": 0, "x2": 1, "y2": 0, "potential": 5}]})");
  EXPECT_EQ(saved().world.constants.law, ForceLaw::point);
  window.click("Switch to the line law");
  EXPECT_EQ(saved().world.constants.law, ForceLaw::line);
  EXPECT_THAT(exported_texts(), Contains(HasSubstr("add a ground")));
  window.click("Add a ground");
  const World world = saved().world;
  ASSERT_EQ(world.bodies.size(), 2);
  EXPECT_EQ(world.bodies[0], held(segment({-1, 0}, {1, 0}, 0), 5));
  EXPECT_EQ(world.bodies[1].potential, 0.0);
  EXPECT_THAT(exported_texts(), Contains(HasSubstr("pF/m")));
}

TEST_P(Building, TwoChargesAreLinkedAndDraggedByTheirBar) {
  open(kPair);
  window.keys({"Ctrl+A", "K", "Esc"});
  window.drag({600, 400}, {600, 200});
  const World world = saved().world;
  EXPECT_EQ(world.links.size(), 1);
  EXPECT_EQ(world.charges[0].position, glm::dvec3(-1, 1, 0));
  EXPECT_EQ(world.charges[1].position, glm::dvec3(1, 1, 0));
}

TEST_P(Building, ASelectedBodyStaysSelectedWhenAnotherComesOrGoes) {
  open(
      R"({"view": {"x": 0, "y": 0, "height": 4}, "conductors": [{"shape": "circle", "x": -1, "y": 0, "r": 0.5}]})");
  window.move({600, 200});
  window.act("rod");  // which is listed before the ball
  window.click(kPositive);
  window.keys({"Ctrl+Z"});
  window.click("Radius");
  window.type("25 cm");
  window.keys({"Enter"});
  EXPECT_THAT(saved().world.bodies,
              testing::ResultOf([](const Bodies& all) { return std::vector(all.begin(), all.end()); },
                                testing::ElementsAre(ball({-1, 0}, 0.25))));
}

TEST_P(Building, APolygonGainsACornerAndASegmentKeepsItsLength) {
  open(
      R"({"law": "line", "view": {"x": 0, "y": 0, "height": 4}, "segments": [{"x1": -2, "y1": -1, "x2": -1, "y2": -1, "q": 1e-9}],
    "conductors": [{"shape": "polygon", "points": [[-1, 0], [1, 0], [0, 1]]}]})");
  window.click({500, 400});
  window.drag({600, 400}, {600, 500});
  EXPECT_EQ(saved().world.bodies[1], polygon({{-1, 0}, {0, -0.5}, {1, 0}, {0, 1}}));
  window.click({300, 600});
  window.click("x₂");
  window.type("-2 m");
  window.keys({"Enter"});
  EXPECT_THAT(window.notices(), Contains("The ends must not meet."));
  window.drag({400, 600}, {400, 700});
  EXPECT_EQ(saved().world.bodies[0], segment({-2, -1}, {-1, -1.5}, 1e-9));
}

EFIELD_ON_EACH_BACKEND(Building);

}  // namespace

}  // namespace efield::test
