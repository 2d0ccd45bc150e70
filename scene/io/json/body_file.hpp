// The lists of a scene file that hold segments, rings and conductors.
#pragma once

#include <string>
#include <string_view>

#include "scene/io/json/json_fields.hpp"
#include "scene/scene.hpp"

namespace efield {

inline constexpr std::array<std::string_view, 3> kBodyLists{"segments", "rings", "conductors"};

/// Adds those of all three lists. The world's law must be known.
void read_bodies(JsonFields& root, World& world);

std::string body_json(const Body& body);

}  // namespace efield
