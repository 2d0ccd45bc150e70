// The key "display" of a scene file.
#pragma once

#include "scene/display.hpp"
#include "scene/io/json/json_fields.hpp"

namespace efield {

Display read_display(JsonFields fields);
std::string display_json(const Display& display);

/// The member "layers". None if it is missing.
std::optional<LayerSet> read_layers(JsonFields& fields);
std::string layers_json(const LayerSet& layers);

}  // namespace efield
