#include "app/frame_loop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/cpu_fallback.hpp"
#include "app/recovery.hpp"
#include "ui/action_widgets.hpp"
#include "ui/edit_commands.hpp"
#include "ui/file_commands.hpp"
#include "ui/overlay.hpp"
#include "ui/panels.hpp"

namespace efield {
namespace {

// ImGui sizes and places a window over a few frames.
constexpr int kSettlingFrames = 3;
// Where the driver does not wait for the screen, this keeps the rate sane.
constexpr double kShortestFrame = 1.0 / 125;
constexpr double kTooltipDelay = 0.55;
constexpr double kForever = 3600;

}  // namespace

void FrameLoop::run() {
  offer_recovery(bench_, autosave_);
  try {
    run_frames();
  } catch (const std::exception&) {
    rescue_edits(bench_);
    autosave_.discard();
    throw;
  }
  if (bench_.window.destroyed()) rescue_edits(bench_);
  autosave_.discard();
}

void FrameLoop::run_frames() {
  frame();
  frames_to_settle_ = kSettlingFrames;
  while (!bench_.quitting || bench_.exports.busy()) {
    // In this order, so that a result which comes in between is not slept through.
    const bool working = bench_.stage.working();
    const double wait = seconds_to_next_frame();
    const double patience =
        std::min(working ? kShortestFrame : kForever, std::max(0.0, autosave_.seconds_until_due()));
    const Stopwatch waited;
    queue_.push(bench_.window.wait_for_events(std::min(wait, patience)));
    if (bench_.window.destroyed()) return;
    if (!queue_.empty() || waited.seconds() >= wait || wait <= kShortestFrame) frame();
    if (!autosave_.update(bench_)) frames_to_settle_ = kSettlingFrames;
  }
}

double FrameLoop::seconds_to_next_frame() {
  if (!queue_.empty() || bench_.exports.busy()) return 0;
  const bool visible = bench_.window.framebuffer_size().x > 0;
  const Simulation& simulation = bench_.lab.simulation();
  const bool moving = simulation.busy() && bench_.lab.snapshot()->has_movers;
  if (visible &&
      (frames_to_settle_ > 0 || moving || bench_.stage.has_news() || bench_.stage.is_behind() != was_behind_))
    return std::max(0.0, kShortestFrame - since_frame_.seconds());
  double wait = simulation.busy() || bench_.trials.running() ? 0.2 : kForever;
  if (ImGuiLayer::typing()) wait = std::min(wait, 0.4);  // the caret blinks
  if (tooltip_due_) wait = std::min(wait, kTooltipDelay - since_input_.seconds());
  for (const Notices::Notice& notice : bench_.notices.current())
    wait = std::min(wait, notice.seconds_left() + 0.01);
  return std::max(wait, 0.0);
}

void FrameLoop::frame() {
  const double seconds = since_frame_.seconds();
  since_frame_.restart();
  bench_.stage.begin_frame();
  const std::vector<Event> events =
      bench_.dialogs.is_appearing() ? std::vector<Event>{} : queue_.take_frame();
  frames_to_settle_ = events.empty() ? std::max(0, frames_to_settle_ - 1) : kSettlingFrames;
  if (!events.empty()) since_input_.restart();
  if (tooltip_due_ && since_input_.seconds() >= kTooltipDelay) frames_to_settle_ = kSettlingFrames;

  const double scale = bench_.window.content_scale() * bench_.preferences.ui_scale;
  const bool keys_taken = imgui_.begin_frame(events, seconds, scale, bench_.lab.display().theme);
  tooltip_due_ = since_input_.seconds() < kTooltipDelay && ImGuiLayer::wants_pointer();
  bench_.pointer.set_covered(ImGuiLayer::wants_pointer());
  if (const bool behind = bench_.stage.is_behind(); std::exchange(was_behind_, behind) != behind)
    frames_to_settle_ = kSettlingFrames;
  const Style style = draw_controls(scale);

  const std::size_t notices = bench_.notices.current().size();
  // After the controls, so that a field that is being left takes its value before the selection changes.
  for (const Command& command : std::exchange(bench_.deferred, {})) {
    guarded([&] { command(bench_); });
    frames_to_settle_ = kSettlingFrames;
  }
  for (const Event& event : events) guarded([&] { dispatch(event, keys_taken); });

  Simulation& simulation = bench_.lab.simulation();
  const bool was_busy = simulation.busy() || bench_.exports.busy();
  const bool was_timing = bench_.trials.running();
  guarded([&] { collect_trials(bench_); });
  // The time spent asleep before Play was pressed is not to be played.
  guarded([&] { simulation.update(was_playing_ ? seconds : 0, bench_.lab.playback_speed()); });
  was_playing_ = simulation.playing();
  guarded([&] { bench_.exports.work(bench_.notices); });
  if ((was_busy && bench_.lab.snapshot()->has_movers) || notices != bench_.notices.current().size() ||
      was_timing != bench_.trials.running())
    frames_to_settle_ = kSettlingFrames;
  paint(style);
}

Style FrameLoop::draw_controls(double scale) {
  const Point size = bench_.window.framebuffer_size();
  Style style{scale};
  if (bench_.presenting)
    style.scale = std::max(1.3 * scale,
                           1.25 * bench_.preferences.ui_scale *
                               Style::for_picture(static_cast<int>(size.x), static_cast<int>(size.y)).scale);
  bench_.pointer.set_bin({});
  // The controls read the picture, so they wait for the first one.
  if (bench_.panel_shown && !bench_.presenting && bench_.stage.spec().snapshot) {
    style.panel = draw_panel(bench_);
    style.dock = draw_dock(bench_, style.panel->low.x);
    // Its height comes and goes with the selection, which must not move anything in the picture.
    style.panel->high.y = size.y;
  }
  draw_messages(bench_, style.panel ? style.panel->low.x : size.x);
  draw_context_menu(bench_);
  bench_.dialogs.draw(bench_);
  return style;
}

void FrameLoop::dispatch(const Event& event, bool keys_taken) {
  using Type = Event::Type;
  if (event.type == Type::close || event.type == Type::drop) {
    close_dialog();  // its question is about a scene that may now be replaced
    return event.type == Type::close ? quit(bench_) : open_file(bench_, event.path);
  }
  if (!bench_.stage.spec().snapshot) return;
  const bool pressed = event.down && !event.repeat;
  if (pressed && (event.type == Type::button || !bench_.pointer.busy())) bench_.lab.end_gesture();
  if (event.type != Type::key) return bench_.pointer.handle(event);
  if (!keys_taken) {
    if (event.down) run_key(bench_, event);
  } else if (pressed && bench_.dialogs.is_open() && (event.key == Key::escape || event.key == Key::f1)) {
    close_dialog();
  }
}

void FrameLoop::close_dialog() {
  bench_.dialogs.close();
  ImGuiLayer::close_popups();
}

void FrameLoop::paint(const Style& style) {
  const glm::ivec2 size = bench_.window.framebuffer_size();
  if (size.x <= 0 || size.y <= 0) return ImGuiLayer::skip_frame();
  guarded([&] {
    // The first picture comes before the panel.
    if (bench_.stage.spec().snapshot) settle_default_view(bench_.lab, size, style);
    bench_.stage.paint(bench_.lab, size, style, bench_.pointer.busy());
    if (bench_.stage.spec().snapshot)
      bench_.stage.paint_over(
          draw_overlay(bench_.lab, bench_.stage, bench_.pointer, bench_.font, !bench_.presenting));
  });
  ImGuiLayer::paint();
  bench_.window.show_frame();
  update_window();
}

void FrameLoop::update_window() {
  const Document& document = bench_.lab.document();
  const std::string name = bench_.font.fitted(document.name(), 1200, kFontPixels);
  if (std::string title = fmt::format("{}{} - efield", document.edited() ? "*" : "", name); title != title_) {
    title_ = std::move(title);
    bench_.window.set_title(title_);
  }
  const Pointer& pointer = bench_.pointer;
  Cursor cursor = pointer.target().index() != 0 ? Cursor::hand : Cursor::arrow;
  if (pointer.tool()) cursor = Cursor::cross;
  if (ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput) cursor = Cursor::text;
  bench_.window.set_cursor(cursor);
}

void FrameLoop::guarded(const std::function<void()>& work) {
  const bool playing = bench_.lab.simulation().playing();
  try {
    work();
    return;
  } catch (const BackendError& error) {
    fall_back_to_cpu(error, playing);
  } catch (const std::exception& error) {
    bench_.notices.complain(error.what());
  }
  frames_to_settle_ = kSettlingFrames;
}

// After a failed launch CUDA is lost for good, but the last snapshot is on the host.
void FrameLoop::fall_back_to_cpu(const BackendError& error, bool was_playing) {
  Simulation& simulation = bench_.lab.simulation();
  // Work that was under way in the background fails a little later, of the same cause.
  const bool is_news =
      !std::exchange(has_fallen_back_, true) || simulation.engine().backend->kind() == BackendKind::cuda;
  if (is_news) bench_.notices.complain(takeover_message(error));
  use_engine(bench_, {make_backend(BackendKind::cpu), simulation.engine().tuning});
  simulation.set_playing(was_playing);
  guarded([&] { bench_.exports.continue_on(simulation.engine()); });
}

}  // namespace efield
