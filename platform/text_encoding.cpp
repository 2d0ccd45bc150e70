#include "platform/text_encoding.hpp"

#include <utf8.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <optional>

#include "platform/errors.hpp"

namespace efield {
namespace {

/// None unless the bytes start with UTF-16's byte order mark, or with an ASCII character in UTF-16.
std::optional<std::endian> utf16_byte_order(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != '\0' && bytes[1] == '\0')) return std::endian::little;
  if (bytes.starts_with("\xFE\xFF") || (bytes[0] == '\0' && bytes[1] != '\0')) return std::endian::big;
  return std::nullopt;
}

/// Returns false at the first fault.
bool append_utf16(std::string_view bytes, std::endian order, std::string& text) {
  const std::size_t high = order == std::endian::little ? 1 : 0;
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i)
    units[i] = static_cast<char16_t>((bytes[2 * i + high] & 0xFF) << 8 | (bytes[2 * i + 1 - high] & 0xFF));
  try {
    utf8::utf16to8(units.begin() + (units.starts_with(u'\uFEFF') ? 1 : 0), units.end(),
                   std::back_inserter(text));
  } catch (const utf8::exception&) {
    return false;
  }
  return bytes.size() % 2 == 0;
}

}  // namespace

std::string to_utf8(std::string bytes, bool* is_windows_1252) {
  if (utf8::starts_with_bom(bytes)) bytes.erase(0, 3);
  const auto order = utf16_byte_order(bytes);
  if (!order && utf8::is_valid(bytes)) return bytes;
  if (!order && is_windows_1252 != nullptr) *is_windows_1252 = true;
  std::string text;
  if (order ? append_utf16(bytes, *order, text) : append_windows_1252(bytes, text)) return text;
  throw InputError("line " + std::to_string(1 + std::ranges::count(text, '\n')) +
                   ": this is not text in UTF-8, UTF-16 or Windows-1252");
}

std::u32string decode_utf8(std::string_view text) {
  // The appended space terminates a truncated sequence, for which utfcpp 3 would throw.
  std::u32string points = utf8::utf8to32(utf8::replace_invalid(std::string(text) + ' '));
  points.pop_back();
  return points;
}

std::string encode_utf8(std::u32string_view points) { return utf8::utf32to8(points); }

std::size_t whole_characters(std::string_view text, std::size_t most) {
  if (text.size() <= most) return text.size();
  constexpr std::size_t kLongestCharacter = 4;
  std::size_t length = most;
  // A character starts wherever valid text does.
  const auto starts_at = [&](std::size_t at) {
    return utf8::find_invalid(text.substr(at, kLongestCharacter)) != 0;
  };
  while (length > 0 && !starts_at(length)) --length;
  return length;
}

}  // namespace efield
