efield_layer(scene
  PUBLIC efield_platform glm::glm
  PRIVATE nlohmann_json::nlohmann_json FastFloat::fast_float)

file(GLOB example_scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/scenes/*.json)
efield_embed(efield_scene example_files ${example_scenes})
