// The keys "steps", "question", "locked", "hidden" and "masked" of a scene file.
#pragma once

#include "scene/io/json/json_fields.hpp"
#include "scene/io/json/json_writer.hpp"
#include "scene/scene.hpp"

namespace efield {

/// `scene` must be complete but for its lesson.
Lesson read_lesson(JsonFields& root, const Scene& scene);
void write_lesson(const Scene& scene, const MemberWriter& member);

}  // namespace efield
