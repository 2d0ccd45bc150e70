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
  Playlist playlist{.is_lecture = true, .folder = fs::absolute(folder)};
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

std::string Playlist::name() const {
  const fs::path normal = folder.lexically_normal();
  return folder.empty() ? "lecture"
                        : (normal.has_filename() ? normal : normal.parent_path()).filename().string();
}

std::vector<std::size_t> Playlist::sequence() const {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < slides.size(); ++i) {
    if (!slides[i].is_aside) indices.push_back(i);
  }
  return indices;
}

void Playlist::move(std::size_t from, std::size_t to) {
  while (from != to) {
    const std::size_t next = from < to ? from + 1 : from - 1;
    std::swap(slides[from], slides[next]);
    shown = shown == from ? next : (shown == next ? from : shown);
    from = next;
  }
}

std::size_t Playlist::visit(const std::string& source) {
  const auto known = std::ranges::find_if(
      slides, [&](const Slide& slide) { return slide.source == source && slide.is_aside == is_lecture; });
  const auto index = static_cast<std::size_t>(known - slides.begin());
  if (known == slides.end()) slides.push_back({source, {}, is_lecture});
  if (!is_lecture || index == shown) return index;
  move(index, index < shown ? shown : shown + 1);
  return shown + 1;
}

void Playlist::add_to_lecture(std::size_t index) {
  for (Slide& slide : slides)
    slide.is_aside = is_lecture ? slide.is_aside : example_text(slide.source).has_value();
  slides[index].is_aside = false;
  is_lecture = rearranged = true;
  move(index, slides.size() - 1);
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
    slides.insert(slides.begin() + static_cast<std::ptrdiff_t>(shown), {source, {}, is_lecture});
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
