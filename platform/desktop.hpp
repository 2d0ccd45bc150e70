// What the program needs to know about the user's desktop.
#pragma once

#include <filesystem>
#include <string>
#include <system_error>

namespace efield {

/// Whether a window system is named in the environment.
bool has_display();
bool has_wayland();

/// The user's Pictures folder if it exists, else the current folder.
std::filesystem::path pictures_folder();

/// Where settings, and work rescued on closing, are kept. The folders may not exist yet.
std::filesystem::path settings_folder();
std::filesystem::path state_folder();

/// Creates the folder and any missing parents for the user alone, as the XDG specification asks. Those that
/// exist keep their permissions.
std::error_code create_private_folders(const std::filesystem::path& folder);

std::filesystem::path home_folder();

bool stderr_is_terminal();

/// Blocks Ctrl+C and termination signals during its lifetime, so that a command can remove its unfinished
/// file. Construct it before any thread is started.
class InterruptWatch {
 public:
  InterruptWatch();
  ~InterruptWatch();
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;

  /// Whether a signal is pending. The signal ends the program when this object is destroyed.
  [[nodiscard]] static bool interrupted();
};

/// Local time as `2031-04-09-153012`, for file names.
std::string timestamp();

}  // namespace efield
