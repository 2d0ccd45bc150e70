// The keys "view", "camera" and "slice" of a scene file, or of one of its steps.
#pragma once

#include "kernels/force_law.hpp"
#include "scene/io/json/json_fields.hpp"
#include "scene/io/json/json_writer.hpp"
#include "scene/view.hpp"

namespace efield {

/// What "view" leaves out is taken from `fallback`.
View read_view(JsonFields& owner, ForceLaw law, const View& fallback);
/// Calls `member` with each key that the view needs, and its JSON. The flat view needs no camera.
void write_view(const View& view, const MemberWriter& member);

}  // namespace efield
