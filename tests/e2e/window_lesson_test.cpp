// Instruments, building a scene, and presenting, in the real window.
#include <gmock/gmock.h>

#include "tests/support/window_fixture.hpp"

namespace efield::test {
namespace {

using testing::Contains;

/// The panel's Measure buttons, while nothing is selected.
constexpr Spot kProbe{955, 345}, kVoltmeter{1105, 345}, kRuler{955, 372}, kGate{1105, 372}, kSphere{955, 399},
    kBox{1105, 399}, kLinePlot{955, 426}, kEnergyPlot{1105, 426}, kFieldLine{955, 453},
    kEquipotential{1105, 453};

class Lesson : public WindowFixture {
 protected:
  void pick(Spot tool) {
    keys({"Escape"});
    saved();
    click(tool);
  }
};

TEST_P(Lesson, ProbeVoltmeterAndRulerReadTheirClosedForms) {
  open(kPair);
  drag(kProbe, {600, 300});
  drag({600, 300}, {600, 400});
  pick(kVoltmeter);
  drag({400, 200}, {800, 200});
  pick(kRuler);
  drag({400, 680}, {560, 560});
  const auto texts = exported_texts();
  EXPECT_THAT(texts, Contains("8.988 V"));
  EXPECT_THAT(texts, Contains("26.96 V/m at 0.0°"));
  EXPECT_THAT(texts, Contains("+14.9 V")) << "3 nC × k × (1 - 1/√5)";
  EXPECT_THAT(texts, Contains("1 m at 36.9°"));
  EXPECT_EQ(saved().instruments.size(), 3U);
}

TEST_P(Lesson, FluxIgnoresAChargeUntilItIsDraggedInside) {
  open(kPair);
  pick(kSphere);
  drag({400, 410}, {400, 560});
  pick(kBox);
  drag({700, 300}, {870, 500});
  auto texts = exported_texts();
  EXPECT_THAT(texts, Contains("225.9 N·m²/C"));
  EXPECT_THAT(texts, Contains("−112.9 N·m²/C"));
  drag(kNegative, {480, 400});
  texts = exported_texts();
  EXPECT_THAT(texts, Contains("112.9 N·m²/C"));
  EXPECT_THAT(texts, Contains("0 N·m²/C"));
  EXPECT_NEAR(saved().instruments.at(0).radius, 0.75, 1e-9);
}

TEST_P(Lesson, TheLawSwitchesInThePanelAndTheUnitsFollow) {
  constexpr Spot kConstants{1000, 561}, kLaw{1080, 588}, kLineCharges{1080, 639};
  open(kPair);
  drag(kProbe, {600, 400});
  pick(kConstants);
  and_wait([&] { click(kLaw); });
  and_wait([&] { click(kLineCharges); });
  const auto texts = exported_texts();
  EXPECT_THAT(texts, Contains("+2 nC/m"));
  EXPECT_THAT(texts, Contains("53.93 V/m at 0.0°")) << "2k × 3 nC/m at 1 m";
  EXPECT_EQ(saved().world.constants.law, ForceLaw::line);
  keys({"ctrl+z"});
  EXPECT_EQ(saved().world.constants.law, ForceLaw::point);
}

TEST_P(Lesson, AChargeBesideACrowdIsDraggedAndTheFieldAndProbeCatchUp) {
  // The crowd is neutral and far away, and only makes everything slow.
  open(R"({"view": {"x": 0, "y": 0, "height": 4}, "constants": {"radius": 0.001},
    "display": {"layers": ["potential", "charges"], "potential_range": 100},
    "instruments": [{"type": "probe", "x": 0, "y": 1}], "charges": [{"x": -1, "y": 0, "q": "2 nC"}],
    "generators": [{"pattern": "cloud", "count": 100000, "x": 30, "size": 0.5, "q": 1e-18, "alternate": true}]})");
  constexpr Spot kNewPlace{400, 200};
  const auto glows_at = [&](Spot at) { return pixel_at(pixels(), at.x - 30, at.y).r > 180; };
  ASSERT_TRUE(eventually([&] { return glows_at(kPositive); }));
  drag(kPositive, kNewPlace);
  EXPECT_TRUE(eventually([&] { return glows_at(kNewPlace) && !glows_at(kPositive); }));
  EXPECT_THAT(exported_texts(), Contains("17.98 V"));
  keys({"ctrl+z"});
  EXPECT_TRUE(eventually([&] { return glows_at(kPositive) && !glows_at(kNewPlace); }));
}

TEST_P(Lesson, TheGateAnswersHowFastAtFifteenCentimetres) {
  open(R"({"view": {"x": 0.1, "y": 0, "height": 0.4},
           "charges": [{"x": 0, "y": 0, "q": "5 nC", "fixed": true}, {"x": 0.1, "y": 0, "q": "3 nC", "mass": "4 µg"}]})");
  pick(kGate);
  click({700, 400});
  and_wait([&] { keys({"Escape", "space"}); });
  EXPECT_TRUE(eventually([&] { return pixel_at(pixels(), 706, 406) == rgb(0xdc3a2f); }));
  EXPECT_THAT(exported_texts(), Contains("14.99 m/s"));
}

TEST_P(Lesson, CurvesArePinnedThroughClickedPoints) {
  open(kPair);
  pick(kEquipotential);
  click({400, 200});
  pick(kFieldLine);
  click({600, 300});
  const Instruments instruments = saved().instruments;
  ASSERT_EQ(instruments.size(), 2U);
  EXPECT_EQ(instruments[1], (Instrument{InstrumentKind::field_line, {0, 0.5}}));
  EXPECT_THAT(exported_texts(), Contains("13.96 V")) << "k × (2 - 1/√5) nC";
}

TEST_P(Lesson, PlotsExportAsCsv) {
  open(kPair);
  pick(kLinePlot);
  drag({400, 200}, {800, 200});
  const auto export_card_at = [&](Spot card, const std::string& name) {
    and_wait([&] { click(card, 3); });
    and_wait([&] { click(card + Spot(40, 60)); });
    answer_file_dialog(name);
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(sandbox_ / (name + ".csv")); }));
    return sandbox_.read(name + ".csv");
  };
  EXPECT_THAT(export_card_at({600, 520}, "line"),
              testing::StartsWith("distance (m),V (V),E along (V/m),|E| (V/m)\n0,13.9557"));
  pick(kEnergyPlot);
  EXPECT_THAT(export_card_at({600, 120}, "energy"),
              testing::StartsWith("time (s),kinetic (J),potential (J),total (J)\n0,0,-8.98755"));
}

TEST_P(Lesson, AProbeOnAChargeAndTheChargeCanBothBeDragged) {
  open(kPair, {"--no-panel"});
  move(kPositive);
  keys({"e"});
  EXPECT_THAT(exported_texts(), Contains("inside a charge"));
  drag(kPositive + Spot(0, -16), {400, 184});
  drag(kPositive, {600, 400});
  const Scene scene = saved();
  EXPECT_NEAR(scene.world.charges[0].position.y, 1, 1e-9);
  EXPECT_NEAR(scene.instruments.at(0).a.x, 0, 1e-9);
}

TEST_P(Lesson, ATestChargeIsThrownAsItIsPlaced) {
  open(kPair);
  click({836, 763});
  drag({500, 600}, {600, 500});
  const Charge thrown = saved().world.charges[2];
  EXPECT_TRUE(thrown.test);
  EXPECT_GT(thrown.velocity.x, 0);
  EXPECT_NEAR(thrown.velocity.y / thrown.velocity.x, 1, 1e-9);
  keys({"ctrl+z"});
  EXPECT_EQ(saved().world.charges.size(), 2U);
}

TEST_P(Lesson, TheKeyboardAloneBuildsAScene) {
  open(R"({"view": {"height": 4}})", {"--no-panel"});
  move({1500, 900});
  keys({"plus", "shift+Left", "Left", "minus", "shift+Right", "Up", "p", "ctrl+d", "x"});
  const World world = saved().world;
  ASSERT_EQ(world.charges.size(), 3U);
  EXPECT_NEAR(world.charges[0].position.x, -0.55, 1e-12);
  EXPECT_NEAR(world.charges[1].position.y, 0.05, 1e-12);
  EXPECT_EQ(world.charges[1].q, -1e-9);
  EXPECT_EQ(world.charges[2].q, 1e-9);
  EXPECT_TRUE(world.charges[2].fixed);
}

TEST_P(Lesson, SeveralChargesAreSelectedCopiedAndMovedTogether) {
  open(kPair, {"--no-panel"});
  xdotool({"keydown", "shift"});
  drag({300, 300}, {900, 500});
  xdotool({"keyup", "shift"});
  move({600, 200});
  keys({"ctrl+c", "ctrl+v"});
  drag({400, 200}, {500, 200});
  const World world = saved().world;
  ASSERT_EQ(world.charges.size(), 4U);
  EXPECT_LT(glm::distance(world.charges[2].position, {-0.5, 1, 0}), 1e-9);
  EXPECT_LT(glm::distance(world.charges[3].position, {1.5, 1, 0}), 1e-9);
  EXPECT_EQ(world.charges[1].position, glm::dvec3(1, 0, 0));
}

TEST_P(Lesson, TheTimelineScrubsBack) {
  open(kPair);
  and_wait([&] { keys(Arguments(12, "period")); });
  saved();
  click({500, 772});
  keys({"n", "p"});
  const double midway = saved().world.charges[0].velocity.x;
  // 12 steps of 1/30 of 200 s, at a nearly steady 4.5e-6 m/s²
  EXPECT_GT(midway, 0.25 * 80 * 4.5e-6);
  EXPECT_LT(midway, 0.75 * 80 * 4.5e-6);
}

TEST_P(Lesson, AClickerStepsThroughAFolderAndEditsAreKept) {
  sandbox_.write("talk/2.json", kPair);
  sandbox_.write("talk/3.json", "broken");
  sandbox_.write("talk/10.json", R"({"charges": [{"x": 0, "y": 0, "q": 1}]})");
  launch({"talk", "--no-panel"});
  drag(kNegative, {800, 200});
  keys({"Next"});
  EXPECT_TRUE(title_has("10.json"));
  EXPECT_EQ(sandbox_.read("talk/2.json"), kPair);
  keys({"Prior"});
  EXPECT_NEAR(saved("talk/2.json").world.charges[1].position.y, 1, 1e-9);
  keys({"ctrl+z"});
  EXPECT_EQ(saved("talk/2.json").world.charges[1].position.y, 0);
}

TEST_P(Lesson, PresentingHidesThePanelUntilEscape) {
  launch({"dipole"});
  const auto has_panel = [&] {
    const Image image = pixels();
    return image.width == 1200 && pixel_at(image, 945, 55) == rgb(0x282e3c);
  };
  ASSERT_TRUE(has_panel());
  keys({"F11"});
  EXPECT_TRUE(eventually([&] { return !has_panel(); }));
  keys({"Next"});
  EXPECT_TRUE(title_has("Like pair"));
  keys({"Escape"});
  EXPECT_TRUE(eventually(has_panel));
}

TEST_P(Lesson, TheGalleryOpensAScene) {
  open(kPair);
  and_wait([&] { keys({"g"}); });
  click({285, 240});
  EXPECT_TRUE(title_has("Gauss's law"));
  EXPECT_THAT(exported_texts(), Contains("225.9 N·m²/C"));
}

TEST_P(Lesson, ADroppedFileOpens) {
  if (on_glut()) GTEST_SKIP() << "freeglut has no file drop";
  open(kPair);
  sandbox_.write("dropped.json", R"({"charges": [{"x": 0, "y": 0, "q": 1}]})");
  display_->drop_file(window_, (sandbox_ / "dropped.json").string());
  EXPECT_TRUE(title_has("dropped.json"));
}

EFIELD_IN_EACH_WINDOW(Lesson);

}  // namespace
}  // namespace efield::test
