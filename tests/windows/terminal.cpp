// terminal TEXT COMMAND_LINE: runs the command in a new console, as a user would, and presses Ctrl+C if TEXT
// appears there. It prints what the console then shows, and exits with the command's status.
#include <cstdio>
#include <cstdlib>
#include <functional>

#include "platform/standard_streams.hpp"
#include "platform/windows/win32.hpp"

namespace {

std::string screen_text(HANDLE screen) {
  CONSOLE_SCREEN_BUFFER_INFO layout{};
  ::GetConsoleScreenBufferInfo(screen, &layout);
  std::wstring cells(static_cast<std::size_t>(layout.dwSize.X) * (layout.dwCursorPosition.Y + 1), L' ');
  DWORD count = 0;
  ::ReadConsoleOutputCharacterW(screen, cells.data(), static_cast<DWORD>(cells.size()), {0, 0}, &count);
  return efield::from_wide(cells);
}

/// Returns the command's exit status.
int run(std::wstring command_line, DWORD flags, HANDLE output, const std::function<void()>& meanwhile) {
  STARTUPINFOW start{
      .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output, .hStdError = output};
  PROCESS_INFORMATION started{};
  if (::CreateProcessW(nullptr, command_line.data(), nullptr, nullptr, TRUE, flags, nullptr, nullptr, &start,
                       &started) == 0)
    return 127;
  const efield::Handle process(started.hProcess), thread(started.hThread);
  while (::WaitForSingleObject(process.get(), 50) == WAIT_TIMEOUT) meanwhile();
  DWORD status = 0;
  ::GetExitCodeProcess(process.get(), &status);
  return static_cast<int>(status);
}

}  // namespace

int main(int argc, char** argv) {
  // Only a new process can have a console with no window, and Wine takes seconds to open one.
  if (std::getenv("IN_OWN_CONSOLE") == nullptr) {
    ::SetEnvironmentVariableW(L"IN_OWN_CONSOLE", L"1");
    return run(::GetCommandLineW(), CREATE_NO_WINDOW, ::GetStdHandle(STD_OUTPUT_HANDLE), [] {});
  }
  const std::vector<std::string> arguments = efield::program_arguments(argc, argv);
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const efield::Handle screen(::CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                                            FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0,
                                            nullptr));
  ::SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return TRUE; }, TRUE);

  bool pressed = false;
  const int status = run(efield::to_wide(arguments[2]), 0, screen.get(), [&] {
    if (!pressed && screen_text(screen.get()).find(arguments[1]) != std::string::npos)
      pressed = ::GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0) != 0;
  });
  std::puts(screen_text(screen.get()).c_str());
  return status;
}
