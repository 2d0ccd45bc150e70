// The picture in words, for a screen reader.
#pragma once

#include <string>
#include <vector>

#include "ui/scene_view.hpp"

namespace efield {

/// Sentences on the scene, the things in it and the instruments' readings.
std::vector<std::string> describe_scene(const Editor& editor, const SceneView& scene_view);

/// One sentence, or none if nothing is selected.
std::string describe_selection(const Editor& editor, SceneView& scene_view);

}  // namespace efield
