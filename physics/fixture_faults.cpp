#include "physics/fixture_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>

namespace efield {
namespace {

/// As a share of the smaller one's size. Closer than this, two things count as touching.
constexpr double kLeastGap = 1e-4;

double size_of(const Fixture& fixture) { return fixture.diagonal().length(); }

bool boxes_within(const Side& a, const Side& b, double gap) {
  return glm::all(glm::lessThanEqual(glm::max(glm::min(a.from, a.to), glm::min(b.from, b.to)),
                                     glm::min(glm::max(a.from, a.to), glm::max(b.from, b.to)) + gap));
}

/// A corner may be repeated, as the first often is at the end.
std::optional<std::string> polygon_fault(const Fixture& polygon) {
  std::vector<Side> sides;
  for (std::size_t i = 0; i < polygon.side_count(); ++i) {
    if (polygon.side(i).length() > 0) sides.push_back(polygon.side(i));
  }
  for (std::size_t i = 0; i < sides.size(); ++i) {
    for (std::size_t j = i + 2; j < sides.size() - (i == 0 ? 1 : 0); ++j) {
      const double least = 1e-9 * std::min(sides[i].length(), sides[j].length());
      if (boxes_within(sides[i], sides[j], least) && gap_between(sides[i], sides[j]) <= least)
        return "a polygon crosses or touches itself";
    }
  }
  if (std::abs(polygon.polygon_area()) <= kLeastGap * size_of(polygon) * size_of(polygon))
    return "a polygon has next to no area; use a segment for a flat plate";
  return std::nullopt;
}

std::optional<std::string> own_fault(const Fixture& fixture) {
  const double size = size_of(fixture);
  // The smallest elements are some 1e-5 of it, and need digits of their own.
  const double least = std::max(1e-8 * glm::length(fixture.points[0]), 1e-40);
  if (size <= least || (fixture.inner_radius > 0 && fixture.inner_radius <= least))
    return "a shape has no size, or too little for its distance from the origin";
  if (fixture.inner_radius > 0 && fixture.radius - fixture.inner_radius <= kLeastGap * fixture.radius)
    return "a hollow conductor's wall has no thickness";
  return fixture.outline == Outline::polygon ? polygon_fault(fixture) : std::nullopt;
}

bool collide(const Fixture& a, const Fixture& b, ForceLaw law) {
  const double least = kLeastGap * std::min(size_of(a), size_of(b));
  return boxes_within(a.diagonal(), b.diagonal(), least) &&
         (gap_between(a, b) <= least || a.embeds({b.rim_point(), 0}, law) ||
          b.embeds({a.rim_point(), 0}, law));
}

}  // namespace

std::string Fault::with_keys(const World& world) const {
  std::vector<std::string> keys;
  for (const std::size_t index : fixtures) {
    const std::string_view list = world.fixtures[index].list_name();
    std::size_t place = 0;
    while (place < index && world.fixtures[index - place - 1].list_name() == list) ++place;
    keys.push_back(fmt::format("{}[{}]", list, place));
  }
  return fmt::format("{}: {}{}", keys.empty() ? "conductors" : fmt::to_string(fmt::join(keys, " and ")),
                     cause, wants_line_law ? R"(; set "law": "line")" : "");
}

std::optional<Fault> find_shape_fault(const World& world) {
  const Fixtures& all = world.fixtures;
  const ForceLaw law = world.constants.law;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].conducting && !all[i].is_circle() && law == ForceLaw::point)
      return Fault{
          "among point charges only spheres can conduct, and other shapes need the line law", {i}, true};
    if (const auto cause = own_fault(all[i])) return Fault{*cause, {i}};
    for (std::size_t j = 0; all[i].conducting && j < i; ++j) {
      if (!collide(all[j], all[i], law)) continue;
      return Fault{all[j].conducting
                       ? "two conductors touch or overlap; move them apart"
                       : fmt::format("a {} touches a conductor; move them apart", all[j].kind_name(law)),
                   {j, i}};
    }
  }
  return std::nullopt;
}

}  // namespace efield
