// A seeded random walk of mouse and key events through the real window. It is short unless EFIELD_TEST_SEED
// is set, as by `./run sanitize`.
#include <gmock/gmock.h>

#include <cstdlib>
#include <random>

#include "tests/support/window_fixture.hpp"

namespace efield::test {
namespace {

// Ctrl+Q is left out, and so are / and ~, with which a file dialog could leave the sandbox.
constexpr auto kKeys =
    std::to_array<const char*>({"space",       "period",    "r",      "f",           "i",
                                "o",           "x",         "p",      "n",           "t",
                                "e",           "v",         "d",      "l",           "g",
                                "s",           "plus",      "minus",  "bracketleft", "bracketright",
                                "1",           "2",         "3",      "4",           "5",
                                "6",           "7",         "8",      "9",           "0",
                                "Tab",         "Tab",       "Return", "Return",      "Escape",
                                "Escape",      "Escape",    "Delete", "Left",        "Up",
                                "shift+Right", "ctrl+Down", "Next",   "Prior",       "F1",
                                "ctrl+z",      "ctrl+z",    "ctrl+y", "ctrl+a",      "ctrl+c",
                                "ctrl+v",      "ctrl+x",    "ctrl+d", "ctrl+s",      "ctrl+o",
                                "ctrl+n",      "ctrl+e",    "ctrl+g", "ctrl+minus",  "ctrl+plus"});

class Walker {
 public:
  explicit Walker(unsigned seed) : random_(seed) {}

  /// Arguments for xdotool.
  Arguments next(int steps) {
    for (int i = 0; i < steps; ++i) step();
    return std::exchange(arguments_, {});
  }
  [[nodiscard]] int events() const { return events_; }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }
  void add(const Arguments& words, int events) {
    arguments_.insert(arguments_.end(), words.begin(), words.end());
    events_ += events;
  }
  void key(const char* name) { add({"key", "--delay", "1", name}, 2); }
  void click(int button) { add({"click", "--delay", "1", std::to_string(button)}, 2); }

  void move() {
    // The panel, the tray, the charges and the dialogs, and anywhere.
    constexpr std::array<std::array<int, 4>, 4> kAreas{
        {{890, 10, 300, 600}, {300, 740, 580, 45}, {380, 330, 440, 200}, {0, 0, 1200, 800}}};
    const auto [left, top, width, height] = kAreas[below(kAreas.size())];
    const int x = left + below(width), y = top + below(height);
    add({"mousemove", std::to_string(x), std::to_string(y)}, 1);
  }

  void step() {
    const int kind = below(10);
    if (kind < 4) return key(kKeys[below(kKeys.size())]);
    move();
    if (kind < 6) return click(1);
    if (kind == 6) return click(2 + below(4));
    if (kind == 7) return key("Escape");
    add({"mousedown", "1"}, 1);
    move();
    if (kind == 8) key(kKeys[below(kKeys.size())]);
    move();
    add({"mouseup", "1"}, 1);
  }

  std::mt19937 random_;
  Arguments arguments_;
  int events_ = 0;
};

using RandomWalk = WindowFixture;

TEST_P(RandomWalk, EndsInAWindowThatStillWorks) {
  // So deep that no clicking on a file dialog's Up button gets out of the sandbox.
  sandbox_.nest(64);
  const char* chosen = std::getenv("EFIELD_TEST_SEED");
  const int length = chosen != nullptr ? 3000 : 400;
  const unsigned seed = 2 * (chosen != nullptr ? std::stoi(chosen) : 0) + (on_glut() ? 1 : 0);
  SCOPED_TRACE("seed " + std::to_string(seed));
  for (const char* name : {"a.json", "b.json", "c.json"})
    sandbox_.write(std::string("lesson/") + name, kPair);
  launch({"lesson"});

  Walker walker(seed);
  const auto back_to_the_picture = [&] { keys({"Escape", "Escape", "Escape", "Escape"}); };
  while (walker.events() < length) {
    xdotool(walker.next(20));
    // Input is handled in order, so once a screenshot asked for now is there, all before it has been.
    back_to_the_picture();
    std::filesystem::remove_all(sandbox_ / "shots");
    keys({"F12"});
    ASSERT_TRUE(eventually([&] { return !sandbox_.list("shots").empty() || program_->try_finish(); }));
    ASSERT_FALSE(program_->try_finish()) << "after " << walker.events() << " events";
  }
  EXPECT_EQ(program_->output(), "");
}

EFIELD_IN_EACH_WINDOW(RandomWalk);

}  // namespace
}  // namespace efield::test
