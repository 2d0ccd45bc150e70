#pragma once

#include <filesystem>
#include <memory>

namespace efield {

/// An exclusive lock on a file. The system releases it when the program ends, even by a crash.
class FileLock {
 public:
  /// Creates the file if necessary. Null if the lock is already held or the file cannot be opened.
  static std::unique_ptr<FileLock> try_take(const std::filesystem::path& path);

  explicit FileLock(int descriptor) : descriptor_(descriptor) {}
  ~FileLock();  // NOLINT(performance-trivially-destructible): that is so only in the page
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  [[maybe_unused]] int descriptor_;  ///< The page has none.
};

}  // namespace efield
