#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace efield {

/// A file compiled into the program by efield_embed() in CMake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};
using EmbeddedFiles = std::span<const EmbeddedFile>;

inline std::string_view embedded_bytes(EmbeddedFiles files, std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return file.bytes;
  }
  throw std::logic_error("no embedded file named " + std::string(name));
}

}  // namespace efield
