#include "physics/lines/bundles/sheet_crossings.hpp"

#include <algorithm>

#include "physics/lines/traced_lines.hpp"

namespace efield {
namespace {

struct SheetJoiner {
  const SolvedWorld& solved;
  const Terminals& terminals;
  double sense;
  std::span<FootedLine> lines;

  /// Whether the line's `end` is on a charged body of the sign that should be at its other end.
  [[nodiscard]] bool ends_on_wrong_sign(const FootedLine& line, std::size_t end) const {
    const Terminal& terminal = terminals[line.feet[end].terminal];
    if (line.line.points.empty() || terminal.kind != LineEnd::body || !terminal.has_coordinate())
      return false;
    const Body& body = solved.world.bodies[terminal.owner.value_or(0) - terminals.charge_count()];
    return !body.is_conductor() && (body.q * sense > 0) == (end == kSink);
  }

  /// The line nearest to `at` that goes on from the far side of the body to the terminal `onwards`.
  [[nodiscard]] FootedLine* successor(const FootedLine& line, std::size_t end, const FacePoint& at,
                                      std::size_t onwards) const {
    FootedLine* nearest = nullptr;
    double least = HUGE_VAL;
    for (FootedLine& other : lines) {
      const Terminal& terminal = terminals[other.feet[1 - end].terminal];
      if (&other == &line || other.line.points.empty() || other.feet[end].terminal != onwards ||
          terminal.owner != terminals[line.feet[end].terminal].owner)
        continue;
      const FacePoint root = terminal.point_at(other.feet[1 - end].flux);
      const double distance = glm::distance(root.at, at.at);
      if (glm::dot(root.normal, at.normal) > 0 && distance < least) least = distance, nearest = &other;
    }
    return nearest;
  }

  /// Returns whether the line was carried through.
  [[nodiscard]] bool carry_through(FootedLine& footed, std::size_t end) const {
    const bool along_field = (end == kSink) == (sense > 0);
    FacePoint beyond = terminals[footed.feet[end].terminal].point_at(footed.feet[end].flux);
    beyond.normal = -beyond.normal, beyond.positive = along_field;
    Trace trace = terminals.tracer().trace_from_body(beyond);
    if (trace.points.size() < 2) return false;
    const LineFoot foot = terminals.foot_of(trace);
    FootedLine* replaced = successor(footed, end, beyond, foot.terminal);
    if (replaced == nullptr) return false;
    replaced->line.points.clear();
    footed.feet[end] = foot;
    FieldLine& line = footed.line;
    const FieldLine more = line_of(solved, std::move(trace), along_field, LineEnd::body);
    if (along_field) {
      line.points.insert(line.points.end(), more.points.begin() + 1, more.points.end());
      line.to = more.to, line.end = more.end;
    } else {
      line.points.insert(line.points.begin(), more.points.begin(), more.points.end() - 1);
      line.from = more.from, line.start = more.start;
    }
    return true;
  }
};

}  // namespace

void join_across_sheets(const SolvedWorld& solved, const Terminals& terminals, double sense,
                        std::span<FootedLine> lines) {
  const SheetJoiner joiner{solved, terminals, sense, lines};
  for (FootedLine& line : lines) {
    for (const std::size_t end : {kSink, kSource}) {
      while (joiner.ends_on_wrong_sign(line, end) && joiner.carry_through(line, end)) {
      }
    }
  }
}

}  // namespace efield
