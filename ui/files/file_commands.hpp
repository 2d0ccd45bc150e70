// Opening, saving and quitting, with their confirmation dialogs. All of these may throw.
#pragma once

#include <filesystem>
#include <string>

#include "figure/figure.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/editor/document.hpp"

namespace efield {

struct Application;

/// Shows another slide of the playlist. It never asks to save, since the present slide keeps its edits in
/// memory.
void show_slide(Application& app, std::size_t index);

void show_example(Application& app, const std::string& name);
/// Shows a document as a new slide after the present one. `source` is its file, if it has one.
void show_added(Application& app, Document document, std::string source = {});
/// Shows a recovered document, which is an edited copy of `source`. If this window has its own edits to that
/// scene, the document opens as a new scene.
void show_recovered(Application& app, Document document, std::string source);

/// Asks in the system's dialog where there is one, and else in ours.
void choose_file(Application& app, FileRequest request);

/// In a lecture it is added after the present scene.
void new_scene(Application& app);
/// A folder is opened as a lecture.
void open_file(Application& app, const std::string& path);
void choose_scene_file(Application& app, const char* title,
                       std::function<void(const std::filesystem::path&)> then);
void choose_and_open(Application& app);
/// Runs `then` once the scene is saved.
void save(Application& app, const Command& then = {});
void save_as(Application& app, const Command& then = {});
void quit(Application& app);

/// Writes every edited scene to the state folder, and prints the paths. For a window that closes without
/// asking.
void rescue_edits(Application& app);

/// A file beside the scene's, or in the current folder, named after the scene.
std::filesystem::path suggested_path(const Document& document, const std::string& ending);

}  // namespace efield
