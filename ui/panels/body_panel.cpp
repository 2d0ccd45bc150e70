#include <fmt/format.h>

#include "ui/editor/body_edits.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

/// Returns whether the density was typed last, and so is what a new size must keep.
bool draw_charge_or_density(Form& form, ForceLaw law, Body& body) {
  int& keeps_density = remembered(fmt::format("keeps density {}", body.id).c_str());
  const auto q = body.shape.is<Plane>() ? std::nullopt
                                        : form.quantity("Charge", body.q, {under(law, Dimension::charge)},
                                                        "In all, such as -2 nC.");
  const auto density = form.quantity(
      "Density", body.charge_density(law), {body.density_dimension(law)},
      "Its charge per length, area or volume. Whichever of the two you type stays when you type a size.");
  if (q) body.q = *q, keeps_density = 0;
  if (density) body.set_charge_density(*density, law), keeps_density = 1;
  return keeps_density != 0;
}

void draw_permittivity(Form& form, Body& body) {
  const auto typed = form.quantity("Permittivity", body.permittivity, {Dimension::none, Sign::positive},
                                   "Relative to the vacuum: about 4 for glass, and 80 for water.");
  if (!typed) return;
  body.permittivity = std::clamp(*typed, kLeastPermittivity, kMostPermittivity);
  if (body.permittivity != *typed)
    form.notices().warn(
        fmt::format("A permittivity must be from {} to {}.", kLeastPermittivity, kMostPermittivity));
}

void draw_turn_field(Editor& editor, Form& form) {
  if (!can_turn(editor.selection(), editor.snapshot()->world)) return;
  if (const auto degrees = form.quantity("Turn by", 0, {Dimension::angle}, "Anticlockwise, such as 30.", 0.5))
    turn_selection(editor, *degrees);
}

void draw_copy_buttons(ActionWidgets& actions) {
  actions.button("duplicate");
  ImGui::SameLine();
  actions.button("delete");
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

  bool keeps_density = false;
  switch (body.role) {
    case Role::charged:
      keeps_density = draw_charge_or_density(form, law, body);
      break;
    case Role::dielectric:
      draw_permittivity(form, body);
      break;
    case Role::conductor:
      draw_conductor_fields(*snapshot, form, actions, body);
      break;
    case Role::region:
      draw_region_fields(form, body.fields);
      break;
  }
  // The readings come before the long list of sizes, so that they show without scrolling.
  const bool has_readings = !snapshot->fault && !body.is_region() &&
                            !editor.concealed().hidden.has(kTheField) && !editor.concealed().masks_a_source();
  const std::size_t index = snapshot->world.index_of_body(body.id).value_or(0);
  if (has_readings && body.is_conductor()) draw_conductor_readings(editor, scene_view, form, snapshot, index);
  if (has_readings && body.is_dielectric()) draw_energy_and_force(scene_view, snapshot, index);
  const Body unsized = body;
  draw_shape_fields(form, law, body);
  if (keeps_density && body != unsized && body.density_dimension(law) == unsized.density_dimension(law))
    body.set_charge_density(unsized.charge_density(law), law);
  body.label = form.text("Label", body.label, "Shown beside it in the picture.").value_or(body.label);
  editor.edit_body(fmt::format("Adjust {}", body.name(law)), body);
  if (body.shape.extrusion()) draw_turn_field(editor, form);

  draw_copy_buttons(actions);
}

void draw_group_fields(Editor& editor, Form& form, ActionWidgets& actions) {
  draw_turn_field(editor, form);
  draw_copy_buttons(actions);
}

void draw_field_fixes(Editor& editor, Notices& notices, CommandQueue& commands) {
  const SnapshotPtr snapshot = editor.snapshot();
  const SolvedWorld& solved = *snapshot;
  const Fault::Remedy remedy = solved.fault ? solved.fault->remedy : Fault::Remedy::none;
  if (remedy == Fault::Remedy::depth_or_line_law) {
    if (button("Give it a depth", {-FLT_MIN, 0})) commands.defer([&editor] { give_depth(editor); });
    if (button("Switch to the line law", {-FLT_MIN, 0}))
      commands.defer([&editor, &notices] { switch_law(editor, notices, ForceLaw::line); });
  }
  if (remedy == Fault::Remedy::point_law && button("Switch to the point law", {-FLT_MIN, 0}))
    commands.defer([&editor, &notices] { switch_law(editor, notices, ForceLaw::point); });
  if (solved.lacks_ground() && button("Add a ground", {-FLT_MIN, 0}))
    commands.defer([&editor] { add_ground(editor); });
}

}  // namespace efield
