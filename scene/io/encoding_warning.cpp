#include "scene/io/encoding_warning.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/io/plain_text.hpp"

namespace efield {
namespace {

/// Empty if all the scene's text is ASCII.
std::string_view first_text_beyond_ascii(const Scene& scene) {
  const auto is_beyond = [](std::string_view text) {
    return std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0x80; });
  };
  if (is_beyond(scene.title)) return scene.title;
  for (const Charge& charge : scene.world.charges) {
    if (is_beyond(charge.label)) return charge.label;
  }
  for (const Body& body : scene.world.bodies) {
    if (is_beyond(body.label)) return body.label;
  }
  return is_beyond(scene.notes) ? std::string_view(scene.notes) : "";
}

}  // namespace

void warn_of_windows_1252(LoadedScene& loaded, std::string_view file_name) {
  const std::string_view sample = first_text_beyond_ascii(loaded.scene);
  if (sample.empty()) return;
  loaded.warnings.push_back(fmt::format(
      "{}: this is not UTF-8, so it is read as Windows-1252; if text like \"{}\" is wrong, save it as UTF-8",
      file_name, excerpt(sample)));
}

}  // namespace efield
