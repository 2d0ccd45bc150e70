// Giving a lecture, and putting one together. All of these may throw.
#pragma once

#include <functional>
#include <string>

namespace efield {

struct Application;

/// What a clicker does: shows the next (+1) or the previous (-1) step or, after the last, the next scene.
void click_through(Application& app, int direction);
/// Shows the next or the previous scene, on its first step or with `on_last_step` its last. Scenes that
/// cannot be read are skipped, with a notice. From a scene that is aside, it goes back to the lecture's
/// place.
void change_scene(Application& app, int direction, bool on_last_step = false);
/// Shows the first step, if there is one.
void begin_steps(Application& app);

void open_lecture_dialog(Application& app);
/// Adds a file or a built-in scene to the lecture's end.
void add_to_lecture(Application& app, const std::string& source);
/// Makes a folder's scenes the lecture. Those that were open are put aside, with their edits.
void open_lecture(Application& app, const std::string& folder);
/// Asks for the folder if the lecture has none yet, or if `asks`.
void save_lecture(Application& app, bool asks, const std::function<void()>& then = {});

}  // namespace efield
