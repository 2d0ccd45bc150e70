#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/window/frame_loop.hpp"
#include "app/window/windows.hpp"
#include "platform/desktop.hpp"
#include "platform/standard_streams.hpp"

namespace efield {
namespace {

void render_instead(Options options, const std::string& scene) {
  options.scene = scene;
  options.output = AtomicFile(options.fallback_picture, AtomicFile::IfExists::number).commit().string();
  try {
    render_command(options);
  } catch (const std::exception&) {
    std::filesystem::remove(options.output);
    throw;
  }
  print_message(
      fmt::format("there is no display to open a window on, so the picture is in {}", options.output));
}

void run_window(const Options& options) {
  const auto size = size_option(options);
  Playlist playlist = Playlist::for_source(options.scene);
  const std::string source = playlist.slides[playlist.shown].source;
  const LoadedScene loaded = load_scene(source);

  std::unique_ptr<Window> window;
  try {
    if (!has_display()) throw NoDisplay();
    window = options.window == "glut" ? open_glut_window(size) : open_glfw_window(size);
  } catch (const NoDisplay& error) {
    if (!options.fallback_picture.empty()) return render_instead(options, source);
    throw std::runtime_error(fmt::format("{}; \"efield render\" writes a picture without one", error.what()));
  }

  std::vector<std::string> warnings = loaded.warnings;
  const Engine engine =
      Engine::of_kind(options.backend, {.method = options.method}, [&](const std::string& warning) {
        print_warning(warning);
        warnings.push_back(warning);
      });
  const Font font;
  Application app(*window, font, std::move(playlist), engine, Document::from(loaded));
  app.screenshot_folder = options.screenshot_folder;
  app.mode.panel_shown = !options.no_panel;
  for (const std::string& warning : warnings) app.notices.warn(warning);
  if (!loaded.path.empty()) app.preferences.remember(loaded.path.string());
  FrameLoop loop(app);
  std::vector<Event> events;
  while (loop.tick(std::move(events))) events = window->wait_for_events(loop.seconds_until_tick());
}

}  // namespace

void window_command(const Options& options) {
  try {
    run_window(options);
  } catch (const std::exception& error) {
    alert_without_terminal(error.what());  // after a double click, nothing else would say what went wrong
    throw;
  }
}

}  // namespace efield
