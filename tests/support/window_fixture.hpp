#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <tuple>

#include "scene/scene.hpp"
#include "tests/support/program.hpp"
#include "tests/support/x_display.hpp"

namespace efield::test {

/// A place in the window.
using Spot = glm::ivec2;

/// +2 nC at (-1, 0) and -1 nC at (1, 0). The window is 1200×800, so a metre is 200 pixels.
inline constexpr const char* kPair = R"({"view": {"x": 0, "y": 0, "height": 4},
  "charges": [{"x": -1, "y": 0, "q": "2 nC"}, {"x": 1, "y": 0, "q": "-1 nC"}]})";
inline constexpr Spot kPositive{400, 400}, kNegative{800, 400}, kEmpty{300, 150};
/// The share of the pixels that a dialog changes, at least.
inline constexpr double kMoreThanANotice = 0.08;

/// The real program in a real window, driven by xdotool. Parameters: the window library and the back end.
class WindowFixture : public testing::TestWithParam<std::tuple<const char*, const char*>> {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Writes the text to scene.json and opens that.
  void open(const std::string& scene_text, const Arguments& options = {});
  void launch(Arguments arguments);
  /// The same, but touches nothing: for a window that opens with a question.
  void start(Arguments arguments);

  void xdotool(const Arguments& arguments) const;
  void keys(const Arguments& names) const;
  void type(const std::string& text) const;
  void move(Spot to) const;
  void click(Spot at, int button = 1) const;
  /// Leaves the button down.
  void grab(Spot from, Spot to) const;
  void drag(Spot from, Spot to) const;

  /// Presses Ctrl+S and reads the file. As input is handled in order, this also waits for all before it.
  Scene saved(const std::string& file = "scene.json");
  /// Exports the window's picture through the dialog, and returns the words in it.
  std::vector<std::string> exported_texts();
  /// Types into the file dialog once it is there.
  void answer_file_dialog(const std::string& name);
  /// Runs `action`, and waits until the pixels have changed and come to rest.
  void and_wait(const std::function<void()>& action, double least_share = 1e-4) const;

  [[nodiscard]] Image pixels() const { return display_->capture(window_); }
  [[nodiscard]] bool title_has(const std::string& text) const;
  [[nodiscard]] static bool on_glut() { return std::get<0>(GetParam()) == std::string("glut"); }

  Sandbox sandbox_;
  std::optional<XDisplay> display_;
  std::unique_ptr<Process> program_;
  unsigned long window_ = 0;
};

bool is_red(Colour colour);
bool is_blue(Colour colour);

}  // namespace efield::test

#define EFIELD_IN_EACH_WINDOW(suite)                                                                     \
  INSTANTIATE_TEST_SUITE_P(                                                                              \
      Windows, suite, testing::Combine(testing::Values("glfw", "glut"), testing::Values("cpu", "cuda")), \
      [](const auto& instance) {                                                                         \
        return std::string(std::get<0>(instance.param)) + "_" + std::get<1>(instance.param);             \
      })
