#include "physics/lines/shown_lines.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include "physics/lines/tracing/line_tracer.hpp"

namespace efield {
namespace {

using std::numbers::pi;

double length_of(std::span<const glm::dvec2> points) {
  double length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += glm::distance(points[i - 1], points[i]);
  return length;
}

/// The part of a line that lies in one medium, as a range of its points.
struct Stretch {
  std::size_t line, first, last;
  double order = 0;
  bool is_kept = true;
};
/// By the index of the dielectric, or none for the scene's own medium.
using Stretches = std::map<std::optional<std::size_t>, std::vector<Stretch>>;

Stretches stretches_of(const SolvedWorld& solved, std::span<const FieldLine> lines, double z,
                       double shortest) {
  Stretches stretches;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const std::vector<glm::dvec2>& points = lines[line].points;
    const auto medium_before = [&](std::size_t i) {
      return solved.boundary.media.dielectric_at({0.5 * (points[i - 1] + points[i]), z});
    };
    for (std::size_t first = 0, last = 0; last + 1 < points.size(); first = last) {
      // What is shorter than `shortest` is only the step off a surface, and goes with what follows.
      for (double length = 0; last + 1 < points.size() && length < shortest; ++last)
        length += glm::distance(points[last], points[last + 1]);
      const auto medium = medium_before(last);
      while (last + 1 < points.size() && medium_before(last + 1) == medium) ++last;
      if (length_of(std::span(points).subspan(last)) < shortest) last = points.size() - 1;
      stretches[medium].push_back({line, first, last});
    }
  }
  return stretches;
}

/// Keeps this share of the stretches, evenly, in the order in which they lie round `centre`.
void thin_out(std::vector<Stretch>& stretches, std::span<const FieldLine> lines, glm::dvec2 centre,
              double share) {
  for (Stretch& stretch : stretches) {
    const FieldLine& line = lines[stretch.line];
    const glm::dvec2 offset =
        line.points[stretch.first == 0 && line.start == LineEnd::charge ? stretch.last : stretch.first] -
        centre;
    stretch.order = std::atan2(offset.y, offset.x), stretch.is_kept = false;
  }
  std::ranges::stable_sort(stretches, {}, &Stretch::order);
  const std::size_t count = stretches.size();
  const auto gap_before = [&](std::size_t i) {
    return stretches[i].order - (i > 0 ? stretches[i - 1].order : stretches.back().order - 2 * pi);
  };
  std::size_t start = 0;
  for (std::size_t i = 1; i < count; ++i) start = gap_before(i) > 1.001 * gap_before(start) ? i : start;
  const auto kept = static_cast<std::size_t>(std::round(std::min(share, 1.0) * static_cast<double>(count)));
  for (std::size_t i = 0; i < kept; ++i) {
    // Rounding towards the middle keeps a symmetric picture so.
    const std::size_t from_end = (2 * std::min(i, kept - 1 - i) + 1) * count / (2 * kept);
    stretches[(start + (2 * i < kept ? from_end : count - 1 - from_end)) % count].is_kept = true;
  }
}

std::vector<FieldLine> joined(std::vector<Stretch> kept, std::span<const FieldLine> lines) {
  std::ranges::sort(kept, {}, [](const Stretch& of) { return std::pair(of.line, of.first); });
  std::vector<FieldLine> found;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const FieldLine& whole = lines[kept[i].line];
    const std::size_t first = kept[i].first;
    while (i + 1 < kept.size() && kept[i + 1].line == kept[i].line && kept[i + 1].first == kept[i].last) ++i;
    const std::span points = std::span(whole.points).subspan(first, kept[i].last + 1 - first);
    FieldLine& part = found.emplace_back(
        FieldLine{whole.from, whole.to, whole.start, whole.end, {points.begin(), points.end()}});
    if (first > 0) part.from.reset(), part.start = LineEnd::body;
    if (kept[i].last + 1 < whole.points.size()) part.to.reset(), part.end = LineEnd::body;
  }
  return found;
}

std::vector<FieldLine> lines_of(FieldQuantity quantity, const SolvedWorld& solved, const Viewport& viewport,
                                std::span<const FieldLine> lines) {
  const World& world = solved.world;
  Stretches stretches =
      stretches_of(solved, lines, plane_of(solved.field, viewport), 4 * viewport.pixel_size());
  const auto permittivity_of = [&](std::optional<std::size_t> body) {
    return body ? world.bodies[*body].permittivity : world.constants.permittivity;
  };
  double least = HUGE_VAL;
  for (const auto& [medium, list] : stretches) least = std::min(least, permittivity_of(medium));
  std::vector<Stretch> kept;
  for (auto& [medium, list] : stretches) {
    const double permittivity = permittivity_of(medium);
    thin_out(list, lines,
             medium ? world.bodies[*medium].diagonal().at(0.5) : glm::dvec2(viewport.view.centre),
             quantity == FieldQuantity::electric ? least / permittivity : 1 - 1 / permittivity);
    std::ranges::copy_if(list, std::back_inserter(kept), &Stretch::is_kept);
  }
  return joined(std::move(kept), lines);
}

/// The path on which a line goes on into a solid, as far as it stays inside.
std::vector<glm::dvec2> path_within(const Body& solid, const LineTracer& tracer, glm::dvec2 end,
                                    glm::dvec2 before, double z) {
  std::vector<glm::dvec2> path = tracer
                                     .trace(end + 1e-4 * solid.size() * glm::normalize(end - before),
                                            solid.q > 0 ? -1 : 1, {.tolerance = 1e-4})
                                     .points;
  path.erase(std::ranges::find_if(path, [&](glm::dvec2 point) { return !solid.shape.fills({point, z}); }),
             path.end());
  return path;
}

/// Mirror images about the solid's middle get the same depth, and neighbours very different ones.
void carry_into(const Body& solid, const LineTracer& tracer, double z, std::span<FieldLine> lines) {
  const bool starts = solid.q > 0;
  std::vector<std::pair<double, FieldLine*>> ending;
  for (FieldLine& line : lines) {
    const glm::dvec2 end = starts ? line.points.front() : line.points.back(),
                     offset = glm::abs(end - solid.diagonal().at(0.5));
    if ((starts ? line.start : line.end) == LineEnd::body &&
        glm::length(solid.shape.offset_to({end, z})) < 1e-3 * solid.size())
      ending.emplace_back(std::atan2(offset.y, offset.x), &line);
  }
  std::ranges::stable_sort(ending, {}, [](const auto& entry) { return entry.first; });
  double share = 0.5;
  for (std::size_t i = 0; i < ending.size(); ++i) {
    if (i > 0 && ending[i].first - ending[i - 1].first > 1e-3)
      share = std::fmod(share + std::numbers::phi, 1.0);
    std::vector<glm::dvec2>& points = ending[i].second->points;
    if (starts) std::ranges::reverse(points);
    const std::vector<glm::dvec2> path =
        path_within(solid, tracer, points.back(), points[points.size() - 2], z);
    // The flux round the middle grows about as the square of the distance from it.
    double left = (1 - std::sqrt(share)) * length_of(path);
    for (std::size_t j = 1; j < path.size() && left > 0; ++j) {
      const Side step{path[j - 1], path[j]};
      points.push_back(step.length() > left ? step.at(left / step.length()) : step.to);
      left -= step.length();
    }
    if (starts) std::ranges::reverse(points);
  }
}

}  // namespace

FieldLines shown_lines(const SolvedWorld& solved, const Viewport& viewport, FieldLines traced,
                       FieldQuantity quantity) {
  if (traced.lines.empty()) return traced;
  for (const Body& body : solved.world.bodies) {
    if (body.is_charged() && body.q != 0 && body.is_solid(solved.field.law))
      carry_into(body, LineTracer(solved, viewport, escape_circle(solved.field, viewport)),
                 plane_of(solved.field, viewport), traced.lines);
  }
  if (quantity == FieldQuantity::polarisation ||
      (quantity == FieldQuantity::electric && !solved.boundary.media.is_uniform()))
    traced.lines = lines_of(quantity, solved, viewport, traced.lines);
  return traced;
}

}  // namespace efield
