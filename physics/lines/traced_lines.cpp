#include "physics/lines/traced_lines.hpp"

#include <algorithm>

namespace efield {

FieldLine line_of(const SolvedWorld& solved, Trace trace, bool along_field, LineEnd origin,
                  std::optional<std::size_t> charge) {
  const auto reached =
      trace.end == LineEnd::charge ? std::optional(solved.charge_index(trace.source)) : std::nullopt;
  if (along_field) return {charge, reached, origin, trace.end, std::move(trace.points)};
  std::ranges::reverse(trace.points);
  return {reached, charge, trace.end, origin, std::move(trace.points)};
}

FieldLines complete_lines(std::vector<FieldLine> lines, double charge_per_line, bool thinned) {
  std::erase_if(lines, [](const FieldLine& line) {
    return line.points.size() < 2 || line.start == LineEnd::unfinished || line.end == LineEnd::unfinished;
  });
  return {std::move(lines), std::abs(charge_per_line), thinned};
}

}  // namespace efield
