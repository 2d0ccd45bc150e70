#include <fmt/core.h>

#include <algorithm>

#include "physics/measure/energy.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

void draw_speed_field(Editor& editor, Form& form, const Charge& shown) {
  const double present = glm::length(shown.velocity);
  const auto speed =
      form.quantity("Speed", present, {Dimension::speed, Sign::non_negative, shown.mass},
                    "Such as 3 m/s, or a kinetic energy such as 1 keV. From rest it sets off to the right.");
  if (!speed) return;
  editor.edit_selected("Set speed", [&](Charge& charge) {
    charge.velocity = *speed * (present > 0 ? shown.velocity / present : glm::dvec3(1, 0, 0));
  });
}

/// The fields show the first selected charge, and set all of them.
void draw_charge_fields(Editor& editor, Form& form, ActionWidgets& actions, WindowMode& mode,
                        const Charge& shown) {
  const auto field = [&](const char* label, auto member, Measure measure, std::string_view help,
                         double step = 0) {
    measure.dimension = under(shown.units_under(editor.snapshot()->world.constants.law), measure.dimension);
    if (const auto value = form.quantity(label, member(shown), measure, help, step)) {
      editor.edit_selected(fmt::format("Set {}", label), [&](Charge& charge) { member(charge) = *value; });
    }
  };
  field(
      "Charge", [](auto& charge) -> auto& { return charge.q; }, {Dimension::charge}, "Such as -2 nC or +3e.");
  field(
      "Mass", [](auto& charge) -> auto& { return charge.mass; }, {Dimension::mass, Sign::positive},
      "Such as 1 g, 4 µg or 4 u.");
  const double pixel = form.pixel_size;
  // Several charges may differ in mass, so an energy would not give one speed.
  const Measure speed{Dimension::speed, Sign::any, editor.selection().single() ? shown.mass : 0};
  const bool in_depth = shown.position.z != 0 || shown.velocity.z != 0;
  const bool in_space = !editor.view().is_xy();
  const auto components = [&](int from, int to) {
    for (int axis = from; axis < to; ++axis) {
      field(
          std::array{"x", "y", "z"}[axis], [axis](auto& charge) -> auto& { return charge.position[axis]; },
          {Dimension::length}, "Position, such as 15 cm or 0.53 Å.", pixel);
    }
    for (int axis = from; axis < to; ++axis) {
      field(
          std::array{"vx", "vy", "vz"}[axis], [axis](auto& charge) -> auto& { return charge.velocity[axis]; },
          speed, "Velocity, such as 3 m/s or 0.01 c, or the energy of that motion, such as 1 keV.",
          pixel / editor.playback().speed());
    }
  };
  components(0, in_space ? 3 : 2);
  if (editor.selection().single() && !shown.fixed) draw_speed_field(editor, form, shown);
  if (const auto label =
          form.text("Label", shown.label, "Shown in the picture in place of the charge's value.")) {
    editor.edit_selected("Set label", [&](Charge& charge) { charge.label = *label; });
  }
  actions.checkbox("pin");
  ImGui::SameLine();
  if (bool test = shown.test; checkbox("Test charge", &test))
    editor.edit_selected("Set test charge", [&](Charge& charge) { charge.test = test; });
  tooltip("Feels the field and adds nothing to it.");
  if (!in_space) {
    ImGui::SameLine();
    bool depth = in_depth || mode.shows_depth;
    if (checkbox("3D", &depth)) mode.shows_depth = depth;
    tooltip("Show the position and velocity out of the screen.");
    if (depth) components(2, 3);
  }

  actions.button("flip");
  ImGui::SameLine();
  actions.button("orbit");
  ImGui::SameLine();
  actions.button("delete");
}

void draw_charge_readings(SceneView& scene_view, const SnapshotPtr& snapshot, const Charge& charge) {
  const ForceLaw law = charge.units_under(snapshot->world.constants.law);
  // Until a large scene's sums arrive, the rows keep their places and show a dash.
  const ChargeReading reading =
      scene_view.interaction_on(snapshot, charge.id).value_or(ChargeReading{{NAN, NAN, 0}, NAN});
  draw_force_rows(reading.force, 1e-12, law,
                  "The size of the net force, which is the green arrow. It leaves out any link's.");
  value_row("Kin. energy", format_energy(kinetic_energy(charge), charge.q, law, kReadingDigits),
            "Kinetic energy, ½mv².");
  value_row("Pot. energy", format_energy(reading.potential_energy, charge.q, law, kReadingDigits),
            "The work needed to bring it here: qV in the field of all else, and half of qV for the charge "
            "that it induces.");
  const auto landing =
      std::ranges::find(snapshot->landings, snapshot->world.index_of(charge.id), &Landing::charge_index);
  if (landing == snapshot->landings.end()) return;
  const double speed = glm::length(landing->velocity);
  value_row("Landed at", format_quantity(landing->time, Dimension::time, kReadingDigits),
            "The time at which it reached the conductor.");
  value_row("with speed", format_quantity(speed, Dimension::speed, kReadingDigits),
            "Its speed as it landed.");
  value_row("and energy", format_energy(0.5 * charge.mass * speed * speed, charge.q, law, kReadingDigits),
            "Its kinetic energy as it landed.");
}

void draw_instrument_fields(Editor& editor, Form& form, ActionWidgets& actions, const WindowMode& mode,
                            std::size_t index) {
  Instrument instrument = editor.instruments()[index];
  const auto field = [&](const char* label, double& value, Sign sign = Sign::any) {
    const double step = sign == Sign::any ? form.pixel_size : 0;
    value = form.quantity(label, value, {Dimension::length, sign}, "Such as 15 cm.", step).value_or(value);
  };
  const bool two = instrument.point_count() == 2;
  const double z = editor.view().slice_centre().z;
  const bool has_z = editor.snapshot()->world.constants.law == ForceLaw::point &&
                     (instrument.heights || !editor.view().is_xy() || mode.shows_depth);
  auto ends = instrument.ends(z);
  constexpr std::array kLabels{"x", "y", "z", "x₁", "y₁", "z₁", "x₂", "y₂", "z₂"};
  for (int end = 0; end < instrument.point_count(); ++end) {
    for (int axis = 0; axis < (has_z ? 3 : 2); ++axis)
      field(kLabels[3 * (two ? end + 1 : 0) + axis], ends[end][axis]);
  }
  instrument.set_ends(ends, z);
  if (instrument.has_radius()) field("Radius", instrument.radius, Sign::positive);
  if (instrument.kind == InstrumentKind::energy_plot) {
    checkbox("In electronvolts", &instrument.electronvolts);
    tooltip("Plot in eV instead of joules.");
  }
  editor.annotate("Adjust instrument",
                  [&](Annotations& annotations) { annotations.instruments[index] = instrument; });
  if (instrument.has_plot()) {
    actions.button("export_plot");
    ImGui::SameLine();
  }
  actions.button("delete");
}

}  // namespace

void draw_force_rows(glm::dvec3 force, double resolution, ForceLaw units, std::string_view help) {
  const auto newtons = [&](double value) {
    return format_quantity(std::abs(value) <= resolution * glm::length(force) ? 0 : value,
                           under(units, Dimension::force), kReadingDigits);
  };
  const bool has_angle = std::hypot(force.x, force.y) > 0;
  value_row("Force", newtons(glm::length(force)), help);
  value_row("Angle", has_angle ? format_angle(force.x, force.y) : "none",
            "The force's direction, anticlockwise from the x axis.");
  value_row("Fx", newtons(force.x), "The force along x.");
  value_row("Fy", newtons(force.y), "The force along y.");
  if (force.z != 0) value_row("Fz", newtons(force.z), "The force out of the screen.");
}

void draw_selection_section(Editor& editor, SceneView& scene_view, Form& form, ActionWidgets& actions,
                            WindowMode& mode) {
  const Selection& selection = editor.selection();
  if (selection.empty()) return;
  ImGui::Separator();
  if (const auto index = selection.instrument) {
    ImGui::PushID(-1 - static_cast<int>(*index));
    bold_text("Selected " + name_of(editor.instruments()[*index].kind));
    draw_instrument_fields(editor, form, actions, mode, *index);
  } else if (const auto body = selection.body()) {
    ImGui::PushID(-1 - static_cast<int>(kMaxInstruments + *body));
    draw_body_fields(editor, scene_view, form, actions);
  } else if (!selection.bodies.empty()) {
    ImGui::PushID("group");
    draw_group_fields(editor, form, actions);
  } else {
    const SnapshotPtr snapshot = editor.snapshot();
    const std::size_t first = snapshot->world.index_of(selection.charges[0]).value_or(0);
    ImGui::PushID(static_cast<int>(selection.charges[0]));
    bold_text(selection.single()
                  ? "Selected charge"
                  : fmt::format("{} selected charges", format_count(selection.charges.size())));
    draw_charge_fields(editor, form, actions, mode, snapshot->world.charges[first]);
    draw_link_fields(editor, form, actions);
    if (selection.single()) draw_charge_readings(scene_view, snapshot, snapshot->world.charges[first]);
  }
  ImGui::PopID();
  ImGui::Spacing();
}

void draw_charge_list(Editor& editor, ActionWidgets& actions) {
  const SnapshotPtr snapshot = editor.snapshot();
  const auto& charges = snapshot->world.charges;
  const ForceLaw law = snapshot->world.constants.law;
  muted_text(
      fmt::format("{} in all, with a net charge of {}", format_count(charges.size()),
                  format_signed(snapshot->charges.totals.net_charge(), under(law, Dimension::charge))));
  const auto rows = static_cast<float>(std::clamp<std::size_t>(charges.size(), 1, 8));
  ImGui::BeginChild("list", {0, rows * ImGui::GetTextLineHeightWithSpacing()});
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(charges.size())); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Charge& charge = charges[i];
      const std::string place =
          fmt::format("at {}, {}", format_quantity(charge.position.x, Dimension::length),
                      format_quantity(charge.position.y, Dimension::length));
      const std::string name = charge.label.empty() ? place : charge.label.substr(0, charge.label.find('\n'));
      ImGui::PushID(i);
      if (selectable_text(
              fmt::format("{}  {}",
                          format_signed(charge.q, under(charge.units_under(law), Dimension::charge)), name),
              std::ranges::binary_search(editor.selection().charges, charge.id))) {
        Selection selection{ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl ? editor.selection().charges
                                                                              : std::vector<ChargeId>()};
        selection.charges.push_back(charge.id);
        editor.select(std::move(selection));
      }
      ImGui::PopID();
    }
  }
  ImGui::EndChild();
  actions.button("generate", "Add a row, ring, lattice or cloud…", {-FLT_MIN, 0});
}

}  // namespace efield
