#pragma once

#include <fmt/format.h>

#include <functional>
#include <glm/vec2.hpp>
#include <string>
#include <string_view>

namespace efield {

/// Text as a JSON string. Invalid UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

/// The shortest digits that read back to the same double. Throws for NaN and infinity, which JSON lacks.
std::string json_number(double value);

/// Returns `value`, or throws InputError if it is outside the range that the reader accepts. Motion can carry
/// a charge out of range, and an unreadable file must not replace a good one.
double checked_for_saving(double value);

/// Takes a key of an object, and its value as JSON.
using MemberWriter = std::function<void(std::string_view, std::string_view)>;

/// Builds a JSON object on one line.
class JsonObject {
 public:
  JsonObject() { members_.reserve(256); }

  /// `value` is already JSON.
  JsonObject& raw(std::string_view key, std::string_view value) {
    members_.append(members_.empty() ? "\"" : ", \"").append(key).append("\": ").append(value);
    return *this;
  }
  JsonObject& number(std::string_view key, double value);
  JsonObject& text(std::string_view key, std::string_view value) { return raw(key, json_string(value)); }
  JsonObject& flag(std::string_view key, bool value) { return raw(key, value ? "true" : "false"); }

  JsonObject& point(std::string_view x, std::string_view y, glm::dvec2 at) {
    return number(x, checked_for_saving(at.x)).number(y, checked_for_saving(at.y));
  }
  JsonObject& ends(glm::dvec2 a, glm::dvec2 b) { return point("x1", "y1", a).point("x2", "y2", b); }

  [[nodiscard]] std::string str() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

/// A JSON list of the items, each converted by `to_json`.
template <class Range, class ToJson>
std::string json_list(const Range& items, const ToJson& to_json, std::string_view separator = ", ") {
  std::string text = "[";
  for (const auto& item : items) {
    if (text.size() > 1) text += separator;
    text += to_json(item);
  }
  return text + "]";
}

}  // namespace efield
