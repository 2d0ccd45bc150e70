// Opening, saving and leaving, with the questions that they ask. All of these may throw.
#pragma once

#include <filesystem>
#include <string>

#include "figure/figure.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/editor/document.hpp"

namespace efield {

/// Shows another slide of the playlist. Never asks: the present one keeps its edits in memory.
void show_slide(Application& app, std::size_t index);
/// Passes over slides that cannot be read, with a notice for each.
void step_through_playlist(Application& app, int direction);
void show_example(Application& app, const std::string& name);
/// Shows a document with edits to `source`. If that scene has edits here too, it is shown as a new one.
void show_recovered(Application& app, Document document, std::string source);

void new_scene(Application& app);
void open_file(Application& app, const std::string& path);
void choose_and_open(Application& app);
/// Runs `then` once the scene is saved.
void save(Application& app, const Command& then = {});
void save_as(Application& app, const Command& then = {});
void quit(Application& app);

/// For a window that ends without asking: writes every edited scene to the state folder, and says so.
void rescue_edits(Application& app);

/// A file beside the scene's, or in the current folder, named after the scene.
std::filesystem::path suggested_path(const Application& app, const std::string& ending);

}  // namespace efield
