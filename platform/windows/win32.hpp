// What every caller of the Windows API needs. The program's text is UTF-8, and the API's is UTF-16.
#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

namespace efield {

/// In both directions, invalid sequences become U+FFFD.
std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view text);

/// The system's words for a code of GetLastError(), with no full stop.
std::string describe_error(DWORD error);

struct CloseKernelObject {
  void operator()(HANDLE handle) const {
    if (handle != INVALID_HANDLE_VALUE) ::CloseHandle(handle);
  }
};
using Handle = std::unique_ptr<void, CloseKernelObject>;

/// A job object whose processes end when its handle is closed, as it is even by a crash.
Handle make_dependent_job();

}  // namespace efield
