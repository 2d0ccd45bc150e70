// Editing, playing and presenting, by mouse and keys.
#include "tests/support/in_window.hpp"

namespace efield::test {
namespace {

using testing::HasSubstr;

using Editing = InWindow;

TEST_P(Editing, PlayPauseAndBackToTheStart) {
  open(
      R"({"view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": -1, "y": 0, "q": "1 nC"}, {"x": -1.5, "y": 0, "q": "1 nC", "fixed": true}]})");
  window.keys({"Tab"});
  const Image start = window.pixels();
  window.keys({"Space"});
  window.wait_until([&] { return pixel_at(window.pixels(), 407, 407) != pixel_at(start, 407, 407); });
  window.keys({"Space"});
  const Image paused = window.pixels();
  EXPECT_GT(share_different(paused, start, 8), 0.01);
  window.keys({"R"});
  EXPECT_EQ(share_different(window.pixels(), start, 0), 0);

  window.keys({".", ".", "."});
  EXPECT_THAT(saved().world.charges[0], IsAt(-1, 0)) << "saving writes the start state";
  window.keys({"N", "P"});
  const Charge moved = saved().world.charges[0];
  EXPECT_GT(moved.velocity.x, 0) << "an edit makes the present the start";
  EXPECT_TRUE(moved.fixed);
}

TEST_P(Editing, DragAChargeWhileOthersMove) {
  open(
      R"({"view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": -1, "y": 0, "q": "1 nC", "fixed": true}, {"x": 1, "y": 0, "q": "1 nC"}]})");
  window.keys({"Tab"});
  const Colour marker = pixel_at(window.pixels(), 807, 407);
  window.grab(kPositive, {400, 200});
  window.keys({"Space"});
  window.wait_until([&] { return pixel_at(window.pixels(), 807, 407) != marker; });
  window.release();
  const World world = saved().world;
  EXPECT_THAT(world.charges[0], IsAt(-1, 1));
  EXPECT_NEAR(world.charges[1].velocity.y / world.charges[1].velocity.x, -0.5, 1e-6);
}

TEST_P(Editing, ResetOrDeleteDuringADragEndsIt) {
  open(kPair);
  window.keys({"Tab"});
  for (const char* key : {"R", "Esc", "Ctrl+Z"}) {
    window.grab(kPositive, {500, 200});
    window.keys({key});
    window.move({550, 250});
    window.release();
    EXPECT_THAT(saved().world.charges[0], IsAt(-1, 0)) << key;
  }
  window.grab(kPositive, {500, 200});
  window.keys({"Delete"});
  window.move({550, 250});
  window.release();
  const World world = saved().world;
  ASSERT_EQ(world.charges.size(), 1U);
  EXPECT_THAT(world.charges[0], IsAt(1, 0));

  window.keys({"Ctrl+A", "Delete", "L", "Esc"});
  const Image image = window.pixels();
  const auto below_hint = image.bytes.begin() + static_cast<std::ptrdiff_t>(image.offset(0, 80));
  EXPECT_TRUE(std::equal(below_hint + 3, image.bytes.end(), below_hint))
      << "with the last charge gone, the picture is blank";
}

TEST_P(Editing, ATestChargeIsThrownAsItIsPlaced) {
  open(kPair);
  window.click("Test charge");
  window.drag({500, 600}, {600, 500});
  const Charge thrown = saved().world.charges[2];
  EXPECT_TRUE(thrown.test);
  EXPECT_GT(thrown.velocity.x, 0);
  EXPECT_NEAR(thrown.velocity.y / thrown.velocity.x, 1, 1e-9);
  window.keys({"Ctrl+Z"});
  EXPECT_EQ(saved().world.charges.size(), 2U);
}

TEST_P(Editing, TheTimelineScrubsBack) {
  open(kPair);
  window.keys(Arguments(12, "."));
  window.click("Timeline");
  window.keys({"N", "P"});
  const double midway = saved().world.charges[0].velocity.x;
  // 12 steps of 1/30 of 200 s, at a nearly steady 4.5e-6 m/s²
  EXPECT_GT(midway, 0.25 * 80 * 4.5e-6);
  EXPECT_LT(midway, 0.75 * 80 * 4.5e-6);
}

TEST_P(Editing, AClickerStepsThroughAFolderAndEditsAreKept) {
  sandbox.write("talk/2.json", kPair);
  sandbox.write("talk/3.json", "broken");
  sandbox.write("talk/10.json", R"({"charges": [{"x": 0, "y": 0, "q": 1}]})");
  window.launch(engine, "talk");
  window.drag(kNegative, {800, 200});
  window.keys({"Page Down"});
  EXPECT_THAT(window.title(), HasSubstr("10.json"));
  EXPECT_EQ(sandbox.read("talk/2.json"), kPair);
  window.keys({"Page Up"});
  EXPECT_NEAR(saved("talk/2.json").world.charges[1].position.y, 1, 1e-9);
  window.keys({"Ctrl+Z"});
  EXPECT_EQ(saved("talk/2.json").world.charges[1].position.y, 0);
}

TEST_P(Editing, TheGalleryOpensAScene) {
  open(kPair);
  window.keys({"G"});
  window.click("Gauss's law");
  EXPECT_THAT(window.title(), HasSubstr("Gauss's law"));
  EXPECT_THAT(window.picture_texts(), testing::Contains("?")) << "it asks first";
  window.keys({"Page Down", "Page Down"});
  EXPECT_THAT(window.picture_texts(), testing::Contains("225.9 N·m²/C"));
}

EFIELD_ON_EACH_BACKEND(Editing);

}  // namespace

}  // namespace efield::test
