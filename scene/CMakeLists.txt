efield_library(scene
  SOURCES
    csv_writer.cpp defaults.cpp examples.cpp fixture.cpp fixture_file.cpp generators.cpp json_document.cpp
    json_fields.cpp json_text.cpp json_writer.cpp particles.cpp quantity_format.cpp quantity_parse.cpp scene.cpp
    scene_reader.cpp scene_writer.cpp
  PUBLIC efield_platform glm::glm
  PRIVATE nlohmann_json::nlohmann_json FastFloat::fast_float)

add_subdirectory(import)

file(GLOB example_scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/scenes/*.json)
efield_embed(efield_scene example_files ${example_scenes})
