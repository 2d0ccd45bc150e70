#include "platform/desktop.hpp"

#include <fmt/core.h>
#include <shlobj.h>

#include <atomic>

#include "platform/scope_exit.hpp"
#include "platform/windows/win32.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

/// Empty if the user has no such folder.
fs::path known_folder(const KNOWNFOLDERID& id) {
  wchar_t* name = nullptr;
  const ScopeExit release([&] { ::CoTaskMemFree(name); });
  return SUCCEEDED(::SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &name)) ? name : fs::path();
}

// This stands for a pending signal. It cannot be a member, since Windows passes its handler no context.
std::atomic<bool>& interrupt_pending() {
  static std::atomic<bool> pending = false;
  return pending;
}

BOOL WINAPI note_interrupt(DWORD event) {
  interrupt_pending() = true;
  // When the terminal closes, Windows ends the program once this returns, or else after a few seconds.
  if (event == CTRL_CLOSE_EVENT) ::Sleep(INFINITE);
  return TRUE;
}

}  // namespace

bool has_display() { return true; }
bool has_wayland() { return false; }

fs::path pictures_folder() {
  const fs::path folder = known_folder(FOLDERID_Pictures);
  std::error_code ignored;
  return fs::is_directory(folder, ignored) ? folder : fs::current_path(ignored);
}

fs::path settings_folder() { return known_folder(FOLDERID_RoamingAppData) / "efield"; }
fs::path state_folder() { return known_folder(FOLDERID_LocalAppData) / "efield"; }

// Folders under AppData inherit permissions that keep other users out.
std::error_code create_private_folders(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  return error;
}

fs::path home_folder() { return known_folder(FOLDERID_Profile); }

InterruptWatch::InterruptWatch() { ::SetConsoleCtrlHandler(note_interrupt, TRUE); }

InterruptWatch::~InterruptWatch() {
  if (interrupted()) ::TerminateProcess(::GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
  ::SetConsoleCtrlHandler(note_interrupt, FALSE);
}

bool InterruptWatch::interrupted() { return interrupt_pending(); }

bool stderr_is_terminal() {
  DWORD mode = 0;
  return ::GetConsoleMode(::GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

std::string timestamp() {
  SYSTEMTIME now{};
  ::GetLocalTime(&now);
  return fmt::format("{}-{:02}-{:02}-{:02}{:02}{:02}", now.wYear, now.wMonth, now.wDay, now.wHour,
                     now.wMinute, now.wSecond);
}

}  // namespace efield
