#include "platform/process.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <random>

#include "platform/windows/win32.hpp"

namespace efield {
namespace {

/// The argument as the C library of the child will read it back. Backslashes are special only before a quote.
std::wstring quoted(const std::string& argument) {
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t character : to_wide(argument)) {
    if (character == L'"') text.append(backslashes + 1, L'\\');
    backslashes = character == L'\\' ? backslashes + 1 : 0;
    text += character;
  }
  return text.append(backslashes, L'\\') + L'"';
}

/// Windows' own search would try the current folder first, which may hold anybody's files.
std::wstring find_on_path(const std::string& name) {
  constexpr DWORD kLongest = 32768;
  std::wstring folders(kLongest, 0), found(kLongest, 0);
  if (::GetEnvironmentVariableW(L"PATH", folders.data(), kLongest) == 0) return {};
  found.resize(
      ::SearchPathW(folders.c_str(), to_wide(name).c_str(), L".exe", kLongest, found.data(), nullptr));
  return found;
}

/// A file that child processes inherit and append to, and that goes when the last of them closes it.
Handle scratch_file() {
  const auto path =
      std::filesystem::temp_directory_path() / fmt::format("efield-{:08x}.tmp", std::random_device{}());
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  return Handle(::CreateFileW(path.c_str(), GENERIC_READ | FILE_APPEND_DATA, 0, &inherited, CREATE_NEW,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

}  // namespace

struct Process::Child {
  Handle job = make_dependent_job();
  Handle output = scratch_file();
  Handle process, input;

  /// Ends its input, and returns whether it has exited within the time.
  bool wait(DWORD milliseconds) {
    input.reset();
    return ::WaitForSingleObject(process.get(), milliseconds) != WAIT_TIMEOUT;
  }
};

// Output goes to a file, since a second pipe could deadlock.
Process::Process(std::vector<std::string> arguments) : child_(std::make_unique<Child>()) {
  const auto failure = [&] {
    const DWORD error = ::GetLastError();
    return fmt::format("cannot start {}: {}", arguments[0], describe_error(error));
  };
  constexpr DWORD kPipeBytes = 1 << 20;
  HANDLE reading = nullptr, writing = nullptr;
  if (child_->output.get() == INVALID_HANDLE_VALUE ||
      ::CreatePipe(&reading, &writing, nullptr, kPipeBytes) == 0)
    throw std::runtime_error(failure());
  const Handle their_end(reading);
  child_->input.reset(writing);
  ::SetHandleInformation(reading, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  const std::wstring program = find_on_path(arguments[0]);
  if (program.empty()) throw ProgramNotFound(failure());
  std::wstring command_line;
  for (const std::string& argument : arguments) command_line += quoted(argument) + L' ';
  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = reading,
                     .hStdOutput = child_->output.get(),
                     .hStdError = child_->output.get()};
  PROCESS_INFORMATION started{};
  if (::CreateProcessW(program.c_str(), command_line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW,
                       nullptr, nullptr, &start, &started) == 0)
    throw ProgramNotFound(failure());
  ::CloseHandle(started.hThread);
  child_->process.reset(started.hProcess);
  ::AssignProcessToJobObject(child_->job.get(), started.hProcess);
}

Process::~Process() {
  ::TerminateProcess(child_->process.get(), 1);
  child_->wait(INFINITE);
}

bool Process::write(std::string_view bytes) const {
  constexpr std::size_t kMostAtOnce = 1 << 24;
  for (DWORD sent = 0; !bytes.empty(); bytes.remove_prefix(sent)) {
    const auto count = static_cast<DWORD>(std::min(bytes.size(), kMostAtOnce));
    if (::WriteFile(child_->input.get(), bytes.data(), count, &sent, nullptr) == 0) return false;
  }
  return true;
}

bool Process::try_finish() { return child_->wait(0); }

Process::Result Process::finish() {
  child_->wait(INFINITE);
  DWORD status = 0;
  ::GetExitCodeProcess(child_->process.get(), &status);
  return {static_cast<int>(status), output()};
}

std::string Process::output() const {
  std::string text;
  std::array<char, 4096> block{};
  for (DWORD count = 0;; text.append(block.data(), count)) {
    OVERLAPPED from{};
    from.Offset = static_cast<DWORD>(text.size());
    if (::ReadFile(child_->output.get(), block.data(), sizeof block, &count, &from) == 0 || count == 0) break;
  }
  std::erase(text, '\r');
  return text;
}

int Process::id() const { return static_cast<int>(::GetProcessId(child_->process.get())); }

std::string_view how_to_install_ffmpeg() {
  return "install it in a terminal with \"winget install ffmpeg\", and start efield again";
}

}  // namespace efield
