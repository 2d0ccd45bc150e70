#include "ui/lecture/lecture_commands.hpp"

#include <fmt/core.h>

#include "ui/application.hpp"
#include "ui/files/file_commands.hpp"
#include "ui/lecture/lecture_folder.hpp"
#include "ui/widgets/action_widgets.hpp"

namespace efield {
namespace {

void go_to_step(Application& app, std::size_t index) {
  app.pointer.cancel();
  app.scene_view.glide();
  app.editor.show_step(index);
}

void return_to_lecture(Application& app) {
  const std::vector<std::size_t> sequence = app.playlist.sequence();
  if (sequence.empty()) return app.notices.inform("The lecture has no scenes.");
  const auto after = std::ranges::upper_bound(sequence, app.playlist.shown);
  show_slide(app, after == sequence.begin() ? *after : *std::prev(after));
}

}  // namespace

void click_through(Application& app, int direction) {
  const auto& step = app.editor.document().step;
  const std::size_t next = step ? step->index + direction : (direction > 0 ? 0 : SIZE_MAX);
  next < app.editor.lesson().steps.size() ? go_to_step(app, next)
                                          : change_scene(app, direction, direction < 0);
}

void change_scene(Application& app, int direction, bool on_last_step) {
  const Playlist& playlist = app.playlist;
  if (playlist.slides[playlist.shown].is_aside) return return_to_lecture(app);
  for (std::size_t index = playlist.shown + direction; index < playlist.slides.size(); index += direction) {
    if (playlist.slides[index].is_aside) continue;
    try {
      show_slide(app, index);
      if (const std::size_t count = app.editor.lesson().steps.size(); count > 0)
        app.editor.show_step(on_last_step ? count - 1 : 0);
      return;
    } catch (const InputError& error) {
      app.notices.warn(error.what());
    }
  }
  app.notices.inform(direction > 0 ? "This is the last scene." : "This is the first scene.");
}

void begin_steps(Application& app) {
  if (!app.editor.lesson().steps.empty()) app.editor.show_step(0);
}

void open_lecture_dialog(Application& app) {
  app.dialogs.open(make_lecture_dialog(app.playlist, app.editor, ActionWidgets(app),
                                       [&app](std::size_t index) { show_slide(app, index); }));
}

void add_to_lecture(Application& app, const std::string& source) {
  open_scene(source);  // so that a bad file is refused now, and not in front of the class
  app.playlist.slides.push_back({source});
  app.playlist.add_to_lecture(app.playlist.slides.size() - 1);
}

void open_lecture(Application& app, const std::string& folder) {
  const Playlist opened = Playlist::for_source(folder);
  Playlist& playlist = app.playlist;
  if (playlist.rearranged && !playlist.sequence().empty()) {
    const auto open = [&app, folder] { app.playlist.rearranged = false, open_lecture(app, folder); };
    return app.dialogs.open(
        make_question("Unsaved changes", "The lecture's list of scenes has unsaved changes.",
                      {{"Save", [&app, open] { save_lecture(app, false, open); }}, {"Discard them", open}}));
  }
  for (Playlist::Slide& slide : playlist.slides) slide.is_aside = true;
  playlist.is_lecture = true;
  for (const Playlist::Slide& slide : opened.slides) {
    if (!playlist.find(slide.source)) playlist.slides.push_back(slide);
    playlist.add_to_lecture(playlist.find(slide.source).value());
  }
  playlist.folder = opened.folder, playlist.rearranged = false;
  app.preferences.remember(std::filesystem::absolute(folder).string());
  show_slide(app, playlist.sequence()[0]);
  begin_steps(app);
}

void save_lecture(Application& app, bool asks, const std::function<void()>& then) {
  const auto write = [&app, then](const std::filesystem::path& folder) {
    Playlist& playlist = app.playlist;
    const bool keeps_extras = !app.editor.document().edited();
    const std::string source = playlist.slides[playlist.shown].source;
    const std::size_t kept = save_lecture(playlist, app.editor.document(), folder);
    const std::string& saved = playlist.slides[playlist.shown].source;
    if (playlist.shows_lecture()) {
      app.editor.mark_saved(saved, keeps_extras);
    } else if (saved != source) {
      app.editor.mark_moved(saved);
    }
    app.preferences.remember(std::filesystem::absolute(folder).string());
    app.notices.inform(fmt::format("Saved {} scenes in {}", playlist.sequence().size(), folder.string()));
    if (kept > 0)
      app.notices.inform("Its subfolder “removed” keeps the files that this has taken out or rewritten.");
    if (then) then();
  };
  if (!asks && !app.playlist.folder.empty()) return write(std::filesystem::path(app.playlist.folder));
  std::error_code ignored;
  choose_file(app, {"Save the lecture as a folder",
                    std::filesystem::current_path(ignored) / app.playlist.name(), "", true, write});
}

}  // namespace efield
