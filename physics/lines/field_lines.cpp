#include "physics/lines/field_lines.hpp"

#include <algorithm>
#include <cmath>

#include "physics/lines/line_seeds.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

int step_budget(const Sources& sources) { return sources.points.size() > 500 ? 300 : 3000; }

std::optional<std::size_t> charge_at_end(const Trace& trace, const SolvedWorld& solved) {
  if (trace.end != LineEnd::charge) return std::nullopt;
  return solved.charge_index(trace.source);
}

/// Turns seeds into lines. A line traced backwards is dropped if it ends where forward lines are seeded,
/// since it would duplicate them.
struct LineBuilder {
  const SolvedWorld& solved;
  const LineTracer& tracer;
  const Seeding& seeding;

  [[nodiscard]] FieldLine build(glm::dvec2 start, bool forwards, LineEnd origin,
                                std::optional<std::size_t> charge = {},
                                std::optional<glm::dvec2> root = {}) const {
    Trace trace = tracer.trace(start, forwards ? 1 : -1);
    if (root && trace.points.size() > 1) trace.points.insert(trace.points.begin(), *root);
    if (forwards) return {charge, charge_at_end(trace, solved), origin, trace.end, std::move(trace.points)};
    if (is_seeded(trace)) return {};
    std::ranges::reverse(trace.points);
    return {charge_at_end(trace, solved), charge, trace.end, origin, std::move(trace.points)};
  }

  [[nodiscard]] bool is_seeded(const Trace& trace) const {
    if (trace.end == LineEnd::charge)
      return std::ranges::binary_search(seeding.seeds, trace.source, {}, &Seed::source);
    return trace.end == LineEnd::body || (trace.end == LineEnd::far_away && !seeding.incoming.empty());
  }

  [[nodiscard]] std::size_t count() const {
    return seeding.seeds.size() + seeding.on_bodies.size() + seeding.incoming.size();
  }

  [[nodiscard]] FieldLine line(std::size_t i) const {
    if (i < seeding.seeds.size()) {
      const auto [index, angle] = seeding.seeds[i];
      const PointSource source = solved.field.points[index];
      return build(in_plane(source) + tracer.rim_radius(index) * glm::dvec2(std::cos(angle), std::sin(angle)),
                   source.strength > 0, LineEnd::charge, solved.charge_index(index));
    }
    i -= seeding.seeds.size();
    if (i >= seeding.on_bodies.size())
      return build(seeding.incoming[i - seeding.on_bodies.size()].at, true, LineEnd::far_away);
    const FacePoint& seed = seeding.on_bodies[i];
    return build(seed.at + (seed.thickness + tracer.surface_rim()) * seed.normal, seed.positive,
                 LineEnd::body, {}, seed.at);
  }
};

FieldLines trace_from(const SolvedWorld& solved, const DistantField* distant, const Viewport& viewport,
                      std::optional<int> count, bool unlimited, const Progress& progress) {
  if (solved.field.empty()) return {};
  const LineTracer tracer(solved.field, viewport, step_budget(solved.field), distant);
  const Seeding seeding = seed_lines(solved, viewport, count, unlimited, tracer);
  const LineBuilder builder{solved, tracer, seeding};
  std::vector<FieldLine> lines(builder.count());
  parallel_for(lines.size(), [&](std::size_t i) { lines[i] = builder.line(i); },
               {.uneven = true, .progress = progress});
  std::erase_if(lines, [](const FieldLine& line) { return line.points.size() < 2; });
  return {std::move(lines), seeding.strength_per_line / solved.world.constants.coupling(), seeding.thinned};
}

}  // namespace

FieldLines trace_field_lines(const SolvedWorld& solved, const Viewport& viewport, std::optional<int> count,
                             bool unlimited, const Progress& progress) {
  const auto around = unlimited ? std::nullopt : neighbourhood_of(solved, viewport);
  if (!around) return trace_from(solved, nullptr, viewport, count, unlimited, progress);
  FieldLines traced = trace_from(around->near, &around->distant, viewport, count, false, progress);
  traced.thinned = true;
  return traced;
}

std::optional<FieldLine> field_line_through(const SolvedWorld& solved, const Viewport& viewport,
                                            glm::dvec2 point) {
  if (solved.field.empty() || solved.boundary.shielded_potential({point, viewport.view.centre.z}))
    return std::nullopt;
  const LineTracer tracer(solved.field, viewport, step_budget(solved.field));
  const Trace back = tracer.trace(point, -1);
  const Trace ahead = tracer.trace(point, 1);
  FieldLine line{charge_at_end(back, solved),
                 charge_at_end(ahead, solved),
                 back.end,
                 ahead.end,
                 {back.points.rbegin(), back.points.rend()}};
  line.points.insert(line.points.end(), ahead.points.begin() + 1, ahead.points.end());
  if (line.points.size() < 2) return std::nullopt;
  return line;
}

}  // namespace efield
