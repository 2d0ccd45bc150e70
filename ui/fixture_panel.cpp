#include <fmt/format.h>

#include "figure/conditions.hpp"
#include "ui/action_widgets.hpp"
#include "ui/fixture_edits.hpp"
#include "ui/panels.hpp"
#include "ui/workbench.hpp"

namespace efield {
namespace {

constexpr int kDigits = 4;

/// A choice that the panel remembers for as long as its row keeps its id.
int& remembered(const char* name) { return *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(name)); }

void draw_point_fields(Workbench& bench, const char* x, const char* y, glm::dvec2& point) {
  const double pixel = bench.stage.spec().viewport.pixel_size();
  point.x = bench.form.quantity(x, point.x, {Dimension::length}, "Such as 15 cm.", pixel).value_or(point.x);
  point.y = bench.form.quantity(y, point.y, {Dimension::length}, "Such as 15 cm.", pixel).value_or(point.y);
}

void draw_circle_fields(Workbench& bench, Fixture& fixture) {
  draw_point_fields(bench, "x", "y", fixture.points[0]);
  const double radius =
      bench.form.quantity("Radius", fixture.radius, {Dimension::length, Sign::positive}, "Such as 15 cm.")
          .value_or(fixture.radius);
  double inner = fixture.inner_radius;
  if (fixture.conducting) {
    inner = bench.form
                .quantity("Cavity radius", inner, {Dimension::length, Sign::non_negative},
                          "The inner radius of a thick wall, or zero for none.",
                          bench.stage.spec().viewport.pixel_size())
                .value_or(inner);
  }
  if (inner >= radius) return bench.notices.complain("The cavity must be smaller than the conductor.");
  fixture.radius = radius, fixture.inner_radius = inner;
}

void draw_polygon_fields(Workbench& bench, Fixture& fixture) {
  int corner = remembered("corner");
  integer_row("Corner", corner, 1, static_cast<int>(fixture.points.size()),
              "The corner that the next fields set. Drag the middle of a side to add one.");
  remembered("corner") = corner;
  draw_point_fields(bench, "x", "y", fixture.points[corner - 1]);
  ImGui::BeginDisabled(fixture.points.size() <= 3);
  if (ImGui::Button("Remove this corner", {-FLT_MIN, 0}))
    fixture.points.erase(fixture.points.begin() + corner - 1);
  ImGui::EndDisabled();
}

void draw_shape_fields(Workbench& bench, Fixture& fixture) {
  if (fixture.is_circle()) return draw_circle_fields(bench, fixture);
  if (fixture.outline == Outline::polygon) return draw_polygon_fields(bench, fixture);
  std::vector<glm::dvec2> ends = fixture.points;
  draw_point_fields(bench, "x₁", "y₁", ends[0]);
  draw_point_fields(bench, "x₂", "y₂", ends[1]);
  if (ends[0] == ends[1]) return bench.notices.complain("The ends must not meet.");
  fixture.points = ends;
}

/// Cutting the wire leaves a conductor with the charge that it has, and connecting one changes nothing at
/// first.
void draw_source_fields(Workbench& bench, Fixture& fixture, const ConductorState& state, ForceLaw law) {
  const std::array<std::string, 3> modes{"Isolated", "Held at a potential", "Grounded"};
  const std::size_t mode = !fixture.potential ? 0 : (*fixture.potential == 0 ? 2 : 1);
  const auto picked = !fixture.conducting ? std::nullopt
                                          : choice_row("Connection", modes, mode,
                                                       "An isolated conductor keeps its charge. A held one "
                                                       "takes whatever charge keeps its potential.");
  if (picked) {
    fixture.q = *picked == 0 ? state.q : 0;
    fixture.potential = *picked == 0
                            ? std::nullopt
                            : std::optional(*picked == 2 ? 0 : (state.potential != 0 ? state.potential : 10));
  }
  if (fixture.potential) {
    fixture.potential =
        bench.form.quantity("Potential", *fixture.potential, {Dimension::voltage}, "Such as 12 V.")
            .value_or(*fixture.potential);
  } else {
    fixture.q =
        bench.form.quantity("Charge", fixture.q, {under(law, Dimension::charge)}, "In all, such as -2 nC.")
            .value_or(fixture.q);
  }
}

void draw_capacitance(Workbench& bench, const WorldSources& sources, std::size_t own) {
  const std::size_t first = sources.surroundings->first_conductor();
  const ForceLaw law = sources.field.law;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < sources.conductors.size(); ++i) {
    const Fixture& other = sources.origin.fixtures[first + i];
    const glm::dvec2 at = other.diagonal().at(0.5);
    if (first + i == own) continue;
    names.push_back(fmt::format("{} at {}, {}##{}", other.kind_name(law),
                                format_quantity(at.x, Dimension::length),
                                format_quantity(at.y, Dimension::length), i));
  }
  if (names.empty()) return;
  std::size_t partner = std::min<std::size_t>(remembered("partner"), names.size() - 1);
  if (names.size() > 1)
    partner =
        choice_row("Paired with", names, partner, "The other conductor of the capacitor.").value_or(partner);
  remembered("partner") = static_cast<int>(partner);
  Display& display = bench.lab.display();
  const double capacitance =
      sources.surroundings->capacitance(own - first, partner + (first + partner >= own ? 1 : 0));
  value_row("Capacitance", format_capacitance(capacitance, law, display, kDigits),
            "Q / ΔV for opposite charges on the pair, with any other conductors neutral.");
  if (law == ForceLaw::line) {
    bench.form.optional_quantity(
        "Depth", display.depth, "per metre", {Dimension::length, Sign::positive},
        "How far the conductors reach along z, which gives the capacitance in farads.");
  }
}

void draw_conductor_readings(Workbench& bench, const WorldSources& sources, std::size_t index) {
  const ConductorState state = sources.shown_state(index);
  const auto charge = [&](double q) {
    return format_signed(q, under(sources.field.law, Dimension::charge), kDigits);
  };
  if (sources.origin.fixtures[index].potential) {
    value_row("Charge", charge(state.q), "What it takes to keep the potential.");
  } else {
    value_row("Potential", format_quantity(state.potential, Dimension::voltage, kDigits),
              "The same all over it.");
  }
  if (state.inner_q != 0) {
    value_row("Inner face", charge(state.inner_q), "It balances the charge within.");
    value_row("Outer face", charge(state.outer_q), "The rest of the conductor's charge.");
  }
  draw_capacitance(bench, sources, index);
}

}  // namespace

void draw_fixture_fields(Workbench& bench, std::size_t index) {
  const SnapshotPtr snapshot = bench.lab.snapshot();
  const ForceLaw law = snapshot->world.constants.law;
  Fixture fixture = snapshot->world.fixtures[index];
  const bool solved = fixture.conducting && !snapshot->sources.fault;
  bold_text(fmt::format("Selected {}", fixture.kind_name(law)));
  draw_source_fields(bench, fixture, solved ? snapshot->sources.shown_state(index) : ConductorState{}, law);
  draw_shape_fields(bench, fixture);
  fixture.label =
      bench.form.text("Label", fixture.label, "Shown beside it in the picture.").value_or(fixture.label);
  bench.lab.edit_fixture(fmt::format("Adjust {}", fixture.kind_name(law)), fixture);
  if (solved) draw_conductor_readings(bench, snapshot->sources, index);
  action_button(bench, "duplicate");
  ImGui::SameLine();
  action_button(bench, "delete");
}

void draw_link_fields(Workbench& bench) {
  if (bench.lab.selection().charges.size() != 2) return;
  action_checkbox(bench, "link");
  if (!is_link_selected(bench.lab)) return;
  const SnapshotPtr snapshot = bench.lab.snapshot();
  const Charge* anchor = snapshot->world.find(bench.lab.selection().charges[0]);
  const Charge* end = snapshot->world.find(bench.lab.selection().charges[1]);
  if (end->fixed) std::swap(anchor, end);
  const glm::dvec3 span = snapshot->world.constants.felt(end->position - anchor->position);
  const auto length = bench.form.quantity("Link length", glm::length(span),
                                          {Dimension::length, Sign::positive}, "Such as 15 cm.");
  if (!length) return;
  bench.lab.edit("Set link length", [&](World& world) {
    world.charges.edit(world.index_of(end->id).value()).position +=
        *length * (span == glm::dvec3(0) ? glm::dvec3(1, 0, 0) : glm::normalize(span)) - span;
  });
}

void draw_field_remedies(Workbench& bench) {
  const SnapshotPtr snapshot = bench.lab.snapshot();
  const WorldSources& sources = snapshot->sources;
  if (sources.fault && sources.fault->wants_line_law &&
      ImGui::Button("Switch to the line law", {-FLT_MIN, 0}))
    bench.defer([](Workbench& later) { switch_law(later, ForceLaw::line); });
  if (sources.lacks_ground() && ImGui::Button("Add a ground", {-FLT_MIN, 0}))
    bench.defer([](Workbench& later) { add_ground(later.lab); });
}

void draw_build_section(Workbench& bench) {
  constexpr std::array kIds{"rod", "ring", "ball", "hollow_ball", "plate", "box"};
  const float width = half_width();
  for (std::size_t i = 0; i < kIds.size(); ++i) {
    if (i % 2 == 1) ImGui::SameLine();
    tool_button(bench, static_cast<Piece>(i), kIds[i], {width, 0}, true);
  }
  if (bench.lab.snapshot()->world.constants.law == ForceLaw::line)
    muted_text("Under the line law rods are plates, and rings and balls are tubes.");
  muted_text("To link two charges, select both and press K.");
}

}  // namespace efield
