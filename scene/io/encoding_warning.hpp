#pragma once

#include <string_view>

#include "scene/io/json/scene_file.hpp"

namespace efield {

/// For a file that was taken as Windows-1252. Other legacy encodings look the same to a program, so this adds
/// a warning if the title, the notes or any label has a character outside ASCII.
void warn_of_windows_1252(LoadedScene& loaded, std::string_view file_name);

}  // namespace efield
