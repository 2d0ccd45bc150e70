// The page's files are in memory. Its script copies the settings and the state to the browser's storage.
#include "platform/desktop.hpp"

#include <fmt/chrono.h>

namespace efield {
namespace fs = std::filesystem;

fs::path home_folder() { return "/"; }
fs::path pictures_folder() { return "/"; }
fs::path settings_folder() { return "/settings"; }
fs::path state_folder() { return "/state"; }

std::error_code create_private_folders(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  return error;
}

std::string timestamp() { return fmt::format("{:%Y-%m-%d-%H%M%S}", fmt::localtime(std::time(nullptr))); }

}  // namespace efield
