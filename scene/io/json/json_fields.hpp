#pragma once

#include <fmt/format.h>

#include <glm/vec2.hpp>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/errors.hpp"
#include "scene/display.hpp"
#include "scene/io/json/json_text.hpp"
#include "scene/io/plain_text.hpp"
#include "scene/units/quantity.hpp"

namespace efield {

inline constexpr Measure kCoordinate{Dimension::length};
inline constexpr Measure kSize{Dimension::length, Sign::positive};

/// Collects one warning for each distinct unknown key, however many objects repeat it.
class UnknownKeys {
 public:
  void add(const std::string& path, const std::string& key, std::span<const std::string_view> known);
  /// Adds a warning of another kind, unless there are many already.
  void add_other(std::string warning) {
    if (warnings_.size() < 20) warnings_.push_back(std::move(warning));
  }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  std::set<std::string> seen_;
  std::vector<std::string> warnings_;
};

/// Typed access to the members of a JSON object. Its faults name the member's full path.
/// On destruction, the members that nobody asked for are reported as unknown.
class JsonFields {
 public:
  JsonFields(const nlohmann::json& object, std::string path, UnknownKeys& unknown);
  ~JsonFields();
  JsonFields(const JsonFields&) = delete;
  JsonFields& operator=(const JsonFields&) = delete;

  /// Null for a missing member.
  const nlohmann::json* find(std::string_view key);
  /// A missing member reads as an empty object.
  JsonFields object(std::string_view key);
  /// A missing member reads as an empty list.
  std::span<const nlohmann::json> list(std::string_view key);
  /// The object at `index` in the list under `key`.
  JsonFields element(std::string_view key, std::size_t index);

  std::optional<double> quantity(std::string_view key, Measure measure);
  double required(std::string_view key, Measure measure);
  /// Reads `value`, which is nested within the member `key`, as a quantity. Faults name `key`.
  [[nodiscard]] double quantity_in(const nlohmann::json& value, std::string_view key, Measure measure) const;
  glm::dvec2 point(std::string_view x, std::string_view y) {
    return {required(x, kCoordinate), required(y, kCoordinate)};
  }
  std::optional<int> integer(std::string_view key, int least, int most);
  std::optional<bool> flag(std::string_view key);
  std::optional<std::string> text(std::string_view key);

  /// The enumerator that the member names.
  template <class Enum>
  std::optional<Enum> choice(std::string_view key, std::span<const std::string_view> names) {
    const auto name = text(key);
    if (!name) return std::nullopt;
    if (const auto value = named<Enum>(names, *name)) return value;
    throw fault(key, fmt::format("\"{}\" is not one of {}", excerpt(*name), fmt::join(names, ", ")));
  }

  /// Adds a warning about this object.
  void warn(std::string_view text) { unknown_.add_other(fmt::format("{}: {}", path_, text)); }
  [[nodiscard]] JsonFault fault(std::string_view key, std::string_view cause) const;
  /// Calls `work`, and rethrows any InputError as a JsonFault of the member `key`.
  template <class Work>
  auto with_key_context(std::string_view key, const Work& work) const {
    try {
      return work();
    } catch (const InputError& error) {
      throw fault(key, error.what());
    }
  }

 private:
  [[nodiscard]] std::string path_to(std::string_view key) const;

  const nlohmann::json& object_;
  std::string path_;
  UnknownKeys& unknown_;
  std::vector<std::string_view> asked_;
};

}  // namespace efield
