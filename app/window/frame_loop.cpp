#include "app/window/frame_loop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/autosave/recovery.hpp"
#include "app/takeover_message.hpp"
#include "platform/host.hpp"
#include "ui/actions.hpp"
#include "ui/files/file_commands.hpp"
#include "ui/overlay.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

// ImGui sizes and places a window over a few frames.
constexpr int kSettlingFrames = 3;
// Caps the frame rate where the driver has no vertical sync.
constexpr double kShortestFrame = 1.0 / 125;
constexpr double kTooltipDelay = 0.55;
constexpr double kForever = 3600;

}  // namespace

FrameLoop::FrameLoop(Application& app, Recovery recovery) : app_(app), imgui_(app.window) {
  recover_work(app_, autosave_, recovery);
}

bool FrameLoop::tick(std::vector<Event> events) {
  try {
    if (!app_.window.destroyed()) advance(std::move(events));
  } catch (const std::exception&) {
    rescue_edits(app_);
    autosave_.discard();
    throw;
  }
  if (app_.window.destroyed()) {
    rescue_edits(app_);
  } else if (!app_.quitting || app_.exports.busy()) {
    return true;
  }
  autosave_.discard();
  return false;
}

void FrameLoop::advance(std::vector<Event> events) {
  queue_.push(touch_.translate(std::move(events), app_.window.content_scale()));
  if (!queue_.empty() || since_tick_.seconds() >= until_frame_ || until_frame_ <= kShortestFrame) frame();
  if (!std::exchange(started_, true) || !autosave_.update(app_)) frames_to_settle_ = kSettlingFrames;

  // working() is read before the results are checked, so that a job which finishes in between is not slept
  // through.
  const bool working = app_.scene_view.working();
  until_frame_ = seconds_to_next_frame();
  until_tick_ = std::min(
      {until_frame_, working ? kShortestFrame : kForever, std::max(0.0, autosave_.seconds_until_due())});
  since_tick_.restart();
}

double FrameLoop::seconds_to_next_frame() {
  if (!queue_.empty() || app_.exports.busy()) return 0;
  const bool visible = app_.window.framebuffer_size().x > 0;
  const Simulation& simulation = app_.editor.simulation();
  const bool moving = simulation.busy() && app_.editor.snapshot()->has_movers;
  if (visible && (frames_to_settle_ > 0 || moving || app_.scene_view.has_new_results() ||
                  app_.scene_view.is_behind() != was_behind_))
    return std::max(0.0, kShortestFrame - since_frame_.seconds());
  double wait = simulation.busy() || app_.trials.running() ? 0.2 : kForever;
  if (app_.scene_view.is_behind() && in_browser()) wait = std::min(wait, 0.5);  // its progress is shown
  if (ImGuiLayer::typing()) wait = std::min(wait, 0.4);                         // the caret blinks
  if (tooltip_due_) wait = std::min(wait, kTooltipDelay - since_input_.seconds());
  for (const Notices::Notice& notice : app_.notices.current())
    wait = std::min(wait, notice.seconds_left() + 0.01);
  return std::max(wait, 0.0);
}

void FrameLoop::frame() {
  const double seconds = since_frame_.seconds();
  since_frame_.restart();
  app_.scene_view.begin_frame();
  const std::vector<Event> events = app_.dialogs.is_appearing() || app_.form.is_focusing() || owes_picture_
                                        ? std::vector<Event>{}
                                        : queue_.take_frame();
  frames_to_settle_ = events.empty() ? std::max(0, frames_to_settle_ - 1) : kSettlingFrames;
  if (!events.empty()) since_input_.restart();
  if (tooltip_due_ && since_input_.seconds() >= kTooltipDelay) frames_to_settle_ = kSettlingFrames;

  const double scale = app_.window.content_scale() * app_.preferences.ui_scale;
  app_.mode.by_touch = app_.window.is_touch_screen();
  follow_keyboard(events);
  const bool keys_taken = imgui_.begin_frame(
      events, seconds, {scale, app_.editor.display().theme, app_.mode.by_touch}, app_.mode.keys_in_panel);
  tooltip_due_ = since_input_.seconds() < kTooltipDelay && ImGuiLayer::wants_pointer();
  app_.pointer.set_covered(ImGuiLayer::wants_pointer());
  if (const bool behind = app_.scene_view.is_behind(); std::exchange(was_behind_, behind) != behind)
    frames_to_settle_ = kSettlingFrames;
  const Style style = draw_controls(app_, scale);
  if (app_.form.end_frame()) frames_to_settle_ = kSettlingFrames;

  const std::size_t notices = app_.notices.current().size();
  // Commands and events run after the controls, so that a text field that loses focus commits its value
  // before the selection changes.
  for (const Command& command : app_.commands.take()) {
    guarded(command);
    frames_to_settle_ = kSettlingFrames;
  }
  for (const Event& event : events) guarded([&] { dispatch(event, keys_taken); });

  follow_edits();

  Simulation& simulation = app_.editor.simulation();
  const bool was_busy = simulation.busy() || app_.exports.busy();
  const bool was_timing = app_.trials.running();
  guarded([&] { collect_trials(app_.editor.simulation(), app_.scene_view, app_.trials, app_.notices); });
  // The idle time before Play was pressed does not count as playback time.
  guarded([&] { simulation.update(was_playing_ ? seconds : 0, app_.editor.playback().speed()); });
  was_playing_ = simulation.playing();
  guarded([&] {
    if (const auto path = app_.exports.work())
      app_.notices.inform(app_.window.hand_over(*path)), frames_to_settle_ = kSettlingFrames;
  });
  if ((was_busy && app_.editor.snapshot()->has_movers) || notices != app_.notices.current().size() ||
      was_timing != app_.trials.running())
    frames_to_settle_ = kSettlingFrames;
  // In a page, solving a scene and painting it would together hold the only thread for too long.
  owes_picture_ = !owes_picture_ && since_frame_.seconds() > 2 * slice_seconds();
  if (owes_picture_) {
    frames_to_settle_ = kSettlingFrames;
    return ImGuiLayer::skip_frame();
  }
  paint(style);
}

void FrameLoop::follow_edits() {
  Editor& editor = app_.editor;
  if (editor.take_refusal()) app_.notices.inform("That is locked.");
  const auto& step = editor.document().step;
  app_.presenter.follow_slide(editor.document_number(), step ? step->index : SIZE_MAX);
  if (!app_.pointer.busy() && editor.take_new_text()) action_named("type").run(app_);
}

void FrameLoop::follow_keyboard(std::span<const Event> events) {
  const auto leaves_panel = [](const Event& event) {
    const bool escapes = event.key == Key::escape && !ImGuiLayer::typing() && !ImGuiLayer::popup_open();
    return event.down && (event.type == Event::Type::button || escapes);
  };
  if (std::ranges::any_of(events, leaves_panel) || !app_.mode.panel_shown) app_.mode.keys_in_panel = false;
}

void FrameLoop::dispatch(const Event& event, bool keys_taken) {
  using Type = Event::Type;
  if (event.type == Type::close || event.type == Type::drop) {
    close_dialog();  // the dialog concerns a scene that may now be replaced
    return event.type == Type::close ? quit(app_) : open_file(app_, event.path);
  }
  if (!app_.scene_view.spec().snapshot) return;
  if (app_.presenter.handle(event, app_.scene_view.spec().viewport, ImGuiLayer::wants_pointer())) return;
  const bool pressed = event.down && !event.repeat;
  if (pressed && (event.type == Type::button || !app_.pointer.busy())) app_.editor.end_gesture();
  if (event.type != Type::key) return app_.pointer.handle(event);
  if (!keys_taken) {
    if (event.down) run_key(app_, event);
  } else if (pressed && (event.key == Key::escape || (event.key == Key::f1 && app_.dialogs.is_open()))) {
    close_dialog();
  }
}

void FrameLoop::close_dialog() {
  app_.dialogs.close();
  ImGuiLayer::close_popups();
}

void FrameLoop::paint(const Style& style) {
  const glm::ivec2 size = app_.window.framebuffer_size();
  if (size.x <= 0 || size.y <= 0) return ImGuiLayer::skip_frame();
  guarded([&] {
    view_keeper_.fit_view(app_.editor, size, style, app_.mode.sheet_open);
    app_.scene_view.paint(app_.editor, size, style, app_.pointer.busy());
    if (app_.scene_view.spec().snapshot)
      app_.scene_view.paint_over(draw_overlay(app_.editor, app_.scene_view, app_.pointer, app_.presenter,
                                              app_.font, !app_.mode.presenting));
  });
  if (const auto warning = app_.font.take_warning()) {
    app_.notices.warn(*warning);
    frames_to_settle_ = kSettlingFrames;
  }
  ImGuiLayer::paint();
  app_.window.show_frame();
  update_window();
}

void FrameLoop::update_window() {
  const Document& document = app_.editor.document();
  const std::string name = app_.font.fitted(document.name(), 1200, kFontPixels);
  if (std::string title = fmt::format("{}{} - efield", document.edited() ? "*" : "", name); title != title_) {
    title_ = std::move(title);
    app_.window.set_title(title_);
  }
  const Pointer& pointer = app_.pointer;
  Cursor cursor = pointer.target().index() != 0 ? Cursor::hand : Cursor::arrow;
  if (pointer.tool() || app_.presenter.tool() == Presenter::Tool::pen) cursor = Cursor::cross;
  if (ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput) cursor = Cursor::text;
  app_.window.set_cursor(cursor);
}

void FrameLoop::guarded(const std::function<void()>& work) {
  const bool playing = app_.editor.simulation().playing();
  try {
    work();
    return;
  } catch (const BackendError& error) {
    fall_back_to_cpu(error, playing);
  } catch (const std::exception& error) {
    app_.notices.warn(error.what());
  }
  frames_to_settle_ = kSettlingFrames;
}

// After a failed launch CUDA is lost for good, but the last snapshot is on the host.
void FrameLoop::fall_back_to_cpu(const BackendError& error, bool was_playing) {
  Simulation& simulation = app_.editor.simulation();
  // Background work that was under way fails a little later for the same reason, and gets no second notice.
  const bool is_news =
      !std::exchange(has_fallen_back_, true) || simulation.engine().backend->kind() == BackendKind::cuda;
  if (is_news) app_.notices.warn(takeover_message(error));
  use_engine(app_.editor.simulation(), app_.scene_view,
             {make_backend(BackendKind::cpu), simulation.engine().tuning});
  simulation.set_playing(was_playing);
  guarded([&] { app_.exports.continue_on(simulation.engine()); });
}

}  // namespace efield
