#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace efield {

/// 8-bit RGB, top row first.
struct Image {
  static constexpr int kChannels = 3;
  int width = 0, height = 0;
  std::vector<std::uint8_t> bytes;

  Image() = default;
  Image(int columns, int rows)
      : width(columns), height(rows), bytes(static_cast<std::size_t>(columns) * rows * kChannels) {}

  [[nodiscard]] std::size_t offset(int column, int row) const {
    return (static_cast<std::size_t>(row) * width + column) * kChannels;
  }
};

}  // namespace efield
