#include <array>

#include "ui/application.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/action_widgets.hpp"

namespace efield {

namespace {

/// Only where it makes a difference, so that a flat scene's panel stays simple.
void draw_plane_row(Application& app) {
  const SnapshotPtr snapshot = app.editor.snapshot();
  View& view = app.editor.view();
  const bool wanted = snapshot->reaches_off(view.centre.z) || snapshot->reaches_off(0) || app.shows_depth;
  if (!wanted || snapshot->field.law == ForceLaw::line) return;
  view.centre.z = app.form
                      .quantity("Plane z", view.centre.z, {Dimension::length},
                                "The picture shows this plane through the 3D field.",
                                app.scene_view.spec().viewport.pixel_size())
                      .value_or(view.centre.z);
}

}  // namespace

void draw_layers_section(Application& app) {
  const float second_column = ImGui::GetCursorPosX() + half_width() + ImGui::GetStyle().ItemSpacing.x;
  for (std::size_t i = 0; i <= kLayerNames.size(); ++i) {
    if (i % 2 == 1) ImGui::SameLine(second_column);
    action_checkbox(app, i < kLayerNames.size() ? "layer_" + std::string(kLayerNames[i]) : "snap");
  }
  draw_plane_row(app);
  if (!app.editor.display().layers.has(Layer::lines)) return;
  muted_text(app.editor.snapshot()->world.constants.law == ForceLaw::line
                 ? "Each line carries the same flux, so their density is the field's strength."
                 : "In this flat slice of a 3D field, the lines' density does not show its strength.");
}

void draw_measure_section(Application& app) {
  const float width = half_width();
  bool left = true;
  for (const InstrumentType& type : kInstrumentTypes) {
    if (!std::exchange(left, !left)) ImGui::SameLine();
    tool_button(app, type.kind, type.key, {width, 0}, true);
  }
}

std::optional<ThemeKind> theme_row(ThemeKind current) {
  const std::array<std::string, 3> names{"Dark", "Light, for a projector", "Greyscale, for print"};
  const auto picked = choice_row("Theme", names, static_cast<std::size_t>(current),
                                 "All three can be read with colour blindness.");
  return picked ? std::optional(static_cast<ThemeKind>(*picked)) : std::nullopt;
}

void draw_appearance_section(Application& app) {
  Display& display = app.editor.display();
  Form& form = app.form;
  const Annotations annotations = app.editor.document().annotations;
  if (const auto title = form.text("Title", annotations.title, "Shown in the picture's corner."))
    app.editor.annotate("Set title", [&](Annotations& edited) { edited.title = *title; });
  if (const auto notes = form.text("Notes", annotations.notes, "Shown at the top of this panel."))
    app.editor.annotate("Set notes", [&](Annotations& edited) { edited.notes = *notes; });
  if (const auto theme = theme_row(display.theme)) app.chosen_theme = display.theme = *theme;

  constexpr std::string_view kLinesHelp =
      "How many field lines the largest charge gets. Slide fully left to have it chosen for you.";
  row_label("Field lines", kLinesHelp);
  int count = display.line_count.value_or(0);
  if (ImGui::SliderInt("##lines", &count, 0, 96, count == 0 ? "auto" : "%d", ImGuiSliderFlags_AlwaysClamp))
    display.line_count = count == 0 ? std::nullopt : std::optional(count);
  tooltip(kLinesHelp);

  const Scales& scales = app.scene_view.spec().scales;
  constexpr Measure kVolts{Dimension::voltage, Sign::positive};
  form.optional_quantity("V range", display.potential_range,
                         format_quantity(scales.potential, Dimension::voltage), kVolts,
                         "The potential at the ends of the colour bar.");
  form.optional_quantity(
      "|E| range", display.field_range, format_quantity(scales.field_high, Dimension::field),
      {Dimension::field, Sign::positive}, "The field strength at the top of the colour bar.");
  form.optional_quantity("V step", display.contour_step,
                         format_quantity(scales.contour_step, Dimension::voltage), kVolts,
                         "The step between equipotentials.");
  const std::array<std::string, 2> palettes{"Violet to yellow", "Red"};
  if (const auto palette = choice_row("|E| colours", palettes, static_cast<std::size_t>(display.palette),
                                      "The colours of the field strength layer."))
    display.palette = static_cast<Palette>(*palette);

  row_label("Interface", "The size of type, lines and controls.");
  const float width = half_width();
  action_button(app, "smaller", "Smaller", {width, 0});
  ImGui::SameLine();
  action_button(app, "larger", "Larger", {width, 0});
  action_button(app, "present", "Present full screen", {-FLT_MIN, 0});
}

}  // namespace efield
