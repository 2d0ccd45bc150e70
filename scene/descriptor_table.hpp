// Tables with one row for each enumerator of an enum whose last enumerator is `count`. A row has the members
// `kind`, the enumerator, and `key`, its name in files.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace efield {

/// Whether every enumerator has its row, in order. Tables assert this so that enumerators can index them.
template <class Row, std::size_t kCount>
constexpr bool is_complete(const std::array<Row, kCount>& table) {
  for (std::size_t i = 0; i < kCount; ++i) {
    if (static_cast<std::size_t>(table[i].kind) != i || table[i].key.empty()) return false;
  }
  return kCount == static_cast<std::size_t>(decltype(Row::kind)::count);
}

template <class Row, std::size_t kCount>
constexpr std::array<std::string_view, kCount> keys_of(const std::array<Row, kCount>& table) {
  std::array<std::string_view, kCount> keys;
  for (std::size_t i = 0; i < kCount; ++i) keys[i] = table[i].key;
  return keys;
}

}  // namespace efield
