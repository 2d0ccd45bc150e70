#include "physics/measure/probe.hpp"

#include <algorithm>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/bodies/regions.hpp"
#include "scene/io/json/json_writer.hpp"

namespace efield {

Reading probe(const SolvedWorld& solved, glm::dvec3 point) {
  const World& world = solved.world;
  const FieldSample sample = exact_field(solved.field, plain(point)).sample;
  const double radius2 = world.constants.radius * world.constants.radius;
  // This uses the world's charges, because the merged sources omit coincident charges that cancel.
  const bool inside = std::ranges::any_of(world.charges, [&](const Charge& charge) {
    const glm::dvec3 offset = world.constants.project_for_law(point - charge.position);
    return !charge.test && glm::dot(offset, offset) < radius2;
  });
  const auto shield = solved.boundary.shielded_potential(point);
  const double permittivity = world.constants.permittivity * solved.boundary.media.at(point);
  if (shield && solved.boundary.is_in_metal(point)) return {*shield, {}, true, true, permittivity};
  const bool on_body = std::ranges::any_of(world.bodies, [&](const Body& body) {
    return body.is_charged() && body.list_name() != "bodies" &&
           glm::length(body.shape.offset_to(world.constants.project_for_law(point))) < world.constants.radius;
  });
  const glm::dvec3 of_regions(region_fields_at(world.regions, point).electric, 0),
      field = to_glm(sample.field) + of_regions;
  return {shield.value_or(sample.potential),
          field,
          inside || on_body,
          shield && !solved.field.empty() && of_regions == glm::dvec3(0),
          permittivity,
          world.constants.per_unit_field(FieldQuantity::displacement, permittivity) * field};
}

std::string probe_json(const SolvedWorld& solved, glm::dvec3 point) {
  const Reading reading = probe(solved, point);
  return JsonObject()
      .number("x", point.x)
      .number("y", point.y)
      .number("z", point.z)
      .number("potential", reading.potential)
      .number("ex", reading.field.x)
      .number("ey", reading.field.y)
      .number("ez", reading.field.z)
      .flag("inside", reading.inside)
      .number("permittivity", reading.permittivity)
      .number("dx", reading.displacement.x)
      .number("dy", reading.displacement.y)
      .number("dz", reading.displacement.z)
      .str();
}

}  // namespace efield
