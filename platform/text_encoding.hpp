#pragma once

#include <string>
#include <string_view>

namespace efield {

/// A text file's bytes as UTF-8 without a byte order mark. Reads UTF-8, UTF-16 and, failing those,
/// Windows-1252. Throws InputError for anything else.
std::string to_utf8(std::string bytes);

/// The code points of UTF-8 text. Invalid bytes become U+FFFD.
std::u32string decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view points);

}  // namespace efield
