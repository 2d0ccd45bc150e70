// Annotating, typing values, and exporting what was annotated.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/in_window.hpp"

namespace efield::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Annotating : public InWindow {};

TEST_P(Annotating, TextAndADimensionLineFollowTheirCharges) {
  open(kPair);
  pick("Measure", "Dimension");
  window.drag(kPositive + Spot(5, 3), kNegative - Spot(4, 6));
  window.move(kNegative - Spot(0, 40));
  window.keys({"Shift+T"});
  window.type("\\vec E");
  window.keys({"Enter"});
  EXPECT_THAT(window.picture_texts(), Contains("2 m"));
  window.drag(kNegative, kNegative - Spot(100, 0));
  EXPECT_THAT(exported_texts(), testing::IsSupersetOf({"1.5 m", "E"}));
  const Scene scene = saved();
  EXPECT_EQ(scene.instruments.at(1).label, "\\vec E");
  EXPECT_NEAR(glm::distance(scene.instruments[1].a, {0.5, 0.2}), 0, 1e-9);
}

TEST_P(Annotating, AnAngleSnapsToThreeThings) {
  open(
      R"({"view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": -1, "y": 0, "q": 1e-9}, {"x": 1, "y": 0, "q": 1e-9}, {"x": -1, "y": 1, "q": 1e-9}]})");
  pick("Measure", "Angle mark");
  window.drag(kPositive, kNegative);
  EXPECT_THAT(window.picture_texts(), Contains("45.0°"));
  const glm::dvec3 arm = saved().instruments.at(0).points(0).at(2);
  window.drag(Spot(600 + 200 * arm.x, 400 - 200 * arm.y), {405, 203});
  EXPECT_THAT(window.picture_texts(), Contains("90.0°"));
}

TEST_P(Annotating, AFreeFormSurfaceIsDrawnByHand) {
  open(kPair);
  pick("Measure", "Gauss free form");
  window.grab({300, 300}, {520, 330});
  for (const Spot at : {Spot(450, 400), {540, 520}, {330, 490}}) window.move(at);
  window.release();
  EXPECT_THAT(window.picture_texts(), Contains("225.9 N·m²/C"));
  EXPECT_EQ(saved().instruments.at(0).points(0).size(), 6U);
}

TEST_P(Annotating, ChargesHangFromAPivotAndShowTheirForces) {
  open(
      R"({"view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": -1, "y": 0, "q": "1 nC", "mass": "2 g"}]})");
  window.click(kPositive);
  window.click("Hang");
  enter("From vertical", "60");
  window.act("show_forces");
  window.settle();
  EXPECT_THAT(window.picture_texts(), testing::IsSupersetOf({"19.62 mN at −90.0°", "9.81 mN at 150.0°"}))
      << "T = mg cos θ";
  EXPECT_TRUE(saved().world.charges[1].pivot);
}

TEST_P(Annotating, AFieldShowsHowAnEntryWillBeReadAndThatValuesDiffer) {
  open(
      R"({"view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": 0.25, "y": 0, "q": "10 nC"}, {"x": -1, "y": 0, "q": "-10 nC"}]})");
  window.keys({"N"});
  for (const auto& [typed, note] :
       {std::pair{"0.5", "0.5 cm = 5 mm"}, {"2e-7", "2e-7 in SI units = 200 nm"}}) {
    window.click("x");
    window.type(typed);
    window.settle();
    EXPECT_TRUE(window.shows_control(note)) << note;
    window.keys({"Esc"});
  }
  window.keys({"Ctrl+A"});
  EXPECT_TRUE(window.shows_control("Charge: mixed"));
  EXPECT_FALSE(window.shows_control("Mass: mixed"));
}

TEST_P(Annotating, TheValuesKeepTheirPlaceWhateverTheTab) {
  window.size = {1366, 768};
  open(kPair);
  window.keys({"N"});
  const Spot place = window.control("Charge");
  for (const char* tab : {"Build", "Measure", "Scene", "Teach", "Expert"}) {
    window.click(tab);
    EXPECT_EQ(window.control("Charge"), place) << tab;
  }
  EXPECT_EQ(window.shows_control("Block size"), engine.backend->kind() == BackendKind::cuda);
}

TEST_P(Annotating, NotesKeepTheirLines) {
  open(kPair);
  const std::string line = "A line that is much longer than the field is wide, and so is shown on several";
  pick("Scene", "Notes");
  window.type(line);
  window.keys({"Enter"});
  window.click(kEmpty);
  window.click("Notes");
  window.type("More");
  window.click(kEmpty);
  EXPECT_EQ(saved().notes, line + "\nMore");
}

TEST_P(Annotating, FitAllCentresTheSceneWithItsTrails) {
  open(
      R"({"view": {"x": 0, "y": 0, "height": 4}, "display": {"layers": ["charges", "trails"], "playback_speed": 100},
           "charges": [{"x": 0, "y": 0, "q": 0, "vx": 10}], "steps": [{"play": 3}]})");
  window.wait_until([&] { return window.app().editor.snapshot()->time == 3; });
  window.keys({"F"});
  const Viewport viewport = window.app().scene_view.spec().viewport;
  EXPECT_NEAR(viewport.view.centre.x, 15, 1e-9);
  EXPECT_LT(viewport.to_pixel(glm::dvec2(30, 0)).x, window.app().scene_view.spec().style.panel->low.x);
}

TEST_P(Annotating, AnExportIsCroppedToItsFrameAndItsChoicesAreRemembered) {
  open(kPair);
  window.keys({"Ctrl+E"});
  window.click("SVG, with vector lines and text");
  const Rect frame = window.loop().controls().find("Crop frame").value();
  window.drag(frame.high - 1.0, Point(frame.centre().x, frame.high.y) - 1.0);
  window.click("Export…");
  answer_file_dialog("left");
  const std::string svg = sandbox.read("left.svg");
  EXPECT_THAT(svg, testing::AllOf(HasSubstr("+2 nC"), Not(HasSubstr("−1 nC"))));
  EXPECT_THAT(svg, Not(HasSubstr("#0e1118"))) << "the dark theme's background";
  EXPECT_NEAR(window.app().preferences.export_choices.height, 2160, 15);
  window.kill();
  open(kPair);
  window.keys({"Ctrl+E"});
  window.click("Export…");
  answer_file_dialog("again");
  EXPECT_THAT(sandbox.list(), Contains("again.svg"));
}

EFIELD_ON_EACH_BACKEND(Annotating);

}  // namespace
}  // namespace efield::test
