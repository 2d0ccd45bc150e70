// The readers of other programs' files. Each takes UTF-8, and throws an InputError that names the line.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

#include "platform/errors.hpp"
#include "scene/scene.hpp"

namespace efield {

/// The column limit of a spreadsheet.
inline constexpr std::size_t kMostColumns = 16384;

inline InputError fault_at(std::size_t line, std::string_view cause) {
  return InputError{fmt::format("line {}: {}", line, cause)};
}

inline std::string too_many_charges() { return fmt::format("a scene holds at most {} charges", kMaxCharges); }

/// Keeps the first few warnings, and counts the rest.
class LineWarnings {
 public:
  void add(std::size_t line, std::string_view text) {
    if (++count_ <= kMost) kept_.push_back(fmt::format("line {}: {}", line, text));
  }

  [[nodiscard]] std::vector<std::string> list() const {
    std::vector<std::string> all = kept_;
    if (count_ > kMost) all.push_back(fmt::format("{} more warnings are not shown", count_ - kMost));
    return all;
  }

 private:
  static constexpr std::size_t kMost = 20;
  std::vector<std::string> kept_;
  std::size_t count_ = 0;
};

World read_csv(std::string_view text, LineWarnings& warnings);
World read_pqr(std::string_view text, LineWarnings& warnings);
World read_xyz(std::string_view text, LineWarnings& warnings);

}  // namespace efield
