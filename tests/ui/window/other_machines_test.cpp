// Small screens, Wayland, missing fonts and shared computers.
#include "tests/support/autosaves.hpp"
#include "tests/support/in_window.hpp"

namespace efield::test {
namespace {

using OtherMachines = InWindow;

TEST_P(OtherMachines, ADialogAtTheStartIsInFrontOfThePanel) {
  window.size = {1000, 640};
  open(kPair);
  window.keys({"+"});
  window.wait_until([&] { return !autosaved(sandbox).empty(); });
  window.kill();
  window.launch(engine, "dipole");
  // The dialog is 420 pixels wide, and the panel starts at 676. The gap above the buttons has no text.
  const int y = window.control("Recover").y - 14;
  const Image image = window.pixels();
  for (int x = 660; x < 705; ++x) ASSERT_EQ(pixel_at(image, x, y), pixel_at(image, 500, y)) << x;
}

TEST_P(OtherMachines, AnUprightWindowHasASheetAndShowsTheWholeScene) {
  window.size = {400, 760};
  open(kPair);
  window.click("More ↑");
  const Viewport viewport = window.app().scene_view.spec().viewport;
  for (const double x : {-1, 1}) {
    const Point charge = viewport.to_pixel({x, 0});
    EXPECT_TRUE(viewport.shows(charge, -30));
    EXPECT_LT(charge.y, window.control("File").y - 60);
  }
}

TEST_P(OtherMachines, TheDockKeepsClearOfThePanelInANarrowWindow) {
  window.size = {640, 480};
  open(kPair);
  const Style style = window.app().scene_view.spec().style;
  EXPECT_GE(style.dock->low.x, 0);
  EXPECT_LE(style.dock->high.x, style.panel->low.x);
}

TEST_P(OtherMachines, PresentingAsksForTheMonitorIfTheWindowCannotTell) {
  open(kPair);
  window.monitors = {"Laptop", "Projector"};
  window.keys({"F11"});
  EXPECT_FALSE(window.app().mode.presenting);
  window.click("2: Projector");
  EXPECT_TRUE(window.app().mode.presenting);
  EXPECT_EQ(window.chosen_monitor, 1U);
  window.keys({"F11"});
  EXPECT_FALSE(window.app().mode.presenting);
  window.monitors = {"Laptop"};
  window.keys({"F11"});
  EXPECT_TRUE(window.app().mode.presenting);
}

TEST_P(OtherMachines, ACharacterInNoFontGetsANotice) {
  open("{\"title\": \"a\U0004FFF0\"}");
  EXPECT_THAT(window.notices(), testing::ElementsAre(testing::HasSubstr("U+4FFF0")));
}

TEST_P(OtherMachines, NewSettingsFoldersArePrivateAndOldOnesUnchanged) {
  namespace fs = std::filesystem;
  fs::create_directory(sandbox / ".local");
  fs::permissions(sandbox / ".local", fs::perms{0755});
  open(kPair);
  window.keys({"+", "Ctrl+-"});
  window.wait_until([&] { return !autosaved(sandbox).empty(); });
  for (const char* folder : {".config", ".config/efield", ".local/state", ".local/state/efield"})
    EXPECT_EQ(fs::status(sandbox / folder).permissions(), fs::perms::owner_all) << folder;
  EXPECT_EQ(fs::status(sandbox / ".local").permissions(), fs::perms{0755});
}

EFIELD_ON_EACH_BACKEND(OtherMachines);

}  // namespace
}  // namespace efield::test
