#include "platform/standard_streams.hpp"

#include <emscripten/console.h>

#include <string>

namespace efield {

void print_message(std::string_view text) {
  emscripten_console_warn(("efield: " + std::string(text)).c_str());
}

}  // namespace efield
