// What each window library must pass on: the pointer, its buttons and wheel, keys, text and the clipboard.
#include "tests/support/window_fixture.hpp"

namespace efield::test {
namespace {

using RealInput = WindowFixture;

TEST_P(RealInput, DragUndoAndRedo) {
  open(kPair, {"--no-panel"});
  EXPECT_TRUE(is_red(pixel_at(pixels(), 360, 385)));
  EXPECT_TRUE(is_blue(pixel_at(pixels(), 825, 385)));
  grab(kNegative, {700, 200});
  EXPECT_TRUE(eventually([&] { return is_blue(pixel_at(pixels(), 725, 185)); }))
      << "the field follows before the button is let go";
  EXPECT_FALSE(is_blue(pixel_at(pixels(), 825, 385)));
  xdotool({"mouseup", "1"});
  EXPECT_THAT(saved().world.charges[1], IsAt(0.5, 1));
  keys({"ctrl+z"});
  EXPECT_THAT(saved().world.charges[1], IsAt(1, 0));
  keys({"ctrl+shift+z"});
  EXPECT_THAT(saved().world.charges[1], IsAt(0.5, 1));
}

TEST_P(RealInput, AddFlipPinAndDeleteWithTheMouse) {
  const Spot electron = control(kPair, "Electron"), negative = control(kPair, "Negative charge");
  const Spot pinned =
      control(kPair, "Pinned", [](TestWindow& twin) { twin.click(kNegative, Button::right); });
  open(kPair);
  drag(electron, {600, 200});
  click(negative);
  click({600, 600});
  World world = saved().world;
  ASSERT_EQ(world.charges.size(), 4U);
  EXPECT_THAT(world.charges[2], IsAt(0, 1));
  EXPECT_EQ(world.charges[2].mass, kElectronMass);
  EXPECT_THAT(world.charges[3], IsAt(0, -1));
  EXPECT_EQ(world.charges[3].q, -1e-9);

  move(kPositive);
  xdotool({"click", "--repeat", "2", "--delay", "20", "1"});
  click(kNegative, 3);
  constexpr Colour kMenuBackground = rgb(0x1b1f29);
  ASSERT_TRUE(eventually([&] { return pixel_at(pixels(), pinned.x, pinned.y) == kMenuBackground; }));
  click(pinned);
  drag({600, 600}, electron);
  world = saved().world;
  ASSERT_EQ(world.charges.size(), 3U);
  EXPECT_EQ(world.charges[0].q, -2e-9);
  EXPECT_TRUE(world.charges[1].fixed);

  keys({"ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z"});
  EXPECT_EQ(saved().world, parse_scene(kPair, "").scene.world);
}

TEST_P(RealInput, ZoomKeepsThePointUnderThePointerAndFitFindsTheCharges) {
  open(kPair, {"--no-panel"});
  move({900, 300});
  xdotool({"click", "--repeat", "6", "--delay", "5", "4"});
  View view = saved().view;
  EXPECT_NEAR(view.height, 4 / std::pow(1.25, 6), 1e-12);
  EXPECT_NEAR(view.centre.x + 300 * view.height / 800, 1.5, 1e-12);
  EXPECT_NEAR(view.centre.y + 100 * view.height / 800, 0.5, 1e-12);
  drag({200, 200}, {200, 600});
  EXPECT_NEAR(saved().view.centre.y, view.centre.y + view.height / 2, 1e-12);
  keys({"f"});
  view = saved().view;
  EXPECT_EQ(view.centre, glm::dvec3(0));
  EXPECT_GT(view.height * 1.5, 2);
}

TEST_P(RealInput, TypedValuesTakeUnitsAndKeysStayQuiet) {
  open(kPair);
  click(kPositive);
  and_wait([&] { keys({"Return"}); });
  type("-3 uC\t4\t15 cm\tsix");
  keys({"Return"});
  const Charge charge = saved().world.charges[0];
  EXPECT_EQ(charge.q, -3e-6);
  EXPECT_EQ(charge.mass, 4e-3) << "a bare number keeps the unit that was shown";
  EXPECT_THAT(charge, IsAt(0.15, 0));
  EXPECT_EQ(saved().world.charges.size(), 2U);
  EXPECT_EQ(saved().display, Display{});
  EXPECT_TRUE(sandbox_.list("shots").empty());
}

TEST_P(RealInput, TheKeyboardAloneBuildsAScene) {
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

TEST_P(RealInput, SeveralChargesAreSelectedCopiedAndMovedTogether) {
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

TEST_P(RealInput, ADroppedFileOpens) {
  if (on_glut()) GTEST_SKIP() << "freeglut has no file drop";
  open(kPair);
  sandbox_.write("dropped.json", R"({"charges": [{"x": 0, "y": 0, "q": 1}]})");
  display_->drop_file(window_, (sandbox_ / "dropped.json").string());
  EXPECT_TRUE(title_has("dropped.json"));
}

EFIELD_IN_EACH_WINDOW(RealInput);

}  // namespace

}  // namespace efield::test
