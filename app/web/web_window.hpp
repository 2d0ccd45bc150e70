#pragma once

#include <emscripten/html5_webgl.h>
#include <emscripten/val.h>

#include "ui/window.hpp"

namespace efield {

/// The page's canvas. It owns the WebGL context, and leaves the rest to the Host of page/module.ts.
class WebWindow final : public Window {
 public:
  /// Throws if the browser gives no WebGL 2 context.
  explicit WebWindow(emscripten::val host);
  ~WebWindow() override;
  WebWindow(const WebWindow&) = delete;
  WebWindow& operator=(const WebWindow&) = delete;

  /// Queues an InputEvent of page/module.ts.
  void add(const emscripten::val& input);
  /// The chord of an InputEvent for a key.
  static Chord chord_of(const emscripten::val& input);

  /// A page cannot wait, so this returns at once.
  std::vector<Event> wait_for_events(double seconds) override;
  void show_frame() override {}  // the browser does it
  [[nodiscard]] glm::ivec2 framebuffer_size() const override;
  [[nodiscard]] double content_scale() const override { return host_.call<double>("scale"); }
  [[nodiscard]] bool is_upright() const override { return host_.call<bool>("isUpright"); }
  [[nodiscard]] bool is_touch_screen() const override { return host_.call<bool>("isTouchScreen"); }
  void set_title(const std::string& title) override { host_.call<void>("setTitle", title); }
  void set_fullscreen(bool fullscreen) override { host_.call<void>("setFullScreen", fullscreen); }
  void set_cursor(Cursor cursor) override;
  void set_clipboard(const std::string& text) override { host_.call<void>("copy", text); }
  const char* clipboard() override { return clipboard_.c_str(); }
  void with_clipboard(const std::function<void()>& paste) override;
  bool choose_file(const FileRequest& request) override;
  std::string hand_over(const std::filesystem::path& path) override;
  void copy_link(const std::string& scene) override { host_.call<void>("copyLink", scene); }
  void save_page(const std::filesystem::path& path, const std::vector<NamedText>& scenes) override;

  /// Takes the clipboard's text from the browser. Returns the paste that was waiting for it, if any.
  std::function<void()> receive_clipboard(std::string text);

 private:
  emscripten::val host_;
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_;
  std::vector<Event> events_;
  std::string clipboard_;
  std::function<void()> waiting_paste_;
};

}  // namespace efield
