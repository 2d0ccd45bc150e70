#include "scene/io/json/body_file.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "scene/io/json/shape_file.hpp"

namespace efield {
namespace {

void read_fixed_charge(JsonFields& fields, ForceLaw law, Body& body) {
  const auto q = fields.quantity("q", {under(law, Dimension::charge)});
  const auto density = fields.quantity("density", {body.density_dimension(law)});
  if (q && body.shape.is<Plane>()) throw fields.fault("q", R"(an infinite plane has a "density" instead)");
  if (q && density) throw fields.fault("density", "a body has a charge or a density, not both");
  if (!q && !density) throw fields.fault(body.shape.is<Plane>() ? "density" : "q", "is missing");
  if (q) body.q = *q;
  if (!density) return;
  if (body.shape.content(law).amount == 0)
    throw fields.fault("density", R"(the shape has no volume; give it a "depth")");
  body.set_charge_density(*density, law);
  fields.with_key_context("density", [&] { checked(body.q, {}); });
}

void read_connection(JsonFields& fields, ForceLaw law, Body& body) {
  body.potential = fields.quantity("potential", {Dimension::voltage});
  const auto q = fields.quantity("q", {under(law, Dimension::charge)});
  if (q && body.potential) throw fields.fault("q", "a conductor has a held potential or a charge, not both");
  if (q && body.shape.is<Plane>())
    throw fields.fault("q", R"(an infinite plane is always held; give its "potential")");
  body.q = q.value_or(0);
  if (body.shape.is<Plane>()) body.potential = body.potential.value_or(0);
}

double read_permittivity(JsonFields& fields) {
  const double permittivity = fields.required("permittivity", {});
  if (permittivity < kLeastPermittivity || permittivity > kMostPermittivity) {
    throw fields.fault("permittivity",
                       fmt::format("is relative to the vacuum, and must be from {} to {}, but is {}",
                                   kLeastPermittivity, kMostPermittivity, permittivity));
  }
  return permittivity;
}

/// `shape` is the type that the list implies, if it implies one.
Body read_body(JsonFields fields, Role role, const std::optional<Shape>& shape, ForceLaw law) {
  Body body{shape ? *shape : named_shape(fields, role), role};
  read_shape(fields, role, body.shape);
  if (law == ForceLaw::line && !body.shape.is_flat() && !body.shape.keys().needs_point_law) {
    body.shape.flatten();
    fields.warn("the line law has no z, so its depth, z or tilt is left out");
  }
  switch (role) {
    case Role::charged:
      read_fixed_charge(fields, law, body);
      break;
    case Role::dielectric:
      body.permittivity = read_permittivity(fields);
      break;
    case Role::conductor:
      read_connection(fields, law, body);
      break;
    case Role::region:
      body.fields = {{fields.quantity("ex", {Dimension::field}).value_or(0),
                      fields.quantity("ey", {Dimension::field}).value_or(0)},
                     fields.quantity("bz", {Dimension::magnetic_field}).value_or(0)};
      break;
  }
  body.label = fields.text("label").value_or("");
  return body;
}

void read_list(JsonFields& root, std::string_view list, Role role, World& world,
               const std::optional<Shape>& shape = {}) {
  for (std::size_t i = 0; i < root.list(list).size(); ++i) {
    const Body body = read_body(root.element(list, i), role, shape, world.constants.law);
    root.with_key_context(list, [&] { world.add_body(body); });
  }
}

/// Wires count the conductors alone, which come last among the bodies.
std::size_t first_conductor_in(const World& world) {
  return world.bodies.size() - std::ranges::count_if(world.bodies, &Body::is_conductor);
}

void read_wire(JsonFields fields, World& world) {
  const std::size_t first = first_conductor_in(world);
  const auto end = [&](std::string_view key) {
    if (first == world.bodies.size()) throw fields.fault(key, "there are no conductors to join");
    const auto index = fields.integer(key, 0, static_cast<int>(world.bodies.size() - first) - 1);
    if (!index) throw fields.fault(key, "is missing");
    return world.bodies[first + *index].id;
  };
  const Wire wire{end("from"), end("to")};
  fields.with_key_context("to", [&] { world.add_wire(wire); });
}

std::string body_json(const Body& body) {
  JsonObject object;
  if (body.list_name() != "segments" && body.list_name() != "rings")
    object.text("shape", body.shape.keys().name);
  write_shape(body.shape, object);
  if (body.is_region()) {
    object.point("ex", "ey", body.fields.electric).number("bz", body.fields.bz);
  } else if (body.is_dielectric()) {
    object.number("permittivity", body.permittivity);
  } else if (body.potential) {
    object.number("potential", *body.potential);
  } else {
    object.number(body.shape.is<Plane>() ? "density" : "q", checked_for_saving(body.charge_of_content()));
  }
  if (!body.label.empty()) object.text("label", body.label);
  return object.str();
}

}  // namespace

void read_bodies(JsonFields& root, World& world) {
  read_list(root, "segments", Role::charged, world, Segment{});
  read_list(root, "rings", Role::charged, world, Ring{});
  read_list(root, "bodies", Role::charged, world);
  read_list(root, "dielectrics", Role::dielectric, world);
  read_list(root, "conductors", Role::conductor, world);
  read_list(root, "regions", Role::region, world);
  for (std::size_t i = 0; i < root.list("wires").size(); ++i) read_wire(root.element("wires", i), world);
}

void write_bodies(const World& world, const MemberWriter& member) {
  for (const Bodies& bodies : {world.bodies, world.regions}) {
    for (std::size_t i = 0; i < bodies.size();) {
      const std::string_view list = bodies[i].list_name();
      std::vector<std::string> rows;
      for (; i < bodies.size() && bodies[i].list_name() == list; ++i)
        rows.push_back("\n    " + body_json(bodies[i]));
      member(list, json_list(rows, std::identity(), ","));
    }
  }
  const auto wire_json = [first = first_conductor_in(world)](WireEnds::value_type ends) {
    return JsonObject()
        .raw("from", std::to_string(ends.first - first))
        .raw("to", std::to_string(ends.second - first))
        .str();
  };
  if (!world.wires.empty()) member("wires", json_list(world.wire_ends(), wire_json));
}

}  // namespace efield
