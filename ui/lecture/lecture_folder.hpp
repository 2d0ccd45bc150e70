#pragma once

#include <filesystem>

#include "ui/editor/playlist.hpp"

namespace efield {

/// The scene of a slide as it would be saved. `shown` is the document of the slide that is shown.
Scene scene_of_slide(const Playlist& playlist, std::size_t index, const Document& shown);

/// Writes the lecture's slides into a folder, numbered in their order, and makes those files their sources.
/// The lecture's earlier files there are replaced, and its subfolder "removed" keeps those of removed slides,
/// and any whose comments, format or outside changes would be lost. Returns how many it took. Throws
/// InputError, with nothing changed, if the folder holds other scenes.
std::size_t save_lecture(Playlist& playlist, const Document& shown, const std::filesystem::path& folder);

}  // namespace efield
