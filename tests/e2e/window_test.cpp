// Editing, playing and saving in the real window.
#include <gmock/gmock.h>

#include <fstream>
#include <thread>

#include "scene/io/json/scene_file.hpp"
#include "tests/support/window_fixture.hpp"

namespace efield::test {
namespace {

using testing::HasSubstr;

constexpr Spot kTrayElectron{719, 763}, kTrayNegative{680, 763};

MATCHER_P2(IsAt, x, y, "") { return glm::distance(glm::dvec2(arg.position), glm::dvec2(x, y)) < 1e-9; }

using Editing = WindowFixture;

TEST_P(Editing, DragUndoAndRedo) {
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

TEST_P(Editing, PlayPauseAndBackToTheStart) {
  open(
      R"({"view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": -1, "y": 0, "q": "1 nC"}, {"x": -1.5, "y": 0, "q": "1 nC", "fixed": true}]})",
      {"--no-panel"});
  const Image start = pixels();
  keys({"space"});
  EXPECT_TRUE(eventually([&] { return pixel_at(pixels(), 407, 407) != pixel_at(start, 407, 407); }));
  and_wait([&] { keys({"space"}); });
  const Image paused = pixels();
  EXPECT_GT(share_different(paused, start, 8), 0.01);
  and_wait([&] { keys({"r"}); });
  EXPECT_EQ(share_different(pixels(), start, 0), 0);

  and_wait([&] { keys({"period", "period", "period"}); });
  EXPECT_THAT(saved().world.charges[0], IsAt(-1, 0)) << "saving writes the start state";
  keys({"n", "p"});
  const Charge moved = saved().world.charges[0];
  EXPECT_GT(moved.velocity.x, 0) << "an edit makes the present the start";
  EXPECT_TRUE(moved.fixed);
}

TEST_P(Editing, DragAChargeWhileOthersMove) {
  open(
      R"({"view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": -1, "y": 0, "q": "1 nC", "fixed": true}, {"x": 1, "y": 0, "q": "1 nC"}]})",
      {"--no-panel"});
  const Colour marker = pixel_at(pixels(), 807, 407);
  grab(kPositive, {400, 200});
  keys({"space"});
  EXPECT_TRUE(eventually([&] { return pixel_at(pixels(), 807, 407) != marker; }));
  xdotool({"mouseup", "1"});
  const World world = saved().world;
  EXPECT_THAT(world.charges[0], IsAt(-1, 1));
  EXPECT_NEAR(world.charges[1].velocity.y / world.charges[1].velocity.x, -0.5, 1e-6);
}

TEST_P(Editing, ScreenshotsAreThePictureAndNeverOverwrite) {
  open(kPair);
  keys({"s", "s", "F12"});
  const auto finished = [&] {
    return std::ranges::count_if(sandbox_.list("shots"), [&](const auto& name) {
      return name[0] != '.' && read_png(sandbox_ / "shots" / name).width == 1200;
    });
  };
  ASSERT_TRUE(eventually([&] { return finished() == 3; }));
  const Image shot = read_png(sandbox_ / "shots" / sandbox_.list("shots")[0]);
  EXPECT_GT(share_different(shot, pixels(), 8), 0.1) << "the panel is left out";
  keys({"Tab", "Escape"});
  move({1500, 900});
  EXPECT_TRUE(eventually([&] { return share_different(shot, pixels(), 2) < 1e-4; }));
}

TEST_P(Editing, ResizingMovesNothing) {
  open(kPair, {"--no-panel"});
  const Scene before = saved();
  const std::string id = std::to_string(window_);
  for (const auto& [width, height] : {std::pair{"1", "1"}, {"1500", "90"}, {"333", "777"}, {"900", "400"}})
    xdotool({"windowsize", id, width, height});
  EXPECT_TRUE(eventually([&] {
    const Image image = pixels();
    return image.width == 900 && is_red(pixel_at(image, 335, 185)) && is_blue(pixel_at(image, 565, 188));
  }));
  EXPECT_EQ(saved(), before);
  drag({550, 200}, {550, 100});
  EXPECT_THAT(saved().world.charges[1], IsAt(1, 1));
}

TEST_P(Editing, AddFlipPinAndDeleteWithTheMouse) {
  open(kPair);
  drag(kTrayElectron, {600, 200});
  click(kTrayNegative);
  click({600, 600});
  World world = saved().world;
  ASSERT_EQ(world.charges.size(), 4U);
  EXPECT_THAT(world.charges[2], IsAt(0, 1));
  EXPECT_EQ(world.charges[2].mass, kElectronMass);
  EXPECT_THAT(world.charges[3], IsAt(0, -1));
  EXPECT_EQ(world.charges[3].q, -1e-9);

  move(kPositive);
  xdotool({"click", "--repeat", "2", "--delay", "20", "1"});
  and_wait([&] { click(kNegative, 3); });
  click(kNegative + Spot(40, 39));
  drag({600, 600}, kTrayElectron);
  world = saved().world;
  ASSERT_EQ(world.charges.size(), 3U);
  EXPECT_EQ(world.charges[0].q, -2e-9);
  EXPECT_TRUE(world.charges[1].fixed);

  keys({"ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z"});
  EXPECT_EQ(saved().world, parse_scene(kPair, "").scene.world);
}

TEST_P(Editing, ZoomKeepsThePointUnderThePointerAndFitFindsTheCharges) {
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

TEST_P(Editing, TypedValuesTakeUnitsAndKeysStayQuiet) {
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

TEST_P(Editing, ResetOrDeleteDuringADragEndsIt) {
  open(kPair, {"--no-panel"});
  for (const char* key : {"r", "Escape", "ctrl+z"}) {
    grab(kPositive, {500, 200});
    keys({key});
    move({550, 250});
    xdotool({"mouseup", "1"});
    EXPECT_THAT(saved().world.charges[0], IsAt(-1, 0)) << key;
  }
  grab(kPositive, {500, 200});
  keys({"Delete"});
  move({550, 250});
  xdotool({"mouseup", "1"});
  const World world = saved().world;
  ASSERT_EQ(world.charges.size(), 1U);
  EXPECT_THAT(world.charges[0], IsAt(1, 0));

  keys({"ctrl+a", "Delete", "l", "Escape"});
  EXPECT_TRUE(eventually([&] {
    const Image image = pixels();
    const auto below_hint = image.bytes.begin() + static_cast<std::ptrdiff_t>(image.offset(0, 80));
    return std::equal(below_hint + 3, image.bytes.end(), below_hint);
  })) << "with the last charge gone, the picture is blank";
}

TEST_P(Editing, ABadFileLeavesTheOpenSceneAlone) {
  open(kPair);
  sandbox_.write("bad.json", R"({"charges": [{"x": 0}]})");
  sandbox_.write("good.json", R"({"charges": [{"x": 7, "y": 0, "q": 1}]})");
  const Scene before = saved();
  and_wait([&] { keys({"Escape", "ctrl+o"}); });
  and_wait([&] { answer_file_dialog("bad.json"); });
  const Image image = pixels();
  EXPECT_TRUE(std::ranges::any_of(std::array{11, 12, 13}, [&](int y) {
    return pixel_at(image, 600, y) == rgb(0xf05545) || pixel_at(image, 600, y + 35) == rgb(0xf05545);
  })) << "a notice with a red border";
  EXPECT_EQ(saved(), before);
  and_wait([&] { keys({"ctrl+o"}); });
  answer_file_dialog("good.json");
  EXPECT_TRUE(title_has("good.json"));
  EXPECT_THAT(sandbox_.read(".config/efield/settings.json"), HasSubstr("good.json"));
}

TEST_P(Editing, CommentsAreNotDroppedWithoutAsking) {
  const std::string text = std::string("// mine\n") + kPair;
  open(text);
  and_wait([&] { keys({"ctrl+s"}); });
  and_wait([&] { keys({"Escape"}); });
  EXPECT_EQ(sandbox_.read("scene.json"), text);
  keys({"ctrl+q"});
  EXPECT_EQ(program_->finish().status, 0);
}

TEST_P(Editing, ClosingLosesNoEdit) {
  open(kPair, {"--no-panel"});
  drag(kNegative, {800, 200});
  ASSERT_TRUE(title_has("*"));
  if (on_glut()) {
    display_->ask_to_close(window_);
    EXPECT_EQ(program_->finish().status, 0);
    const auto rescued = sandbox_.list(".local/state/efield");
    ASSERT_EQ(rescued.size(), 1U);
    EXPECT_THAT(open_scene((sandbox_ / ".local/state/efield" / rescued[0]).string()).scene.world.charges[1],
                IsAt(1, 1));
    return;
  }
  and_wait([&] { display_->ask_to_close(window_); });
  click({425, 424});
  EXPECT_EQ(program_->finish().status, 0);
  EXPECT_THAT(open_scene((sandbox_ / "scene.json").string()).scene.world.charges[1], IsAt(1, 1));
}

TEST_P(Editing, AnIdleWindowDrawsNothing) {
  open(kPair);
  const auto cpu_ticks = [&] {
    std::ifstream stat("/proc/" + std::to_string(program_->id()) + "/stat");
    std::string field;
    for (int i = 0; i < 13; ++i) stat >> field;
    long user = 0, system = 0;
    stat >> user >> system;
    return user + system;
  };
  EXPECT_TRUE(eventually([&] {
    const long before = cpu_ticks();
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    return before > 0 && cpu_ticks() == before;
  }));
}

EFIELD_IN_EACH_WINDOW(Editing);

}  // namespace
}  // namespace efield::test
