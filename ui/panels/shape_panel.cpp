// The fields for a selected body's shape.
#include <glm/trigonometric.hpp>

#include "ui/panels/panels.hpp"

namespace efield {
namespace {

void length_field(Form& form, const char* label, double& value, Sign sign = Sign::any,
                  std::string_view help = "Such as 15 cm.") {
  value = form.quantity(label, value, {Dimension::length, sign}, help,
                        sign == Sign::positive ? 0 : form.pixel_size)
              .value_or(value);
}

/// Moves and stretches a polygon as a whole.
void draw_box_fields(Form& form, Polygon& polygon) {
  const Bounds box = polygon.bounds();
  const glm::dvec2 centre = box.centre(), size = box.size();
  glm::dvec2 new_centre = centre, new_size = size;
  length_field(form, "Centre x", new_centre.x), length_field(form, "Centre y", new_centre.y);
  length_field(form, "Width", new_size.x, Sign::positive),
      length_field(form, "Height", new_size.y, Sign::positive);
  if ((new_centre == centre && new_size == size) || size.x == 0 || size.y == 0) return;
  for (glm::dvec2& corner : polygon.corners) corner = new_centre + (corner - centre) / size * new_size;
}

/// Moves and stretches a rod or a plate as a whole.
void draw_segment_fields(Form& form, Segment& segment) {
  const Side side{segment.from, segment.to};
  glm::dvec2 centre = side.at(0.5);
  double length = side.length();
  length_field(form, "Centre x", centre.x), length_field(form, "Centre y", centre.y);
  length_field(form, "Length", length, Sign::positive);
  if (centre == side.at(0.5) && length == side.length()) return;
  const glm::dvec2 half = (side.to - side.from) / side.length() * (0.5 * length);
  segment.from = centre - half, segment.to = centre + half;
}

void draw_point_fields(Form& form, const PointList& list) {
  std::vector<glm::dvec2>& points = *list.points;
  int corner = remembered("corner");
  integer_row("Corner", corner, 1, static_cast<int>(points.size()), "The corner that the next fields set.");
  remembered("corner") = corner;
  length_field(form, list.x, points[corner - 1].x), length_field(form, list.y, points[corner - 1].y);
  const float width = half_width();
  ImGui::BeginDisabled(points.size() >= kMaxCorners || corner == 1);
  if (button("Add one before", {width, 0}))
    points.insert(points.begin() + corner - 1, 0.5 * (points[corner - 2] + points[corner - 1]));
  ImGui::EndDisabled();
  ImGui::SameLine();
  ImGui::BeginDisabled(points.size() <= list.fewest);
  if (button("Remove it", {width, 0})) points.erase(points.begin() + corner - 1);
  ImGui::EndDisabled();
}

void draw_axis_fields(Form& form, ForceLaw law, bool can_turn, glm::dvec3& axis) {
  const double level = std::hypot(axis.x, axis.y);
  const double direction = level > 0 ? glm::degrees(std::atan2(axis.y, axis.x)) : 0,
               tilt = glm::degrees(std::atan2(axis.z, level));
  const auto new_direction =
      can_turn ? form.quantity("Axis at", direction, {Dimension::angle},
                               "The direction of its axis or normal, anticlockwise from x.", 0.5)
               : std::nullopt;
  const auto new_tilt =
      law == ForceLaw::point
          ? form.quantity("Tilt", tilt, {Dimension::angle},
                          "At 0° the axis lies in the picture, and at 90° it points at you.", 0.5)
          : std::nullopt;
  if (!new_direction && !new_tilt) return;
  const glm::dvec2 raised = RigidMotion::turn({0, 0}, new_tilt.value_or(tilt)).x_axis;
  axis = {raised.x * RigidMotion::turn({0, 0}, new_direction.value_or(direction)).x_axis + 0.0, raised.y};
}

}  // namespace

void draw_shape_fields(Form& form, ForceLaw law, Body& body) {
  Shape changed = body.shape;
  if (auto* polygon = changed.as<Polygon>()) draw_box_fields(form, *polygon);
  if (auto* segment = changed.as<Segment>()) draw_segment_fields(form, *segment);
  for (const ShapeParameter& parameter : changed.parameters()) {
    if (parameter.presence != Presence::along_z || (law == ForceLaw::point && !body.is_region()))
      length_field(form, parameter.label, *parameter.value, parameter.sign, parameter.help);
  }
  // A thin shell stays thin, and a cavity shrinks with a ball that could no longer hold it.
  if (Ball* ball = changed.as<Ball>(); ball != nullptr && ball->radius != body.shape.as<Ball>()->radius) {
    const double share = ball->inner_radius / body.shape.as<Ball>()->radius;
    if (share == 1 || ball->inner_radius >= ball->radius) ball->inner_radius = share * ball->radius;
  }
  if (glm::dvec3* axis = changed.axis())
    draw_axis_fields(form, law, !changed.is<Ring>() || glm::dvec2(*axis) != glm::dvec2(0), *axis);
  if (const auto list = changed.point_list()) draw_point_fields(form, *list);
  if (const auto fault = changed.parameter_fault(body.role))
    return form.notices().warn(std::string(fault->sentence));
  body.shape = changed;
}

}  // namespace efield
