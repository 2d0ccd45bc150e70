#include "physics/field_lines.hpp"

#include <algorithm>
#include <cmath>

#include "physics/line_seeds.hpp"
#include "physics/parallel_loop.hpp"

namespace efield {
namespace {

int step_budget(const PointSources& points) { return points.size() > 500 ? 300 : 3000; }

std::optional<std::size_t> charge_at_end(const Trace& trace, const WorldSources& sources) {
  if (trace.end != LineEnd::charge) return std::nullopt;
  return sources.charge_index(trace.source);
}

FieldLines trace_from(const WorldSources& sources, const DistantField* distant, const Viewport& viewport,
                      std::optional<int> count, bool unlimited, const Progress& progress) {
  const PointSources& points = sources.field.points;
  if (points.size() == 0) return {};
  const LineTracer tracer(sources.field, viewport, step_budget(points), distant);
  const Seeding seeding = seed_lines(sources, viewport, count, unlimited, tracer.rim_radius(0));
  std::vector<FieldLine> lines(seeding.seeds.size());
  parallel_loop(lines.size(), progress, [&](std::size_t i) {
    const auto [source, angle] = seeding.seeds[i];
    const glm::dvec2 start =
        in_plane(points[source]) + tracer.rim_radius(source) * glm::dvec2(std::cos(angle), std::sin(angle));
    const std::size_t charge = sources.charge_index(source);
    const bool outwards = points[source].strength > 0;
    Trace trace = tracer.trace(start, outwards ? 1 : -1);
    if (outwards) {
      lines[i] = {charge, charge_at_end(trace, sources), LineEnd::charge, trace.end, std::move(trace.points)};
    } else if (trace.end != LineEnd::charge ||
               !std::ranges::binary_search(seeding.seeds, trace.source, {}, &Seed::source)) {
      // Kept only if it does not double the lines that a positive charge sends out.
      std::ranges::reverse(trace.points);
      lines[i] = {charge_at_end(trace, sources), charge, trace.end, LineEnd::charge, std::move(trace.points)};
    }
  });
  std::erase_if(lines, [](const FieldLine& line) { return line.points.size() < 2; });
  return {std::move(lines), seeding.strength_per_line / sources.origin.constants.coupling(), seeding.thinned};
}

}  // namespace

FieldLines trace_field_lines(const WorldSources& sources, const Viewport& viewport, std::optional<int> count,
                             bool unlimited, const Progress& progress) {
  const auto around = unlimited ? std::nullopt : neighbourhood_of(sources, viewport);
  if (!around) return trace_from(sources, nullptr, viewport, count, unlimited, progress);
  FieldLines traced = trace_from(around->near, &around->distant, viewport, count, false, progress);
  traced.thinned = true;
  return traced;
}

std::optional<FieldLine> field_line_through(const WorldSources& sources, const Viewport& viewport,
                                            glm::dvec2 point) {
  if (sources.field.points.size() == 0) return std::nullopt;
  const LineTracer tracer(sources.field, viewport, step_budget(sources.field.points));
  const Trace back = tracer.trace(point, -1);
  const Trace ahead = tracer.trace(point, 1);
  FieldLine line{charge_at_end(back, sources),
                 charge_at_end(ahead, sources),
                 back.end,
                 ahead.end,
                 {back.points.rbegin(), back.points.rend()}};
  line.points.insert(line.points.end(), ahead.points.begin() + 1, ahead.points.end());
  if (line.points.size() < 2) return std::nullopt;
  return line;
}

}  // namespace efield
