#include "physics/lines/seeded_lines.hpp"

#include <algorithm>

#include "physics/lines/line_seeds.hpp"
#include "physics/lines/traced_lines.hpp"
#include "platform/loop_journal.hpp"

namespace efield {
namespace {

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

}  // namespace

FieldLines seeded_lines(const SolvedWorld& solved, const DistantField* distant, const Viewport& viewport,
                        const LineRequest& request, double affordable, const Progress& progress) {
  const LineTracer tracer(solved, viewport, request.region, distant);
  const Seeding seeding = seed_lines(solved, viewport, request, affordable);
  const SeedTracer seeds{solved, tracer, seeding, request.strength_per_line > 0};
  std::vector<FieldLine> lines =
      parallel_map(seeds.count(), [&](std::size_t i) { return seeds.line(i); }, progress);
  return complete_lines(std::move(lines), solved.world.constants.free_charge_of(seeding.strength_per_line),
                        seeding.thinned);
}

}  // namespace efield
