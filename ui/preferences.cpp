#include "ui/preferences.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "platform/desktop.hpp"
#include "platform/files.hpp"
#include "scene/io/json/json_writer.hpp"

namespace efield {
namespace {

std::filesystem::path settings_file() { return settings_folder() / "settings.json"; }

}  // namespace

Preferences Preferences::load() {
  try {
    const auto settings = nlohmann::json::parse(read_file(settings_file()));
    return {std::clamp(settings.value("ui_scale", 1.0), kLeastScale, kMostScale),
            settings.value("recent_files", std::vector<std::string>())};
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
