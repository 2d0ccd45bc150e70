// Settles how many lines a picture gets, over what region, and by which method.
#include "physics/lines/field_lines.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "physics/lines/bundles/bundled_lines.hpp"
#include "physics/lines/seeded_lines.hpp"
#include "physics/lines/traced_lines.hpp"
#include "platform/errors.hpp"
#include "platform/loop_journal.hpp"

namespace efield {
namespace {

constexpr double kMostLines = 640;
constexpr double kMostUnlimitedLines = 200'000;
/// With fewer lines than this in view, they are chosen again for the view alone.
constexpr std::size_t kFewestInView = 10;

/// How many lines fit the time budget. A line takes a few hundred evaluations of every source.
double affordable_lines(const SolvedWorld& solved) {
  // The first budget is about 20 ms on two cores. The second is higher because a large scene's lines are
  // traced in the background.
  constexpr double kBudget = 160'000, kLargeSceneBudget = 3'000'000;
  const auto count = static_cast<double>(solved.field.cost());
  if (!is_large_scene(solved.world)) return kBudget / count;
  // With all of a large scene in view, lines are mostly specks between neighbours, so more would add nothing.
  return std::min(kLargeSceneBudget / count,
                  count > kLargestSmallScene ? kBudget / kLargestSmallScene : HUGE_VAL);
}

/// Whether bundles can be found in time. That takes some fifty lines for each charge and body in the region.
bool can_find_bundles(const SolvedWorld& solved, const Viewport& viewport, const Circle& region) {
  constexpr std::size_t kMostSources = 32, kBudget = 16'000;
  if (is_large_scene(solved.world) || solved.has_sources_off(viewport.view.centre.z)) return false;
  std::size_t sources = solved.world.bodies.size();
  for (std::size_t i = 0; i < solved.field.points.size(); ++i)
    sources += glm::distance(in_plane(solved.field.points[i]), region.centre) < region.radius ? 1 : 0;
  return sources <= kMostSources && sources * solved.field.cost() <= kBudget;
}

/// The strengths of a scene's charges and bodies. The part of a uniform field that crosses the view counts as
/// one more.
struct Strengths {
  double largest = 0, gross = 0;
  /// The sign of the net charge, or else of the first charge. Lines are chosen as if it were positive, so a
  /// scene with every sign flipped gets the very same ones.
  double leading_sign = 1;

  Strengths(const SolvedWorld& solved, const Viewport& viewport) {
    double net = 0, first = 0;
    const auto add = [&](double strength) {
      largest = std::max(largest, std::abs(strength));
      gross += std::abs(strength), net += strength;
      if (first == 0) first = strength;
    };
    const World& world = solved.world;
    for (std::size_t i = 0; i < solved.field.points.size(); ++i)
      add(solved.boundary.free_strength_of(solved.field.points[i]));
    for (std::size_t i = 0; i < world.bodies.size(); ++i) {
      const Body& body = world.bodies[i];
      add(world.constants.strength_of(body.is_conductor() ? solved.boundary.shown_state(i).outer_q : body.q));
    }
    const glm::dvec2 applied = world.uniform.field;
    const double area = 1.4 * viewport.view.height *
                        (solved.field.law == ForceLaw::line ? 1 : 2 * band_depth(solved, viewport));
    add(std::copysign(glm::length(applied), applied.x != 0 ? applied.x : applied.y) * area /
        (4 * std::numbers::pi));
    for (const Body& body : world.bodies) add(world.constants.strength_of(body.density) * area);
    leading_sign = std::copysign(1.0, std::abs(net) > 1e-6 * gross ? net : first);
  }

  /// The number of lines for the largest that leaves the picture neither bare nor cluttered.
  [[nodiscard]] int suitable_count() const {
    for (const int count : {24, 16, 12, 8, 6}) {
      if (count * gross / largest <= (count == 24 ? 80 : 200)) return count;
    }
    return 4;
  }
};

std::size_t count_in_view(const FieldLines& traced, const Viewport& viewport) {
  return std::ranges::count_if(traced.lines, [&](const FieldLine& line) {
    const auto is_shown = [&](glm::dvec2 from, glm::dvec2 to) {
      return viewport.shows(viewport.to_pixel(Side{from, to}.nearest(viewport.view.centre)));
    };
    return std::ranges::adjacent_find(line.points, is_shown) != line.points.end();
  });
}

/// Lines for a region around the view alone. The flux per line is a power of two, so it changes only in
/// steps. Only its sign is taken from `request`.
FieldLines lines_within(const SolvedWorld& solved, const Viewport& viewport, LineRequest request,
                        double lines_on_largest, const Progress& progress) {
  const Circle& region = request.region;
  std::vector<Face> faces = faces_within(solved, viewport, request);
  double largest = edge_of(solved, viewport, region).strength();
  for (const Face& face : faces) largest = std::max(largest, face.strength());
  for (std::size_t i = 0; i < solved.field.points.size(); ++i) {
    const PointSource charge = solved.field.points[i];
    if (is_within(region, in_plane(charge)))
      largest = std::max(largest, std::abs(solved.boundary.free_strength_of(charge)));
  }
  if (largest < 1e-280) return {};
  request.strength_per_line =
      std::copysign(std::exp2(std::round(std::log2(largest / lines_on_largest))), request.strength_per_line);
  return bundled_lines(solved, viewport, request, std::move(faces), progress);
}

/// If the flux around the view mostly passes it by, tries more lines, in a region that fits it closely.
FieldLines lines_for_view(const SolvedWorld& solved, const Viewport& viewport, LineRequest request,
                          const Progress& progress) {
  constexpr double kUsualLines = 48;
  FieldLines traced = lines_within(solved, viewport, request, kUsualLines, progress);
  request.region = {viewport.view.centre, 0.505 * glm::length(viewport.size()) * viewport.pixel_size()};
  for (const double factor : {1, 3, 12}) {
    if (count_in_view(traced, viewport) >= kFewestInView) break;
    traced = lines_within(solved, viewport, request, factor * kUsualLines, progress);
  }
  return traced;
}

FieldLines lines_for_scene(const SolvedWorld& solved, const DistantField* distant, const Viewport& viewport,
                           std::span<const Face> faces, std::optional<int> count, bool unlimited,
                           const Progress& progress) {
  if (solved.field.empty()) return {};
  const Strengths strengths(solved, viewport);
  if (strengths.largest < 1e-280) return {};  // fractions of it would underflow
  const double each = strengths.largest / count.value_or(strengths.suitable_count());
  const LineRequest request{escape_circle(solved.field, viewport), false, strengths.leading_sign * each,
                            faces};
  const Circle near = ViewRegion::of(solved.world, viewport).circle;
  const LineRequest local{near, true, request.strength_per_line, faces};
  // In the closest views a double cannot tell the lines apart, or the view is within a charge.
  const bool is_resolved =
      near.radius > 1e-8 * (glm::length(near.centre) + glm::length(request.region.centre)) &&
      near.radius > 2 * solved.field.radius;
  const bool can_choose_for_view =
      distant == nullptr && is_resolved && can_find_bundles(solved, viewport, near);

  // A uniform field fills the whole region, which may be many views wide.
  const double widths = field_at_infinity(solved.field) == 0 ? 1 : request.region.radius / near.radius;
  const bool only_near = widths > 4 && can_choose_for_view;
  const double wanted = strengths.gross / each * (only_near ? 1 : std::max(widths, 1.0));
  if (unlimited && wanted > kMostUnlimitedLines)
    throw InputError("that count asks for more than 200,000 lines");
  if (only_near) {
    if (!count) return lines_for_view(solved, viewport, local, progress);
    return bundled_lines(solved, viewport, local, faces_within(solved, viewport, local), progress);
  }
  const double affordable =
      unlimited ? HUGE_VAL : std::min(count ? 8 * kMostLines : kMostLines, affordable_lines(solved));
  FieldLines traced =
      distant == nullptr && wanted <= std::max(affordable, 200.0) &&
              can_find_bundles(solved, viewport, request.region)
          ? bundled_lines(solved, viewport, request, faces_within(solved, viewport, request), progress)
          : seeded_lines(solved, distant, viewport, request, affordable, progress);
  const std::size_t shown = count_in_view(traced, viewport);
  if (count || shown >= kFewestInView || !can_choose_for_view) return traced;
  FieldLines closer = lines_for_view(solved, viewport, local, progress);
  return count_in_view(closer, viewport) > shown ? closer : traced;
}

}  // namespace

FieldLines trace_field_lines(const SolvedWorld& solved, const Viewport& viewport, std::optional<int> count,
                             bool unlimited, const Progress& progress) {
  return trace_field_lines(solved, viewport, conductor_faces(solved, ViewRegion::of(solved.world, viewport)),
                           count, unlimited, progress);
}

FieldLines trace_field_lines(const SolvedWorld& solved, const Viewport& viewport, std::span<const Face> faces,
                             std::optional<int> count, bool unlimited, const Progress& progress) {
  // A loop of one, so that a journal keeps its result.
  const auto find_around = [&](std::size_t /*index*/) {
    return unlimited ? std::nullopt : neighbourhood_of(solved, viewport);
  };
  const auto around = std::move(parallel_map(1, find_around, part_of(progress, 0, 0)).front());
  if (!around) return lines_for_scene(solved, nullptr, viewport, faces, count, unlimited, progress);
  FieldLines traced =
      lines_for_scene(around->near, &around->distant, viewport, faces, count, false, progress);
  traced.thinned = true;
  return traced;
}

std::optional<FieldLine> field_line_through(const SolvedWorld& solved, const Viewport& viewport,
                                            glm::dvec2 point) {
  if (solved.field.empty() || solved.boundary.shielded_potential({point, viewport.view.centre.z}))
    return std::nullopt;
  const LineTracer tracer(solved, viewport, escape_circle(solved.field, viewport));
  FieldLine line = line_of(solved, tracer.trace(point, -1), false, LineEnd::unfinished);
  const FieldLine ahead = line_of(solved, tracer.trace(point, 1), true, LineEnd::unfinished);
  line.to = ahead.to, line.end = ahead.end;
  line.points.insert(line.points.end(), ahead.points.begin() + 1, ahead.points.end());
  if (line.points.size() < 2) return std::nullopt;
  return line;
}

}  // namespace efield
