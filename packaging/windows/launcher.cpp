// efield.com, which terminals run in preference to efield.exe. They would not wait for that, a program with
// windows, nor learn its exit status. They do for this one, which runs it with the same arguments.
#include <cstdio>

#include "platform/windows/win32.hpp"

int main() {
  constexpr DWORD kLongestPath = 32768;
  wchar_t program[kLongestPath];
  const DWORD length = ::GetModuleFileNameW(nullptr, program, kLongestPath);
  ::lstrcpyW(program + length - 3, L"exe");

  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = ::GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = ::GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = ::GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started{};
  if (::CreateProcessW(program, ::GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                       &started) == 0) {
    std::fputs("efield: cannot start efield.exe, which belongs beside efield.com\n", stderr);
    return 1;
  }
  const efield::Handle process(started.hProcess), thread(started.hThread), job = efield::make_dependent_job();
  ::AssignProcessToJobObject(job.get(), process.get());
  // The program gets Ctrl+C too, and may have an unfinished file to remove before it ends.
  ::SetConsoleCtrlHandler(
      [](DWORD /*event*/) -> BOOL {
        ::Sleep(INFINITE);
        return TRUE;
      },
      TRUE);
  ::WaitForSingleObject(process.get(), INFINITE);
  DWORD status = 1;
  ::GetExitCodeProcess(process.get(), &status);
  return static_cast<int>(status);
}
