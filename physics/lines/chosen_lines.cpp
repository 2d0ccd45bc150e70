#include "physics/lines/chosen_lines.hpp"

#include <algorithm>

#include "physics/lines/flux_levels.hpp"
#include "physics/lines/line_balance.hpp"
#include "physics/lines/line_seeds.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

/// A line, and its feet on the terminals at its kSource and kSink.
struct FootedLine {
  FieldLine line;
  std::array<LineFoot, 2> feet{};
};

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

/// Turns seeds into lines.
struct SeedTracer {
  const SolvedWorld& solved;
  const LineTracer& tracer;
  const Seeding& seeding;
  bool positive_leads;

  [[nodiscard]] std::size_t count() const {
    return seeding.seeds.size() + seeding.on_bodies.size() + seeding.on_edge.size();
  }

  [[nodiscard]] FieldLine line(std::size_t i) const {
    if (i < seeding.seeds.size()) {
      const auto [index, angle] = seeding.seeds[i];
      const PointSource source = solved.field.points[index];
      const glm::dvec2 start =
          in_plane(source) + tracer.rim_radius(index) * glm::dvec2(std::cos(angle), std::sin(angle));
      return unless_repeated(tracer.trace(start, std::copysign(1.0, source.strength)), source.strength > 0,
                             LineEnd::charge, solved.charge_index(index));
    }
    i -= seeding.seeds.size();
    if (i < seeding.on_bodies.size())
      return unless_repeated(tracer.trace_from_body(seeding.on_bodies[i]), seeding.on_bodies[i].positive,
                             LineEnd::body);
    const FacePoint& seed = seeding.on_edge[i - seeding.on_bodies.size()];
    if (seed.positive != positive_leads) return {};
    return line_of(solved, tracer.trace(seed.at, seed.positive ? 1 : -1), seed.positive, LineEnd::far_away);
  }

  /// A line from the other sign is dropped if it ends where the leading sign has seeds.
  [[nodiscard]] FieldLine unless_repeated(Trace trace, bool along_field, LineEnd origin,
                                          std::optional<std::size_t> charge = {}) const {
    const bool ends_on_seeds =
        trace.end == LineEnd::charge
            ? std::ranges::binary_search(seeding.seeds, trace.source, {}, &Seed::source)
            : trace.end == LineEnd::body || (trace.end == LineEnd::far_away && !seeding.on_edge.empty());
    if (along_field != positive_leads && ends_on_seeds) return {};
    return line_of(solved, std::move(trace), along_field, origin, charge);
  }
};

/// Drops the lines that have no length, and any that ran out of steps, which would stop in empty space.
FieldLines finished(std::vector<FieldLine> lines, double charge_per_line, bool thinned) {
  std::erase_if(lines, [](const FieldLine& line) {
    return line.points.size() < 2 || line.start == LineEnd::unfinished || line.end == LineEnd::unfinished;
  });
  return {std::move(lines), std::abs(charge_per_line), thinned};
}

}  // namespace

FieldLine line_of(const SolvedWorld& solved, Trace trace, bool along_field, LineEnd origin,
                  std::optional<std::size_t> charge) {
  const auto reached =
      trace.end == LineEnd::charge ? std::optional(solved.charge_index(trace.source)) : std::nullopt;
  if (along_field) return {charge, reached, origin, trace.end, std::move(trace.points)};
  std::ranges::reverse(trace.points);
  return {reached, charge, trace.end, origin, std::move(trace.points)};
}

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
  return finished(std::move(lines), solved.world.constants.free_charge_of(request.strength_per_line), false);
}

FieldLines seeded_lines(const SolvedWorld& solved, const DistantField* distant, const Viewport& viewport,
                        const LineRequest& request, double affordable, const Progress& progress) {
  const LineTracer tracer(solved.field, viewport, request.region, distant);
  const Seeding seeding = seed_lines(solved, viewport, request, affordable);
  const SeedTracer seeds{solved, tracer, seeding, request.strength_per_line > 0};
  std::vector<FieldLine> lines(seeds.count());
  parallel_for(lines.size(), [&](std::size_t i) { lines[i] = seeds.line(i); },
               {.uneven = true, .progress = progress});
  return finished(std::move(lines), solved.world.constants.free_charge_of(seeding.strength_per_line),
                  seeding.thinned);
}

}  // namespace efield
