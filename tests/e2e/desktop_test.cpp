// What a desktop does to a real window: resizing, full screen, minimising, closing and killing it.
#include <cstdlib>
#include <fstream>
#include <random>
#include <thread>

#include "scene/examples.hpp"
#include "tests/support/autosaves.hpp"
#include "tests/support/window_fixture.hpp"

namespace efield::test {
namespace {

using RealWindow = WindowFixture;

TEST_P(RealWindow, ScreenshotsAreThePictureAndNeverOverwrite) {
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

TEST_P(RealWindow, ResizingMovesNothing) {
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

TEST_P(RealWindow, PresentingHidesThePanelUntilEscape) {
  // A button has this colour left of its label.
  const Spot button = control(std::string(example_text("dipole").value()), "Scenes…") - Spot(70, 0);
  launch({"dipole"});
  const auto has_panel = [&] {
    const Image image = pixels();
    return image.width == 1200 && pixel_at(image, button.x, button.y) == rgb(0x282e3c);
  };
  ASSERT_TRUE(has_panel());
  keys({"F11"});
  EXPECT_TRUE(eventually([&] { return !has_panel(); }));
  keys({"shift+Next"});
  EXPECT_TRUE(title_has("Like pair"));
  keys({"Escape"});
  EXPECT_TRUE(eventually(has_panel));
}

TEST_P(RealWindow, ClosingLosesNoEdit) {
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
  click(control(kPair, "Save",
                [](TestWindow& twin) { twin.drag(kNegative, {800, 200}), twin.keys({"Ctrl+Q"}); }));
  EXPECT_EQ(program_->finish().status, 0);
  EXPECT_THAT(open_scene((sandbox_ / "scene.json").string()).scene.world.charges[1], IsAt(1, 1));
}

TEST_P(RealWindow, AnIdleWindowDrawsNothing) {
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

TEST_P(RealWindow, ASecondWindowLeavesTheAutosaveOfTheFirstAlone) {
  open(kPair, {"--no-panel"});
  drag(kNegative, {800, 200});
  ASSERT_TRUE(eventually([&] { return !autosaved(sandbox_).empty(); }));
  const std::unique_ptr<Process> first = std::move(program_);
  xdotool({"set_window", "--name", "first", std::to_string(window_), "windowunmap", std::to_string(window_)});
  launch({"scene.json", "--no-panel"});
  drag(kNegative, {800, 600});
  EXPECT_TRUE(eventually([&] { return autosaved(sandbox_) == std::multiset<double>{-1, 1}; }));
  program_.reset();

  TestWindow third(sandbox_);
  third.launch({make_backend(BackendKind::cpu)}, "dipole");
  third.click("Discard");
  EXPECT_TRUE(eventually([&] { return autosaved(sandbox_) == std::multiset<double>{1}; }));
}

TEST_P(RealWindow, MinimisingAndAStormOfResizesAreSurvivedInMidRun) {
  open(kPair);
  const Scene before = saved();
  const std::string id = std::to_string(window_);
  keys({"space"});
  std::mt19937 random(1);
  for (int round = 0; round < 4; ++round) {
    display_->set_minimised(window_, round % 2 == 0);
    Arguments storm;
    for (int i = 0; i < 75; ++i) {
      const unsigned most = i % 3 == 0 ? 2 : 1000;
      storm.insert(storm.end(), {"windowsize", id, std::to_string(1 + random() % most),
                                 std::to_string(1 + random() % most), "sleep", "0.004"});
    }
    xdotool(storm);
  }
  xdotool({"windowsize", id, "1200", "800", "windowfocus", id});
  keys({"r"});
  EXPECT_TRUE(eventually([&] {
    const Image image = pixels();
    return image.width == 1200 && is_red(pixel_at(image, 360, 385)) && is_blue(pixel_at(image, 825, 385));
  }));
  EXPECT_EQ(saved(), before);
}

TEST_P(RealWindow, AnOldOpenGlGetsAPlainMessage) {
  if (std::getenv("EFIELD_TEST_DISPLAY") != nullptr) GTEST_SKIP() << "only Mesa can pose as an old driver";
  for (const char* version : {"2.1", "3.2"}) {
    const Process::Result result =
        sandbox_.efield({"--window", std::get<0>(GetParam())},
                        {"DISPLAY=" + display_->name(), std::string("MESA_GL_VERSION_OVERRIDE=") + version});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.output, "efield: this graphics driver does not offer OpenGL 3.3, which efield needs\n");
  }
}

EFIELD_IN_EACH_WINDOW(RealWindow);

}  // namespace

}  // namespace efield::test
