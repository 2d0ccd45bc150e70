#include "ui/fixture_edits.hpp"

#include <algorithm>
#include <numbers>

#include "ui/picking.hpp"

namespace efield {

using Part = FixtureGrip::Part;

std::vector<FixtureGrip> handles_of(const World& world, std::size_t index, const FigureSpec& spec) {
  const Fixture& fixture = world.fixtures[index];
  std::vector<FixtureGrip> handles;
  const auto add = [&](Part part, std::size_t point, glm::dvec2 at) {
    handles.push_back({index, part, point, spec.viewport.to_pixel(at)});
  };
  for (const double radius : fixture.radii())
    add(radius < fixture.radius ? Part::inner_radius : Part::radius, 0,
        fixture.points[0] + radius / std::numbers::sqrt2);
  for (std::size_t i = 0; i < fixture.points.size() && !fixture.is_circle(); ++i) {
    add(Part::point, i, fixture.points[i]);
    const bool has_room = fixture.side(i).length() > 60 * spec.style.scale * spec.viewport.pixel_size();
    if (fixture.outline == Outline::polygon && has_room && fixture.points.size() < kMaxCorners)
      add(Part::new_corner, i, fixture.side(i).at(0.5));
  }
  return handles;
}

std::optional<std::size_t> fixture_at(const World& world, const FigureSpec& spec, Point at, double reach) {
  if (!spec.display.layers.has(Layer::charges)) return std::nullopt;
  const glm::dvec3 point = world.constants.felt(spec.viewport.to_world(at));
  std::optional<std::size_t> nearest, solid;
  double least = reach * spec.viewport.pixel_size();
  for (std::size_t i = 0; i < world.fixtures.size(); ++i) {
    const Fixture& fixture = world.fixtures[i];
    // Only a sphere shows otherwise in another plane.
    const bool is_sphere = fixture.conducting && fixture.is_circle();
    const double distance = glm::length(fixture.offset_to({point.x, point.y, is_sphere ? point.z : 0}));
    if (distance <= least) least = distance, nearest = i;
    // One that fills the view must leave something to pan by.
    if (fixture.embeds(point, world.constants.law) && fixture.radius < spec.viewport.view.height) solid = i;
  }
  return nearest ? nearest : solid;
}

Fixture reshaped(Fixture fixture, const FixtureGrip& grip, bool anew, glm::dvec2 from, glm::dvec2 to,
                 const FigureSpec& spec) {
  const Fixture before = fixture;
  const double least = 4 * spec.viewport.pixel_size();
  const double radius = std::max(snapped({glm::distance(to, fixture.points[0]), 0}, spec).x, least);
  const glm::dvec2 start = snapped(from, spec), end = snapped(to, spec);
  if (anew && fixture.is_circle()) {
    fixture.inner_radius *= radius / fixture.radius;
    fixture.radius = radius;
  } else if (anew) {
    fixture.points = fixture.outline == Outline::segment
                         ? std::vector{start, end}
                         : std::vector{start, {end.x, start.y}, end, {start.x, end.y}};
  } else if (grip.part == Part::whole) {
    fixture.shift(snapped(fixture.points[0] + to - from, spec) - fixture.points[0]);
  } else if (grip.part == Part::point) {
    fixture.points[grip.point] = snapped(fixture.points[grip.point] + to - from, spec);
  } else if (grip.part == Part::new_corner) {
    fixture.points.insert(fixture.points.begin() + static_cast<std::ptrdiff_t>(grip.point) + 1, end);
  } else if (grip.part == Part::radius) {
    fixture.radius = std::max(radius, fixture.inner_radius + least);
  } else {
    fixture.inner_radius = std::min(radius, std::max(fixture.radius - least, 0.5 * fixture.radius));
  }
  // A segment with no length could not be saved.
  return fixture.outline == Outline::segment && fixture.points[0] == fixture.points[1] ? before : fixture;
}

void add_ground(Lab& lab) {
  std::size_t index = 0;
  lab.edit("Add a ground", [&](World& world) {
    const Bounds box = bounds_of(world);
    const double size = box.extent(), x = box.centre().x, y = box.low.y - 0.3 * size;
    index = world.add_fixture(
        {.conducting = true, .points = {{x - 1.5 * size, y}, {x + 1.5 * size, y}}, .potential = 0});
  });
  lab.select({.fixture = index});
}

bool is_link_selected(const Lab& lab) {
  const std::vector<ChargeId>& ids = lab.selection().charges;
  return ids.size() == 2 && std::ranges::any_of(lab.snapshot()->world.links,
                                                [&](Link link) { return link.joins(ids[0], ids[1]); });
}

void toggle_link(Lab& lab) {
  const Link pair{lab.selection().charges.at(0), lab.selection().charges.at(1)};
  lab.edit(is_link_selected(lab) ? "Unlink" : "Link", [&](World& world) {
    if (std::erase_if(world.links, [&](Link link) { return link.joins(pair.from, pair.to); }) == 0)
      world.add_link(pair);
  });
}

glm::dvec3 swung(const World& world, const Charge& from, glm::dvec3 target) {
  for (const Link link : world.links) {
    if (from.fixed || (link.from != from.id && link.to != from.id)) continue;
    const Charge& pivot = *world.find(link.from == from.id ? link.to : link.from);
    const glm::dvec2 centre = pivot.position, towards = glm::dvec2(target) - centre;
    if (pivot.fixed && towards != glm::dvec2(0))
      return {centre + glm::distance(glm::dvec2(from.position), centre) * glm::normalize(towards), target.z};
  }
  return target;
}

}  // namespace efield
