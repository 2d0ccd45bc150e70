#include "scene/io/json/body_file.hpp"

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

void read_outline(JsonFields& fields, Body& body) {
  switch (body.outline) {
    case Outline::segment:
      body.points = {fields.point("x1", "y1"), fields.point("x2", "y2")};
      if (body.points[0] == body.points[1]) throw fields.fault("x2", "the segment has no length");
      break;
    case Outline::circle:
      body.points = {fields.point("x", "y")};
      body.radius = fields.required("r", kSize);
      if (body.conducting)
        body.inner_radius = fields.quantity("inner_r", {Dimension::length, Sign::non_negative}).value_or(0);
      if (body.inner_radius >= body.radius) throw fields.fault("inner_r", "must be less than r");
      break;
    case Outline::polygon:
      body.points = read_corners(fields);
      break;
  }
}

Body read_body(JsonFields fields, std::string_view list, ForceLaw law) {
  Body body{list == "rings" ? Outline::circle : Outline::segment, list == "conductors"};
  const Measure charge{under(law, Dimension::charge)};
  if (body.conducting) {
    const auto outline = fields.choice<Outline>("shape", kOutlineNames);
    if (!outline) throw fields.fault("shape", "is missing");
    body.outline = *outline;
    body.potential = fields.quantity("potential", {Dimension::voltage});
    const auto q = fields.quantity("q", charge);
    if (q && body.potential)
      throw fields.fault("q", "a conductor has a held potential or a charge, not both");
    body.q = q.value_or(0);
  } else {
    body.q = fields.required("q", charge);
  }
  read_outline(fields, body);
  body.label = fields.text("label").value_or("");
  return body;
}

}  // namespace

void read_bodies(JsonFields& root, World& world) {
  for (const std::string_view list : kBodyLists) {
    for (std::size_t i = 0; i < root.list(list).size(); ++i) {
      const Body body = read_body(root.element(list, i), list, world.constants.law);
      root.blaming(list, [&] { world.add_body(body); });
    }
  }
}

std::string body_json(const Body& body) {
  JsonObject object;
  if (body.conducting) object.text("shape", kOutlineNames[static_cast<std::size_t>(body.outline)]);
  const auto corner_json = [](glm::dvec2 at) {
    return json_list(std::array{readable(at.x), readable(at.y)}, json_number);
  };
  if (body.outline == Outline::polygon) object.raw("points", json_list(body.points, corner_json));
  if (body.outline == Outline::segment) object.ends(body.points[0], body.points[1]);
  if (body.is_circle()) object.point("x", "y", body.points[0]).number("r", body.radius);
  if (body.inner_radius > 0) object.number("inner_r", body.inner_radius);
  body.potential ? object.number("potential", *body.potential) : object.number("q", body.q);
  if (!body.label.empty()) object.text("label", body.label);
  return object.str();
}

}  // namespace efield
