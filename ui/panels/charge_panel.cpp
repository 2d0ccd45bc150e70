// What the panel shows of selected charges.
#include <fmt/core.h>

#include "figure/instruments/force_diagrams.hpp"
#include "figure/instruments/readouts.hpp"
#include "ui/editor/body_edits.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

/// Draws fields that show what the selected charges have in common, and set all of them.
class ChargeFields {
 public:
  ChargeFields(Editor& editor, Form& form)
      : editor_(editor),
        form_(form),
        snapshot_(editor.snapshot()),
        first_(*snapshot_->world.find(editor.selection().charges[0])) {}

  [[nodiscard]] const Charge& first() const { return first_; }

  /// `member` gives a reference to the value in a charge.
  template <class Member>
  void quantity(QuantityField field, Member member) {
    field.measure.dimension =
        under(first_.units_under(snapshot_->world.constants.law), field.measure.dimension);
    field.is_mixed = differ(member);
    if (const auto value = form_.quantity(field, member(first_)))
      editor_.edit_selected(fmt::format("Set {}", field.label),
                            [&](Charge& charge) { member(charge) = *value; });
  }

  /// The first `axes` components of the position or the velocity, two to a row.
  void components(glm::dvec3 Charge::* vector, const std::array<const char*, 3>& labels, int axes,
                  QuantityField field) {
    for (int axis = 0; axis < axes; ++axis) {
      field.label = labels.at(axis), field.cell = axis == 1 ? Cell::right : Cell::left;
      quantity(field, [=](auto& charge) -> auto& { return (charge.*vector)[axis]; });
    }
  }

  void speed() {
    const double present = glm::length(first_.velocity);
    const auto speed = form_.quantity(
        "Speed", present, {Dimension::speed, Sign::non_negative, first_.mass},
        "Such as 3 m/s, or a kinetic energy such as 1 keV. From rest it sets off to the right.");
    if (!speed) return;
    editor_.edit_selected("Set speed", [&](Charge& charge) {
      charge.velocity = *speed * (present > 0 ? first_.velocity / present : glm::dvec3(1, 0, 0));
    });
  }

  void label() {
    const bool is_mixed = differ([](const Charge& charge) -> auto& { return charge.label; });
    if (const auto label = form_.text("Label", is_mixed ? "" : first_.label,
                                      "Its name in the picture. As a name, q_1 and \\alpha are typeset."))
      editor_.edit_selected("Set label", [&](Charge& charge) {
        if (charge.label.empty() && charge.shows == Shows::label &&
            label->find_first_of("_^\\") != std::string::npos)
          charge.shows = Shows::both;
        charge.label = *label;
      });
    if (first_.pivot || (first_.label.empty() && first_.shows == Shows::label)) return;
    const std::array<std::string, 4> names{"The label as typed", "Its name", "Its value", "Name and value"};
    if (const auto shows =
            choice_row("Shows", names, static_cast<std::size_t>(first_.shows), "What is written beside it."))
      editor_.edit_selected("Set label", [&](Charge& charge) { charge.shows = static_cast<Shows>(*shows); });
  }

 private:
  /// This runs in every frame, so a huge selection counts as mixed without a look.
  template <class Member>
  [[nodiscard]] bool differ(Member member) const {
    const std::vector<ChargeId>& ids = editor_.selection().charges;
    return ids.size() > kLargestSmallScene || std::ranges::any_of(ids, [&](ChargeId id) {
             return member(*snapshot_->world.find(id)) != member(first_);
           });
  }

  Editor& editor_;
  Form& form_;
  SnapshotPtr snapshot_;
  const Charge& first_;
};

void draw_landing_rows(const Snapshot& snapshot, const Charge& charge, ForceLaw law) {
  const auto landing =
      std::ranges::find(snapshot.landings, snapshot.world.index_of(charge.id), &Landing::charge_index);
  if (landing == snapshot.landings.end()) return;
  const double speed = glm::length(landing->velocity);
  value_row("Landed at", format_quantity(landing->time, Dimension::time, kReadingDigits),
            "The time at which it reached the conductor.");
  value_row("with speed", format_quantity(speed, Dimension::speed, kReadingDigits),
            "Its speed as it landed.");
  value_row("and energy", format_energy(0.5 * charge.mass * speed * speed, charge.q, law, kReadingDigits),
            "Its kinetic energy as it landed.");
}

}  // namespace

void draw_force_rows(glm::dvec3 force, double resolution, ForceLaw units, std::string_view help) {
  const auto newtons = [&](double value) {
    return format_quantity(std::abs(value) <= resolution * glm::length(force) ? 0 : value,
                           under(units, Dimension::force), kReadingDigits);
  };
  const bool has_angle = std::hypot(force.x, force.y) > 0;
  value_row("Force", newtons(glm::length(force)) + (has_angle ? " at " + format_angle(force.x, force.y) : ""),
            fmt::format("{} The angle is anticlockwise from the x axis.", help));
  const std::string in_one_row = newtons(force.x) + ", " + newtons(force.y);
  const bool fits = ImGui::CalcTextSize(in_one_row.c_str()).x < ImGui::GetContentRegionAvail().x - px(104);
  value_row("Fx, Fy", fits ? in_one_row : newtons(force.x) + ",\n" + newtons(force.y),
            "The force along x and along y.");
  if (std::abs(force.z) > resolution * glm::length(force))
    value_row("Fz", newtons(force.z), "The force out of the screen.");
}

void draw_charge_fields(Editor& editor, Form& form, ActionWidgets& actions, WindowMode& mode) {
  ChargeFields fields(editor, form);
  const Charge& first = fields.first();
  const bool is_single = editor.selection().single().has_value(), is_pivot = is_single && first.pivot;
  const bool is_in_space = !editor.view().is_xy() || first.position.z != 0 || first.velocity.z != 0;
  const int axes = is_in_space || mode.shows_depth ? 3 : 2;
  if (!is_pivot) {
    fields.quantity({"Charge", {Dimension::charge}, "Such as -2 nC or +3e."},
                    [](auto& charge) -> auto& { return charge.q; });
    fields.quantity({"Mass", {Dimension::mass, Sign::positive}, "Such as 1 g, 4 µg or 4 u."},
                    [](auto& charge) -> auto& { return charge.mass; });
  }
  fields.components(&Charge::position, {"x", "y", "z"}, axes,
                    {"", {Dimension::length}, "Position, such as 15 cm or 0.53 Å.", form.pixel_size});
  if (is_pivot) return fields.label();
  // Several charges may differ in mass, so an energy would not give one speed.
  fields.components(&Charge::velocity, {"vx", "vy", "vz"}, axes,
                    {"",
                     {Dimension::speed, Sign::any, is_single ? first.mass : 0},
                     "Velocity, such as 3 m/s or 0.01 c, or the energy of that motion, such as 1 keV.",
                     form.pixel_size / editor.playback().speed()});
  if (is_single && !first.fixed) fields.speed();
  fields.label();
  actions.checkbox("pin");
  ImGui::SameLine();
  if (bool test = first.test; checkbox("Test charge", &test))
    editor.edit_selected("Set test charge", [&](Charge& charge) { charge.test = test; });
  tooltip("Feels the field and adds nothing to it.");
  if (is_in_space) return;
  ImGui::SameLine();
  checkbox("With z", &mode.shows_depth);
  tooltip("Show the position and velocity out of the screen.");
}

void draw_charge_readings(Editor& editor, SceneView& scene_view, ActionWidgets& actions) {
  const SnapshotPtr snapshot = editor.snapshot();
  const World& world = snapshot->world;
  const Charge& charge = *world.find(editor.selection().charges[0]);
  const ForceLaw law = charge.units_under(world.constants.law);
  if (editor.selection().single() && !charge.pivot && !editor.concealed().hidden.has(kTheField)) {
    // Until a large scene's sums arrive, the rows keep their places and show a dash.
    const ChargeReading reading =
        scene_view.interaction_on(snapshot, charge.id).value_or(ChargeReading{{NAN, NAN, 0}, NAN});
    const FreeBody forces = snapshot->fault || is_large_scene(world)
                                ? FreeBody{}
                                : free_body_of(*snapshot, world.index_of(charge.id).value());
    const std::vector<NamedForce> parts = parts_of(forces);
    for (std::size_t i = 0; i < parts.size() && parts.size() > 1; ++i)
      value_row(parts[i].name.c_str(), force_in_words(parts[i].newtons, law), "One of the forces on it.");
    draw_force_rows(parts.size() > 1 ? significant_net(forces) : reading.force, 1e-12, law,
                    "The net force on it.");
    value_row("Kin. energy", format_energy(kinetic_energy(charge), charge.q, law, kReadingDigits),
              "Kinetic energy, ½mv².");
    value_row("Pot. energy", format_energy(reading.potential_energy, charge.q, law, kReadingDigits),
              "The work needed to bring it here: qV in the field of all else, and half of qV for the charge "
              "that it induces.");
    draw_landing_rows(*snapshot, charge, law);
  }
  if (editor.selection().single() && charge.pivot)
    return muted_text("Select it with a charge, and press K to link them.");
  actions.button("flip");
  ImGui::SameLine();
  actions.button("orbit", "Orbit");
  ImGui::SameLine();
  actions.button("hang", "Hang");
  ImGui::SameLine();
  actions.button("show_forces", "Free body");
}

}  // namespace efield
