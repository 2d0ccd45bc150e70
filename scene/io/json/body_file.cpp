#include "scene/io/json/body_file.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "scene/io/json/json_writer.hpp"

namespace efield {
namespace {

std::vector<glm::dvec2> read_corners(JsonFields& fields) {
  const std::span<const nlohmann::json> list = fields.list("points");
  if (list.size() < 3) throw fields.fault("points", "a polygon needs at least three, each as [x, y]");
  if (list.size() > kMaxCorners)
    throw fields.fault("points", fmt::format("a polygon has at most {} corners", kMaxCorners));
  std::vector<glm::dvec2> corners;
  for (const nlohmann::json& pair : list) {
    const std::string key = fmt::format("points[{}]", corners.size());
    if (!pair.is_array() || pair.size() != 2) throw fields.fault(key, "expected [x, y]");
    corners.emplace_back(fields.quantity_in(pair[0], key, kCoordinate),
                         fields.quantity_in(pair[1], key, kCoordinate));
  }
  return corners;
}

void read_shape(JsonFields& fields, Shape& shape) {
  if (auto* polygon = shape.as<Polygon>()) polygon->corners = read_corners(fields);
  for (const ShapeParameter& parameter : shape.parameters()) {
    const Measure measure{Dimension::length, parameter.sign};
    *parameter.value = parameter.sign == Sign::non_negative
                           ? fields.quantity(parameter.key, measure).value_or(0)
                           : fields.required(parameter.key, measure);
  }
  if (const auto fault = shape.parameter_fault()) throw fields.fault(fault->key, fault->cause);
}

/// The type of shape that the "shape" of a conductor or a region names.
Shape named_shape(JsonFields& fields, Role role) {
  const auto key_of = [role](const Shape& shape) { return Body{shape, role}.shape_key(); };
  std::vector<Shape> shapes = Shape::all_types();
  std::erase_if(shapes, [&](const Shape& shape) { return key_of(shape).empty(); });
  std::vector<std::string_view> names(shapes.size());
  std::ranges::transform(shapes, names.begin(), key_of);
  const auto index = fields.choice<std::size_t>("shape", names);
  if (!index) throw fields.fault("shape", "is missing");
  return shapes[*index];
}

/// Reads one body. On entry `body` has its role and, if it is charged, its type of shape.
Body read_body(JsonFields fields, Body body, ForceLaw law) {
  const Measure charge{under(law, Dimension::charge)};
  if (body.role != Role::charged) body.shape = named_shape(fields, body.role);
  if (body.is_region()) {
    body.fields = {{fields.quantity("ex", {Dimension::field}).value_or(0),
                    fields.quantity("ey", {Dimension::field}).value_or(0)},
                   fields.quantity("bz", {Dimension::magnetic_field}).value_or(0)};
  } else if (body.is_conductor()) {
    body.potential = fields.quantity("potential", {Dimension::voltage});
    const auto q = fields.quantity("q", charge);
    if (q && body.potential)
      throw fields.fault("q", "a conductor has a held potential or a charge, not both");
    body.q = q.value_or(0);
  } else {
    body.q = fields.required("q", charge);
  }
  read_shape(fields, body.shape);
  body.label = fields.text("label").value_or("");
  return body;
}

/// Reads one list of bodies. `blank` selects the list and is the template for its members.
void read_list(JsonFields& root, const Body& blank, World& world) {
  const std::string_view list = blank.list_name();
  for (std::size_t i = 0; i < root.list(list).size(); ++i) {
    const Body body = read_body(root.element(list, i), blank, world.constants.law);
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

std::string body_json(Body body) {
  JsonObject object;
  if (body.role != Role::charged) object.text("shape", body.shape_key());
  const auto corner_json = [](glm::dvec2 at) {
    return json_list(std::array{checked_for_saving(at.x), checked_for_saving(at.y)}, json_number);
  };
  if (const auto* polygon = body.shape.as<Polygon>())
    object.raw("points", json_list(polygon->corners, corner_json));
  for (const ShapeParameter& parameter : body.shape.parameters()) {
    if (parameter.sign != Sign::non_negative || *parameter.value != 0)
      object.number(parameter.key, checked_for_saving(*parameter.value));
  }
  if (body.is_region()) {
    object.point("ex", "ey", body.fields.electric).number("bz", body.fields.bz);
  } else {
    body.potential ? object.number("potential", *body.potential)
                   : object.number("q", checked_for_saving(body.q));
  }
  if (!body.label.empty()) object.text("label", body.label);
  return object.str();
}

}  // namespace

void read_bodies(JsonFields& root, World& world) {
  for (const Shape& shape : Shape::all_types()) {
    if (!shape.keys().charged.empty()) read_list(root, {shape, Role::charged}, world);
  }
  read_list(root, {.role = Role::conductor}, world);
  read_list(root, {.role = Role::region}, world);
  for (std::size_t i = 0; i < root.list("wires").size(); ++i) read_wire(root.element("wires", i), world);
}

void write_bodies(const World& world, const std::function<void(std::string_view, std::string_view)>& member) {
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
