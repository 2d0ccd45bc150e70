#pragma once
// The keys "camera" and "slice" of a scene file.

#include <functional>
#include <string_view>

#include "scene/io/json/json_fields.hpp"
#include "scene/scene.hpp"

namespace efield {

void read_camera_and_slice(JsonFields& root, ForceLaw law, View& view);
/// Calls `member` with each key that the view needs, and its JSON. The flat view needs no camera.
void write_camera_and_slice(const View& view,
                            const std::function<void(std::string_view, std::string_view)>& member);

}  // namespace efield
