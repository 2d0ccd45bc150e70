// The JSON scene format. docs/scene-format.md describes it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files.hpp"
#include "scene/scene.hpp"

namespace efield {

/// The newest version. A scene that needs nothing of it is written as version 1, which older releases open.
inline constexpr int kFormatVersion = 2;

struct LoadedScene {
  Scene scene;
  std::vector<std::string> warnings;
  bool has_extras = false;  ///< The file has comments or unknown keys, which saving over it would drop.
  bool view_is_default = false;
  std::filesystem::path path;  ///< Empty for a built-in scene.
  FileTime written;
  bool is_built_in = false;
};

/// Reads a file's bytes. Messages start with `name`. Throws InputError.
/// For a preview, `most_generated` caps the count of each generator.
LoadedScene parse_scene(std::string bytes, std::string_view name, int most_generated = kMaxCharges);

/// Reads the file of that name or, if there is none, the built-in scene. Throws InputError.
LoadedScene open_scene(const std::string& file_or_example);

/// Passes the file's text to `write`, piece by piece. Throws InputError for a value that could not be read
/// back.
void write_scene(const Scene& scene, const std::function<void(std::string_view)>& write);

/// Replaces the file atomically.
void save_scene(const Scene& scene, const std::filesystem::path& path);

}  // namespace efield
