efield_layer(ui PUBLIC efield_render PkgConfig::imgui PRIVATE nlohmann_json::nlohmann_json)
efield_optimise_lightly(efield_ui)
