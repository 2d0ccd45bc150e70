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
  std::string source;  ///< Its file or built-in scene; empty for a new one.
  Scene scene;

  /// The view and the layers are no edits.
  [[nodiscard]] bool has_same_edits(const UnsavedScene& other) const;
};

/// One window's copies of its unsaved scenes. The folder is locked while this object lives, so one that is
/// there and not locked was left by a crash.
class AutosaveFolder {
 public:
  struct Copy {
    std::string source;
    std::filesystem::path file;
  };

  /// Makes a folder of its own in `parent`. Throws if it cannot.
  static std::unique_ptr<AutosaveFolder> create(const std::filesystem::path& parent);
  /// Locks those in `parent` that a crash has left with copies in them.
  static std::vector<std::unique_ptr<AutosaveFolder>> abandoned(const std::filesystem::path& parent);

  AutosaveFolder(std::filesystem::path path, std::unique_ptr<FileLock> lock)
      : path_(std::move(path)), lock_(std::move(lock)) {}

  /// Writes the scenes that have changed, and only then removes the copies that are out of date.
  void store(const std::vector<UnsavedScene>& scenes, const std::stop_token& stop = {});
  [[nodiscard]] std::vector<Copy> copies() const;
  /// Deletes the folder. Without this, it stays.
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
