#pragma once

#include <string>
#include <string_view>

namespace efield {

/// A text file's bytes as UTF-8 without a byte order mark. Reads UTF-8, UTF-16 and, failing those,
/// Windows-1252, for which it sets `is_windows_1252`. Throws InputError, naming the line, for anything else.
std::string to_utf8(std::string bytes, bool* is_windows_1252 = nullptr);

/// Appends Windows-1252 text to `text` as UTF-8. Returns false at the first byte that has no meaning there.
bool append_windows_1252(std::string_view bytes, std::string& text);

/// The code points of UTF-8 text. Invalid sequences become U+FFFD.
std::u32string decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view points);

/// The length of the longest prefix of UTF-8 text that has at most `most` bytes and splits no character.
std::size_t whole_characters(std::string_view text, std::size_t most);

}  // namespace efield
