#include "physics/bodies/body_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "physics/bodies/contact.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

/// Repeated corners are allowed, such as a last that is the first.
bool crosses_itself(const Outline& outline) {
  std::vector<Side> sides = outline.sides();
  std::erase_if(sides, [](const Side& side) { return side.length() == 0; });
  for (std::size_t i = 0; i < sides.size(); ++i) {
    for (std::size_t j = i + 2; j < sides.size() - (i == 0 && outline.closed ? 1 : 0); ++j) {
      const double least = 1e-9 * std::min(sides[i].length(), sides[j].length());
      if (boxes_within(sides[i], sides[j], least) && gap_between(sides[i], sides[j]) <= least) return true;
    }
  }
  return false;
}

std::optional<std::string> polygon_fault(const Outline& polygon, double size) {
  if (crosses_itself(polygon)) return "a polygon crosses or touches itself";
  if (std::abs(polygon.signed_area()) <= kContactTolerance * size * size)
    return "a polygon has next to no area; use a segment for a flat plate";
  return std::nullopt;
}

std::optional<std::string> profile_fault(const AxialProfile& profile, double size) {
  Outline line{profile.points, profile.is_closed()};
  if (profile.is_loop()) line.corners.pop_back();
  if (crosses_itself(line)) return "a profile crosses or touches itself";
  if (line.closed && std::abs(line.signed_area()) <= 0.01 * kContactTolerance * size * size)
    return "a solid of revolution has next to no volume";
  return std::nullopt;
}

std::optional<std::string> own_fault(const Body& body) {
  if (body.shape.is<Plane>()) return std::nullopt;
  const double size = body.size();
  const auto* ball = body.shape.as<Ball>();
  const double cavity = ball != nullptr ? ball->inner_radius : 0;
  // The smallest boundary elements are about 1e-5 of the body's size, and a double must still resolve them.
  const double least = std::max(1e-8 * glm::length(body.shape.bounds().centre()), 1e-40);
  const auto extrusion = body.shape.extrusion();
  const auto is_too_small = [&](double length) { return length > 0 && length <= least; };
  if (size <= least || is_too_small(cavity) || (extrusion && is_too_small(extrusion->depth)))
    return "a shape has no size, or too little for its distance from the origin";
  if (cavity > 0 && !body.is_charged() &&
      ball->radius - cavity <= (body.is_conductor() ? 1 : 10) * kContactTolerance * ball->radius)
    return fmt::format("a hollow {}'s wall has no thickness",
                       body.is_conductor() ? "conductor" : "dielectric");
  if (const auto profile = body.shape.profile()) return profile_fault(*profile, size);
  if (!extrusion || !extrusion->outline.closed) return std::nullopt;
  if (extrusion->depth > 0 && extrusion->depth <= 10 * kContactTolerance * size)
    return "a polygon has next to no depth";
  return polygon_fault(extrusion->outline, body.diagonal().length());
}

std::optional<Fault> law_fault(const Body& body, std::size_t index, ForceLaw law) {
  if (law == ForceLaw::line) {
    if (body.shape.is_flat()) return std::nullopt;
    return Fault{
        fmt::format("a {} is a shape in space, which needs the point law", body.name(ForceLaw::point)),
        {index},
        Fault::Remedy::point_law};
  }
  const auto extrusion = body.shape.extrusion();
  if (!extrusion || extrusion->depth > 0 || (body.is_charged() && !extrusion->outline.closed))
    return std::nullopt;
  return Fault{fmt::format("among point charges a {} needs a depth; an endless one needs the line law",
                           body.name(law)),
               {index},
               Fault::Remedy::depth_or_line_law};
}

/// `later` must come after `earlier` among the bodies, and not be a charged one.
std::optional<std::string> pair_fault(const Body& earlier, const Body& later, ForceLaw law) {
  if (earlier.is_conductor() && earlier.shape.is<Plane>() && later.shape.is<Plane>())
    return "a scene holds only one conducting plane; use large plates for more";
  const Contact contact = contact_between(earlier, later, law);
  const std::string_view kind = later.is_conductor() ? "conductor" : "dielectric";
  if (earlier.is_charged() && !earlier.is_solid(law) && contact != Contact::apart)
    return fmt::format("a {} touches {}; move them apart", earlier.name(law),
                       later.is_conductor() ? "a conductor" : "the surface of a dielectric");
  if (contact != Contact::overlapping) return std::nullopt;
  if (earlier.is_conductor()) return "two conductors overlap; they may touch, but not pass into each other";
  if (earlier.role == later.role)
    return "two dielectrics overlap; they may touch, or one may lie wholly within the other";
  return fmt::format("a {} overlaps a {}; they may touch, but their surfaces must not cross{}",
                     earlier.name(law), kind,
                     earlier.is_charged() ? ", nor lie within the charge" : ", nor lie within metal");
}

}  // namespace

std::string key_of_body(const World& world, std::size_t index) {
  const std::string_view list = world.bodies[index].list_name();
  std::size_t place = 0;
  while (place < index && world.bodies[index - place - 1].list_name() == list) ++place;
  return fmt::format("{}[{}]", list, place);
}

std::string Fault::with_keys(const World& world) const {
  std::vector<std::string> keys(bodies.size());
  std::ranges::transform(bodies, keys.begin(), [&](std::size_t index) { return key_of_body(world, index); });
  constexpr std::array kRemedies{"", R"(; give it a "depth", or set "law": "line")",
                                 R"(; set "law": "point")"};
  return fmt::format("{}: {}{}", keys.empty() ? "conductors" : fmt::to_string(fmt::join(keys, " and ")),
                     cause, kRemedies.at(static_cast<std::size_t>(remedy)));
}

Fault too_many_sources(std::size_t most) {
  return {fmt::format("with conductors or dielectrics the limit is {} charges, besides test charges",
                      format_count(most))};
}

std::optional<Fault> find_shape_fault(const World& world) {
  const Bodies& all = world.bodies;
  const ForceLaw law = world.constants.law;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (auto fault = law_fault(all[i], i, law)) return fault;
    if (const auto cause = own_fault(all[i])) return Fault{*cause, {i}};
    for (std::size_t j = 0; !all[i].is_charged() && j < i; ++j) {
      if (const auto cause = pair_fault(all[j], all[i], law)) return Fault{*cause, {j, i}};
    }
  }
  return std::nullopt;
}

std::optional<Fault> find_field_along_plane(const Bodies& bodies, glm::dvec2 uniform_field) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const auto* plane = bodies[i].shape.as<Plane>();
    if (plane != nullptr && bodies[i].is_conductor() &&
        glm::length(glm::cross(plane->axis, glm::dvec3(uniform_field, 0))) >
            1e-9 * glm::length(uniform_field))
      return Fault{"the uniform field must be at right angles to a conducting plane", {i}};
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
