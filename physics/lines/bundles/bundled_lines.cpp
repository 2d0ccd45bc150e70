#include "physics/lines/bundles/bundled_lines.hpp"

#include <algorithm>

#include "physics/lines/bundles/flux_levels.hpp"
#include "physics/lines/bundles/line_balance.hpp"
#include "physics/lines/bundles/sheet_crossings.hpp"
#include "physics/lines/traced_lines.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

FootedLine trace_between(const SolvedWorld& solved, const Terminals& terminals, const LineFoot& start,
                         double sense, const TraceOptions& options) {
  Trace trace = terminals.trace_from(start, options);
  if (trace.points.size() < 2) return {};
  const LineFoot finish = terminals.foot_of(trace);
  const bool from_source = terminals.is_source_at(start);
  const LineEnd origin = terminals[start.terminal].kind;
  const auto charge = origin == LineEnd::charge
                          ? std::optional(solved.charge_index(terminals.source_of(start.terminal)))
                          : std::nullopt;
  return {line_of(solved, std::move(trace), from_source == (sense > 0), origin, charge),
          from_source ? std::array{start, finish} : std::array{finish, start}};
}

}  // namespace

FieldLines bundled_lines(const SolvedWorld& solved, const Viewport& viewport, const LineRequest& request,
                         std::vector<Face> faces, const Progress& progress) {
  const Terminals terminals(solved, viewport, request, std::move(faces));
  // Lines near a separatrix magnify any error in its place, so it is found more finely where that costs
  // little.
  const bool cheap = terminals.quotas().size() * solved.field.cost() <= 100;
  std::vector<Bundle> bundles = find_bundles(terminals, cheap ? 1e-3 : 1e-2);
  balance_bundles(terminals, bundles);
  const auto trace_all = [&](std::span<const LineFoot> starts, const TraceOptions& options) {
    std::vector<FootedLine> traced(starts.size());
    const auto trace = [&](std::size_t i) {
      traced[i] = trace_between(solved, terminals, starts[i], request.strength_per_line, options);
    };
    parallel_for(traced.size(), trace, {.uneven = true, .progress = progress});
    return traced;
  };
  LineStarts starts = place_lines(terminals, bundles, Ties::kept);
  std::vector<FootedLine> traced = trace_all(starts.on_separatrices, {.seeks_null = true});
  // Not every seam between bundles has a null at which its lines can end.
  const auto meets_null = [](const FootedLine& line) {
    return std::ranges::count(line.feet, Terminals::kNulls, &LineFoot::terminal) > 0;
  };
  if (!std::ranges::all_of(traced, meets_null)) {
    traced.clear();
    starts = place_lines(terminals, bundles, Ties::broken);
  }
  std::ranges::move(trace_all(starts.in_bundles, {}), std::back_inserter(traced));
  join_across_sheets(solved, terminals, request.strength_per_line, traced);
  std::vector<FieldLine> lines(traced.size());
  std::ranges::transform(traced, lines.begin(), [](FootedLine& footed) { return std::move(footed.line); });
  return complete_lines(std::move(lines), solved.world.constants.free_charge_of(request.strength_per_line),
                        false);
}

}  // namespace efield
