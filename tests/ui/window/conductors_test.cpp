// Acting out charging by contact and by induction, and the particles of regions.
#include "tests/support/bodies.hpp"
#include "tests/support/in_window.hpp"

namespace efield::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Charging : public InWindow {
 protected:
  void open_with(const std::string& members) {
    open(R"({"view": {"x": 0, "y": 0, "height": 4}, )" + members + "}");
  }
  double nanocoulombs_on(std::size_t body) { return 1e9 * saved().world.bodies[body].q; }
  void choose(Spot at, std::string_view item) {
    window.click(at, Button::right);
    window.click(item);
  }
};

constexpr const char* kTwoBalls =
    R"("conductors": [{"shape": "circle", "x": -2, "y": 0, "r": 0.5, "q": "4 nC"},
  {"shape": "circle", "x": 0, "y": 0, "r": 0.5}])";

TEST_P(Charging, ByContactWithinOneDrag) {
  open_with(kTwoBalls);
  window.grab({200, 400}, {420, 400});  // which is 20 pixels too far
  EXPECT_FALSE(window.app().editor.snapshot()->fault);
  window.move({200, 600});
  window.release();
  EXPECT_NEAR(nanocoulombs_on(0), 2, 1e-5);
  EXPECT_NEAR(nanocoulombs_on(1), 2, 1e-5);
  window.keys({"Ctrl+Z"});
  EXPECT_EQ(saved().world.bodies[0], ball({-2, 0}, 0.5, 4e-9));
  EXPECT_EQ(nanocoulombs_on(1), 0);
}

TEST_P(Charging, ByAWireThatIsCutOrLosesItsEnd) {
  open_with(kTwoBalls);
  window.click({200, 400});
  window.keys({"W"});
  window.click({600, 400});
  EXPECT_EQ(saved().world.wire_ends(), (WireEnds{{0, 1}}));
  choose({400, 400}, "Cut wires");
  EXPECT_TRUE(saved().world.wires.empty());
  EXPECT_NEAR(nanocoulombs_on(1), 2, 1e-5);
  window.keys({"Ctrl+Z", "Delete"});
  EXPECT_EQ(saved().world.bodies.size(), 1);
  EXPECT_NEAR(nanocoulombs_on(0), 2, 1e-5);
}

TEST_P(Charging, ByAWireThatIsCutWhileThereIsNoField) {
  open_with(std::string(kTwoBalls) + R"(, "wires": [{"from": 0, "to": 1}])");
  window.move({200, 400});
  window.act("rod");
  ASSERT_TRUE(window.app().editor.snapshot()->fault);
  choose({600, 400}, "Cut wires");
  EXPECT_TRUE(saved().world.wires.empty());
  EXPECT_NEAR(nanocoulombs_on(2), 2, 1e-5);
}

TEST_P(Charging, TheJointChargeIsTyped) {
  open_with(std::string(kTwoBalls) + R"(, "wires": [{"from": 0, "to": 1}])");
  window.click({600, 400});
  window.click("Joint charge");
  window.type("-6 nC");
  window.keys({"Enter"});
  window.click("Cut wires");
  EXPECT_NEAR(nanocoulombs_on(0), -3, 1e-5);
}

TEST_P(Charging, ByInduction) {
  open_with(
      R"("conductors": [{"shape": "circle", "x": 0, "y": 0, "r": 0.5}], "charges": [{"x": -2, "y": 0, "q": "4 nC"}])");
  choose({600, 400}, "Grounded");
  choose({600, 400}, "Grounded");
  window.click({200, 400});
  window.keys({"Delete"});
  EXPECT_NEAR(nanocoulombs_on(0), -1, 1e-9);  // the image, -qR/d
}

TEST_P(Charging, ThroughAWireFromABatteryThatIsTakenOff) {
  open_with(R"("law": "line", "wires": [{"from": 0, "to": 2}], "conductors": [
    {"shape": "circle", "x": -1, "y": 0, "r": 0.25}, {"shape": "circle", "x": -1, "y": 0, "r": 0.5, "potential": 9},
    {"shape": "circle", "x": 0.5, "y": 0, "r": 0.01, "potential": 0}])");
  const double before = 1e9 * window.app().editor.snapshot()->boundary.conductors[0].q;
  EXPECT_NEAR(before, -9e9 / (2 * kK * std::numbers::ln2), 1e-6);
  choose({700, 400}, "Grounded");
  EXPECT_NEAR(nanocoulombs_on(0), before, 1e-9);
  EXPECT_NEAR(window.app().editor.snapshot()->boundary.conductors[0].potential, 0, 1e-6);
}

TEST_P(Charging, ACapacitorShowsItsEnergyAndForce) {
  open_with(R"("display": {"layers": ["energy", "forces", "legend"]}, "conductors": [
    {"shape": "circle", "x": -1, "y": 0, "r": 0.01, "q": "1 µC"}, {"shape": "circle", "x": 0, "y": 0, "r": 0.01, "q": "-1 µC"}])");
  // kq² (1/r - 1/d), and kq²/d².
  EXPECT_THAT(exported_texts(), testing::IsSupersetOf({"stored energy 890 mJ", "8.99 mN", "Energy density"}));
}

TEST_P(Charging, ForcesThatCancelGetNoArrow) {
  open_with(R"("law": "line", "display": {"layers": ["charges", "forces"]}, "conductors": [
    {"shape": "circle", "x": 0, "y": 0, "r": 1.5, "potential": 0},
    {"shape": "polygon", "points": [[1, 0], [-0.5, 0.8660254], [-0.5, -0.8660254]], "potential": 1}])");
  EXPECT_THAT(window.picture_texts(), testing::Not(Contains(HasSubstr("N/m"))));
  window.drag({500, 400}, {520, 400});
  EXPECT_THAT(window.picture_texts(), Contains(HasSubstr("N/m")));
}

EFIELD_ON_EACH_BACKEND(Charging);

using Particles = Charging;

TEST_P(Particles, AProtonAmongLineChargesIsAParticleWhoseSpeedIsTypedAsAnEnergy) {
  open_with(R"("law": "line")");
  window.move({400, 400});
  window.act("proton");
  window.settle();
  window.click("Speed");
  window.type("1 keV");
  window.keys({"Enter"});
  const Charge proton = saved().world.charges[0];
  EXPECT_TRUE(proton.test);
  EXPECT_NEAR(proton.velocity.x, 437'695, 1);
  window.act("energy_plot");
  EXPECT_THAT(exported_texts(), Contains("kinetic 1 keV"));
}

TEST_P(Particles, ARegionIsPlacedSetMovedCopiedAndUndone) {
  open(kPair);
  pick("Build", "Field region");
  window.drag({200, 100}, {400, 300});
  window.click("Ey inside");
  window.type("2 kV/m");
  window.keys({"Enter", "Esc"});
  window.drag({250, 100}, {450, 100});
  const Body expected = region(polygon({{-1, 1.5}, {0, 1.5}, {0, 0.5}, {-1, 0.5}}), {{0, 2000}, 1e-3});
  EXPECT_EQ(saved().world.regions[0], expected);
  EXPECT_THAT(exported_texts(), Contains(HasSubstr("acts on charges and probes only")));
  window.keys({"Ctrl+D"});
  EXPECT_EQ(saved().world.regions[1].fields, expected.fields);
  window.keys({"Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z"});
  EXPECT_TRUE(saved().world.regions.empty());
}

EFIELD_ON_EACH_BACKEND(Particles);

}  // namespace
}  // namespace efield::test
