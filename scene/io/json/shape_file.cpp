#include "scene/io/json/shape_file.hpp"

#include <nlohmann/json.hpp>

namespace efield {
namespace {

void read_axis(JsonFields& fields, glm::dvec3& axis) {
  if (fields.find("axis") == nullptr) return;
  const std::span<const nlohmann::json> list = fields.list("axis");
  if (list.size() != 3) throw fields.fault("axis", "expected a direction as [x, y, z]");
  for (int i = 0; i < 3; ++i) axis[i] = fields.quantity_in(list[i], "axis", {});
  const double length = std::hypot(axis.x, axis.y, axis.z);
  if (length == 0) throw fields.fault("axis", "a direction cannot be [0, 0, 0]");
  // A saved axis must come back unchanged.
  if (std::abs(length - 1) > 1e-14) axis /= length;
}

}  // namespace

void read_points(JsonFields& fields, const PointList& target) {
  const std::span<const nlohmann::json> list = fields.list(target.key);
  const std::string pair_name = fmt::format("[{}, {}]", target.x, target.y);
  if (list.size() < target.fewest) {
    throw fields.fault(target.key, fmt::format("a {} needs at least {}, each as {}",
                                               target.fewest == 3 ? "polygon" : "profile",
                                               target.fewest == 3 ? "three" : "two points", pair_name));
  }
  if (list.size() > kMaxCorners)
    throw fields.fault(target.key, fmt::format("a shape has at most {} corners", kMaxCorners));
  for (const nlohmann::json& pair : list) {
    const std::string key = fmt::format("{}[{}]", target.key, target.points->size());
    if (!pair.is_array() || pair.size() != 2) throw fields.fault(key, "expected " + pair_name);
    target.points->emplace_back(fields.quantity_in(pair[0], key, kCoordinate),
                                fields.quantity_in(pair[1], key, kCoordinate));
  }
}

std::string points_json(std::span<const glm::dvec2> points) {
  return json_list(points, [](glm::dvec2 at) {
    return json_list(std::array{checked_for_saving(at.x), checked_for_saving(at.y)}, json_number);
  });
}

Shape named_shape(JsonFields& fields, Role role) {
  std::vector<Shape> shapes = Shape::all_types();
  std::erase_if(shapes, [&](const Shape& shape) { return !shape.keys().allows(role); });
  std::vector<std::string_view> names(shapes.size());
  std::ranges::transform(shapes, names.begin(), [](const Shape& shape) { return shape.keys().name; });
  const auto index = fields.choice<std::size_t>("shape", names);
  if (!index) throw fields.fault("shape", "is missing");
  return shapes[*index];
}

void read_shape(JsonFields& fields, Role role, Shape& shape) {
  if (const auto list = shape.point_list()) read_points(fields, *list);
  for (const ShapeParameter& parameter : shape.parameters()) {
    if (role == Role::region && parameter.presence == Presence::along_z) continue;
    const Measure measure{Dimension::length, parameter.sign};
    *parameter.value = parameter.presence == Presence::required
                           ? fields.required(parameter.key, measure)
                           : fields.quantity(parameter.key, measure).value_or(0);
  }
  if (glm::dvec3* axis = shape.axis()) read_axis(fields, *axis);
  if (const auto fault = shape.parameter_fault(role)) throw fields.fault(fault->key, fault->cause);
}

void write_shape(Shape shape, JsonObject& object) {
  if (const auto list = shape.point_list()) object.raw(list->key, points_json(*list->points));
  for (const ShapeParameter& parameter : shape.parameters()) {
    if (parameter.presence == Presence::required || parameter.presence == Presence::zero_if_missing ||
        *parameter.value != 0)
      object.number(parameter.key, checked_for_saving(*parameter.value));
  }
  const glm::dvec3* axis = shape.axis();
  if (axis != nullptr && !(shape.is<Ring>() && *axis == Ring{}.axis))
    object.raw("axis", json_list(std::array{axis->x, axis->y, axis->z}, json_number));
}

}  // namespace efield
