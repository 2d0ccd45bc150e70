// The list of all charges.
#include <fmt/core.h>

#include "ui/panels/panels.hpp"

namespace efield {

void draw_charge_list(Editor& editor, ActionWidgets& actions) {
  const SnapshotPtr snapshot = editor.snapshot();
  const auto& charges = snapshot->world.charges;
  const ForceLaw law = snapshot->world.constants.law;
  if (editor.concealed().conceals_any(Thing::Kind::charge)) return muted_text("Some are hidden or masked.");
  muted_text(
      fmt::format("{} in all, with a net charge of {}", format_count(charges.size()),
                  format_signed(snapshot->charges.totals.net_charge(), under(law, Dimension::charge))));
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
      if (selectable_text(
              fmt::format("{}  {}",
                          format_signed(charge.q, under(charge.units_under(law), Dimension::charge)), name),
              std::ranges::binary_search(editor.selection().charges, charge.id))) {
        Selection selection{ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl ? editor.selection().charges
                                                                              : std::vector<ChargeId>()};
        selection.charges.push_back(charge.id);
        editor.select(std::move(selection));
      }
      ImGui::PopID();
    }
  }
  ImGui::EndChild();
  actions.button("generate", "Add a row, ring, lattice or cloud…", {-FLT_MIN, 0});
}

}  // namespace efield
