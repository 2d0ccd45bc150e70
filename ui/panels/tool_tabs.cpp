// The tabs that hold tools.
#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace efield {
namespace {

/// A heading over rows of buttons with icons. Two of these can share a row.
class ToolGroup {
 public:
  /// `columns` buttons would fill the whole width.
  ToolGroup(const char* heading, float whole_width, int columns, Colour ink, bool filled)
      : width_((whole_width + gap_) / static_cast<float>(columns) - gap_),
        columns_(columns),
        ink_(im_colour(ink)),
        fill_(filled ? im_colour(ink.faded(0.3)) : 0) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap_, gap_});
    ImGui::BeginGroup();
    imgui::reset_text_baseline();
    ImGui::PushFont(ui_font(UiFont::small));
    ImGui::TextDisabled("%s", heading);
    ImGui::PopFont();
  }
  ~ToolGroup() { ImGui::EndGroup(), ImGui::PopStyleVar(); }
  ToolGroup(const ToolGroup&) = delete;
  ToolGroup& operator=(const ToolGroup&) = delete;

  void add(ActionWidgets& actions, Tool tool, std::string_view id) {
    if (count_++ % columns_ != 0) ImGui::SameLine();
    actions.tool_button(tool, id, {width_, px(41)});
    draw_captioned(icon_for(id), ink_, fill_);
  }

 private:
  float gap_ = px(2), width_;
  int columns_, count_ = 0;
  ImU32 ink_, fill_;
};

/// The panel is dark or light, also under the print theme.
const Theme& panel_theme(Editor& editor) {
  return theme_of(editor.display().theme == ThemeKind::dark ? ThemeKind::dark : ThemeKind::light);
}

}  // namespace

void draw_build_tab(Editor& editor, ActionWidgets& actions) {
  const Theme& theme = panel_theme(editor);
  const ForceLaw law = editor.snapshot()->world.constants.law;
  const float width = ImGui::GetContentRegionAvail().x;
  for (const auto& [role, ink] : {std::pair{Role::charged, mixed(theme.positive, theme.ink, 0.25)},
                                  {Role::conductor, theme.metal_edge},
                                  {Role::dielectric, theme.dielectric},
                                  {Role::region, theme.muted}}) {
    if (role == Role::region) ImGui::SameLine(0, px(2));
    ToolGroup group(preset_group(role), width, 5, ink, role != Role::region);
    for (const BodyPreset& preset : body_presets()) {
      if (preset.role == role && suits(preset, law)) group.add(actions, &preset, preset.id);
    }
  }
  if (law == ForceLaw::line) muted_text("Under the line law rods are plates, and rings and balls are tubes.");
}

void draw_measure_tab(Editor& editor, ActionWidgets& actions) {
  const Theme& theme = panel_theme(editor);
  const float width = ImGui::GetContentRegionAvail().x;
  const std::array inks{theme.instrument, theme.instrument, theme.ink, theme.force};
  for (std::size_t i = 0; i < kInstrumentGroupNames.size(); ++i) {
    const auto which = static_cast<InstrumentGroup>(i);
    if (which == InstrumentGroup::game) ImGui::SameLine(0, px(2));
    ToolGroup group(kInstrumentGroupNames[i], width, which == InstrumentGroup::measure ? 5 : 6, inks.at(i),
                    false);
    for (const InstrumentType& type : kInstrumentTypes) {
      if (type.group == which) group.add(actions, type.kind, type.key);
    }
  }
}

}  // namespace efield
