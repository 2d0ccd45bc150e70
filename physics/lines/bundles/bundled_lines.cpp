#include "physics/lines/bundles/bundled_lines.hpp"

#include <algorithm>

#include "physics/lines/bundles/flux_levels.hpp"
#include "physics/lines/bundles/line_balance.hpp"
#include "physics/lines/bundles/sheet_crossings.hpp"
#include "physics/lines/traced_lines.hpp"
#include "platform/loop_journal.hpp"

namespace efield {
namespace {

LineWithEnds trace_between(const SolvedWorld& solved, const SeedCurves& curves, const Endpoint& start,
                           const TraceOptions& options) {
  Trace trace = curves.trace_from(start, options);
  if (trace.points.size() < 2) return {};
  const Endpoint finish = curves.endpoint_of(trace);
  const bool from_source = curves.is_source_at(start);
  const LineEnd origin = curves[start.curve].kind;
  const auto charge = origin == LineEnd::charge
                          ? std::optional(solved.charge_index(curves.source_of(start.curve)))
                          : std::nullopt;
  return {line_of(solved, std::move(trace), from_source == (curves.sense() > 0), origin, charge),
          from_source ? std::array{start, finish} : std::array{finish, start}};
}

/// No line runs between joined conductors, but one that starts where they touch, in no field, may seem to.
bool is_within_a_group(const SolvedWorld& solved, const SeedCurves& curves, const LineWithEnds& line) {
  std::array<std::size_t, 2> bodies{};
  for (const std::size_t end : {kSource, kSink}) {
    const SeedCurve& curve = curves[line.endpoints[end].curve];
    if (curve.kind != LineEnd::body) return false;
    bodies[end] = curve.owner.value_or(0) - curves.charge_count();
    if (!solved.world.bodies[bodies[end]].is_conductor()) return false;
  }
  const BodyTopology& topology = *solved.boundary.topology;
  return topology.is_joined(bodies[0]) && topology.group_of(bodies[0]) == topology.group_of(bodies[1]);
}

}  // namespace

FieldLines bundled_lines(const SolvedWorld& solved, const Viewport& viewport, const LineRequest& request,
                         std::vector<Face> faces, const Progress& progress) {
  const SeedCurves curves(solved, viewport, request, std::move(faces));
  // Lines near a separatrix magnify any error in its place, so it is found more finely where that costs
  // little, and less so during a drag.
  const bool cheap = curves.line_counts().size() * solved.field.cost() <= 100;
  std::vector<Bundle> bundles =
      find_bundles(curves, cheap ? 1e-3 : (solved.is_draft ? 4e-2 : 1e-2), part_of(progress, 0, 0));
  balance_bundles(curves, bundles);
  const auto trace_all = [&](std::span<const Endpoint> starts, const TraceOptions& options) {
    return parallel_map(
        starts.size(), [&](std::size_t i) { return trace_between(solved, curves, starts[i], options); },
        progress);
  };
  // Not every seam between bundles has a null at which its lines can end.
  const auto meets_null = [](const LineWithEnds& line) {
    return std::ranges::count(line.endpoints, SeedCurves::kNulls, &Endpoint::curve) > 0;
  };
  LineStarts starts;
  std::vector<LineWithEnds> traced;
  for (const Ties ties : {Ties::kept, Ties::moved, Ties::broken}) {
    starts = place_lines(curves, bundles, ties);
    traced = trace_all(starts.on_separatrices, {.seeks_null = true});
    if (std::ranges::all_of(traced, meets_null)) break;
  }
  std::ranges::move(trace_all(starts.in_bundles, {}), std::back_inserter(traced));
  std::erase_if(traced, [&](const LineWithEnds& line) { return is_within_a_group(solved, curves, line); });
  join_across_sheets(solved, curves, traced);
  std::vector<FieldLine> lines(traced.size());
  std::ranges::transform(traced, lines.begin(), [](LineWithEnds& each) { return std::move(each.line); });
  return complete_lines(std::move(lines), solved.world.constants.free_charge_of(request.strength_per_line),
                        false);
}

}  // namespace efield
