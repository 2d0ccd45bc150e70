// The lower part of the panel.
#include <fmt/core.h>

#include "ui/editor/body_edits.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

std::string name_of_selection(Editor& editor) {
  const Selection& selection = editor.selection();
  const SnapshotPtr snapshot = editor.snapshot();
  if (selection.instrument) return name_of(editor.instruments()[*selection.instrument].kind);
  if (const Body* body = editor.selected_body())
    return std::string(body->name(snapshot->world.constants.law));
  if (const auto id = selection.single()) return snapshot->world.find(*id)->pivot ? "pivot" : "charge";
  return fmt::format("{} {}", format_count(selection.charges.size() + selection.bodies.size()),
                     selection.bodies.empty() ? "charges" : "things");
}

void draw_selection_heading(Editor& editor, ActionWidgets& actions, bool is_locked) {
  std::string name = name_of_selection(editor);
  if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - px(66);
  ImGui::AlignTextToFramePadding();
  bold_text(name);
  ImGui::SameLine(right);
  is_locked ? muted_text("locked") : actions.button("delete", nullptr, {-FLT_MIN, 0});
}

void draw_masked(Editor& editor) {
  muted_text("Its values are masked.");
  const auto id = editor.selection().single();
  if (!id) return;
  const glm::dvec3 at = editor.snapshot()->world.find(*id)->position;
  for (int axis = 0; axis < (at.z == 0 ? 2 : 3); ++axis)
    value_row(std::array{"x", "y", "z"}[axis], format_quantity(at[axis], Dimension::length, kReadingDigits),
              "Its position.");
}

void draw_selection(Editor& editor, SceneView& scene_view, Form& form, ActionWidgets& actions,
                    WindowMode& mode) {
  const Selection& selection = editor.selection();
  draw_selection_heading(editor, actions, selection.overlaps(editor.lesson().locked));
  if (selection.instrument) return draw_instrument_fields(editor, form, actions, mode);
  if (selection.overlaps(editor.concealed().masked)) return draw_masked(editor);
  if (selection.body()) return draw_body_fields(editor, scene_view, form, actions);
  if (!selection.bodies.empty()) return draw_group_fields(editor, form, actions);
  // The link is what is wanted of a linked pair, so it comes first.
  const bool is_link = is_link_selected(editor);
  if (is_link) draw_link_fields(editor, form, actions);
  draw_charge_fields(editor, form, actions, mode);
  if (!is_link) draw_link_fields(editor, form, actions);
  draw_charge_readings(editor, scene_view, actions);
}

void draw_remark_on_lines(Editor& editor) {
  muted_text(editor.snapshot()->world.constants.law == ForceLaw::line ||
                     editor.view().camera.mode == ViewMode::space
                 ? "Each line carries the same flux, so their density is the field's strength."
                 : "In this flat slice of a 3D field, the lines' density does not show its strength.");
}

/// The notes may hold the answers, so they wait while a step is shown.
void draw_notes(Editor& editor, Form& form, ActionWidgets& actions, const WindowMode& mode) {
  const Document& document = editor.document();
  const std::size_t steps = editor.lesson().steps.size();
  if (mode.tab == PanelTab::scene) {
    if (const auto notes =
            form.paragraph("Notes", document.markup.notes, 12, true, "Shown here while nothing is selected."))
      editor.edit_markup("Set notes", [&](Markup& edited) { edited.notes = *notes; });
  } else if (document.step) {
    bold_text(fmt::format("Step {} of {}", document.step->index + 1, steps));
    if (mode.tab == PanelTab::teach) return draw_step_fields(editor, form, actions);
    actions.button("next", document.step->index + 1 < steps ? "Next step" : "Next scene", {half_width(), 0});
    ImGui::SameLine();
    actions.button("overview", nullptr, {-FLT_MIN, 0});
  } else {
    if (!document.markup.notes.empty()) wrapped_text(document.markup.notes);
    if (steps > 0) actions.button("next", "Go through it step by step", {-FLT_MIN, 0});
  }
  ImGui::Spacing();
  if (mode.tab == PanelTab::show && document.display.layers.has(Layer::lines))
    draw_remark_on_lines(editor), ImGui::Spacing();
  if (mode.tab != PanelTab::scene) muted_text("Select something to see its values here.");
}

}  // namespace

void draw_inspector(Editor& editor, SceneView& scene_view, Form& form, ActionWidgets& actions,
                    WindowMode& mode) {
  const std::vector<Thing> selected = editor.selection().things();
  if (selected.empty()) return draw_notes(editor, form, actions, mode);
  // Each thing has fields of its own, so that a half-typed value cannot pass to the next.
  const int id = static_cast<int>(4 * selected[0].id) + static_cast<int>(selected[0].kind);
  if (std::exchange(remembered("selected"), id) != id) ImGui::SetScrollY(0);
  ImGui::PushID(id);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, px(3)});
  form.offer_focus(true);
  draw_selection(editor, scene_view, form, actions, mode);
  form.offer_focus(false);
  ImGui::PopStyleVar();
  ImGui::PopID();
}

}  // namespace efield
