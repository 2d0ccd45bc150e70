// Equipotential surfaces as files for other programs.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>
#include "physics/space/surfaces/equipotentials.hpp"

namespace efield {

/// Writes an .obj or a binary .stl file, by the path's extension, in metres. In an .obj each level is an
/// object of its own. Closed surfaces face outwards, as 3D printers need.
void save_surfaces(std::span<const Equipotential> surfaces, const std::filesystem::path& path);

/// What a user should know about these surfaces before using them.
std::vector<std::string> remarks_on(std::span<const Equipotential> surfaces);

}  // namespace efield
