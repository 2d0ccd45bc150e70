#include "physics/lines/source_extent.hpp"

#include <algorithm>
#include <numbers>

namespace efield {

SourceExtent::SourceExtent(const Sources& sources, double plane) {
  Bounds box{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
  const auto include = [&](Double3 at, glm::dvec3 reach, double strength) {
    box.include(to_glm(at) - reach), box.include(to_glm(at) + reach);
    net += strength, gross += std::abs(strength);
  };
  for (std::size_t i = 0; i < sources.points.size(); ++i)
    include(sources.points[i].position, {}, sources.points[i].strength);
  for (const ExtendedSource& source : sources.extended_list()) {
    const bool straight =
        source.kind == ExtendedSource::Kind::strip || source.kind == ExtendedSource::Kind::rod;
    include(source.centre,
            (source.radius + source.half_length) * (straight ? to_glm(source.arm) : glm::dvec3(1, 1, 0)),
            source.kind == ExtendedSource::Kind::sheet ? 0 : source.strength);
  }
  const auto [low, high] = box.low.x <= box.high.x ? box : Bounds{};
  centre = 0.5 * (low + high);
  depth = std::max(high.z - plane, plane - low.z);
  size = glm::distance(low, high) + depth + sources.radius;
  largest_coordinate = std::max(glm::length(low), glm::length(high));
}

double plane_of(const Sources& sources, const Viewport& viewport) {
  return project_for_law(sources.law, plain(viewport.view.centre)).z;
}

double field_at_infinity(const Sources& sources) {
  if (!sources.extended) return 0;
  double field = norm(sources.extended->applied_at({}).field);
  for (const ExtendedSource& source : sources.extended->others())
    field +=
        source.kind == ExtendedSource::Kind::sheet ? 2 * std::numbers::pi * std::abs(source.strength) : 0;
  return field;
}

Circle escape_circle(const Sources& sources, const Viewport& viewport) {
  const SourceExtent extent(sources, plane_of(sources, viewport));
  // Where the net charge dominates the field, a line never returns. In a neutral scene it may, from very far.
  constexpr double kFurthestReturn = 1e8;
  const bool uniform = field_at_infinity(sources) > 0;
  const double monopole_rules =
      extent.size * (uniform ? 1.5 : std::min(kFurthestReturn, 4 * extent.gross / std::abs(extent.net)));
  const double view_reach = glm::distance(extent.centre, glm::dvec2(viewport.view.centre)) +
                            0.55 * glm::length(viewport.size()) * viewport.pixel_size();
  return {extent.centre, std::max(monopole_rules, view_reach)};
}

}  // namespace efield
