// Opening, saving and leaving, with the questions that they ask. All of these may throw.
#pragma once

#include <filesystem>
#include <string>

#include "figure/figure.hpp"
#include "ui/dialog.hpp"
#include "ui/document.hpp"

namespace efield {

/// Shows another card of the deck. Never asks: the present one keeps its edits in memory.
void show_card(Workbench& bench, std::size_t index);
/// Passes over cards that cannot be read, with a notice for each.
void step_through_deck(Workbench& bench, int direction);
void show_example(Workbench& bench, const std::string& name);
/// Shows a document with edits to `source`. If that scene has edits here too, it is shown as a new one.
void show_recovered(Workbench& bench, Document document, std::string source);

void new_scene(Workbench& bench);
void open_file(Workbench& bench, const std::string& path);
void choose_and_open(Workbench& bench);
/// Runs `then` once the scene is saved.
void save(Workbench& bench, const Command& then = {});
void save_as(Workbench& bench, const Command& then = {});
void quit(Workbench& bench);

/// For a window that ends without asking: writes every edited scene to the state folder, and says so.
void rescue_edits(Workbench& bench);

void take_screenshot(Workbench& bench);
void export_plot(Workbench& bench, std::size_t instrument);

/// The picture as it is now, without the window's controls, at another size.
FigureSpec picture_spec(Workbench& bench, int width, int height);
/// A file beside the scene's, or in the current folder, named after the scene.
std::filesystem::path suggested_path(const Workbench& bench, const std::string& ending);

}  // namespace efield
