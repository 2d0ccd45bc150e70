#include "scene/io/json/json_writer.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "platform/errors.hpp"
#include "scene/units/quantity.hpp"

namespace efield {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_number(double value) {
  if (!std::isfinite(value)) throw std::range_error("a result is too large to represent");
  return value == 0 ? "0" : fmt::format("{}", value);
}

double checked_for_saving(double value) {
  try {
    return checked(value, {});
  } catch (const InputError& error) {
    throw InputError(fmt::format("the scene cannot be saved: {}", error.what()));
  }
}

}  // namespace efield
