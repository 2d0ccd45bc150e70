// The keys of a scene file that give a body its shape.
#pragma once

#include "scene/io/json/json_fields.hpp"
#include "scene/io/json/json_writer.hpp"
#include "scene/shapes/shape.hpp"

namespace efield {

/// The type of shape that the member "shape" names, among those that can have this role.
Shape named_shape(JsonFields& fields, Role role);

/// Fills in a shape of a known type.
void read_shape(JsonFields& fields, Role role, Shape& shape);

/// Writes all but its type.
void write_shape(Shape shape, JsonObject& object);

/// A list of pairs, as in [[0, 0], [1, "2 cm"]].
void read_points(JsonFields& fields, const PointList& target);
std::string points_json(std::span<const glm::dvec2> points);

}  // namespace efield
