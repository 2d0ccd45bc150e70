#include "platform/text_encoding.hpp"
#include "platform/windows/win32.hpp"

namespace efield {

bool append_windows_1252(std::string_view bytes, std::string& text) {
  // Windows would turn the five unassigned bytes into control characters.
  const std::string_view valid = bytes.substr(0, bytes.find_first_of("\x81\x8D\x8F\x90\x9D"));
  std::wstring wide(valid.size(), 0);
  const int size = static_cast<int>(valid.size());
  ::MultiByteToWideChar(1252, 0, valid.data(), size, wide.data(), size);
  // In pieces, since from_wide() counts in an int and sets three bytes aside for each character.
  constexpr std::size_t kPiece = 1 << 20;
  for (std::size_t at = 0; at < wide.size(); at += kPiece)
    text += from_wide(std::wstring_view(wide).substr(at, kPiece));
  return valid.size() == bytes.size();
}

}  // namespace efield
