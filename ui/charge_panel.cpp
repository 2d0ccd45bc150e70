#include <fmt/core.h>

#include <algorithm>

#include "physics/energy.hpp"
#include "ui/action_widgets.hpp"
#include "ui/file_commands.hpp"
#include "ui/panels.hpp"
#include "ui/workbench.hpp"

namespace efield {
namespace {

constexpr int kDigits = 4;

/// The fields show the first selected charge, and set all of them.
void draw_charge_fields(Workbench& bench, const Charge& shown) {
  Lab& lab = bench.lab;
  const auto field = [&](const char* label, auto member, Measure measure, std::string_view help,
                         double step = 0) {
    measure.dimension = under(lab.snapshot()->world.constants.law, measure.dimension);
    if (const auto value = bench.form.quantity(label, member(shown), measure, help, step)) {
      lab.edit_selected(fmt::format("Set {}", label), [&](Charge& charge) { member(charge) = *value; });
    }
  };
  field(
      "Charge", [](auto& charge) -> auto& { return charge.q; }, {Dimension::charge}, "Such as -2 nC or +3e.");
  field(
      "Mass", [](auto& charge) -> auto& { return charge.mass; }, {Dimension::mass, Sign::positive},
      "Such as 1 g, 4 µg or 4 u.");
  const double pixel = bench.stage.spec().viewport.pixel_size();
  const bool in_depth = shown.position.z != 0 || shown.velocity.z != 0;
  const auto components = [&](int from, int to) {
    for (int axis = from; axis < to; ++axis) {
      field(
          std::array{"x", "y", "z"}[axis], [axis](auto& charge) -> auto& { return charge.position[axis]; },
          {Dimension::length}, "Position, such as 15 cm or 0.53 Å.", pixel);
    }
    for (int axis = from; axis < to; ++axis) {
      field(
          std::array{"vx", "vy", "vz"}[axis], [axis](auto& charge) -> auto& { return charge.velocity[axis]; },
          {Dimension::speed}, "Velocity, such as 3 m/s or 0.01 c.", pixel / lab.playback_speed());
    }
  };
  components(0, 2);
  if (const auto label =
          bench.form.text("Label", shown.label, "Shown in the picture in place of the charge's value.")) {
    lab.edit_selected("Set label", [&](Charge& charge) { charge.label = *label; });
  }
  action_checkbox(bench, "pin");
  ImGui::SameLine();
  if (bool test = shown.test; ImGui::Checkbox("Test charge", &test))
    lab.edit_selected("Set test charge", [&](Charge& charge) { charge.test = test; });
  tooltip("Feels the field and adds nothing to it.");
  ImGui::SameLine();
  bool depth = in_depth || bench.shows_depth;
  if (ImGui::Checkbox("3D", &depth)) bench.shows_depth = depth;
  tooltip("Show the position and velocity out of the screen.");
  if (depth) components(2, 3);
  action_button(bench, "flip");
  ImGui::SameLine();
  action_button(bench, "orbit");
  ImGui::SameLine();
  action_button(bench, "delete");
}

void draw_charge_readings(Stage& stage, const SnapshotPtr& snapshot, const Charge& charge) {
  const ForceLaw law = snapshot->world.constants.law;
  // Until a crowd's sums arrive, the rows keep their places and show a dash.
  const Interaction interaction =
      stage.interaction_on(snapshot, charge.id).value_or(Interaction{{NAN, NAN, 0}, NAN});
  const glm::dvec3 force = interaction.force;
  const auto newtons = [&](double value) {
    return format_quantity(std::abs(value) <= 1e-12 * glm::length(force) ? 0 : value,
                           under(law, Dimension::force), kDigits);
  };
  const bool has_angle = std::hypot(force.x, force.y) > 0;
  value_row("Force", newtons(glm::length(force)),
            "The size of the net force, which is the green arrow. It leaves out any link's.");
  value_row("Angle", has_angle ? format_angle(force.x, force.y) : "none",
            "The force's direction, anticlockwise from the x axis.");
  value_row("Fx", newtons(force.x), "The force along x.");
  value_row("Fy", newtons(force.y), "The force along y.");
  if (force.z != 0) value_row("Fz", newtons(force.z), "The force out of the screen.");
  value_row("Speed",
            format_quantity(charge.fixed ? 0 : glm::length(charge.velocity), Dimension::speed, kDigits),
            "The size of the velocity.");
  value_row("Kin. energy", format_energy(kinetic_energy(charge), charge.q, law, kDigits),
            "Kinetic energy, ½mv².");
  value_row("Pot. energy", format_energy(interaction.potential_energy, charge.q, law, kDigits),
            "Potential energy qV, in the field of all else, with any charge that it induces.");
}

void draw_instrument_fields(Workbench& bench, std::size_t index) {
  Instrument instrument = bench.lab.instruments()[index];
  const auto field = [&](const char* label, double& value, Sign sign = Sign::any) {
    const double step = sign == Sign::any ? bench.stage.spec().viewport.pixel_size() : 0;
    value =
        bench.form.quantity(label, value, {Dimension::length, sign}, "Such as 15 cm.", step).value_or(value);
  };
  const bool two = instrument.point_count() == 2;
  if (instrument.point_count() > 0)
    field(two ? "x₁" : "x", instrument.a.x), field(two ? "y₁" : "y", instrument.a.y);
  if (two) field("x₂", instrument.b.x), field("y₂", instrument.b.y);
  if (instrument.kind == InstrumentKind::gauss_sphere) field("Radius", instrument.radius, Sign::positive);
  if (instrument.kind == InstrumentKind::energy_plot) {
    ImGui::Checkbox("In electronvolts", &instrument.electronvolts);
    tooltip("Plot in eV instead of joules.");
  }
  bench.lab.annotate("Adjust instrument",
                     [&](Annotations& annotations) { annotations.instruments[index] = instrument; });
  if (instrument.has_card()) {
    if (ImGui::Button("Export as CSV…"))
      bench.defer([index](Workbench& later) { export_plot(later, index); });
    tooltip("Save the plot's numbers for a spreadsheet.");
    ImGui::SameLine();
  }
  action_button(bench, "delete");
}

}  // namespace

void draw_selection_section(Workbench& bench) {
  const Selection& selection = bench.lab.selection();
  if (selection.empty()) return;
  ImGui::Separator();
  if (const auto index = selection.instrument) {
    ImGui::PushID(-1 - static_cast<int>(*index));
    bold_text("Selected " + name_of(bench.lab.instruments()[*index].kind));
    draw_instrument_fields(bench, *index);
  } else if (const auto fixture = selection.fixture) {
    ImGui::PushID(-1 - static_cast<int>(kMaxInstruments + *fixture));
    draw_fixture_fields(bench, *fixture);
  } else {
    const SnapshotPtr snapshot = bench.lab.snapshot();
    const std::size_t first = snapshot->world.index_of(selection.charges[0]).value_or(0);
    ImGui::PushID(static_cast<int>(selection.charges[0]));
    bold_text(selection.single()
                  ? "Selected charge"
                  : fmt::format("{} selected charges", format_count(selection.charges.size())));
    draw_charge_fields(bench, snapshot->world.charges[first]);
    draw_link_fields(bench);
    if (selection.single()) draw_charge_readings(bench.stage, snapshot, snapshot->world.charges[first]);
  }
  ImGui::PopID();
  ImGui::Spacing();
}

void draw_charge_list(Workbench& bench) {
  const SnapshotPtr snapshot = bench.lab.snapshot();
  const auto& charges = snapshot->world.charges;
  const Dimension dimension = under(snapshot->world.constants.law, Dimension::charge);
  muted_text(fmt::format("{} in all, with a net charge of {}", format_count(charges.size()),
                         format_signed(snapshot->sources.totals.net_charge(), dimension)));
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
      if (selectable_text(fmt::format("{}  {}", format_signed(charge.q, dimension), name),
                          std::ranges::binary_search(bench.lab.selection().charges, charge.id))) {
        Selection selection{ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl ? bench.lab.selection().charges
                                                                              : std::vector<ChargeId>()};
        selection.charges.push_back(charge.id);
        bench.lab.select(std::move(selection));
      }
      ImGui::PopID();
    }
  }
  ImGui::EndChild();
  action_button(bench, "generate", "Add a row, ring, lattice or cloud…", {-FLT_MIN, 0});
}

}  // namespace efield
