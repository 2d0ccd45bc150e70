#include "app/web/page.hpp"

#include <algorithm>
#include <cmath>

#include "physics/measure/probe.hpp"
#include "platform/errors.hpp"
#include "platform/standard_streams.hpp"
#include "platform/text_encoding.hpp"
#include "scene/examples.hpp"
#include "scene/io/formats.hpp"
#include "scene/io/json/json_writer.hpp"
#include "ui/action_table.hpp"
#include "ui/actions.hpp"
#include "ui/description.hpp"
#include "ui/files/file_commands.hpp"
#include "ui/files/share_commands.hpp"

namespace efield {

Page::Page(emscripten::val host, const std::string& source, bool shows_panel) : window_(std::move(host)) {
  Playlist playlist = Playlist::for_source(source.empty() ? "dipole" : source);
  const Document first = Document::from(open_scene(playlist.slides[playlist.shown].source));
  app_ = std::make_unique<Application>(window_, font_, std::move(playlist),
                                       Engine{make_backend(BackendKind::cpu)}, first);
  app_->mode.panel_shown = shows_panel;
}

void Page::start(bool recovers_at_once) {
  loop_ = std::make_unique<FrameLoop>(*app_, recovers_at_once ? Recovery::at_once : Recovery::ask);
}

double Page::tick() {
  loop_->tick(window_.wait_for_events(0));
  return loop_->seconds_until_tick();
}

bool Page::takes_keys() const {
  return ImGuiLayer::typing() || ImGuiLayer::popup_open() || app_->mode.keys_in_panel;
}

bool Page::uses_key(const emscripten::val& input) const {
  const Chord chord = WebWindow::chord_of(input);
  if (chord.key == Key::tab) return takes_keys();
  const bool edits_text = chord.key >= Key::escape && chord.key <= Key::end && !chord.modifiers.alt;
  return action_for(chord) != nullptr || (edits_text && takes_keys());
}

void Page::receive_clipboard(std::string text) {
  if (Command paste = window_.receive_clipboard(std::move(text))) app_->commands.defer(std::move(paste));
}

void Page::notify(const std::string& text, bool is_problem) {
  is_problem ? app_->notices.warn(text) : app_->notices.inform(text);
}

// Many parts of an Application own textures or buffers, so a new one takes over the documents.
void Page::restore_graphics() {
  app_->pointer.cancel();
  loop_->autosave().discard();
  loop_.reset();
  const SimulationState state = app_->editor.simulation().state();
  const Engine engine = app_->editor.simulation().engine();
  const WindowMode mode = app_->mode;
  const bool was_exporting = app_->exports.busy();
  Playlist playlist = std::move(app_->playlist);
  Document document = app_->editor.exchange({});
  document.state = state;
  app_.reset();
  window_.receive_clipboard({});  // drops any paste that refers to the old application
  app_ = std::make_unique<Application>(window_, font_, std::move(playlist), engine, std::move(document));
  app_->mode = mode;
  if (was_exporting) app_->notices.warn("The export was cut short, and no file was written.");
  start(false);
}

void Page::open_text(std::string text, const std::string& name) {
  const LoadedScene loaded = parse_scene(std::move(text), name);
  for (const std::string& warning : loaded.warnings) app_->notices.warn(warning);
  show_added(*app_, Document::from(loaded));
}

void Page::open_example(const std::string& name) {
  if (!example_text(name))
    throw InputError(
        fmt::format("There is no built-in scene named “{}”.", name.substr(0, whole_characters(name, 60))));
  show_example(*app_, name);
}

// Unlike a desktop's Open, this asks nothing, so that several files can be dropped at once.
void Page::open_path(const std::string& path) {
  LoadedScene loaded = parse_file(read_file(path), std::filesystem::path(path).filename().string());
  loaded.path = path, loaded.written = time_written(path);
  for (const std::string& warning : loaded.warnings) app_->notices.warn(warning);
  show_added(*app_, Document::from(loaded), path);
}

void Page::left_full_screen() { present(*app_, false); }

void Page::run_action(const std::string& id) {
  app_->commands.defer([&app = *app_, &action = action_named(id)] {
    if (action.available(app)) action.run(app);
  });
}

std::string Page::scene() const { return scene_text(app_->editor.document().scene()); }

std::string Page::probe(double x, double y, std::optional<double> z) const {
  const glm::dvec3 point(x, y, z.value_or(app_->editor.view().centre.z));
  if (!std::isfinite(x + y + point.z)) throw InputError("probe takes two or three finite numbers, in metres");
  SolvedWorld solved = *app_->editor.snapshot();
  if (solved.fault) throw InputError(solved.fault->with_keys(solved.world));
  refine_for(std::array{plain(point)}, solved);
  for (const Inaccuracy& place : solved.inaccuracies)
    print_message("warning: the field may be off by " + format_error(place.relative_error));
  return probe_json(solved, point);
}

std::string Page::description() {
  const auto notice_json = [](const Notices::Notice& notice) { return json_string(notice.text); };
  std::vector<Notices::Notice> spoken = app_->notices.current();
  if (const auto& verdict = app_->answer_box.verdict()) spoken.push_back({{}, verdict->text});
  return JsonObject()
      .raw("scene", json_list(describe_scene(app_->editor, app_->scene_view), json_string))
      .text("selection", describe_selection(app_->editor, app_->scene_view))
      .raw("notices", json_list(spoken, notice_json))
      .text("dialog", app_->dialogs.title())
      .flag("playing", app_->editor.simulation().playing())
      .str();
}

std::string Page::actions() {
  return json_list(all_actions(), [](const Action& action) {
    return JsonObject()
        .text("id", action.id)
        .text("menu", action.menu)
        .text("label", action.label)
        .text("key", action.keys.empty() ? "" : action.keys[0].name())
        .str();
  });
}

std::string Page::control(const std::string& name) const {
  const std::optional<Rect> area = loop_->controls().find(name);
  if (!area) return "null";
  const Point corner = area->low / window_.content_scale(), size = area->size() / window_.content_scale();
  return JsonObject().point("x", "y", corner).point("width", "height", size).str();
}

}  // namespace efield
