#include "ui/lecture/lecture_folder.hpp"

#include <fmt/core.h>

#include <deque>

#include "platform/errors.hpp"
#include "scene/io/formats.hpp"
#include "ui/files/file_commands.hpp"

namespace efield {
namespace {

namespace fs = std::filesystem;

const Document* document_of(const Playlist& playlist, std::size_t index, const Document& shown) {
  const std::optional<Document>& parked = playlist.slides[index].document;
  return index == playlist.shown ? &shown : (parked ? &*parked : nullptr);
}

/// Whether the slide's file is copied as it is, which keeps its comments and its format.
bool is_copied(const Playlist::Slide& slide, const Document* document) {
  if (std::error_code ignored; !fs::is_regular_file(slide.source, ignored)) return false;
  return document == nullptr ||
         (!document->edited() && (document->has_extras || extension_of(slide.source) != ".json"));
}

bool changed_on_disk(const Playlist::Slide& slide, const Document& document) {
  return time_written(slide.source) != document.written;
}

/// Whether writing the slide anew drops something that its file has.
bool drops_content(const Playlist::Slide& slide, const Document* document) {
  return document != nullptr && !is_copied(slide, document) &&
         (document->has_extras || extension_of(slide.source) != ".json" || changed_on_disk(slide, *document));
}

/// Without a number that an earlier save has put in front.
std::string stem_of(const Playlist::Slide& slide, const Document* document) {
  if (slide.source.empty()) return suggested_path(*document, "").filename().string();
  const std::string stem = fs::path(slide.source).stem().string();
  const std::size_t digits = stem.find_first_not_of("0123456789");
  return digits > 0 && digits != std::string::npos && stem[digits] == '-' ? stem.substr(digits + 1) : stem;
}

/// The scene files in the folder, each with the slide that it is the source of.
std::vector<std::pair<fs::path, std::size_t>> earlier_files(const Playlist& playlist,
                                                            const fs::path& folder) {
  std::vector<std::pair<fs::path, std::size_t>> files;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    if (entry.path().filename().string().starts_with('.') || !holds_scene(entry.path())) continue;
    const auto slide = playlist.find(entry.path().string());
    if (!slide)
      throw InputError(fmt::format(
          "{} is no part of this lecture, but would be shown with it. Choose a new or an empty folder.",
          entry.path().string()));
    files.emplace_back(entry.path(), *slide);
  }
  return files;
}

void set_source(Playlist::Slide& slide, const fs::path& path) {
  slide.source = path.string();
  if (slide.document) slide.document->path = path, slide.document->written = time_written(path);
}

}  // namespace

Scene scene_of_slide(const Playlist& playlist, std::size_t index, const Document& shown) {
  const Document* document = document_of(playlist, index, shown);
  return document != nullptr ? document->scene() : open_scene(playlist.slides[index].source).scene;
}

std::size_t save_lecture(Playlist& playlist, const Document& shown, const fs::path& folder) {
  for (Playlist::Slide& slide : playlist.slides) {
    const bool is_stale = slide.document && !slide.document->edited() && time_written(slide.source) &&
                          changed_on_disk(slide, *slide.document);
    if (is_stale) slide.document.reset();
  }
  const std::vector<std::size_t> sequence = playlist.sequence();
  const auto earlier = earlier_files(playlist, folder);
  if (std::error_code error; !fs::create_directories(folder, error) && error)
    throw InputError(fmt::format("{}: cannot make the folder: {}", folder.string(), error.message()));
  // All are written before any is put in place, since a new name may be another slide's old one.
  std::deque<AtomicFile> files;
  for (const std::size_t index : sequence) {
    const Playlist::Slide& slide = playlist.slides[index];
    const Document* document = document_of(playlist, index, shown);
    const bool copied = is_copied(slide, document);
    AtomicFile& file =
        files.emplace_back(folder / fmt::format("{:02}-{}{}", files.size() + 1, stem_of(slide, document),
                                                copied ? extension_of(slide.source) : ".json"));
    copied ? file.write(read_file(slide.source))
           : write_scene(scene_of_slide(playlist, index, shown),
                         [&](std::string_view text) { file.write(text); });
  }
  std::size_t kept_count = 0;
  for (const auto& [path, index] : earlier) {
    Playlist::Slide& slide = playlist.slides[index];
    if (!slide.is_aside && !drops_content(slide, document_of(playlist, index, shown))) continue;
    fs::create_directory(folder / "removed");
    AtomicFile kept(folder / "removed" / path.filename(), AtomicFile::IfExists::number);
    kept.write(read_file(path));
    const fs::path kept_path = kept.commit();
    if (slide.is_aside) set_source(slide, kept_path);
    ++kept_count;
  }
  for (std::size_t i = 0; i < sequence.size(); ++i) {
    Playlist::Slide& slide = playlist.slides[sequence[i]];
    const bool copied = is_copied(slide, document_of(playlist, sequence[i], shown));
    set_source(slide, files[i].commit());
    if (slide.document) slide.document->mark_saved(slide.source, copied);
  }
  for (const auto& [path, index] : earlier) {
    if (!playlist.find(path.string())) fs::remove(path);
  }
  playlist.folder = folder, playlist.rearranged = false;
  return kept_count;
}

}  // namespace efield
