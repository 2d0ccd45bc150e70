// The built-in scenes, which are the files in assets/scenes. A file's name is its place in the lesson,
// a hyphen, and the scene's name.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

/// In the order of a lesson.
std::vector<std::string_view> example_names();

std::optional<std::string_view> example_text(std::string_view name);

/// Loads a built-in scene for a list or a thumbnail. Each generator's count is capped at a few thousand.
Scene example_preview(std::string_view name);

}  // namespace efield
