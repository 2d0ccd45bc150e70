#include "ui/files/file_commands.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "platform/desktop.hpp"
#include "platform/errors.hpp"
#include "platform/host.hpp"
#include "platform/standard_streams.hpp"
#include "scene/io/plain_text.hpp"
#include "ui/application.hpp"
#include "ui/lecture/lecture_commands.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

Document read_document(Application& app, const std::string& source) {
  const LoadedScene loaded = open_scene(source);
  for (const std::string& warning : loaded.warnings) app.notices.warn(warning);
  return Document::from(loaded);
}

/// Returns the document that was shown before.
Document show(Application& app, Document document) {
  app.pointer.cancel();
  if (app.mode.chosen_theme) document.display.theme = *app.mode.chosen_theme;
  return app.editor.exchange(std::move(document));
}

/// Shows a document in place of the present one, whose unsaved edits are discarded.
void replace_shown(Application& app, Document document, const std::string& source) {
  show(app, std::move(document));
  app.playlist.switch_to(source);
}

void after_settling_edits(Application& app, const Command& then) {
  if (!app.editor.document().edited()) return then();
  app.dialogs.open(make_question("Unsaved changes",
                                 fmt::format("Save the changes to “{}” first?", app.editor.document().name()),
                                 {{"Save", [&app, then] { save(app, then); }}, {"Discard changes", then}}));
}

void write_document(Application& app, const fs::path& path, const Command& then) {
  save_scene(app.editor.document().scene(), path);
  if (app.editor.document().path != path) {
    if (app.playlist.shows_lecture()) {
      // The old file stays known, as one that was removed from the lecture.
      const std::string old = std::exchange(app.playlist.slides[app.playlist.shown].source, path.string());
      if (!old.empty() && !app.playlist.find(old))
        app.playlist.slides.push_back({.source = old, .is_aside = true});
      app.playlist.rearranged = true;
    } else {
      app.playlist.switch_to(path.string());
    }
    app.preferences.remember(path.string());
  }
  app.editor.mark_saved(path);
  app.notices.inform(app.window.hand_over(path));
  if (then) then();
}

std::vector<std::size_t> edited_slides(const Application& app) {
  std::vector<std::size_t> slides;
  if (app.editor.document().edited()) slides.push_back(app.playlist.shown);
  for (std::size_t i = 0; i < app.playlist.slides.size(); ++i) {
    if (const auto& parked = app.playlist.slides[i].document; parked && parked->edited()) slides.push_back(i);
  }
  return slides;
}

/// A file name made from a title. Punctuation becomes hyphens, so that no title can name another folder.
std::string file_stem(const std::string& title) {
  constexpr std::size_t kLongest = 60;
  std::string stem;
  for (const char c : title) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) >= 0x80) {
      stem += c;
    } else if (c >= 'A' && c <= 'Z') {
      stem += static_cast<char>(c - 'A' + 'a');
    } else if (!stem.empty() && stem.back() != '-' && c != '\'') {
      stem += '-';
    }
  }
  stem.resize(whole_characters(stem, kLongest));
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "scene" : stem;
}

}  // namespace

void show_slide(Application& app, std::size_t index) {
  Playlist& playlist = app.playlist;
  if (index == playlist.shown) return;
  Playlist::Slide& slide = playlist.slides[index];
  std::optional<Document> parked = std::exchange(slide.document, std::nullopt);
  playlist.slides[playlist.shown].document =
      show(app, parked ? std::move(*parked) : read_document(app, slide.source));
  playlist.shown = index;
}

void show_example(Application& app, const std::string& name) {
  const std::size_t slide = app.playlist.visit(name);
  if (app.editor.document().edited() && slide != app.playlist.shown && !app.mode.presenting) {
    app.notices.inform(
        fmt::format("Your edits to “{}” are kept under File, Unsaved scenes.", app.editor.document().name()));
  }
  show_slide(app, slide);
}

void show_recovered(Application& app, Document document, std::string source) {
  Playlist& playlist = app.playlist;
  const std::size_t none = playlist.slides.size();
  std::size_t index = source.empty() ? none : playlist.find(source).value_or(none);
  if (std::ranges::count(edited_slides(app), index) > 0) {
    index = none;
    source.clear();
    document.path.clear();
  }
  if (index == playlist.shown) {
    show(app, std::move(document));
    return;
  }
  if (index == none) playlist.slides.push_back({std::move(source), {}, playlist.is_lecture});
  playlist.slides[index].document = std::move(document);
  show_slide(app, index);
}

void show_added(Application& app, Document document, std::string source) {
  app.playlist.slides.insert(
      app.playlist.slides.begin() + static_cast<std::ptrdiff_t>(app.playlist.shown) + 1,
      {std::move(source), std::move(document)});
  app.playlist.rearranged = app.playlist.is_lecture;
  show_slide(app, app.playlist.shown + 1);
}

void new_scene(Application& app) {
  if (app.playlist.is_lecture) return show_added(app, Document::from({}));
  Scene empty;
  empty.display.layers.set(Layer::trails, true);
  after_settling_edits(app, [&app, empty] { replace_shown(app, Document::from({empty}), ""); });
}

void open_file(Application& app, const std::string& path) {
  if (std::error_code ignored; fs::is_directory(path, ignored)) return open_lecture(app, path);
  // The file may have unsaved edits parked in the playlist. Its slide is shown first, so that the user is
  // asked about them.
  Document document = read_document(app, path);
  const auto slide = app.playlist.find(path);
  if (!slide && app.playlist.is_lecture) {
    // The lecture's slide keeps its edits, so there is nothing to ask.
    app.preferences.remember(fs::absolute(path).string());
    return show_slide(app, app.playlist.visit(path));
  }
  if (slide) show_slide(app, *slide);
  after_settling_edits(app, [&app, path, document = std::move(document)] {
    // If the user chose to save over this same file, the copy read earlier is out of date.
    replace_shown(app,
                  app.playlist.find(path) == app.playlist.shown ? Document::from(open_scene(path)) : document,
                  path);
    app.preferences.remember(fs::absolute(path).string());
  });
}

void choose_file(Application& app, FileRequest request) {
  if (!request.is_for_folder() && app.window.choose_file(request)) return;
  app.dialogs.open((in_browser() ? make_name_dialog : make_file_dialog)(std::move(request)));
}

void choose_scene_file(Application& app, const char* title, std::function<void(const fs::path&)> then) {
  choose_file(app, {title, suggested_path(app.editor.document(), "").remove_filename(), ".json", false,
                    std::move(then)});
}

void choose_and_open(Application& app) {
  choose_scene_file(app, "Open a scene", [&app](const fs::path& path) { open_file(app, path.string()); });
}

void save(Application& app, const Command& then) {
  const Document& document = app.editor.document();
  if (extension_of(document.path) != ".json") return save_as(app, then);
  const FileTime written = time_written(document.path);
  const bool changed = written && written != document.written;
  if (!changed && !document.has_extras) return write_document(app, fs::path(document.path), then);
  app.dialogs.open(make_question(
      "Save over the original?",
      fmt::format("“{}” has {}, which saving over it would drop.", document.name(),
                  changed ? "changes from another window or program" : "comments or unknown keys"),
      {{"Save as…", [&app, then] { save_as(app, then); }},
       {"Save anyway", [&app, then, path = document.path] { write_document(app, path, then); }}}));
}

void save_as(Application& app, const Command& then) {
  choose_file(app, {"Save the scene", suggested_path(app.editor.document(), ".json"), ".json", true,
                    [&app, then](const fs::path& path) { write_document(app, path, then); }});
}

void quit(Application& app) {
  const Command leave = [&app] { app.quitting = true; };
  const std::vector<std::size_t> edited = edited_slides(app);
  if (app.playlist.rearranged && !app.playlist.sequence().empty()) {
    return app.dialogs.open(
        make_question("Unsaved changes", "The lecture's list of scenes has unsaved changes.",
                      {{"Save", [&app] { save_lecture(app, false, [&app] { quit(app); }); }},
                       {"Discard them", [&app] { app.playlist.rearranged = false, quit(app); }}}));
  }
  if (edited.empty() && app.exports.busy()) app.notices.inform("Finishing the export first. Esc cancels it.");
  if (edited.empty()) return leave();
  show_slide(app, edited[0]);
  std::string others;
  if (edited.size() == 2) others = " So has one other scene.";
  if (edited.size() > 2) others = fmt::format(" So have {} other scenes.", edited.size() - 1);
  app.dialogs.open(make_question(
      "Unsaved changes", fmt::format("“{}” has unsaved changes.{}", app.editor.document().name(), others),
      {{"Save", [&app] { save(app, [&app] { quit(app); }); }}, {"Quit without saving", leave}}));
}

void rescue_edits(Application& app) {
  for (const std::size_t slide : edited_slides(app)) {
    show_slide(app, slide);
    if (const std::error_code error = create_private_folders(state_folder()))
      throw std::system_error(error, state_folder().string() + ": cannot write");
    AtomicFile file(state_folder() / fmt::format("unsaved-{}.json", timestamp()),
                    AtomicFile::IfExists::number);
    write_scene(app.editor.document().scene(), [&](std::string_view text) { file.write(text); });
    const fs::path path = file.commit();
    app.preferences.remember(path.string());
    print_message(
        fmt::format("unsaved changes to {} are in {}", app.editor.document().name(), path.string()));
  }
}

fs::path suggested_path(const Document& document, const std::string& ending) {
  if (!document.path.empty()) return document.path.parent_path() / (document.path.stem().string() + ending);
  std::error_code ignored;
  return fs::current_path(ignored) / (file_stem(document.markup.title) + ending);
}

}  // namespace efield
