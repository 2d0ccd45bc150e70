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

/// Whether two lines are the same one, traced from both ends.
bool coincide(const Terminals& terminals, const FootedLine& a, const FootedLine& b) {
  return std::ranges::equal(a.feet, b.feet, [&](const LineFoot& one, const LineFoot& other) {
    const Terminal& terminal = terminals[one.terminal];
    return one.terminal == other.terminal && terminal.has_coordinate() &&
           std::abs(std::remainder(one.flux - other.flux, terminal.gross_flux())) < 0.1;
  });
}

}  // namespace

FieldLines bundled_lines(const SolvedWorld& solved, const Viewport& viewport, const LineRequest& request,
                         std::vector<Face> faces, const Progress& progress) {
  const Terminals terminals(solved, viewport, request, std::move(faces));
  // Lines near a separatrix magnify any error in its place, so it is found more finely where that costs
  // little.
  const bool cheap = terminals.quotas().size() * solved.field.cost() <= 600;
  std::vector<Bundle> bundles = find_bundles(terminals, cheap ? 1e-3 : 4e-3);
  const auto dbg = [&] {
    if (getenv("DBG"))
      for (auto& b : bundles)
        printf("%zu[%.3f %.3f] -> %zu[%.3f %.3f] w %.4f n %zu %s\n", b.terminals[0], b.samples[0].flux[0],
               b.samples.back().flux[0], b.terminals[1], b.samples[0].flux[1], b.samples.back().flux[1],
               b.width(), b.samples.size(), b.closed ? "closed" : "");
  };
  balance_bundles(terminals, bundles);
  dbg();
  const LineStarts starts = place_lines(terminals, bundles);

  const std::size_t usual = starts.in_bundles.size();
  std::vector<FootedLine> traced(usual + starts.on_separatrices.size());
  const auto trace = [&](std::size_t i) {
    traced[i] = i < usual
                    ? trace_between(solved, terminals, starts.in_bundles[i], request.strength_per_line, {})
                    : trace_between(solved, terminals, starts.on_separatrices[i - usual],
                                    request.strength_per_line, {.null_reach = 0.1});
  };
  parallel_for(traced.size(), trace, {.uneven = true, .progress = progress});
  join_across_sheets(solved, terminals, request.strength_per_line, std::span(traced).first(usual));
  std::vector<FieldLine> lines;
  for (std::size_t i = 0; i < traced.size(); ++i) {
    if (getenv("DBG") && i >= usual)
      printf("tie %zu[%.3f] -> %zu[%.3f]\n", traced[i].feet[0].terminal, traced[i].feet[0].flux,
             traced[i].feet[1].terminal, traced[i].feet[1].flux);
    // A seam between bundles that has no null has been traced from both ends.
    const auto repeats = [&](const FootedLine& other) { return coincide(terminals, traced[i], other); };
    if (i < usual || std::none_of(&traced[usual], &traced[i], repeats))
      lines.push_back(std::move(traced[i].line));
  }
  return complete_lines(std::move(lines), solved.world.constants.free_charge_of(request.strength_per_line), false);
}

}  // namespace efield
