#include "platform/desktop.hpp"

#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string_view>

namespace efield {
namespace fs = std::filesystem;
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

fs::path xdg_folder(const char* variable, const char* fallback) {
  const fs::path configured = environment(variable);
  return configured.is_absolute() ? configured : home_folder() / fallback;
}

constexpr std::array kInterrupts{SIGINT, SIGTERM, SIGHUP};

void mask_interrupts(int how) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kInterrupts) {
    // Ignored signals other than SIGINT stay unblocked: a blocked SIGHUP would show as pending even under
    // nohup.
    struct sigaction action{};
    ::sigaction(signal, nullptr, &action);
    if (signal == SIGINT || action.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  ::pthread_sigmask(how, &signals, nullptr);
}

// The folder has a translated name on many desktops; xdg-user-dirs records it.
fs::path configured_pictures_folder(const fs::path& home) {
  std::ifstream file(xdg_folder("XDG_CONFIG_HOME", ".config") / "user-dirs.dirs");
  constexpr std::string_view kKey = "XDG_PICTURES_DIR=\"";
  constexpr std::string_view kHome = "$HOME/";
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(kKey)) continue;
    const std::string value = line.substr(kKey.size(), line.rfind('"') - kKey.size());
    return value.starts_with(kHome) ? home / value.substr(kHome.size()) : fs::path(value);
  }
  return home / "Pictures";
}

}  // namespace

bool has_display() { return !environment("DISPLAY").empty() || has_wayland(); }

bool has_wayland() { return !environment("WAYLAND_DISPLAY").empty(); }

fs::path pictures_folder() {
  const fs::path folder = configured_pictures_folder(home_folder());
  std::error_code ignored;
  return fs::is_directory(folder, ignored) ? folder : fs::current_path(ignored);
}

fs::path settings_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config") / "efield"; }
fs::path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state") / "efield"; }

std::error_code create_private_folders(const fs::path& folder) {
  fs::path parent;
  for (const fs::path& name : folder) {
    parent /= name;
    if (::mkdir(parent.c_str(), S_IRWXU) != 0 && errno != EEXIST) return {errno, std::generic_category()};
  }
  return {};
}

fs::path home_folder() {
  if (std::string home = environment("HOME"); !home.empty()) return home;
  const passwd* user = ::getpwuid(::getuid());
  return user == nullptr ? "" : user->pw_dir;
}

InterruptWatch::InterruptWatch() { mask_interrupts(SIG_BLOCK); }
InterruptWatch::~InterruptWatch() { mask_interrupts(SIG_UNBLOCK); }

bool InterruptWatch::interrupted() {
  sigset_t pending;
  ::sigpending(&pending);
  return std::ranges::any_of(kInterrupts, [&](int signal) { return sigismember(&pending, signal) == 1; });
}

bool stderr_is_terminal() { return ::isatty(STDERR_FILENO) != 0; }

std::string timestamp() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&now, &local);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d-%H%M%S", &local)};
}

}  // namespace efield
