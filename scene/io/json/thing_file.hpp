// How one part of a scene file names another: "charges[0]", "conductors[2]", "uniform".
#pragma once

#include <optional>
#include <string>

#include "scene/io/json/json_fields.hpp"
#include "scene/scene.hpp"

namespace efield {

/// The key of the list that holds the instrument.
inline std::string_view list_name(const Instrument& instrument) {
  return instrument.is_annotation() ? "annotations" : "instruments";
}

/// None if the scene no longer has it.
std::optional<std::string> path_of(Thing thing, const Scene& scene);
/// Reads `value`, which lies within the member `key`. The scene must have its things already.
Thing read_thing(const JsonFields& fields, std::string_view key, const nlohmann::json& value,
                 const Scene& scene);

/// None if the member is missing.
std::optional<ThingSet> read_things(JsonFields& fields, std::string_view key, const Scene& scene);
std::string things_json(const ThingSet& things, const Scene& scene);

/// A caption, a question or a label, of at most kLongestText bytes. Empty if the member is missing.
std::string read_short_text(JsonFields& fields, std::string_view key);

}  // namespace efield
