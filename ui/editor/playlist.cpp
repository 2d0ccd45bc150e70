#include "ui/editor/playlist.hpp"

#include <algorithm>

#include "platform/errors.hpp"
#include "scene/examples.hpp"
#include "scene/io/formats.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

std::string sort_key(const std::string& name) {
  constexpr std::size_t kDigits = 12;
  std::string key;
  for (std::size_t i = 0; i < name.size();) {
    const std::size_t end = std::min(name.find_first_not_of("0123456789", i), name.size());
    if (end > i) {
      key += std::string(kDigits - std::min(kDigits, end - i), '0') + name.substr(i, end - i);
      i = end;
    } else {
      const char c = name[i++];
      key += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
  }
  return key;
}

Playlist playlist_of_folder(const fs::path& folder) {
  Playlist playlist;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (!entry.path().filename().string().starts_with('.') && holds_scene(entry.path()))
      playlist.slides.push_back({entry.path().string()});
  }
  if (playlist.slides.empty())
    throw InputError(folder.string() + ": " + (error ? error.message() : "this folder has no scenes"));
  std::ranges::sort(playlist.slides, natural_less, &Playlist::Slide::source);
  return playlist;
}

}  // namespace

bool natural_less(const std::string& a, const std::string& b) {
  return std::pair(sort_key(a), a) < std::pair(sort_key(b), b);
}

Playlist Playlist::for_source(const std::string& scene) {
  std::error_code ignored;
  if (fs::is_directory(scene, ignored)) return playlist_of_folder(scene);
  Playlist playlist;
  for (const std::string_view name : example_names()) playlist.slides.push_back({std::string(name)});
  if (const auto index = playlist.find(scene)) {
    playlist.shown = *index;
  } else {
    playlist.slides.insert(playlist.slides.begin(), {scene});
  }
  return playlist;
}

void Playlist::switch_to(const std::string& source) {
  if (slides[shown].source.empty()) {
    slides.erase(slides.begin() + static_cast<std::ptrdiff_t>(shown));
  } else {
    ++shown;
  }
  if (const auto known = source.empty() ? std::nullopt : find(source)) {
    shown = *known;
    slides[shown].document.reset();
  } else {
    slides.insert(slides.begin() + static_cast<std::ptrdiff_t>(shown), {source});
  }
}

std::optional<std::size_t> Playlist::find(const std::string& source) const {
  const auto slide = std::ranges::find_if(slides, [&](const Slide& candidate) {
    std::error_code ignored;
    return candidate.source == source || fs::equivalent(candidate.source, source, ignored);
  });
  if (slide == slides.end()) return std::nullopt;
  return slide - slides.begin();
}

}  // namespace efield
