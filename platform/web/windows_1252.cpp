#include <emscripten/val.h>

#include "platform/text_encoding.hpp"

namespace efield {

bool append_windows_1252(std::string_view bytes, std::string& text) {
  // Browsers read the five bytes that have no meaning as control characters.
  const std::string_view known = bytes.substr(0, bytes.find_first_of("\x81\x8D\x8F\x90\x9D"));
  const auto decoder = emscripten::val::global("TextDecoder").new_(std::string("windows-1252"));
  text += decoder.call<std::string>("decode", emscripten::typed_memory_view(known.size(), known.data()));
  return known.size() == bytes.size();
}

}  // namespace efield
