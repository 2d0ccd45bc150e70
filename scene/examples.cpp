#include "scene/examples.hpp"

#include "platform/embedded.hpp"
#include "scene/io/json/scene_file.hpp"

namespace efield {

EmbeddedFiles example_files();

namespace {

std::string_view name_of(const EmbeddedFile& file) {
  const std::size_t start = file.name.find('-') + 1;
  return file.name.substr(start, file.name.rfind('.') - start);
}

}  // namespace

std::size_t chapter_of(std::string_view name) {
  return std::ranges::find(example_files(), name, name_of)->name[0] - '1';
}

std::vector<std::string_view> example_names() {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : example_files()) names.push_back(name_of(file));
  return names;
}

std::optional<std::string_view> example_text(std::string_view name) {
  for (const EmbeddedFile& file : example_files()) {
    if (name_of(file) == name) return file.bytes;
  }
  return std::nullopt;
}

Scene example_preview(std::string_view name) {
  constexpr int kMostGenerated = 4000;
  return parse_scene(std::string(example_text(name).value_or("")), name, kMostGenerated).scene;
}

}  // namespace efield
