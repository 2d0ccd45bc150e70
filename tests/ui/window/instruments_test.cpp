// Measuring, as in a lesson.
#include "tests/support/in_window.hpp"

namespace efield::test {
namespace {

using testing::Contains;

class Measuring : public InWindow {};

TEST_P(Measuring, ProbeVoltmeterAndRulerReadTheirClosedForms) {
  open(kPair);
  window.click("Measure");
  window.drag(window.control("Probe"), {600, 300});
  window.drag({600, 300}, {600, 400});
  pick("Measure", "Voltmeter");
  window.drag({400, 200}, {800, 200});
  pick("Measure", "Ruler");
  window.drag({400, 680}, {560, 560});
  const auto texts = exported_texts();
  EXPECT_THAT(texts, Contains("8.988 V"));
  EXPECT_THAT(texts, Contains("26.96 V/m at 0.0°"));
  EXPECT_THAT(texts, Contains("+14.9 V")) << "3 nC × k × (1 - 1/√5)";
  EXPECT_THAT(texts, Contains("1 m at 36.9°"));
  EXPECT_EQ(saved().instruments.size(), 3U);
}

TEST_P(Measuring, FluxIgnoresAChargeUntilItIsDraggedInside) {
  open(kPair);
  pick("Measure", "Gauss sphere");
  window.drag({400, 410}, {400, 560});
  pick("Measure", "Gauss box");
  window.drag({700, 300}, {870, 500});
  auto texts = exported_texts();
  EXPECT_THAT(texts, Contains("225.9 N·m²/C"));
  EXPECT_THAT(texts, Contains("−112.9 N·m²/C"));
  window.drag(kNegative, {480, 400});
  texts = exported_texts();
  EXPECT_THAT(texts, Contains("112.9 N·m²/C"));
  EXPECT_THAT(texts, Contains("0 N·m²/C"));
  EXPECT_NEAR(saved().instruments.at(0).radius, 0.75, 1e-9);
}

TEST_P(Measuring, TheLawSwitchesInThePanelAndTheUnitsFollow) {
  open(kPair);
  window.click("Measure");
  window.drag(window.control("Probe"), {600, 400});
  window.click("Scene");
  window.click("Law");
  window.click("Line charges, 1/r");
  const auto texts = exported_texts();
  EXPECT_THAT(texts, Contains("+2 nC/m"));
  EXPECT_THAT(texts, Contains("53.93 V/m at 0.0°")) << "2k × 3 nC/m at 1 m";
  EXPECT_EQ(saved().world.constants.law, ForceLaw::line);
  window.keys({"Ctrl+Z"});
  EXPECT_EQ(saved().world.constants.law, ForceLaw::point);
}

TEST_P(Measuring, AChargeBesideALargeSceneIsDraggedAndTheFieldAndProbeCatchUp) {
  // The cloud is neutral and far away, and only makes everything slow.
  open(R"({"view": {"x": 0, "y": 0, "height": 4}, "constants": {"radius": 0.001},
    "display": {"layers": ["potential", "charges"], "potential_range": 100},
    "instruments": [{"type": "probe", "x": 0, "y": 1}], "charges": [{"x": -1, "y": 0, "q": "2 nC"}],
    "generators": [{"pattern": "cloud", "count": 100000, "x": 30, "size": 0.5, "q": 1e-18, "alternate": true}]})");
  constexpr Spot kNewPlace{400, 200};
  const auto glows_at = [&](Spot at) { return pixel_at(window.pixels(), at.x - 30, at.y).r > 180; };
  window.wait_until([&] { return glows_at(kPositive); });
  window.drag(kPositive, kNewPlace);
  window.wait_until([&] { return glows_at(kNewPlace) && !glows_at(kPositive); });
  EXPECT_THAT(exported_texts(), Contains("17.98 V"));
  window.keys({"Ctrl+Z"});
  window.wait_until([&] { return glows_at(kPositive) && !glows_at(kNewPlace); });
}

TEST_P(Measuring, TheGateAnswersHowFastAtFifteenCentimetres) {
  open(R"({"view": {"x": 0.1, "y": 0, "height": 0.4},
           "charges": [{"x": 0, "y": 0, "q": "5 nC", "fixed": true}, {"x": 0.1, "y": 0, "q": "3 nC", "mass": "4 µg"}]})");
  pick("Measure", "Gate");
  window.click({700, 400});
  window.keys({"Esc", "Space"});
  window.wait_until([&] { return !window.app().editor.simulation().playing(); });
  window.settle();
  EXPECT_THAT(exported_texts(), Contains("14.99 m/s at 0.0°"));
}

TEST_P(Measuring, ALandingSetsOffTheGateAndKeepsThePace) {
  open(R"({"law": "line", "constants": {"radius": 0.01}, "view": {"x": 0, "y": 0, "height": 4},
           "charges": [{"x": -1, "y": 0, "q": 1e-12, "vx": 2e6}],
           "conductors": [{"shape": "segment", "x1": 0, "y1": -1, "x2": 0, "y2": 1, "potential": 0}],
           "instruments": [{"type": "gate", "x1": 0, "y1": -1, "x2": 0, "y2": 1}]})");
  Editor& editor = window.app().editor;
  const double pace = editor.playback().speed();
  window.keys({"Space"});
  window.wait_until([&] { return editor.snapshot()->crossing.has_value(); });
  window.settle();
  EXPECT_FALSE(editor.simulation().playing());
  EXPECT_EQ(editor.playback().speed(), pace);
  EXPECT_THAT(window.picture_texts(), Contains(testing::StartsWith("landed after 495 ns at 2")));
}

TEST_P(Measuring, CurvesArePinnedThroughClickedPoints) {
  open(kPair);
  pick("Measure", "Equipotential");
  window.click({400, 200});
  pick("Measure", "Field line");
  window.click({600, 300});
  const Instruments instruments = saved().instruments;
  ASSERT_EQ(instruments.size(), 2U);
  EXPECT_EQ(instruments[1], (Instrument{InstrumentKind::field_line, {0, 0.5}}));
  EXPECT_THAT(exported_texts(), Contains("13.96 V")) << "k × (2 - 1/√5) nC";
}

TEST_P(Measuring, AProbeOnAChargeAndTheChargeCanBothBeDragged) {
  open(kPair);
  window.keys({"Tab"});
  window.move(kPositive);
  window.keys({"E"});
  EXPECT_THAT(exported_texts(), Contains("inside a charge"));
  window.drag(kPositive + Spot(0, -16), {400, 184});
  window.drag(kPositive, {600, 400});
  const Scene scene = saved();
  EXPECT_NEAR(scene.world.charges[0].position.y, 1, 1e-9);
  EXPECT_NEAR(scene.instruments.at(0).a.x, 0, 1e-9);
}

TEST_P(Measuring, PlotsExportAsCsv) {
  open(kPair);
  pick("Measure", "Line plot");
  window.drag({400, 200}, {800, 200});
  const auto export_plot_at = [&](Spot plot, const std::string& name) {
    window.click(plot, Button::right);
    window.click("Export as CSV…");
    answer_file_dialog(name);

    return sandbox.read(name + ".csv");
  };
  EXPECT_THAT(export_plot_at({600, 520}, "line"),
              testing::StartsWith("distance (m),V (V),E along (V/m),|E| (V/m)\n0,13.9557"));
  pick("Measure", "Energy plot");
  EXPECT_THAT(export_plot_at({600, 120}, "energy"),
              testing::StartsWith("time (s),kinetic (J),potential (J),total (J)\n0,0,-8.98755"));
}

EFIELD_ON_EACH_BACKEND(Measuring);

}  // namespace

}  // namespace efield::test
