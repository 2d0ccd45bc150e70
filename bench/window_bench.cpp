// Measures how long a frame blocks the window's thread, in small and large built-in scenes.
#include <fmt/core.h>

#include <thread>

#include "bench/bench.hpp"
#include "bench/offscreen.hpp"
#include "bench/verify_field.hpp"
#include "ui/overlay.hpp"

namespace efield::bench {
namespace {

class Session {
 public:
  Session(const BackendPtr& backend, const std::string& scene, bool with_lines = true)
      : editor_({backend}, Document::from(open_scene(scene))),
        scene_view_(screen_.font, {backend}),
        pointer_(editor_, scene_view_) {
    // Only the program's own work is timed: a software renderer would take longer than all of it.
    if (!is_cuda(backend)) glEnable(GL_RASTERIZER_DISCARD);
    for (const Layer layer : {Layer::lines, Layer::contours}) editor_.display().layers.set(layer, with_lines);
    editor_.edit_markup("Add", [](Markup& notes) {
      notes.instruments = {{InstrumentKind::probe}, {InstrumentKind::energy_plot}};
    });
    settle();
  }

  double hover() {
    return time([&](int i) { pointer_.handle({Event::Type::move, {900 + i, 500}}); });
  }

  double drag() {
    Charge held = editor_.snapshot()->world.charges[0];
    editor_.select({{held.id}});
    const double seconds = time([&](int /*frame*/) {
      held.position.x += 0.01;
      editor_.drag({held});
    });
    editor_.finish_drag();
    return seconds;
  }

  double undo() {
    return time([&](int i) { i % 2 == 0 ? editor_.undo() : editor_.redo(); });
  }

  double pan() {
    return time([&](int /*frame*/) { editor_.view().centre.x += 0.01; });
  }

  /// Prints the median and the longest frame while the scene plays, and the frame of each command after that.
  void report_playing() {
    Simulation& simulation = editor_.simulation();
    const auto timed_frame = [&](const auto& input) {
      const Stopwatch watch;
      input();
      simulation.update(1.0 / 60, editor_.playback().speed());
      frame();
      return 1e3 * watch.seconds();
    };
    const auto play = [&](const char* name, const auto& input) {
      std::vector<double> times;
      const double before = simulation.snapshot()->latest_time();
      for (const Stopwatch watch; watch.seconds() < 3;) {
        times.push_back(timed_frame(input));
        std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(1e3 / 60 - times.back()));
      }
      std::ranges::sort(times);
      fmt::print("    {:<9} median {:6.1f} ms, longest {:6.1f} ms, {:.0f}% of real time\n", name,
                 times[times.size() / 2], times.back(),
                 100 * (simulation.snapshot()->latest_time() - before) / 3);
    };
    simulation.set_playing(true);
    play("playing", [] {});
    const double pause = timed_frame([&] { simulation.set_playing(false); });
    const double seek = timed_frame([&] { editor_.seek(0); });
    simulation.set_playing(true);
    Charge held = editor_.snapshot()->world.charges[0];
    editor_.select({{held.id}});
    play("dragging", [&] { held.position.x += 0.005, editor_.drag({held}); });
    const double drop = timed_frame([&] { editor_.finish_drag(); });
    fmt::print("    pause {:.1f} ms, timeline {:.1f} ms, drop {:.1f} ms, undo {:.1f} ms\n", pause, seek, drop,
               timed_frame([&] { editor_.undo(); }));
  }

 private:
  void frame() {
    scene_view_.begin_frame();
    scene_view_.paint(editor_, {screen_.viewport.width, screen_.viewport.height}, {}, editor_.dragging());
    scene_view_.paint_over(draw_overlay(editor_, scene_view_, pointer_, {}, screen_.font, true));
    glFinish();
  }

  void settle() {
    for (frame(); scene_view_.working() || scene_view_.has_new_results(); frame()) {
      while (scene_view_.working() && !scene_view_.has_new_results())
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    verify_field(screen_.field_planes(), editor_.snapshot()->world, scene_view_.spec().viewport, 1e-4);
  }

  template <class Input>
  double time(const Input& input) {
    int count = 0;
    const double seconds = median_seconds(21, [&] {
      const Stopwatch watch;
      input(count++);
      frame();
      return watch.seconds();
    });
    settle();
    return 1e3 * seconds;
  }

  Offscreen screen_;
  Editor editor_;
  SceneView scene_view_;
  Pointer pointer_;
};

}  // namespace

void window(const BackendPtr& backend, const Settings& /*settings*/) {
  fmt::print("The window's frame at 1920x1080, with lines, contours, a probe and the energy plot, {}\n",
             backend->description());
  for (const char* scene : {"random", "crowd", "million"}) {
    Session session(backend, scene);
    const std::array times{session.hover(), session.drag(), session.undo(), session.pan()};
    fmt::print("  {:<8} hover {:6.1f} ms, drag {:6.1f} ms, undo {:6.1f} ms, pan {:6.1f} ms\n", scene,
               times[0], times[1], times[2], times[3]);
  }
}

void playing_window(const BackendPtr& backend, const Settings& /*settings*/) {
  fmt::print("The window's frame at 1920x1080 while a scene plays, with the energy plot, {}\n",
             backend->description());
  for (const char* scene : {"oscillation", "oscillation-1m"}) {
    fmt::print("  {}\n", scene);
    Session(backend, scene, false).report_playing();
  }
}

}  // namespace efield::bench
