#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/web/web_window.hpp"
#include "app/window/frame_loop.hpp"

namespace efield {

/// The application in a browser, as its script sees it. page/module.ts describes each call.
class Page {
 public:
  /// `source` is a built-in scene, or a file or a folder in the page's memory.
  Page(emscripten::val host, const std::string& source, bool shows_panel);
  void start(bool recovers_at_once);

  void send(const emscripten::val& input) { window_.add(input); }
  double tick();
  [[nodiscard]] bool has_input() const { return loop_->has_input(); }
  [[nodiscard]] bool takes_keys() const;
  [[nodiscard]] bool uses_key(const emscripten::val& input) const;
  void receive_clipboard(std::string text);
  void left_full_screen();
  void notify(const std::string& text, bool is_problem);
  void restore_graphics();
  void autosave() { loop_->autosave().save_now(*app_); }

  void open_text(std::string text, const std::string& name);
  void open_example(const std::string& name);
  void open_path(const std::string& path);
  void run_action(const std::string& id);

  [[nodiscard]] std::string scene() const;
  [[nodiscard]] std::string probe(double x, double y, std::optional<double> z) const;
  /// These three return JSON.
  [[nodiscard]] std::string description();
  [[nodiscard]] static std::string actions();
  [[nodiscard]] std::string control(const std::string& name) const;

 private:
  WebWindow window_;
  Font font_;
  std::unique_ptr<Application> app_;
  std::unique_ptr<FrameLoop> loop_;
};

}  // namespace efield
