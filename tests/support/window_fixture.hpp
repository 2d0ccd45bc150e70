#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <tuple>

#include "scene/scene.hpp"
#include "tests/support/program.hpp"
#include "tests/support/test_window.hpp"
#include "tests/support/window_scene.hpp"
#include "tests/support/x_display.hpp"

namespace efield::test {

/// The real program in a real window, driven by xdotool. Parameters: the window library and the back end.
class WindowFixture : public testing::TestWithParam<std::tuple<const char*, const char*>> {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Writes the text to scene.json and opens that.
  void open(const std::string& scene_text, const Arguments& options = {});
  void launch(Arguments arguments);
  /// The position of the named control while the window shows this scene with nothing selected. It is found
  /// in an in-process window of the same size, after running `prepare` if that is given.
  static Spot control(const std::string& scene_text, std::string_view name,
                      const std::function<void(TestWindow&)>& prepare = {});

  void xdotool(const Arguments& arguments) const;
  void keys(const Arguments& names) const;
  void type(const std::string& text) const;
  void move(Spot to) const;
  void click(Spot at, int button = 1) const;
  /// Drags from `from` to `to`, and leaves the button down.
  void grab(Spot from, Spot to) const;
  void drag(Spot from, Spot to) const;

  /// Presses Ctrl+S and reads the file. Input is handled in order, so this also waits for all earlier input.
  Scene saved(const std::string& file = "scene.json");

  /// Runs `action`, and waits until the pixels have changed and come to rest.
  void and_wait(const std::function<void()>& action) const;

  [[nodiscard]] Image pixels() const { return display_->capture(window_); }
  [[nodiscard]] bool title_has(const std::string& text) const;
  [[nodiscard]] static bool on_glut() { return std::get<0>(GetParam()) == std::string("glut"); }

  Sandbox sandbox_;
  std::optional<XDisplay> display_;
  std::unique_ptr<Process> program_;
  unsigned long window_ = 0;
};

}  // namespace efield::test

#define EFIELD_IN_EACH_WINDOW(suite)                                                                     \
  INSTANTIATE_TEST_SUITE_P(                                                                              \
      Windows, suite, testing::Combine(testing::Values("glfw", "glut"), testing::Values("cpu", "cuda")), \
      [](const auto& instance) {                                                                         \
        return std::string(std::get<0>(instance.param)) + "_" + std::get<1>(instance.param);             \
      })
