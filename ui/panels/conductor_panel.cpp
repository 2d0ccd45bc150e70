// What the panel shows of a selected conductor, besides its shape.
#include <fmt/format.h>

#include <algorithm>

#include "figure/layers/conditions.hpp"
#include "physics/measure/body_force.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

/// What the other conductors of a group bring to it.
struct Partners {
  bool any = false, held = false;
  double q = 0;
};

Partners partners_of(const SolvedWorld& solved, std::size_t index) {
  Partners partners;
  if (solved.fault) return partners;
  const BodyTopology& topology = *solved.boundary.topology;
  for (const std::size_t member : topology.members(topology.group_of(index))) {
    const Body& other = solved.world.bodies[member];
    if (member != index) partners = {true, partners.held || other.potential, partners.q + other.q};
  }
  return partners;
}

void draw_capacitance(Editor& editor, Form& form, const SolvedWorld& solved, std::size_t own) {
  const BodyTopology& topology = *solved.boundary.topology;
  const ForceLaw law = solved.field.law;
  std::vector<std::size_t> others;
  std::vector<std::string> names;
  for (std::size_t group = 0; group < topology.group_count(); ++group) {
    if (group == topology.group_of(own)) continue;
    const Body& other = solved.world.bodies[others.emplace_back(topology.members(group)[0])];
    const glm::dvec2 at = other.diagonal().at(0.5);
    names.push_back(fmt::format("{} at {}, {}##{}", other.name(law), format_quantity(at.x, Dimension::length),
                                format_quantity(at.y, Dimension::length), group));
  }
  if (names.empty() && law == ForceLaw::point && !topology.plane())
    value_row("Capacitance",
              format_capacitance(solved.problem->self_capacitance(), law, editor.display(), kReadingDigits),
              "Q / V, with V = 0 far away.");
  if (names.empty()) return;
  std::size_t partner = std::min<std::size_t>(remembered("partner"), names.size() - 1);
  if (names.size() > 1)
    partner =
        choice_row("Paired with", names, partner, "The other conductor of the capacitor.").value_or(partner);
  remembered("partner") = static_cast<int>(partner);
  Display& display = editor.display();
  const std::size_t first = topology.first_conductor();
  value_row("Capacitance",
            format_capacitance(solved.problem->capacitance(own - first, others[partner] - first), law,
                               display, kReadingDigits),
            "Q / ΔV for opposite charges on the pair and on what is joined to each, with any other "
            "conductors neutral.");
  const double q = solved.boundary.shown_state(own).q,
               other_q = solved.boundary.shown_state(others[partner]).q;
  if (names.size() == 1 && q * other_q < 0 && std::abs(q + other_q) > 0.01 * std::abs(q))
    muted_text("C includes the edges. Q / ΔV differs from it, as the two charges are not opposite.");
  if (law == ForceLaw::line) {
    form.optional_quantity("Depth", display.depth, "per metre", {Dimension::length, Sign::positive},
                           "How far the conductors reach along z, which gives the capacitance in farads.");
  }
}

}  // namespace

void draw_conductor_fields(const SolvedWorld& solved, Form& form, ActionWidgets& actions, Body& body) {
  const std::size_t index = solved.world.index_of_body(body.id).value();
  const Partners partners = partners_of(solved, index);
  const std::array<std::string, 3> modes{partners.any ? "Joined to another" : "Isolated",
                                         "Held at a potential", "Grounded"};
  const std::size_t mode = !body.potential ? 0 : (*body.potential == 0 ? 2 : 1);
  const auto picked = body.shape.is<Plane>() ? std::nullopt
                                             : choice_row("Connection", modes, mode,
                                                          "An isolated conductor keeps its charge. A held "
                                                          "one takes whatever charge keeps its potential.");
  if (picked && *picked != mode) {
    // Holding a conductor starts from its present potential, or from 10 V if that is zero.
    const double present = solved.fault ? 0 : solved.boundary.shown_state(index).potential;
    body.q = 0;
    body.potential =
        *picked == 0 ? std::nullopt : std::optional(*picked == 2 ? 0 : (present != 0 ? present : 10));
  }
  const Measure charge{under(solved.world.constants.law, Dimension::charge)};
  if (body.potential) {
    body.potential = form.quantity("Potential", *body.potential, {Dimension::voltage}, "Such as 12 V.")
                         .value_or(*body.potential);
  } else if (!partners.any) {
    body.q = form.quantity("Charge", body.q, charge, "In all, such as -2 nC.").value_or(body.q);
  } else if (!partners.held) {
    const auto total =
        form.quantity("Joint charge", body.q + partners.q, charge, "On it and all that is joined to it.");
    if (total) body.q = *total - partners.q;
  }
  actions.button("wire");
  ImGui::SameLine();
  actions.button("cut_wires");
}

void draw_conductor_readings(Editor& editor, SceneView& scene_view, Form& form, const SnapshotPtr& snapshot,
                             std::size_t index) {
  const ConductorState state = snapshot->boundary.shown_state(index);
  const ForceLaw law = snapshot->field.law;
  const auto charge = [&](double q) {
    return format_signed(q, under(law, Dimension::charge), kReadingDigits);
  };
  if (snapshot->world.bodies[index].potential) {
    value_row("Charge", charge(state.q), "What it takes to keep the potential.");
  } else {
    if (snapshot->boundary.topology->is_joined(index)) value_row("Charge", charge(state.q), "Its own share.");
    value_row("Potential", format_quantity(state.potential, Dimension::voltage, kReadingDigits),
              "The same all over it.");
  }
  if (state.inner_q != 0) {
    value_row("Inner face", charge(state.inner_q), "It balances the charge within.");
    value_row("Outer face", charge(state.outer_q), "The rest of the conductor's charge.");
  }
  draw_capacitance(editor, form, *snapshot, index);
  draw_energy_and_force(scene_view, snapshot, index);
}

void draw_energy_and_force(SceneView& scene_view, const SnapshotPtr& snapshot, std::size_t index) {
  const ForceLaw law = snapshot->field.law;
  if (!snapshot->boundary.conductors.empty())
    value_row(stores_all_energy(*snapshot) ? "Stored energy" : "½ΣQV",
              format_quantity(stored_energy(*snapshot), under(law, Dimension::energy), kReadingDigits),
              stores_all_energy(*snapshot)
                  ? "½ΣQV over all conductors, which is the energy in their field."
                  : "½ΣQV over all conductors. Here that is not the whole field's energy.");
  const BodyForce& force = scene_view.force_on(snapshot, index);
  draw_force_rows(force.newtons, 1e-4, law, "The size of the net electric force on it.");
  if (force.is_inaccurate)
    wrapped_text(fmt::format("The force may be far off, because {}.", kInaccurateForceCause));
}

}  // namespace efield
