#include "platform/text_encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <memory>

#include "platform/errors.hpp"

namespace efield {
namespace {

struct Conversion {
  std::string text;
  std::size_t unread = 0;  ///< Bytes from the first invalid one to the end.
};

enum class Keep { text, nothing };

Conversion convert(std::string_view bytes, const char* from, const char* to, Keep keep = Keep::text) {
  iconv_t opened = ::iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw std::runtime_error(std::string("this system cannot convert text from ") + from);
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, ::iconv_close);
  Conversion result{.unread = bytes.size()};
  if (keep == Keep::text) result.text.reserve(bytes.size());
  char* input = const_cast<char*>(bytes.data());  // iconv does not write through it
  std::array<char, 1 << 14> block;
  for (bool more = !bytes.empty(); more;) {
    char* output = block.data();
    std::size_t room = block.size();
    more = ::iconv(converter.get(), &input, &result.unread, &output, &room) == static_cast<std::size_t>(-1) &&
           errno == E2BIG;
    if (keep == Keep::text) result.text.append(block.data(), output);
  }
  return result;
}

bool is_ascii(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

const char* guess_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
  if (bytes.size() >= 2 && bytes[0] != '\0' && bytes[1] == '\0') return "UTF-16LE";
  if (bytes.size() >= 2 && bytes[0] == '\0' && bytes[1] != '\0') return "UTF-16BE";
  // Converting UTF-8 to itself would let through sequences beyond the last code point.
  if (is_ascii(bytes) || convert(bytes, "UTF-8", "UTF-16LE", Keep::nothing).unread == 0) return nullptr;
  return "WINDOWS-1252";
}

}  // namespace

std::string to_utf8(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  const char* encoding = guess_encoding(bytes);
  if (encoding == nullptr) return bytes;
  Conversion converted = convert(bytes, encoding, "UTF-8");
  if (converted.unread != 0) {
    throw InputError("line " + std::to_string(1 + std::ranges::count(converted.text, '\n')) +
                     ": this is not text in UTF-8, UTF-16 or Windows-1252");
  }
  return std::move(converted.text);
}

std::u32string decode_utf8(std::string_view text) {
  if (is_ascii(text)) return {text.begin(), text.end()};
  std::u32string points;
  while (!text.empty()) {
    const Conversion part = convert(text, "UTF-8", "UTF-32LE");
    const std::size_t start = points.size();
    points.resize(start + part.text.size() / sizeof(char32_t));
    std::memcpy(points.data() + start, part.text.data(), part.text.size());
    if (part.unread == 0) break;
    points.push_back(U'\uFFFD');
    text = text.substr(text.size() - part.unread + 1);
  }
  return points;
}

std::string encode_utf8(std::u32string_view points) {
  return convert({reinterpret_cast<const char*>(points.data()), points.size() * sizeof(char32_t)}, "UTF-32LE",
                 "UTF-8")
      .text;
}

}  // namespace efield
