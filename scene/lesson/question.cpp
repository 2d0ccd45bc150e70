#include "scene/lesson/question.hpp"

#include <fmt/core.h>

#include <cmath>

#include "platform/errors.hpp"
#include "scene/units/quantity.hpp"

namespace efield {

Verdict check_answer(const Question& question, std::string_view typed) {
  const Dimension dimension = dimension_of(question.answer);
  const double right = parse_quantity(question.answer, {dimension});
  // The margin lets an answer that is exactly at the tolerance pass in spite of rounding.
  const auto is_near = [&](double value) {
    return std::abs(value - right) <= (question.tolerance + 1e-12) * std::abs(right);
  };
  try {
    const double value = parse_quantity(typed, {dimension});
    if (dimension_of(typed) == Dimension::none && dimension != Dimension::none &&
        dimension != Dimension::angle && value != 0)
      return {false, "That needs a unit."};
    if (is_near(value)) return {true, fmt::format("Right, to within {:g}%.", 100 * question.tolerance)};
    if (is_near(-value)) return {false, "Not yet: check the sign."};
    const double decades = std::round(std::log10(std::abs(value / right)));
    if (std::isfinite(decades) && is_near(value / std::pow(10.0, decades)))
      return {false, "Not yet: check the power of ten."};
    return {false, "Not yet. Try again."};
  } catch (const InputError& error) {
    return {false, error.what()};
  }
}

}  // namespace efield
