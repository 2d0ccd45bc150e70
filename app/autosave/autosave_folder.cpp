#include "app/autosave/autosave_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "platform/desktop.hpp"
#include "platform/errors.hpp"
#include "platform/files.hpp"
#include "scene/io/json/scene_file.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kPrefix = "autosave-";

fs::path source_file(fs::path copy) { return copy.replace_extension(".source"); }

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (auto entry = fs::directory_iterator(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error))
    paths.push_back(entry->path());
  std::ranges::sort(paths);
  return paths;
}

// The scene file is committed last, so that every scene file has its .source file.
void write_copy(const UnsavedScene& unsaved, const fs::path& path, const std::stop_token& stop) {
  AtomicFile file(path);
  write_scene(unsaved.scene, [&](std::string_view text) {
    if (stop.stop_requested()) throw Stopped();
    file.write(text);
  });
  AtomicFile source(source_file(path));
  source.write(unsaved.source);
  source.commit();
  file.commit();
}

}  // namespace

bool UnsavedScene::has_same_edits(const UnsavedScene& other) const {
  return source == other.source && scene.title == other.scene.title && scene.notes == other.scene.notes &&
         scene.instruments == other.scene.instruments && scene.lesson == other.scene.lesson &&
         scene.world == other.scene.world;
}

std::unique_ptr<AutosaveFolder> AutosaveFolder::create(const fs::path& parent) {
  const fs::path path = parent / fmt::format("{}{}-{:08x}", kPrefix, timestamp(), std::random_device{}());
  std::error_code error = create_private_folders(path);
  auto lock = FileLock::try_take(path / "lock");
  if (!lock) {
    const std::string cause = error ? error.message() : "no file can be made and locked there";
    fs::remove_all(path, error);
    throw std::runtime_error(fmt::format("{}: cannot write: {}", parent.string(), cause));
  }
  return std::make_unique<AutosaveFolder>(path, std::move(lock));
}

std::vector<std::unique_ptr<AutosaveFolder>> AutosaveFolder::abandoned(const fs::path& parent) {
  std::vector<std::unique_ptr<AutosaveFolder>> folders;
  for (const fs::path& path : entries_of(parent)) {
    // A folder that holds only its lock file may be one that another window is about to lock.
    if (!path.filename().string().starts_with(kPrefix) || entries_of(path).size() < 2) continue;
    auto lock = FileLock::try_take(path / "lock");
    if (!lock) continue;
    auto folder = std::make_unique<AutosaveFolder>(path, std::move(lock));
    if (folder->copies().empty()) {
      folder->remove();
    } else {
      folders.push_back(std::move(folder));
    }
  }
  return folders;
}

void AutosaveFolder::store(const std::vector<UnsavedScene>& scenes, const std::stop_token& stop) {
  for (const UnsavedScene& scene : scenes) {
    if (std::ranges::any_of(stored_, [&](const Stored& old) { return old.scene.has_same_edits(scene); }))
      continue;
    const fs::path file = path_ / fmt::format("{:06}.json", ++files_written_);
    write_copy(scene, file, stop);
    stored_.push_back({scene, file});
  }
  std::erase_if(stored_, [&](const Stored& old) {
    if (std::ranges::any_of(scenes,
                            [&](const UnsavedScene& scene) { return scene.has_same_edits(old.scene); }))
      return false;
    std::error_code ignored;
    fs::remove(old.file, ignored);
    fs::remove(source_file(old.file), ignored);
    return true;
  });
}

std::vector<AutosaveFolder::Copy> AutosaveFolder::copies() const {
  std::vector<Copy> found;
  for (const fs::path& file : entries_of(path_)) {
    if (file.extension() != ".json") continue;
    try {
      found.push_back({read_file(source_file(file)), file});
    } catch (const InputError&) {
      found.push_back({"", file});
    }
  }
  return found;
}

void AutosaveFolder::remove() {
  std::error_code ignored;
  for (const fs::path& file : entries_of(path_)) fs::remove(file, ignored);
  lock_.reset();  // Windows cannot delete a file that is locked
  fs::remove_all(path_, ignored);
  stored_.clear();
}

}  // namespace efield
