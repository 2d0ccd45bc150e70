// The lists of a scene file that hold bodies and wires.
#pragma once

#include <string>
#include <string_view>

#include "scene/io/json/json_fields.hpp"
#include "scene/io/json/json_writer.hpp"
#include "scene/scene.hpp"

namespace efield {

/// Adds the members of every list to `world`, whose force law must already be set.
void read_bodies(JsonFields& root, World& world);

/// Calls `member` with the key and the JSON of each list that is not empty.
void write_bodies(const World& world, const MemberWriter& member);

}  // namespace efield
