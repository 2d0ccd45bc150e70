#include <tuple>
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

void draw_mode_buttons(ViewMode present, ActionWidgets& actions) {
  const float width = 0.5F * (half_width() - ImGui::GetStyle().ItemSpacing.x) + px(14);
  for (const auto& [mode, id, label] : {std::tuple{ViewMode::flat, "view_flat", "Flat"},
                                        {ViewMode::space, "view_3d", "3D"},
                                        {ViewMode::landscape, "view_landscape", "Landscape"}}) {
    if (mode != ViewMode::flat) ImGui::SameLine();
    ImGui::PushStyleColor(
        ImGuiCol_Button, ImGui::GetStyleColorVec4(mode == present ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    actions.button(id, label, {mode == ViewMode::landscape ? -FLT_MIN : width, 0});
    ImGui::PopStyleColor();
  }
}

void draw_angle_row(Form& form, const char* label, double& degrees, double most, std::string_view help) {
  if (const auto typed = form.quantity(label, degrees, {Dimension::angle}, help, 0.5))
    degrees = std::clamp(std::remainder(*typed, 360.0), -most, most);
}

void draw_slice_rows(View& view, Form& form) {
  const auto named =
      static_cast<std::size_t>(std::ranges::find(kNamedPlanes, view.slice) - kNamedPlanes.begin());
  const std::array<std::string, 4> names{"xy", "xz", "yz", "tilted"};
  if (const auto picked = choice_row(
          "Slice", names, named, "The plane that is coloured, and in which things are placed and dragged.");
      picked && picked != named)
    view.slice = *picked < kNamedPlanes.size() ? kNamedPlanes[*picked] : Orientation{0, -45},
    view.slice_offset = 0;
  if (named == kNamedPlanes.size()) {
    draw_angle_row(form, "Its azimuth", view.slice.azimuth, 180,
                   "How far the slice's normal is turned from z towards x.");
    draw_angle_row(form, "Its elevation", view.slice.elevation, 90,
                   "How far the slice's normal is raised towards y.");
  }
  // The normal of xz is -y.
  const glm::dvec3 normal = view.slice.axes().towards;
  const double sign = named == 1 ? -1 : 1, height = sign * glm::dot(view.slice_centre(), normal) + 0.0;
  const auto typed =
      form.quantity(std::array{"Plane z", "Plane y", "Plane x", "Distance"}[named], height,
                    {Dimension::length}, "Where the slice cuts the 3D field.", form.pixel_size);
  if (typed) view.move_slice(-sign * height), view.move_slice(sign * *typed);
}

}  // namespace

void draw_view_rows(Editor& editor, Form& form, ActionWidgets& actions, const WindowMode& mode) {
  const SnapshotPtr snapshot = editor.snapshot();
  View& view = editor.view();
  draw_mode_buttons(view.camera.mode, actions);
  if (!view.is_flat()) {
    const float second_column = ImGui::GetCursorPosX() + half_width() + ImGui::GetStyle().ItemSpacing.x;
    actions.checkbox("circle");
    ImGui::SameLine(second_column);
    actions.button("axis", "Along an axis", {-FLT_MIN, 0});
    if (view.camera.mode == ViewMode::space) {
      actions.checkbox("ground_grid");
      ImGui::SameLine(second_column);
      actions.checkbox("cutaway");
    }
  }
  // The slice has rows only where it matters, so that a flat scene's panel stays simple.
  const bool wanted = !view.is_xy() || snapshot->has_sources_off(view.centre.z) ||
                      snapshot->has_sources_off(0) || mode.shows_depth;
  if (wanted && snapshot->field.law == ForceLaw::point) draw_slice_rows(view, form);
}

}  // namespace efield
