#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace efield {

/// A request that the user choose a file.
struct FileRequest {
  const char* title;
  std::filesystem::path start;  ///< The folder to start in, followed by the file name to suggest.
  std::string extension;
  bool saving = false;
  std::function<void(const std::filesystem::path&)> then;

  /// With no extension, it asks for a folder to save into, which need not exist.
  [[nodiscard]] bool is_for_folder() const { return extension.empty(); }
};

}  // namespace efield
