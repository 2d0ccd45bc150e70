#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "render/image.hpp"

namespace efield {

/// Encodes a PNG strip by strip, so that a huge picture is never in memory whole.
class PngWriter {
 public:
  PngWriter(int width, int height, std::function<void(std::string_view)> write);
  ~PngWriter();
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;

  void add_rows(const Image& strip);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

inline std::string encode_png(const Image& image) {
  std::string bytes;
  PngWriter writer(image.width, image.height, [&](std::string_view part) { bytes += part; });
  writer.add_rows(image);
  writer.finish();
  return bytes;
}

}  // namespace efield
