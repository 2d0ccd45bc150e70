#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>

#include "platform/text_encoding.hpp"

namespace efield {

bool append_windows_1252(std::string_view bytes, std::string& text) {
  iconv_t opened = ::iconv_open("UTF-8", "WINDOWS-1252");
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw std::runtime_error("this system cannot convert text from Windows-1252");
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, ::iconv_close);

  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  std::size_t unread = bytes.size(), room = 3 * unread - 2 * std::ranges::count_if(bytes, is_ascii);
  text.resize(text.size() + room);
  char* input = const_cast<char*>(bytes.data());  // iconv does not write through it
  char* output = text.data() + text.size() - room;
  ::iconv(converter.get(), &input, &unread, &output, &room);
  text.resize(text.size() - room);
  return unread == 0;
}

}  // namespace efield
