#include "platform/windows/win32.hpp"

#include <array>

namespace efield {

std::wstring to_wide(std::string_view text) {
  std::wstring wide(text.size(), 0);
  const int size = static_cast<int>(text.size());
  wide.resize(::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string from_wide(std::wstring_view text) {
  std::string narrow(3 * text.size(), 0);
  narrow.resize(::WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), narrow.data(),
                                      static_cast<int>(narrow.size()), nullptr, nullptr));
  return narrow;
}

std::string describe_error(DWORD error) {
  std::array<wchar_t, 512> words{};
  constexpr DWORD kFlags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS;
  const DWORD count =
      ::FormatMessageW(kFlags, nullptr, error, 0, words.data(), static_cast<DWORD>(words.size()), nullptr);
  if (count == 0) return "error " + std::to_string(error);
  const std::string text = from_wide({words.data(), count});
  return text.substr(0, text.find_last_not_of(". \r\n") + 1);
}

Handle make_dependent_job() {
  Handle job(::CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  // What such a process starts in turn is left alone: it may be a program that a file dialog has opened.
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  ::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

}  // namespace efield
