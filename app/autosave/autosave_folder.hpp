#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "platform/file_lock.hpp"
#include "scene/scene.hpp"

namespace efield {

struct UnsavedScene {
  std::string source;  ///< The scene's file or built-in name. Empty for a new scene.
  Scene scene;

  /// Ignores the view and the display settings, which do not count as edits.
  [[nodiscard]] bool has_same_edits(const UnsavedScene& other) const;
};

/// One window's copies of its unsaved scenes. The folder is locked while this object lives, so an unlocked
/// folder was left by a crash.
class AutosaveFolder {
 public:
  struct Copy {
    std::string source;
    std::filesystem::path file;
  };

  /// Creates and locks a new folder in `parent`. Throws on failure.
  static std::unique_ptr<AutosaveFolder> create(const std::filesystem::path& parent);
  /// Locks and returns the folders in `parent` that a crash has left with copies in them.
  static std::vector<std::unique_ptr<AutosaveFolder>> abandoned(const std::filesystem::path& parent);

  AutosaveFolder(std::filesystem::path path, std::unique_ptr<FileLock> lock)
      : path_(std::move(path)), lock_(std::move(lock)) {}

  /// Writes the scenes that have changed, and only then removes the copies that are out of date.
  void store(const std::vector<UnsavedScene>& scenes, const std::stop_token& stop = {});
  [[nodiscard]] std::vector<Copy> copies() const;
  /// Deletes the folder, which ends its use. The destructor does not.
  void remove();

 private:
  struct Stored {
    UnsavedScene scene;
    std::filesystem::path file;
  };

  std::filesystem::path path_;
  std::unique_ptr<FileLock> lock_;
  std::vector<Stored> stored_;
  int files_written_ = 0;
};

}  // namespace efield
