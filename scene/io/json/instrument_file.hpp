// The lists "instruments" and "annotations" of a scene file.
#pragma once

#include "scene/io/json/json_fields.hpp"
#include "scene/io/json/json_writer.hpp"
#include "scene/scene.hpp"

namespace efield {

/// The scene must have its world and its view already.
void read_instruments(JsonFields& root, Scene& scene);
void write_instruments(const Scene& scene, const MemberWriter& member);
/// Whether version 1 of the format can hold it.
bool is_in_version_1(const Instrument& instrument);

}  // namespace efield
