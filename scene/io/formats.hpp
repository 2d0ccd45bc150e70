// Every kind of file that holds a scene. docs/files.md describes those other than JSON.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scene/io/json/scene_file.hpp"

namespace efield {

/// Reads a file's bytes in the format that the ending of `name` stands for. With an unknown ending, they are
/// JSON if they start like it, and else a table. Messages start with `name`. Throws InputError.
LoadedScene parse_file(std::string bytes, const std::string& name);

/// Whether the name ends like a file that may hold a scene.
bool has_scene_extension(const std::filesystem::path& path);

/// Like has_scene_extension(), but looks into a table or a text, which may as well be a plot or a note.
bool holds_scene(const std::filesystem::path& path);

/// The scene of a file that gives nothing but charges and their law.
Scene scene_around(World world);

/// Passes a table of the charges to `write`, row by row.
void write_charges_as_csv(const World& world, const std::function<void(std::string_view)>& write);

/// Replaces the file atomically with a table of the charges. Returns the keys of the scene file that would
/// read back otherwise, such as "title" and "constants.radius".
std::vector<std::string> save_charges_as_csv(const Scene& scene, const std::filesystem::path& path);

}  // namespace efield
