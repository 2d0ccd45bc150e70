#include "physics/space/space_lines.hpp"

#include <algorithm>

#include "physics/lines/shown_lines.hpp"
#include "physics/space/space_seeds.hpp"
#include "platform/errors.hpp"
#include "platform/loop_journal.hpp"

namespace efield {
namespace {

/// A number from 0 to 1 for each line, which decides where it ends in a charge density, and whether it shows
/// in a dielectric.
double rank_of(std::size_t line) { return even_sequence(line, 0.7548776662); }

/// Joins the traces that run from one point in opposite directions. `ahead` runs in `direction`.
SpaceLine joined_line(const SolvedWorld& solved, SpaceTrace behind, const SpaceTrace& ahead,
                      double direction) {
  const auto charge_at = [&](const SpaceTrace& trace) {
    return trace.end == LineEnd::charge ? std::optional(solved.charge_index(trace.target)) : std::nullopt;
  };
  SpaceLine line{charge_at(behind), charge_at(ahead), behind.end, ahead.end, std::move(behind.points)};
  std::ranges::reverse(line.points);
  line.points.insert(line.points.end(), ahead.points.begin() + 1, ahead.points.end());
  if (direction < 0)
    std::swap(line.from, line.to), std::swap(line.start, line.end), std::ranges::reverse(line.points);
  return line;
}

SpaceLine line_from(const SolvedWorld& solved, const SpaceTracer& tracer, const SpaceSeeding& seeding,
                    std::size_t index) {
  const SpaceSeed& seed = seeding.seeds[index];
  SpaceTrace behind{{seed.at}, seed.origin, seed.source};
  if (seed.origin == LineEnd::body) {
    const Body& body = solved.world.bodies[seed.source];
    // Of the flux that leaves a charged body, some only passes through, and has its lines from elsewhere.
    behind = body.is_charged()
                 ? tracer.trace(seed.at, -seed.direction, even_sequence(index, 0.5698402910))
                 : SpaceTrace{{seed.at, seed.at - body.shape.offset_to(seed.at)}, LineEnd::body, seed.source};
    if (behind.end == LineEnd::null_point && body.shape.fills(behind.points.back()))
      behind.end = LineEnd::body, behind.target = seed.source;
    if (behind.end != LineEnd::body || behind.target != seed.source) return {};
  }
  const SpaceTrace ahead = tracer.trace(seed.at, seed.direction, rank_of(index));
  if (seed.direction != seeding.leading_sign &&
      (ahead.end != LineEnd::body || ahead.target != solved.boundary.topology->plane()))
    return {};
  return joined_line(solved, std::move(behind), ahead, seed.direction);
}

/// Makes lines of E or P from those of D, by leaving out a share of them in each medium.
std::vector<SpaceLine> in_media(const SolvedWorld& solved, std::span<const SpaceLine> lines,
                                FieldQuantity quantity) {
  const double own = solved.world.constants.permittivity;
  double least = own;
  for (const Body& body : solved.world.bodies)
    least = body.is_dielectric() ? std::min(least, body.permittivity) : least;
  std::vector<SpaceLine> parts;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const SpaceLine& line = lines[index];
    bool was_shown = false;
    for (std::size_t i = 1; i < line.points.size(); ++i) {
      const double permittivity = own * solved.boundary.media.at(0.5 * (line.points[i - 1] + line.points[i]));
      const bool is_shown = quantity == FieldQuantity::electric ? rank_of(index) < least / permittivity
                                                                : rank_of(index) >= 1 / permittivity;
      if (is_shown && !was_shown)
        parts.push_back({i == 1 ? line.from : std::nullopt,
                         {},
                         i == 1 ? line.start : LineEnd::body,
                         LineEnd::body,
                         {line.points[i - 1]}});
      if (is_shown) parts.back().points.push_back(line.points[i]);
      was_shown = is_shown;
    }
    if (was_shown) parts.back().to = line.to, parts.back().end = line.end;
  }
  return parts;
}

Viewport flat_viewport_of(const Bounds& region) {
  const double height = region.extent();
  return {{region.centre(), height}, 1080, 1080};
}

SpaceLine at_height(const FieldLine& flat, double z) {
  SpaceLine line{flat.from, flat.to, flat.start, flat.end};
  for (const glm::dvec2 point : flat.points) line.points.emplace_back(point, z);
  return line;
}

SpaceLines line_law_lines(const SolvedWorld& solved, const Bounds& region, const SpaceLineOptions& options,
                          const Progress& progress) {
  const Viewport viewport = flat_viewport_of(region);
  const FieldLines flat = shown_lines(
      solved, viewport, trace_field_lines(solved, viewport, options.count, options.unlimited, progress),
      options.quantity);
  SpaceLines found{{}, flat.charge_per_line, flat.thinned};
  for (const double layer : {-0.2, 0.0, 0.2}) {
    for (const FieldLine& line : flat.lines)
      found.lines.push_back(at_height(line, region.centre().z + layer * region.size().z));
  }
  return found;
}

}  // namespace

SpaceLines trace_space_lines(const SolvedWorld& solved, const Bounds& region,
                             std::span<const SurfaceFlux> fluxes, const SpaceLineOptions& options,
                             const Progress& progress) {
  if (solved.field.empty()) return {};
  if (solved.field.cost() > kMostSourcesInSpace && !options.unlimited) return {.thinned = true};
  if (solved.field.law == ForceLaw::line) return line_law_lines(solved, region, options, progress);
  constexpr double kBudget = 1e6, kMostUnlimited = 200'000;
  const double affordable = options.unlimited ? kMostUnlimited
                                              : std::clamp(kBudget / static_cast<double>(solved.field.cost()),
                                                           60.0, options.count ? 5000.0 : 400.0);
  const SpaceTracer tracer(solved, region);
  const SpaceSeeding seeding =
      seed_space(solved, tracer, region, fluxes, options.count, affordable, progress);
  if (seeding.thinned && options.unlimited) throw InputError("that count asks for more than 200,000 lines");
  std::vector<SpaceLine> lines = parallel_map(
      seeding.seeds.size(), [&](std::size_t i) { return line_from(solved, tracer, seeding, i); }, progress);
  if (options.quantity == FieldQuantity::polarisation ||
      (options.quantity == FieldQuantity::electric && !solved.boundary.media.is_uniform()))
    lines = in_media(solved, lines, options.quantity);
  std::erase_if(lines, [](const SpaceLine& line) { return line.points.size() < 2; });
  return {std::move(lines), solved.world.constants.free_charge_of(seeding.strength_per_line),
          seeding.thinned};
}

SpaceLine space_line_through(const SolvedWorld& solved, const Bounds& region, glm::dvec3 point) {
  if (solved.field.empty() ||
      solved.boundary.shielded_potential(solved.world.constants.project_for_law(point)))
    return {};
  if (solved.field.law == ForceLaw::line)
    return at_height(field_line_through(solved, flat_viewport_of(region), point).value_or(FieldLine{}),
                     point.z);
  const SpaceTracer tracer(solved, region);
  return joined_line(solved, tracer.trace(point, -1, 1e-3), tracer.trace(point, 1, 1e-3), 1);
}

}  // namespace efield
