#include "scene/fixture_file.hpp"

#include <nlohmann/json.hpp>

#include "scene/json_writer.hpp"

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

void read_outline(JsonFields& fields, Fixture& fixture) {
  switch (fixture.outline) {
    case Outline::segment:
      fixture.points = {fields.point("x1", "y1"), fields.point("x2", "y2")};
      if (fixture.points[0] == fixture.points[1]) throw fields.fault("x2", "the segment has no length");
      break;
    case Outline::circle:
      fixture.points = {fields.point("x", "y")};
      fixture.radius = fields.required("r", kSize);
      if (fixture.conducting)
        fixture.inner_radius =
            fields.quantity("inner_r", {Dimension::length, Sign::non_negative}).value_or(0);
      if (fixture.inner_radius >= fixture.radius) throw fields.fault("inner_r", "must be less than r");
      break;
    case Outline::polygon:
      fixture.points = read_corners(fields);
      break;
  }
}

Fixture read_fixture(JsonFields fields, std::string_view list, ForceLaw law) {
  Fixture fixture{list == "rings" ? Outline::circle : Outline::segment, list == "conductors"};
  const Measure charge{under(law, Dimension::charge)};
  if (fixture.conducting) {
    const auto outline = fields.choice<Outline>("shape", kOutlineNames);
    if (!outline) throw fields.fault("shape", "is missing");
    fixture.outline = *outline;
    fixture.potential = fields.quantity("potential", {Dimension::voltage});
    const auto q = fields.quantity("q", charge);
    if (q && fixture.potential)
      throw fields.fault("q", "a conductor has a held potential or a charge, not both");
    fixture.q = q.value_or(0);
  } else {
    fixture.q = fields.required("q", charge);
  }
  read_outline(fields, fixture);
  fixture.label = fields.text("label").value_or("");
  return fixture;
}

}  // namespace

void read_fixtures(JsonFields& root, World& world) {
  for (const std::string_view list : kFixtureLists) {
    for (std::size_t i = 0; i < root.list(list).size(); ++i) {
      const Fixture fixture = read_fixture(root.element(list, i), list, world.constants.law);
      root.blaming(list, [&] { world.add_fixture(fixture); });
    }
  }
}

std::string fixture_json(const Fixture& fixture) {
  JsonObject object;
  if (fixture.conducting) object.text("shape", kOutlineNames[static_cast<std::size_t>(fixture.outline)]);
  const auto corner_json = [](glm::dvec2 at) {
    return json_list(std::array{readable(at.x), readable(at.y)}, json_number);
  };
  if (fixture.outline == Outline::polygon) object.raw("points", json_list(fixture.points, corner_json));
  if (fixture.outline == Outline::segment) object.ends(fixture.points[0], fixture.points[1]);
  if (fixture.is_circle()) object.point("x", "y", fixture.points[0]).number("r", fixture.radius);
  if (fixture.inner_radius > 0) object.number("inner_r", fixture.inner_radius);
  fixture.potential ? object.number("potential", *fixture.potential) : object.number("q", fixture.q);
  if (!fixture.label.empty()) object.text("label", fixture.label);
  return object.str();
}

}  // namespace efield
