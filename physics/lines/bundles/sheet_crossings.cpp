#include "physics/lines/bundles/sheet_crossings.hpp"

#include <algorithm>

#include "physics/lines/traced_lines.hpp"

namespace efield {
namespace {

struct SheetJoiner {
  const SolvedWorld& solved;
  const SeedCurves& curves;
  std::span<LineWithEnds> lines;

  /// Whether the line's `end` is on a charged body of the sign that should be at its other end.
  [[nodiscard]] bool ends_on_wrong_sign(const LineWithEnds& line, std::size_t end) const {
    const SeedCurve& curve = curves[line.endpoints[end].curve];
    if (line.line.points.empty() || curve.kind != LineEnd::body || !curve.has_coordinate()) return false;
    const Body& body = solved.world.bodies[curve.owner.value_or(0) - curves.charge_count()];
    return !body.is_conductor() && (body.charge_of_content() * curves.sense() > 0) == (end == kSink);
  }

  /// The line nearest to `at` that goes on from the far side of the body to the seed curve `onwards`.
  [[nodiscard]] LineWithEnds* successor(const LineWithEnds& line, std::size_t end, const FacePoint& at,
                                        std::size_t onwards) const {
    LineWithEnds* nearest = nullptr;
    double least = HUGE_VAL;
    for (LineWithEnds& other : lines) {
      const SeedCurve& curve = curves[other.endpoints[1 - end].curve];
      if (&other == &line || other.line.points.empty() || other.endpoints[end].curve != onwards ||
          curve.owner != curves[line.endpoints[end].curve].owner)
        continue;
      const FacePoint root = curve.point_at(other.endpoints[1 - end].flux);
      const double distance = glm::distance(root.at, at.at);
      if (glm::dot(root.normal, at.normal) > 0 && distance < least) least = distance, nearest = &other;
    }
    return nearest;
  }

  /// Returns whether the line was carried through.
  [[nodiscard]] bool carry_through(LineWithEnds& joined, std::size_t end) const {
    const bool along_field = (end == kSink) == (curves.sense() > 0);
    FacePoint beyond = curves[joined.endpoints[end].curve].point_at(joined.endpoints[end].flux);
    beyond.normal = -beyond.normal, beyond.positive = along_field;
    Trace trace = curves.tracer().trace_from_body(beyond);
    if (trace.points.size() < 2) return false;
    const Endpoint endpoint = curves.endpoint_of(trace);
    LineWithEnds* replaced = successor(joined, end, beyond, endpoint.curve);
    if (replaced == nullptr) return false;
    replaced->line.points.clear();
    joined.endpoints[end] = endpoint;
    FieldLine& line = joined.line;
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

void join_across_sheets(const SolvedWorld& solved, const SeedCurves& curves, std::span<LineWithEnds> lines) {
  const SheetJoiner joiner{solved, curves, lines};
  for (LineWithEnds& line : lines) {
    for (const std::size_t end : {kSink, kSource}) {
      while (joiner.ends_on_wrong_sign(line, end) && joiner.carry_through(line, end)) {
      }
    }
  }
}

}  // namespace efield
