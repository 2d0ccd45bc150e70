// Every kind of file that holds a scene. docs/files.md describes those other than JSON.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scene/io/json/scene_file.hpp"

namespace efield {

/// Parses a file's bytes in the format given by the extension of `name`. With an unknown extension, they are
/// read as JSON if they start like JSON, and otherwise as a table. Messages start with `name`. Throws
/// InputError.
LoadedScene parse_file(std::string bytes, const std::string& name);

/// The extensions, with their dots, of the formats which may hold a scene.
std::vector<std::string_view> scene_extensions();
bool has_scene_extension(const std::filesystem::path& path);

/// Like has_scene_extension(), but also opens a CSV, TSV or text file to check for a table of charges.
bool holds_scene(const std::filesystem::path& path);

/// Wraps imported charges in a scene with a fitted view and the default radius.
Scene scene_from_world(World world);

/// Passes a table of the charges to `write`, row by row.
void write_charges_as_csv(const World& world, const std::function<void(std::string_view)>& write);

/// Replaces the file atomically with a table of the charges. Returns the scene-file keys whose values the
/// table loses, such as "title" and "constants.radius".
std::vector<std::string> save_charges_as_csv(const Scene& scene, const std::filesystem::path& path);

}  // namespace efield
