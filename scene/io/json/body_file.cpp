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

/// The type of shape that a conductor's "shape" names.
Shape conductor_shape(JsonFields& fields) {
  std::vector<Shape> shapes = Shape::all_types();
  std::erase_if(shapes, [](const Shape& shape) { return shape.keys().conductor.empty(); });
  std::vector<std::string_view> names(shapes.size());
  std::ranges::transform(shapes, names.begin(), [](const Shape& shape) { return shape.keys().conductor; });
  const auto index = fields.choice<std::size_t>("shape", names);
  if (!index) throw fields.fault("shape", "is missing");
  return shapes[*index];
}

/// Reads one body. On entry `body` has its role and, unless it is a conductor, its type of shape.
Body read_body(JsonFields fields, Body body, ForceLaw law) {
  const Measure charge{under(law, Dimension::charge)};
  if (body.is_conductor()) {
    body.shape = conductor_shape(fields);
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

std::string body_json(Body body) {
  JsonObject object;
  if (body.is_conductor()) object.text("shape", body.shape.keys().conductor);
  const auto corner_json = [](glm::dvec2 at) {
    return json_list(std::array{checked_for_saving(at.x), checked_for_saving(at.y)}, json_number);
  };
  if (const auto* polygon = body.shape.as<Polygon>())
    object.raw("points", json_list(polygon->corners, corner_json));
  for (const ShapeParameter& parameter : body.shape.parameters()) {
    if (parameter.sign != Sign::non_negative || *parameter.value != 0)
      object.number(parameter.key, checked_for_saving(*parameter.value));
  }
  body.potential ? object.number("potential", *body.potential) : object.number("q", body.q);
  if (!body.label.empty()) object.text("label", body.label);
  return object.str();
}

}  // namespace

void read_bodies(JsonFields& root, World& world) {
  for (const Shape& shape : Shape::all_types()) {
    if (!shape.keys().charged.empty()) read_list(root, {shape, Role::charged}, world);
  }
  read_list(root, {.role = Role::conductor}, world);
}

void write_bodies(const Bodies& bodies,
                  const std::function<void(std::string_view, std::string_view)>& member) {
  for (std::size_t i = 0; i < bodies.size();) {
    const std::string_view list = bodies[i].list_name();
    std::vector<std::string> rows;
    for (; i < bodies.size() && bodies[i].list_name() == list; ++i)
      rows.push_back("\n    " + body_json(bodies[i]));
    member(list, json_list(rows, std::identity(), ","));
  }
}

}  // namespace efield
