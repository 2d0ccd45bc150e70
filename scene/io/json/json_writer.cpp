#include "scene/io/json/json_writer.hpp"

#include <fmt/compile.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "platform/errors.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

void append_number(double value, std::string& text) {
  if (!std::isfinite(value)) throw std::range_error("a result is too large to represent");
  std::array<char, 32> digits{};
  text.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), value + 0.0));  // −0 + 0 is 0
}

}  // namespace

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_number(double value) {
  std::string text;
  append_number(value, text);
  return text;
}

JsonObject& JsonObject::number(std::string_view key, double value) {
  raw(key, {});
  append_number(value, members_);
  return *this;
}

double checked_for_saving(double value) {
  try {
    return checked(value, {});
  } catch (const InputError& error) {
    throw InputError(fmt::format("the scene cannot be saved: {}", error.what()));
  }
}

}  // namespace efield
