#include "physics/field_lines.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "platform/errors.hpp"

namespace efield {
namespace {

// About 20 ms on two cores: pairs of (line, source), at a few hundred field evaluations a line.
constexpr double kLineSourceBudget = 160'000;
constexpr double kMostLines = 640;
constexpr double kMostUnlimitedLines = 200'000;

struct Seed {
  std::size_t source;
  double angle;
};

/// A fixed number in [0, 1) for each charge, spread evenly over successive ids.
double dither(ChargeId id) { return std::fmod(id * std::numbers::phi, 1.0); }

/// The count for the largest charge at which the picture is neither bare nor crowded.
int suitable_count(double units_of_largest) {
  for (const int count : {24, 16, 12, 8, 6}) {
    if (count * units_of_largest <= (count == 24 ? 80 : 200)) return count;
  }
  return 4;
}

/// Seeds keep still while charges are dragged, except that a pair's turn with its axis and so stay symmetric.
double reference_angle(const PointSources& points) {
  return points.size() == 2 ? std::atan2(points.y[1] - points.y[0], points.x[1] - points.x[0]) : 0;
}

struct Seeding {
  std::vector<Seed> seeds;
  double strength_per_line = 0;
  bool thinned = false;
};

bool near_view(const PointSources& points, std::size_t i, const Viewport& viewport, double margin) {
  return viewport.shows(viewport.to_pixel({points.x[i], points.y[i]}), margin);
}

/// Spends a limited number of lines on the charges nearest to the view, and returns the margin in pixels
/// around it that they lie in. Doubling keeps the same lines while the scene changes a little.
double thin(Seeding& seeding, const PointSources& points, const Viewport& viewport, double affordable) {
  double margin = 0.125 * viewport.height;
  double gross = 0;
  for (int widening = 0; widening < 24 && gross < 0.5 * affordable * seeding.strength_per_line; ++widening) {
    margin *= 2;
    gross = 0;
    for (std::size_t i = 0; i < points.size(); ++i)
      gross += near_view(points, i, viewport, margin) ? std::abs(points.strength[i]) : 0;
  }
  while (gross > affordable * seeding.strength_per_line) seeding.strength_per_line *= 2;
  return margin;
}

Seeding seed_lines(const World& world, const WorldSources& sources, const Viewport& viewport,
                   std::optional<int> count, bool unlimited) {
  const PointSources& points = sources.field.points;
  double largest = 0;
  double gross = 0;
  for (const double strength : points.strength) {
    largest = std::max(largest, std::abs(strength));
    gross += std::abs(strength);
  }
  if (largest < 1e-280) return {};  // shares of it would underflow
  Seeding seeding{.strength_per_line = largest / count.value_or(suitable_count(gross / largest))};
  const double wanted = gross / seeding.strength_per_line;
  if (unlimited && wanted > kMostUnlimitedLines)
    throw InputError("that count asks for more than 200,000 lines");
  const double affordable =
      std::min(count ? 8 * kMostLines : kMostLines, kLineSourceBudget / static_cast<double>(points.size()));
  seeding.thinned = !unlimited && wanted > affordable;
  const double margin = seeding.thinned ? thin(seeding, points, viewport, affordable) : HUGE_VAL;

  const double reference = reference_angle(points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!near_view(points, i, viewport, margin)) continue;
    const double share = std::abs(points.strength[i]) / seeding.strength_per_line;
    const double chance = dither(world.charges[sources.charge_index[i]].id);
    const int lines = static_cast<int>(std::floor(share + (seeding.thinned ? chance : 0.5)));
    // Half a spacing off the axis, no line runs straight into a null point or away for ever.
    const double offset = seeding.thinned ? std::fmod(1000 * chance, 1.0) : 0.5;
    for (int line = 0; line < lines; ++line) {
      seeding.seeds.push_back({i, reference + 2 * std::numbers::pi * (line + offset) / lines});
    }
  }
  return seeding;
}

int step_budget(const PointSources& points) { return points.size() > 500 ? 300 : 3000; }

std::optional<std::size_t> charge_at_end(const Trace& trace, const WorldSources& sources) {
  if (trace.end != LineEnd::charge) return std::nullopt;
  return sources.charge_index[trace.source];
}

}  // namespace

FieldLines trace_field_lines(const World& world, const WorldSources& sources, const Viewport& viewport,
                             std::optional<int> count, bool unlimited) {
  const PointSources& points = sources.field.points;
  if (points.size() == 0) return {};
  const Seeding seeding = seed_lines(world, sources, viewport, count, unlimited);
  const LineTracer tracer(sources.field, viewport, step_budget(points));
  std::vector<FieldLine> lines(seeding.seeds.size());
#pragma omp parallel for schedule(dynamic)
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto [source, angle] = seeding.seeds[i];
    const glm::dvec2 start = glm::dvec2(points.x[source], points.y[source]) +
                             tracer.rim_radius(source) * glm::dvec2(std::cos(angle), std::sin(angle));
    const std::size_t charge = sources.charge_index[source];
    const bool outwards = points.strength[source] > 0;
    Trace trace = tracer.trace(start, outwards ? 1 : -1);
    if (outwards) {
      lines[i] = {charge, charge_at_end(trace, sources), LineEnd::charge, trace.end, std::move(trace.points)};
    } else if (trace.end != LineEnd::charge ||
               !std::ranges::binary_search(seeding.seeds, trace.source, {}, &Seed::source)) {
      // Kept only if it does not double the lines that a positive charge sends out.
      std::ranges::reverse(trace.points);
      lines[i] = {charge_at_end(trace, sources), charge, trace.end, LineEnd::charge, std::move(trace.points)};
    }
  }
  std::erase_if(lines, [](const FieldLine& line) { return line.points.size() < 2; });
  return {std::move(lines), seeding.strength_per_line / world.constants.coupling(), seeding.thinned};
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
