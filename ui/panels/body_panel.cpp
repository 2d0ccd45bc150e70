#include <fmt/format.h>

#include "figure/layers/conditions.hpp"
#include "ui/editor/body_edits.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

/// An integer that Dear ImGui keeps between frames, under `name` in the present ID scope.
int& remembered(const char* name) { return *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(name)); }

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

/// Draws the connection, potential and charge fields. Isolating a conductor keeps its present charge, and
/// holding one starts from its present potential (or 10 V if that is zero).
void draw_source_fields(Form& form, Body& body, const ConductorState& state, ForceLaw law) {
  const std::array<std::string, 3> modes{"Isolated", "Held at a potential", "Grounded"};
  const std::size_t mode = !body.potential ? 0 : (*body.potential == 0 ? 2 : 1);
  const auto picked = !body.is_conductor() ? std::nullopt
                                           : choice_row("Connection", modes, mode,
                                                        "An isolated conductor keeps its charge. A held one "
                                                        "takes whatever charge keeps its potential.");
  if (picked) {
    body.q = *picked == 0 ? state.q : 0;
    body.potential = *picked == 0
                         ? std::nullopt
                         : std::optional(*picked == 2 ? 0 : (state.potential != 0 ? state.potential : 10));
  }
  if (body.potential) {
    body.potential = form.quantity("Potential", *body.potential, {Dimension::voltage}, "Such as 12 V.")
                         .value_or(*body.potential);
  } else {
    body.q = form.quantity("Charge", body.q, {under(law, Dimension::charge)}, "In all, such as -2 nC.")
                 .value_or(body.q);
  }
}

void draw_capacitance(Editor& editor, Form& form, const SolvedWorld& solved, std::size_t own) {
  const std::size_t first = solved.boundary.first_conductor();
  const ForceLaw law = solved.field.law;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < solved.boundary.conductors.size(); ++i) {
    const Body& other = solved.world.bodies[first + i];
    const glm::dvec2 at = other.diagonal().at(0.5);
    if (first + i == own) continue;
    names.push_back(fmt::format("{} at {}, {}##{}", other.name(law), format_quantity(at.x, Dimension::length),
                                format_quantity(at.y, Dimension::length), i));
  }
  if (names.empty()) return;
  std::size_t partner = std::min<std::size_t>(remembered("partner"), names.size() - 1);
  if (names.size() > 1)
    partner =
        choice_row("Paired with", names, partner, "The other conductor of the capacitor.").value_or(partner);
  remembered("partner") = static_cast<int>(partner);
  Display& display = editor.display();
  const double capacitance =
      solved.problem->capacitance(own - first, partner + (first + partner >= own ? 1 : 0));
  value_row("Capacitance", format_capacitance(capacitance, law, display, kReadingDigits),
            "Q / ΔV for opposite charges on the pair, with any other conductors neutral.");
  if (law == ForceLaw::line) {
    form.optional_quantity("Depth", display.depth, "per metre", {Dimension::length, Sign::positive},
                           "How far the conductors reach along z, which gives the capacitance in farads.");
  }
}

void draw_conductor_readings(Editor& editor, Form& form, const SolvedWorld& solved, std::size_t index) {
  const ConductorState state = solved.boundary.shown_state(index);
  const auto charge = [&](double q) {
    return format_signed(q, under(solved.field.law, Dimension::charge), kReadingDigits);
  };
  if (solved.world.bodies[index].potential) {
    value_row("Charge", charge(state.q), "What it takes to keep the potential.");
  } else {
    value_row("Potential", format_quantity(state.potential, Dimension::voltage, kReadingDigits),
              "The same all over it.");
  }
  if (state.inner_q != 0) {
    value_row("Inner face", charge(state.inner_q), "It balances the charge within.");
    value_row("Outer face", charge(state.outer_q), "The rest of the conductor's charge.");
  }
  draw_capacitance(editor, form, solved, index);
}

}  // namespace

void draw_body_fields(Editor& editor, Form& form, ActionWidgets& actions, std::size_t index) {
  const SnapshotPtr snapshot = editor.snapshot();
  const ForceLaw law = snapshot->world.constants.law;
  Body body = snapshot->world.bodies[index];
  const bool solved = body.is_conductor() && !snapshot->fault;
  bold_text(fmt::format("Selected {}", body.name(law)));
  draw_source_fields(form, body, solved ? snapshot->boundary.shown_state(index) : ConductorState{}, law);
  draw_shape_fields(form, body.shape);
  body.label = form.text("Label", body.label, "Shown beside it in the picture.").value_or(body.label);
  editor.edit_body(fmt::format("Adjust {}", body.name(law)), body);
  if (solved) draw_conductor_readings(editor, form, *snapshot, index);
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
  muted_text("To link two charges, select both and press K.");
}

}  // namespace efield
