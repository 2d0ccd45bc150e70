// What the program needs to know about the user's desktop.
#pragma once

#include <filesystem>
#include <string>

namespace efield {

/// Whether a window system is named in the environment.
bool has_display();
bool has_wayland();

/// The user's Pictures folder if it exists, else the current folder.
std::filesystem::path pictures_folder();

/// Where settings, and work rescued on closing, are kept. The folders may not exist yet.
std::filesystem::path settings_folder();
std::filesystem::path state_folder();

std::filesystem::path home_folder();

bool stderr_is_terminal();

/// Holds Ctrl+C and requests to terminate back while it lives, so that a command can remove its unfinished
/// file. Make it before any thread is started.
class InterruptWatch {
 public:
  InterruptWatch();
  ~InterruptWatch();
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;

  /// Whether an interrupt is waiting. It ends the program when this object goes.
  [[nodiscard]] static bool interrupted();
};

/// Local time as `2031-04-09-153012`, for file names.
std::string timestamp();

}  // namespace efield
