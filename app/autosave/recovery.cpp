#include "app/autosave/recovery.hpp"

#include <fmt/format.h>

#include "platform/desktop.hpp"
#include "platform/errors.hpp"
#include "ui/application.hpp"
#include "ui/files/file_commands.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

using Folders = std::vector<std::unique_ptr<AutosaveFolder>>;

/// The scene as it was before the edits. None if its file has changed since, as Ctrl+S would undo that
/// change.
std::optional<LoadedScene> original_of(const AutosaveFolder::Copy& copy) {
  if (copy.source.empty() || time_written(copy.source) > time_written(copy.file)) return std::nullopt;
  try {
    return open_scene(copy.source);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void recover(Application& app, const AutosaveFolder::Copy& copy) {
  Document document = Document::from(open_scene(copy.file.string()));
  const std::optional<LoadedScene> original = original_of(copy);
  const Document saved = Document::from(original.value_or(LoadedScene{}));
  document.path = saved.path;
  document.written = saved.written;
  document.has_extras = saved.has_extras;
  document.saved_world = saved.saved_world;
  document.saved_markup = saved.saved_markup;
  show_recovered(app, std::move(document), original ? copy.source : "");
}

// An abandoned folder is removed only after this window has autosaved its scenes. It is kept if any cannot be
// read.
void recover_all(Application& app, Autosave& autosave, const Folders& folders) {
  std::size_t count = 0;
  for (const auto& folder : folders) {
    bool whole = true;
    for (const AutosaveFolder::Copy& copy : folder->copies()) {
      try {
        recover(app, copy);
        ++count;
      } catch (const InputError& error) {
        app.notices.warn(error.what());
        whole = false;
      }
    }
    autosave.save_now(app);
    if (whole) folder->remove();
  }
  if (count > 1) app.notices.inform("The other recovered scenes are under File, Unsaved scenes.");
}

std::string names_in(const Folders& folders) {
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> names;
  for (const auto& folder : folders) {
    for (const AutosaveFolder::Copy& copy : folder->copies()) {
      names.push_back(copy.source.empty() ? "a new scene"
                                          : fmt::format("“{}”", fs::path(copy.source).filename().string()));
    }
  }
  if (const std::size_t count = names.size(); count > kMostNamed) {
    names.resize(kMostNamed);
    names.back() = fmt::format("and {} more", count - kMostNamed + 1);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

void recover_work(Application& app, Autosave& autosave, Recovery recovery) {
  // The dialog's callbacks hold the locks, so that no other window offers the same scenes meanwhile.
  const auto folders = std::make_shared<const Folders>(AutosaveFolder::abandoned(state_folder()));
  if (folders->empty()) return;
  if (recovery == Recovery::at_once) return recover_all(app, autosave, *folders);
  const auto discard = [folders] {
    for (const auto& folder : *folders) folder->remove();
  };
  app.dialogs.open(make_question(
      "Recover unsaved work?",
      fmt::format("efield ended with unsaved changes to {}. Cancel keeps them for the next start.",
                  names_in(*folders)),
      {{"Recover", [&app, folders, &autosave] { recover_all(app, autosave, *folders); }},
       {"Discard", discard}}));
}

}  // namespace efield
