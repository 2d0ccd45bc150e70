#pragma once

#include "scene/io/json/scene_file.hpp"

namespace efield::test {

/// What saving the scene would write.
inline std::string text_of(const Scene& scene) {
  std::string text;
  write_scene(scene, [&](std::string_view part) { text += part; });
  return text;
}

}  // namespace efield::test
