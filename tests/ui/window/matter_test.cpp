// Placing, turning and selecting the bodies of every kind.
#include "scene/presets.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/in_window.hpp"

namespace efield::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

using MatterInWindow = InWindow;

constexpr const char* kEmpty = R"({"view": {"x": 0, "y": 0, "height": 4}})";

TEST_P(MatterInWindow, EveryPresetIsPlacedSolvedCopiedSavedAndUndone) {
  open(kEmpty);
  for (const BodyPreset& preset : body_presets()) {
    window.move({500, 400});
    window.act(preset.id);
    EXPECT_FALSE(window.app().editor.snapshot()->fault) << preset.id;
    const World placed = saved().world;
    EXPECT_EQ(placed, window.app().editor.snapshot()->world) << preset.id;
    window.keys({"Ctrl+X", "Ctrl+V"});
    EXPECT_EQ(saved().world.bodies.size() + saved().world.regions.size(), 1) << preset.id;
    window.keys({"Ctrl+Z", "Ctrl+Z", "Ctrl+Z"});
    EXPECT_FALSE(saved().world.has_objects()) << preset.id;
  }
}

TEST_P(MatterInWindow, ADiscIsTurnedByItsKnobAndGivenADensity) {
  open(R"({"view": {"x": 0, "y": 0, "height": 4}, "bodies": [{"shape": "disc", "r": 1, "q": 1e-9}]})");
  window.click({650, 400});
  window.drag({600, 342}, {400, 403});
  EXPECT_EQ(saved().world.bodies[0], charged(Disc{{}, 1, {-1, 0, 0}}, 1e-9));
  window.click("Density");
  window.type("2 nC/m^2");
  window.keys({"Enter"});
  EXPECT_DOUBLE_EQ(saved().world.bodies[0].q, 2e-9 * std::numbers::pi);
  window.click("Tilt");
  window.type("90");
  window.keys({"Enter"});
  EXPECT_EQ(saved().world.bodies[0].shape.as<Disc>()->axis, glm::dvec3(0, 0, 1));
}

TEST_P(MatterInWindow, ChargesAndBodiesAreSelectedMovedTurnedAndCopiedTogether) {
  open(
      R"({"view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": 0, "y": 1, "q": 1e-9}], "wires": [{"from": 0, "to": 1}],
    "conductors": [{"shape": "circle", "x": -1, "y": -0.5, "r": 0.25}, {"shape": "circle", "x": 1, "y": -0.5, "r": 0.25}]})");
  window.keys({"Ctrl+Shift+A"});
  window.drag({400, 500}, {400, 600});
  EXPECT_EQ(saved().world.charges[0].position, glm::dvec3(0, 0.5, 0));
  EXPECT_EQ(saved().world.bodies[1], ball({1, -1}, 0.25));
  window.click("Turn by");
  window.type("180");
  window.keys({"Enter"});
  EXPECT_LT(glm::distance(saved().world.charges[0].position, glm::dvec3(0, -1.5, 0)), 1e-15);
  window.move({300, 150});
  window.keys({"Ctrl+C", "Ctrl+V"});
  const World doubled = saved().world;
  EXPECT_EQ(doubled.charges.size(), 2);
  EXPECT_EQ(doubled.wire_ends(), (WireEnds{{0, 1}, {2, 3}}));
  window.keys({"Delete"});
  EXPECT_EQ(saved().world.bodies.size(), 2);
  EXPECT_EQ(saved().world.charges.size(), 1);
}

TEST_P(MatterInWindow, ASlabSlidesFlushIntoACapacitorWhoseChargeFollows) {
  open(R"({"law": "line", "view": {"x": 0, "y": 0, "height": 4},
    "dielectrics": [{"shape": "polygon", "points": [[-2.5, -0.25], [-1.25, -0.25], [-1.25, 0.25], [-2.5, 0.25]], "permittivity": 4}],
    "conductors": [{"shape": "segment", "x1": -1, "y1": 0.25, "x2": 1, "y2": 0.25, "potential": 5},
                   {"shape": "segment", "x1": -1, "y1": -0.25, "x2": 1, "y2": -0.25, "potential": 0}]})");
  const auto charge = [&] { return window.app().editor.snapshot()->boundary.conductors.at(0).q; };
  const double before = charge();
  window.grab({300, 400}, {500, 405});
  EXPECT_GT(charge(), 1.9 * before);
  EXPECT_TRUE(window.shows_control("Permittivity"));
  window.release();
  const Bounds slab = saved().world.bodies[0].shape.bounds();
  EXPECT_NEAR(slab.high.x, -0.25, 1e-12);
  EXPECT_NEAR(slab.high.y, 0.25, 1e-12);
  window.keys({"U"});
  EXPECT_THAT(window.picture_texts(), Contains("lines of D"));
}

TEST_P(MatterInWindow, ABodyInSpaceIsApproximateOnlyWhileItIsDragged) {
  open(R"({"view": {"x": 0, "y": 0, "height": 4},
    "conductors": [{"shape": "segment", "x1": -0.5, "y1": 0, "x2": 0.5, "y2": 0, "potential": 5}]})");
  window.click("Give it a depth");
  EXPECT_THAT(window.picture_texts(), Contains("C = 40.8 pF"));
  window.grab({620, 400}, {500, 300});
  EXPECT_THAT(window.picture_texts(), Contains("approximate while you drag"));
  window.release();
  EXPECT_THAT(window.picture_texts(), Not(Contains(HasSubstr("approximate"))));
  EXPECT_THAT(window.picture_texts(), Contains("C = 40.8 pF"));
}

TEST_P(MatterInWindow, ColoursShowDInsideADielectric) {
  open(R"({"view": {"x": 0, "y": 0, "height": 4}, "display": {"layers": ["strength"], "quantity": "D"},
    "charges": [{"x": 0, "y": 0, "q": 1e-9}], "dielectrics": [{"shape": "circle", "r": 1, "permittivity": 10}]})");
  const auto step_at_surface = [&] {
    const Image image = window.pixels();
    return std::abs(image.bytes[image.offset(600, 203)] - image.bytes[image.offset(600, 196)]);
  };
  EXPECT_LT(step_at_surface(), 6);
  window.keys({"U", "U"});
  EXPECT_GT(step_at_surface(), 40);
}

EFIELD_ON_EACH_BACKEND(MatterInWindow);

}  // namespace
}  // namespace efield::test
