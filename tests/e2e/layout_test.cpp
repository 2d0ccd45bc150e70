// Shortcuts under other keyboard layouts. Keys are pressed by their X key codes, as fingers would press them.
#include <cstdlib>
#include <ranges>

#include "tests/support/window_fixture.hpp"

namespace efield::test {
namespace {

// Named for their places on a US keyboard.
constexpr const char *kCtrl = "37", *kShift = "50", *kAltGr = "108", *kCapsLock = "66";
constexpr const char *kKey1 = "10", *kKey5 = "14", *kKey6 = "15", *kKey8 = "17", *kKey9 = "18",
                     *kKeyMinus = "20";
constexpr const char *kKeyW = "25", *kKeyY = "29", *kKeyP = "33", *kKeyS = "39", *kKeyZ = "52", *kKeyX = "53";
constexpr const char *kKeyLeftBracket = "34", *kKeyRightBracket = "35", *kKeypadPlus = "86";

class Layout : public WindowFixture {
 protected:
  void SetUp() override {
    if (std::getenv("EFIELD_TEST_DISPLAY") != nullptr) GTEST_SKIP() << "this would change a real keyboard";
    WindowFixture::SetUp();
  }

  void open_with_layout(const std::string& layout) {
    ASSERT_EQ(Process({"setxkbmap", "-display", display_->name(), layout}).finish().status, 0);
    open(R"({"view": {"x": 0, "y": 0, "height": 4}, "display": {"playback_speed": 1}})", {"--no-panel"});
  }

  /// Holds the keys down in this order, and lets them go.
  void chord(const Arguments& codes) const {
    Arguments arguments;
    for (const std::string& code : codes) arguments.insert(arguments.end(), {"keydown", code});
    for (const std::string& code : std::views::reverse(codes))
      arguments.insert(arguments.end(), {"keyup", code});
    xdotool(arguments);
  }

  bool interface_scale_becomes(const std::string& scale) {
    return eventually([&] {
      return !sandbox_.list(".config/efield").empty() &&
             sandbox_.read(".config/efield/settings.json").find("\"ui_scale\": " + scale + ",") !=
                 std::string::npos;
    });
  }
};

TEST_P(Layout, German) {
  open_with_layout("de");
  chord({kAltGr, kKey8});  // [
  EXPECT_EQ(saved().display, (Display{.playback_speed = 0.5}));
  chord({kAltGr, kKey9});     // ]
  chord({kKeyLeftBracket});   // ü
  chord({kKeyMinus});         // ß
  chord({kKeyRightBracket});  // +
  EXPECT_EQ(saved().display, (Display{.playback_speed = 1}));
  ASSERT_EQ(saved().world.charges.size(), 1U);
  EXPECT_GT(saved().world.charges[0].q, 0);
  chord({kCtrl, kKeyY});  // Ctrl+Z
  EXPECT_TRUE(saved().world.charges.empty());
}

TEST_P(Layout, French) {
  open_with_layout("fr");
  chord({kKey6});  // -
  chord({kKey5});  // (
  EXPECT_EQ(saved().display, (Display{.playback_speed = 1}));
  ASSERT_EQ(saved().world.charges.size(), 1U);
  EXPECT_LT(saved().world.charges[0].q, 0);
  chord({kShift, kKey6});  // 6
  chord({kCtrl, kKeyW});   // Ctrl+Z
  EXPECT_TRUE(saved().display.layers.has(Layer::arrows));
  EXPECT_TRUE(saved().world.charges.empty());
  chord({kCtrl, kKey6});  // Ctrl+-
  EXPECT_TRUE(interface_scale_becomes("0.875"));
}

TEST_P(Layout, Swiss) {
  open_with_layout("ch");
  chord({kShift, kKey1});  // +
  EXPECT_EQ(saved().display, (Display{.playback_speed = 1}));
  ASSERT_EQ(saved().world.charges.size(), 1U);
  chord({kCtrl, kShift, kKey1});  // Ctrl++
  EXPECT_TRUE(interface_scale_becomes("1.125"));
  chord({kCtrl, kKeypadPlus});
  EXPECT_TRUE(interface_scale_becomes("1.25"));
}

TEST_P(Layout, CapsLockIsNotShift) {
  if (on_glut()) GTEST_SKIP() << "freeglut reports Caps Lock as Shift";
  open_with_layout("us");
  for (const char* key : {kKeypadPlus, kCapsLock, kKeyX}) chord({key});
  chord({kCapsLock});
  EXPECT_LT(saved().world.charges[0].q, 0);
}

TEST_P(Layout, Russian) {
  if (on_glut()) GTEST_SKIP() << "freeglut reports no key that types Cyrillic";
  open_with_layout("ru");
  for (const char* key : {kKeypadPlus, kKeyP, kKeyX, kKeyLeftBracket, kKeyMinus}) chord({key});
  chord({kCtrl, kKeyZ});
  chord({kCtrl, kKeyS});
  const auto on_disk = [&] { return parse_scene(sandbox_.read("scene.json"), "").scene; };
  ASSERT_TRUE(eventually([&] { return on_disk().world.charges.size() == 1; }));
  EXPECT_TRUE(on_disk().world.charges[0].fixed);
  EXPECT_LT(on_disk().world.charges[0].q, 0);
  EXPECT_EQ(on_disk().display.playback_speed, 0.5);
}

EFIELD_IN_EACH_WINDOW(Layout);

}  // namespace
}  // namespace efield::test
