#include "ui/preferences.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "platform/desktop.hpp"
#include "platform/files.hpp"
#include "scene/io/json/json_writer.hpp"
#include "scene/viewport.hpp"

namespace efield {
namespace {

std::filesystem::path settings_file() { return settings_folder() / "settings.json"; }

ExportChoices read_export_choices(const nlohmann::json& saved) {
  const ExportChoices usual;
  const auto theme = [&](const char* key) { return named<ThemeKind>(kThemeNames, saved.value(key, "")); };
  return {export_format(saved.value("format", "")),
          std::clamp(saved.value("width", usual.width), 1, kMaxPictureSide),
          std::clamp(saved.value("height", usual.height), 1, kMaxPictureSide),
          std::max(saved.value("fps", usual.fps), 1),
          theme("raster_theme"),
          theme("vector_theme").value_or(usual.vector_theme)};
}

std::string export_choices_json(const ExportChoices& choices) {
  JsonObject object;
  object.text("format", choices.format->key)
      .number("width", choices.width)
      .number("height", choices.height)
      .number("fps", choices.fps);
  if (choices.raster_theme)
    object.text("raster_theme", kThemeNames.at(static_cast<std::size_t>(*choices.raster_theme)));
  return object.text("vector_theme", kThemeNames.at(static_cast<std::size_t>(choices.vector_theme))).str();
}

}  // namespace

Preferences Preferences::load() {
  try {
    const auto settings = nlohmann::json::parse(read_file(settings_file()));
    return {std::clamp(settings.value("ui_scale", 1.0), kLeastScale, kMostScale),
            settings.value("recent_files", std::vector<std::string>()),
            read_export_choices(settings.value("export", nlohmann::json::object()))};
  } catch (const std::exception&) {
    return {};
  }
}

void Preferences::save() const {
  try {
    if (create_private_folders(settings_folder())) return;
    AtomicFile file(settings_file());
    file.write(JsonObject()
                   .number("ui_scale", ui_scale)
                   .raw("recent_files", json_list(recent_files, json_string))
                   .raw("export", export_choices_json(export_choices))
                   .str() +
               "\n");
    file.commit();
  } catch (const std::exception&) {
    return;
  }
}

void Preferences::remember(const std::string& file) {
  constexpr std::size_t kMost = 10;
  recent_files = load().recent_files;  // another window may have added some
  std::erase(recent_files, file);
  recent_files.insert(recent_files.begin(), file);
  recent_files.resize(std::min(recent_files.size(), kMost));
  save();
}

}  // namespace efield
