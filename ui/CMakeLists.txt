efield_layer(ui PUBLIC efield_render PkgConfig::imgui PRIVATE nlohmann_json::nlohmann_json)
