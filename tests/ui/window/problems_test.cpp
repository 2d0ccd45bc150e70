// Textbook problems that are typed into an empty scene, at the scale at which it opens.
#include "tests/support/in_window.hpp"

namespace efield::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Problems : public InWindow {
 protected:
  void add(const char* tool, Spot at, std::initializer_list<std::pair<const char*, const char*>> values) {
    pick("Build", tool);
    window.click(at);
    for (const auto& [field, text] : values) enter(field, text);
  }
  void play_to_the_landing() {
    window.keys({"Space"});
    window.wait_until([&] { return !window.app().editor.snapshot()->landings.empty(); });
    window.settle();
  }
};

TEST_P(Problems, ATypedDensityOutlastsATypedRadius) {
  open("{}");
  add("Charged disc", {600, 400}, {{"Density", "10 nC/m^2"}, {"Radius", "12 cm"}});
  EXPECT_NEAR(saved().world.bodies[0].q, 1e-8 * std::numbers::pi * 0.0144, 1e-18);
  enter("Charge", "1 nC");
  enter("Radius", "20 cm");
  EXPECT_EQ(saved().world.bodies[0].q, 1e-9);
}

TEST_P(Problems, TheChargesRadiusSuitsANarrowGap) {
  open("{}");
  add("Metal plate", {600, 400}, {});
  add("Metal plate", {600, 200}, {{"Centre y", "2 cm"}});
  EXPECT_NEAR(saved().world.constants.radius, 2e-5, 1e-12);
  enter("Centre y", "1 m");
  EXPECT_EQ(saved().world.constants.radius, 0.01);
}

// √(2eV/m) is 309.5 km/s for 500 V. With the radius at a quarter of the gap it falls short by 13%.
TEST_P(Problems, ALandingThatTheRadiusSpoilsIsReportedAndMended) {
  open(R"({"constants": {"radius": 0.005}, "uniform": {"ey": -25000}, "conductors": [{"shape": "plane"}],
           "view": {"x": 0, "y": 0, "height": 0.1},
           "charges": [{"x": 0, "y": 0.02, "q": "1 e", "mass": 1.67262192e-27, "test": true}]})");
  play_to_the_landing();
  window.click("Use a radius of 10 µm, and restart");
  play_to_the_landing();
  EXPECT_NEAR(glm::length(window.app().editor.snapshot()->landings[0].velocity), 309'500, 150);
  EXPECT_FALSE(window.loop().controls().find("Use a radius of 10 µm, and restart"));
}

TEST_P(Problems, AMaskedChargeIsNotGivenAway) {
  open(R"({"view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": -1, "y": 0, "q": "-3.7 nC"}],
           "conductors": [{"shape": "circle", "x": -1, "r": 0.9, "inner_r": 0.8}],
           "instruments": [{"type": "gauss_sphere", "x": -1, "y": 0, "r": 0.5}],
           "masked": ["charges[0]"], "question": {"text": "Find q.", "answer": "-3.7 nC"}})");
  window.move(kNegative);
  window.keys({"+"});
  EXPECT_THAT(window.picture_texts(), testing::IsSupersetOf({"+1 nC", "−417.9 N·m²/C"}));
  EXPECT_THAT(window.picture_texts(), testing::Not(Contains(HasSubstr("3.7"))));
}

EFIELD_ON_EACH_BACKEND(Problems);

}  // namespace
}  // namespace efield::test
