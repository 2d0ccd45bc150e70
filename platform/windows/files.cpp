#include "platform/files.hpp"

#include <fmt/core.h>
#include <io.h>

#include <cstdlib>
#include <utility>

#include "platform/errors.hpp"
#include "platform/windows/win32.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

/// The system's code for the C library's last failure.
int last_file_error() { return _doserrno != 0 ? static_cast<int>(_doserrno) : ERROR_WRITE_FAULT; }

/// Returns the system's error code, or zero. It tries for a second while either file is in use, because virus
/// scanners and sync clients briefly open every new file.
int move_file(const fs::path& from, const fs::path& to, DWORD flags) {
  constexpr int kTries = 20, kPauseMilliseconds = 50;
  for (int tries = 1;; ++tries) {
    if (::MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH) != 0) return 0;
    const int error = static_cast<int>(::GetLastError());
    if (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED) return error;
    // Replacing a file that is open counts as denied access.
    if (tries == kTries) return ERROR_SHARING_VIOLATION;
    ::Sleep(kPauseMilliseconds);
  }
}

/// The file that the path leads to, through any links.
fs::path final_path(const fs::path& path) {
  const Handle file(::CreateFileW(path.c_str(), 0, 0, nullptr, OPEN_EXISTING, 0, nullptr));
  std::wstring name(::GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), 0);
  name.resize(::GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0));
  return name.empty() ? path : fs::path(name);
}

bool is_link(const fs::path& path) {
  WIN32_FIND_DATAW entry{};
  HANDLE search = ::FindFirstFileW(path.c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return false;
  ::FindClose(search);
  return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         entry.dwReserved0 == IO_REPARSE_TAG_SYMLINK;
}

}  // namespace

AtomicFile::AtomicFile(const fs::path& path, IfExists if_exists) : target_(path), if_exists_(if_exists) {
  const DWORD old = ::GetFileAttributesW(path.c_str());
  if (old == INVALID_FILE_ATTRIBUTES) {
    if (::GetLastError() == ERROR_INVALID_NAME) fail(ERROR_INVALID_NAME);
  } else if (if_exists == IfExists::replace) {
    if ((old & FILE_ATTRIBUTE_DIRECTORY) != 0)
      throw InputError(fmt::format("{}: cannot write: it is not an ordinary file", path.string()));
    if ((old & FILE_ATTRIBUTE_READONLY) != 0) fail(ERROR_ACCESS_DENIED);
    // Renaming onto a link would replace the link and leave the real file stale.
    if (is_link(path)) target_ = final_path(path);
  }
  const fs::path temporary = hidden_name_beside(target_);
  stream_ = ::_wfopen(temporary.c_str(), L"wbN");  // N keeps it from child processes
  if (stream_ == nullptr) fail(last_file_error());
  temporary_ = temporary;
}

AtomicFile::~AtomicFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (!temporary_.empty()) ::DeleteFileW(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(last_file_error());
}

const fs::path& AtomicFile::temporary_path() { return temporary_; }

fs::path AtomicFile::commit() {
  if (std::fflush(stream_) != 0 || ::_commit(::_fileno(stream_)) != 0) fail(last_file_error());
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(last_file_error());
  if (if_exists_ == IfExists::number) {
    take_free_name();
  } else if (const int error = move_file(temporary_, target_, MOVEFILE_REPLACE_EXISTING)) {
    fail(error);
  }
  temporary_.clear();
  return target_;
}

// A move that may not replace prevents a race in which two processes choose the same name.
void AtomicFile::take_free_name() {
  const fs::path wanted = target_;
  for (int number = 2; const int error = move_file(temporary_, target_, 0); ++number) {
    if (error != ERROR_ALREADY_EXISTS && error != ERROR_FILE_EXISTS) fail(error);
    target_ = numbered_name(wanted, number);
  }
}

void AtomicFile::fail(int error) const {
  const std::string message =
      failure_message(error == ERROR_SHARING_VIOLATION ? "it is open in another program, or protected"
                                                       : describe_error(error));
  for (const int bad_path : {ERROR_FILE_NOT_FOUND, ERROR_PATH_NOT_FOUND, ERROR_ACCESS_DENIED,
                             ERROR_WRITE_PROTECT, ERROR_INVALID_NAME, ERROR_FILENAME_EXCED_RANGE}) {
    if (error == bad_path) throw InputError(message);
  }
  throw std::runtime_error(message);
}

}  // namespace efield
