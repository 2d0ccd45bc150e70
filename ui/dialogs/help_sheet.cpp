#include <algorithm>

#include "ui/actions.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/widgets/form.hpp"

namespace efield {
namespace {

struct Line {
  std::string keys, meaning;
};

/// Actions with one label, such as the four nudges, share a line.
std::vector<Line> lines_of(std::string_view menu) {
  std::vector<Line> lines;
  for (const Action& action : all_actions()) {
    if (action.menu != menu || action.keys.empty()) continue;
    const auto known = std::ranges::find(lines, action.label, &Line::meaning);
    if (known == lines.end()) {
      lines.push_back({action.keys[0].name(), action.label});
    } else {
      known->keys += Chord{action.keys[0].key}.name();
    }
  }
  return lines;
}

void draw_lines(std::string_view heading, const std::vector<Line>& lines) {
  bold_text(heading);
  for (const Line& line : lines) {
    const float left = ImGui::GetCursorPosX();
    ImGui::TextColored(ImGui::GetStyleColorVec4(ImGuiCol_CheckMark), "%s", line.keys.c_str());
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(left + px(112), ImGui::GetCursorPosX()));
    wrapped_text(line.meaning);
  }
  ImGui::Spacing();
  ImGui::Spacing();
}

class HelpSheet final : public Dialog {
 public:
  explicit HelpSheet(bool by_touch) : by_touch_(by_touch) {}

  [[nodiscard]] const char* title() const override { return "Keys and mouse"; }
  [[nodiscard]] double width() const override { return 1020; }

  bool draw(DialogHost& /*host*/) override {
    const int columns = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / px(290)), 1, 3);
    if (!ImGui::BeginTable("columns", columns, ImGuiTableFlags_SizingStretchSame)) return true;
    ImGui::TableNextColumn();
    if (by_touch_) {
      draw_lines("Touch", {{"Drag", "Move a charge, or the view"},
                           {"Two fingers", "Zoom and pan"},
                           {"Tap", "Select, or read the field"},
                           {"Double tap", "Flip a charge"},
                           {"Press and hold", "Pin, delete or add"},
                           {"Drag the v", "Set a charge's velocity"},
                           {"Drag to tray", "Delete"}});
    } else {
      draw_lines("Mouse", {{"Drag", "Move a charge, or the view"},
                           {"Right-drag", "Pan, in 3D too"},
                           {"Scroll", "Zoom about the pointer"},
                           {"Double-click", "Flip a charge"},
                           {"Right-click", "Pin, delete or add"},
                           {"Shift+drag", "Select several"},
                           {"Drag the v", "Set a charge's velocity"},
                           {"Drag to tray", "Delete"}});
    }
    draw_lines("File", lines_of("File"));
    draw_lines("Teach", lines_of("Teach"));
    draw_lines("Other keys", lines_of(""));
    ImGui::TableNextColumn();
    draw_lines("Edit", lines_of("Edit"));
    draw_lines("Add at the pointer", lines_of("Add"));
    draw_lines("Run", lines_of("Run"));

    ImGui::TableNextColumn();
    draw_lines("View", lines_of("View"));

    ImGui::EndTable();
    return true;
  }

 private:
  bool by_touch_;
};

}  // namespace

std::unique_ptr<Dialog> make_help_sheet(bool by_touch) { return std::make_unique<HelpSheet>(by_touch); }

}  // namespace efield
