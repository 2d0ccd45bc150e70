#include <array>

#include "ui/panels/panels.hpp"

namespace efield {

namespace {

void draw_layer_rows(Editor& editor, ActionWidgets& actions) {
  const float second_column = ImGui::GetCursorPosX() + half_width() + ImGui::GetStyle().ItemSpacing.x;
  const bool is_field_hidden = editor.concealed().hidden.has(kTheField);
  for (std::size_t i = 0; i <= kLayerNames.size(); ++i) {
    if (i % 2 == 1) ImGui::SameLine(second_column);
    ImGui::BeginDisabled(is_field_hidden && i < kLayerNames.size() &&
                         LayerSet{static_cast<Layer>(i)}.shows_field());
    actions.checkbox(i < kLayerNames.size() ? "layer_" + std::string(kLayerNames[i]) : "snap");
    ImGui::EndDisabled();
  }
  actions.checkbox("own_field");
  if (is_field_hidden) return muted_text("This scene hides its field. A probe still reads it.");

  if (FieldQuantity& quantity = editor.display().quantity;
      editor.snapshot()->world.has_dielectrics() || quantity != FieldQuantity::electric) {
    const std::array<std::string, 3> names{"E, the field", "D, the displacement", "P, the polarisation"};
    const auto picked = choice_row(
        "Vector", names, static_cast<std::size_t>(quantity),
        "What the lines, the arrows and the field strength show. Lines of D end only on free charge, "
        "those of P only on bound charge, and those of E on both.");
    if (picked) quantity = static_cast<FieldQuantity>(*picked);
  }
}

void draw_appearance_rows(Editor& editor, const Scales& scales, Form& form, ActionWidgets& actions,
                          WindowMode& mode) {
  Display& display = editor.display();

  if (const auto theme = theme_row(display.theme)) mode.chosen_theme = display.theme = *theme;

  constexpr std::string_view kLinesHelp =
      "How many field lines the largest charge gets. Slide fully left to have it chosen for you.";
  row_label("Field lines", kLinesHelp);
  int count = display.line_count.value_or(0);
  if (ImGui::SliderInt("##lines", &count, 0, 96, count == 0 ? "auto" : "%d", ImGuiSliderFlags_AlwaysClamp))
    display.line_count = count == 0 ? std::nullopt : std::optional(count);
  tooltip(kLinesHelp);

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
  actions.button("smaller", "Smaller", {width, 0});
  ImGui::SameLine();
  actions.button("larger", "Larger", {width, 0});
}

}  // namespace

void draw_show_tab(Editor& editor, const Scales& scales, Form& form, ActionWidgets& actions,
                   WindowMode& mode) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, px(3)});
  draw_view_rows(editor, form, actions, mode);
  draw_layer_rows(editor, actions);
  ImGui::PopStyleVar();
  section("Colours and sizes", [&] { draw_appearance_rows(editor, scales, form, actions, mode); });
}

}  // namespace efield
