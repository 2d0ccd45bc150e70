#pragma once

#include <optional>
#include <utility>

namespace efield {

/// Remembers the last result, and computes again only when what it depends on has changed.
template <class Key, class Value>
class Memo {
 public:
  template <class Compute>
  const Value& get(const Key& key, const Compute& compute) {
    if (key_ != key) {
      value_ = compute();
      key_ = key;
    }
    return value_;
  }

  /// The last result.
  [[nodiscard]] const Value& value() const { return value_; }

 private:
  std::optional<Key> key_;
  Value value_{};
};

}  // namespace efield
