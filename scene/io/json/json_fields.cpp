#include "scene/io/json/json_fields.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <nlohmann/json.hpp>
#include <numeric>

namespace efield {
namespace {

using nlohmann::json;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

bool resembles(std::string_view typed, std::string_view key) {
  return typed.size() <= key.size() + 2 &&
         edit_distance(lowered(typed), key) <= (key.size() + 1) / 4 + (key.size() > 4 ? 1 : 0);
}

}  // namespace

void UnknownKeys::add(const std::string& path, const std::string& key,
                      std::span<const std::string_view> known) {
  constexpr std::size_t kMostWarnings = 20;
  if (warnings_.size() >= kMostWarnings || !seen_.insert(path.substr(0, path.find('[')) + "." + key).second)
    return;
  const auto similar =
      std::ranges::find_if(known, [&](std::string_view name) { return resembles(key, name); });
  warnings_.push_back(
      fmt::format("unknown key \"{}\"{} is ignored{}", excerpt(key), path.empty() ? "" : " in " + path,
                  similar == known.end() ? "" : fmt::format("; did you mean \"{}\"?", *similar)));
}

JsonFields::JsonFields(const json& object, std::string path, UnknownKeys& unknown)
    : object_(object), path_(std::move(path)), unknown_(unknown) {
  if (!object.is_object()) {
    throw JsonFault(path_, fmt::format("{}: expected an object in {{ }}, but found {}",
                                       path_.empty() ? "the scene" : path_, object.type_name()));
  }
}

JsonFields::~JsonFields() {
  if (std::uncaught_exceptions() > 0) return;  // the reading was cut short
  for (const auto& member : *object_.get_ptr<const json::object_t*>()) {
    if (std::ranges::find(asked_, member.first) == asked_.end()) unknown_.add(path_, member.first, asked_);
  }
}

const json* JsonFields::find(std::string_view key) {
  asked_.push_back(key);
  const auto member = object_.find(key);
  return member == object_.end() ? nullptr : &*member;
}

JsonFields JsonFields::object(std::string_view key) {
  static const json kEmpty = json::object();
  const json* member = find(key);
  return {member == nullptr ? kEmpty : *member, path_to(key), unknown_};
}

std::span<const json> JsonFields::list(std::string_view key) {
  const json* member = find(key);
  if (member == nullptr) return {};
  if (!member->is_array())
    throw fault(key, fmt::format("expected a list in [ ], but found {}", member->type_name()));
  return member->get_ref<const json::array_t&>();
}

JsonFields JsonFields::element(std::string_view key, std::size_t index) {
  return {object_.at(key).at(index), fmt::format("{}[{}]", path_to(key), index), unknown_};
}

std::optional<double> JsonFields::quantity(std::string_view key, Measure measure) {
  const json* member = find(key);
  if (member == nullptr) return std::nullopt;
  return quantity_in(*member, key, measure);
}

double JsonFields::quantity_in(const json& value, std::string_view key, Measure measure) const {
  if (!value.is_number() && !value.is_string())
    throw fault(key, fmt::format("expected a number, or text with a unit, but found {}", value.type_name()));
  return with_key_context(key, [&] {
    return value.is_number() ? checked(value.get<double>(), measure)
                             : parse_quantity(value.get_ref<const std::string&>(), measure);
  });
}

double JsonFields::required(std::string_view key, Measure measure) {
  if (const auto value = quantity(key, measure)) return *value;
  for (const auto& member : object_.get_ref<const json::object_t&>()) {
    if (resembles(member.first, key))
      throw fault(key, fmt::format("is missing; is \"{}\" a slip for it?", excerpt(member.first)));
  }
  throw fault(key, "is missing");
}

std::optional<int> JsonFields::integer(std::string_view key, int least, int most) {
  const auto value = quantity(key, {});
  if (!value) return std::nullopt;
  if (*value != std::floor(*value) || *value < least || *value > most) {
    throw fault(key, fmt::format("expected a whole number from {} to {}, but found {}", least, most, *value));
  }
  return static_cast<int>(*value);
}

std::optional<bool> JsonFields::flag(std::string_view key) {
  const json* member = find(key);
  if (member == nullptr) return std::nullopt;
  if (!member->is_boolean())
    throw fault(key, fmt::format("expected true or false, but found {}", member->type_name()));
  return member->get<bool>();
}

std::optional<std::string> JsonFields::text(std::string_view key) {
  const json* member = find(key);
  if (member == nullptr) return std::nullopt;
  if (!member->is_string())
    throw fault(key, fmt::format("expected text in quotes, but found {}", member->type_name()));
  return member->get<std::string>();
}

JsonFault JsonFields::fault(std::string_view key, std::string_view cause) const {
  return {path_to(key), fmt::format("{}: {}", path_to(key), cause)};
}

std::string JsonFields::path_to(std::string_view key) const {
  return path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key);
}

}  // namespace efield
