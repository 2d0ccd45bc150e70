#include "platform/host.hpp"

#include <emscripten/val.h>

#include <string>

namespace efield {

bool in_browser() { return true; }
double slice_seconds() { return 0.015; }

std::string_view control_key_name() {
  const auto system = emscripten::val::global("navigator")["platform"].as<std::string>();
  return system.starts_with("Mac") || system.starts_with("iP") ? "Cmd" : "Ctrl";
}

}  // namespace efield
