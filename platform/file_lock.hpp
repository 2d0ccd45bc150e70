#pragma once

#include <filesystem>
#include <memory>

namespace efield {

/// A claim on a file that the system gives up when the program ends, however it ends.
class FileLock {
 public:
  /// Makes the file if need be. Null if someone else has the claim, or it cannot be made.
  static std::unique_ptr<FileLock> try_take(const std::filesystem::path& path);

  explicit FileLock(int descriptor) : descriptor_(descriptor) {}
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace efield
