#include <fmt/format.h>

#include "ui/editor/body_edits.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

void draw_point_fields(Form& form, const char* x, const char* y, glm::dvec2& point) {
  const double pixel = form.pixel_size;
  point.x = form.quantity(x, point.x, {Dimension::length}, "Such as 15 cm.", pixel).value_or(point.x);
  point.y = form.quantity(y, point.y, {Dimension::length}, "Such as 15 cm.", pixel).value_or(point.y);
}

void draw_polygon_fields(Form& form, Polygon& polygon) {
  int corner = remembered("corner");
  integer_row("Corner", corner, 1, static_cast<int>(polygon.corners.size()),
              "The corner that the next fields set. Drag the middle of a side to add one.");
  remembered("corner") = corner;
  draw_point_fields(form, "x", "y", polygon.corners[corner - 1]);
  ImGui::BeginDisabled(polygon.corners.size() <= 3);
  if (button("Remove this corner", {-FLT_MIN, 0}))
    polygon.corners.erase(polygon.corners.begin() + corner - 1);
  ImGui::EndDisabled();
}

void draw_shape_fields(Form& form, Shape& shape) {
  if (auto* polygon = shape.as<Polygon>()) draw_polygon_fields(form, *polygon);
  Shape changed = shape;
  for (const ShapeParameter& parameter : changed.parameters()) {
    const double step = parameter.sign == Sign::positive ? 0 : form.pixel_size;
    *parameter.value = form.quantity(parameter.label, *parameter.value, {Dimension::length, parameter.sign},
                                     parameter.help, step)
                           .value_or(*parameter.value);
  }
  if (const auto fault = changed.parameter_fault()) return form.notices().warn(std::string(fault->sentence));
  shape = changed;
}

void draw_region_fields(Form& form, RegionFields& fields) {
  const auto field = [&](const char* label, double& value, Dimension dimension, std::string_view help) {
    value = form.quantity(label, value, {dimension}, help).value_or(value);
  };
  field("Ex inside", fields.electric.x, Dimension::field,
        "To the right, such as 2 kV/m. It acts on charges only.");
  field("Ey inside", fields.electric.y, Dimension::field,
        "Upwards, such as 2 kV/m. It acts on charges only.");
  field("Bz inside", fields.bz, Dimension::magnetic_field, "Out of the screen, such as 1 mT.");
}

}  // namespace

void draw_body_fields(Editor& editor, SceneView& scene_view, Form& form, ActionWidgets& actions) {
  const SnapshotPtr snapshot = editor.snapshot();
  const ForceLaw law = snapshot->world.constants.law;
  Body body = *editor.selected_body();
  bold_text(fmt::format("Selected {}", body.name(law)));
  switch (body.role) {
    case Role::charged:
      body.q = form.quantity("Charge", body.q, {under(law, Dimension::charge)}, "In all, such as -2 nC.")
                   .value_or(body.q);
      break;
    case Role::conductor:
      draw_conductor_fields(*snapshot, form, actions, body);
      break;
    case Role::region:
      draw_region_fields(form, body.fields);
      break;
  }
  draw_shape_fields(form, body.shape);
  body.label = form.text("Label", body.label, "Shown beside it in the picture.").value_or(body.label);
  editor.edit_body(fmt::format("Adjust {}", body.name(law)), body);
  if (body.is_conductor() && !snapshot->fault)
    draw_conductor_readings(editor, scene_view, form, snapshot,
                            snapshot->world.index_of_body(body.id).value());
  actions.button("duplicate");
  ImGui::SameLine();
  actions.button("delete");
}

void draw_link_fields(Editor& editor, Form& form, ActionWidgets& actions) {
  if (editor.selection().charges.size() != 2) return;
  actions.checkbox("link");
  if (!is_link_selected(editor)) return;
  const SnapshotPtr snapshot = editor.snapshot();
  const Charge* anchor = snapshot->world.find(editor.selection().charges[0]);
  const Charge* end = snapshot->world.find(editor.selection().charges[1]);
  if (end->fixed) std::swap(anchor, end);
  const glm::dvec3 span = snapshot->world.constants.project_for_law(end->position - anchor->position);
  const auto length =
      form.quantity("Link length", glm::length(span), {Dimension::length, Sign::positive}, "Such as 15 cm.");
  if (!length) return;
  editor.edit("Set link length", [&](World& world) {
    world.charges.edit(world.index_of(end->id).value()).position +=
        *length * (span == glm::dvec3(0) ? glm::dvec3(1, 0, 0) : glm::normalize(span)) - span;
  });
}

void draw_field_fixes(Editor& editor, Notices& notices, CommandQueue& commands) {
  const SnapshotPtr snapshot = editor.snapshot();
  const SolvedWorld& solved = *snapshot;
  if (solved.fault && solved.fault->wants_line_law && button("Switch to the line law", {-FLT_MIN, 0}))
    commands.defer([&editor, &notices] { switch_law(editor, notices, ForceLaw::line); });
  if (solved.lacks_ground() && button("Add a ground", {-FLT_MIN, 0}))
    commands.defer([&editor] { add_ground(editor); });
}

void draw_build_section(Editor& editor, ActionWidgets& actions) {
  const float width = half_width();
  bool left = true;
  for (const BodyPreset& preset : body_presets()) {
    if (!std::exchange(left, !left)) ImGui::SameLine();
    actions.tool_button(&preset, preset.id, {width, 0}, true);
  }
  if (editor.snapshot()->world.constants.law == ForceLaw::line)
    muted_text("Under the line law rods are plates, and rings and balls are tubes.");
  muted_text("To link two charges, select both and press K. To wire two conductors, select one and press W.");
}

}  // namespace efield
