#include "physics/bodies/body_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "physics/bodies/contact.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

/// Checks for self-intersection and zero area. Repeated corners are allowed, such as a last that is the
/// first.
std::optional<std::string> polygon_fault(const Outline& polygon, double size) {
  std::vector<Side> sides = polygon.sides();
  std::erase_if(sides, [](const Side& side) { return side.length() == 0; });
  for (std::size_t i = 0; i < sides.size(); ++i) {
    for (std::size_t j = i + 2; j < sides.size() - (i == 0 ? 1 : 0); ++j) {
      const double least = 1e-9 * std::min(sides[i].length(), sides[j].length());
      if (boxes_within(sides[i], sides[j], least) && gap_between(sides[i], sides[j]) <= least)
        return "a polygon crosses or touches itself";
    }
  }
  if (std::abs(polygon.signed_area()) <= kContactTolerance * size * size)
    return "a polygon has next to no area; use a segment for a flat plate";
  return std::nullopt;
}

std::optional<std::string> own_fault(const Body& body) {
  const double size = body.diagonal().length();
  const Outline outline = body.shape.outline();
  // The smallest boundary elements are about 1e-5 of the body's size, and a double must still resolve them.
  const double least = std::max(1e-8 * glm::length(outline.origin()), 1e-40);
  if (size <= least || (outline.inner_radius() > 0 && outline.inner_radius() <= least))
    return "a shape has no size, or too little for its distance from the origin";
  if (outline.inner_radius() > 0 &&
      outline.radius() - outline.inner_radius() <= kContactTolerance * outline.radius())
    return "a hollow conductor's wall has no thickness";
  return outline.corners.size() > 2 ? polygon_fault(outline, size) : std::nullopt;
}

}  // namespace

std::string Fault::with_keys(const World& world) const {
  std::vector<std::string> keys;
  for (const std::size_t index : bodies) {
    const std::string_view list = world.bodies[index].list_name();
    std::size_t place = 0;
    while (place < index && world.bodies[index - place - 1].list_name() == list) ++place;
    keys.push_back(fmt::format("{}[{}]", list, place));
  }
  return fmt::format("{}: {}{}", keys.empty() ? "conductors" : fmt::to_string(fmt::join(keys, " and ")),
                     cause, wants_line_law ? R"(; set "law": "line")" : "");
}

Fault too_many_sources(std::size_t most) {
  return {
      fmt::format("with these conductors the limit is {} charges, besides test charges", format_count(most))};
}

std::optional<Fault> find_shape_fault(const World& world) {
  const Bodies& all = world.bodies;
  const ForceLaw law = world.constants.law;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].is_conductor() && all[i].shape.as<Ball>() == nullptr && law == ForceLaw::point)
      return Fault{
          "among point charges only spheres can conduct, and other shapes need the line law", {i}, true};
    if (const auto cause = own_fault(all[i])) return Fault{*cause, {i}};
    for (std::size_t j = 0; all[i].is_conductor() && j < i; ++j) {
      const Contact contact = contact_between(all[j], all[i], law);
      if (all[j].is_conductor() && contact == Contact::overlapping)
        return Fault{"two conductors overlap; they may touch, but not pass into each other", {j, i}};
      if (!all[j].is_conductor() && contact != Contact::apart)
        return Fault{fmt::format("a {} touches a conductor; move them apart", all[j].name(law)), {j, i}};
    }
  }
  return std::nullopt;
}

std::optional<Fault> find_short_circuit(const Bodies& bodies, const BodyTopology& topology) {
  for (std::size_t group = 0; group < topology.group_count(); ++group) {
    std::optional<std::size_t> held;
    for (const std::size_t i : topology.members(group)) {
      if (!bodies[i].potential) continue;
      if (held && bodies[*held].potential != bodies[i].potential)
        return Fault{"conductors that are held at different potentials are joined, which is a short circuit",
                     {*held, i}};
      held = i;
    }
  }
  return std::nullopt;
}

}  // namespace efield
