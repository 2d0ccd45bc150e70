// Any text is either refused, or gives a finite value that reads back from what a field of the panel shows.
#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "platform/errors.hpp"
#include "scene/unit_table.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace efield;
  if (size == 0) return 0;
  const Dimension whole = kUnits[data[0] / 2 % kUnits.size()].dimension;
  const Dimension dimension = under(data[0] % 2 == 0 ? ForceLaw::point : ForceLaw::line, whole);
  double value = 0;
  try {
    value = parse_quantity({reinterpret_cast<const char*>(data) + 1, size - 1}, {dimension});
  } catch (const InputError&) {
    return 0;
  }
  const double again = parse_quantity(format_editable(value, dimension), {dimension});
  if (!(std::abs(again - value) <= 1e-5 * std::abs(value))) throw std::logic_error("it reads back otherwise");
  return 0;
}
