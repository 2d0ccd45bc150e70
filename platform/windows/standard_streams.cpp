#include "platform/standard_streams.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>
#include <windows.h>
// After windows.h.
#include <shellapi.h>

#include <array>
#include <cstdio>

#include "platform/scope_exit.hpp"
#include "platform/windows/win32.hpp"

namespace efield {
namespace {

bool is_open(HANDLE handle) { return ::GetFileType(handle) != FILE_TYPE_UNKNOWN; }

HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(::_get_osfhandle(::_fileno(stream))); }

// A console takes UTF-16 whatever its code page. Files and pipes get UTF-8.
// On a console, the text replaces the last line.
void write_to_stderr(const std::string& text) {
  HANDLE stream = ::GetStdHandle(STD_ERROR_HANDLE);
  DWORD written = 0;
  if (CONSOLE_SCREEN_BUFFER_INFO screen{}; ::GetConsoleScreenBufferInfo(stream, &screen) != 0) {
    const COORD start{0, screen.dwCursorPosition.Y};
    ::FillConsoleOutputCharacterW(stream, L' ', screen.dwSize.X, start, &written);
    ::SetConsoleCursorPosition(stream, start);
    const std::wstring wide = to_wide(text);
    ::WriteConsoleW(stream, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
  } else {
    ::WriteFile(stream, text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
  }
}

}  // namespace

// The program is marked as one with windows, so that a double click opens no console. It must therefore join
// its parent's console itself.
void reserve_standard_streams() {
  struct Stream {
    std::FILE* file;
    DWORD id;
    HANDLE given = ::GetStdHandle(id);
  };
  const std::array streams{Stream{stdout, STD_OUTPUT_HANDLE}, Stream{stderr, STD_ERROR_HANDLE}};
  const bool has_console = ::AttachConsole(ATTACH_PARENT_PROCESS) != 0;
  for (const auto& [file, id, given] : streams) {
    if (is_open(given) && is_open(handle_of(file))) {
      ::SetStdHandle(id, given);  // joining a console may have replaced it
    } else if (has_console && std::freopen("CONOUT$", "w+", file) != nullptr) {
      ::SetStdHandle(id, handle_of(file));
    } else {
      continue;
    }
    ::_setmode(::_fileno(file), _O_BINARY);  // the same bytes as on other systems
  }
  std::setvbuf(stderr, nullptr, _IONBF, 0);
}

std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** words = ::CommandLineToArgvW(::GetCommandLineW(), &count);
  const ScopeExit release([words] { ::LocalFree(static_cast<void*>(words)); });
  std::vector<std::string> arguments(count);
  for (int i = 0; i < count; ++i) arguments[i] = from_wide(words[i]);
  return arguments;
}

void print_message(std::string_view text) { write_to_stderr(fmt::format("efield: {}\n", text)); }
void print_warning(std::string_view text) { write_to_stderr(fmt::format("efield: warning: {}\n", text)); }
void show_status_line(std::string_view text) { write_to_stderr(std::string(text)); }

void alert_without_terminal(std::string_view text) {
  if (!is_open(::GetStdHandle(STD_ERROR_HANDLE)))
    ::MessageBoxW(nullptr, to_wide(text).c_str(), L"efield", MB_ICONERROR);
}

}  // namespace efield
