#include "ui/dialogs/dialog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ui/widgets/form.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace efield {
namespace {

class Confirmation final : public Dialog {
 public:
  Confirmation(const char* title, std::string text, std::vector<Answer> answers)
      : title_(title), text_(std::move(text)), answers_(std::move(answers)) {}

  [[nodiscard]] const char* title() const override { return title_; }

  bool draw(DialogHost& host) override {
    wrapped_text(text_);
    ImGui::Spacing();
    bool open = true;
    for (const Answer& answer : answers_) {
      if (button(answer.label.c_str())) {
        host.defer(answer.command);
        open = false;
      }
      continue_row_if_room(&answer == &answers_.back() ? "Cancel" : (&answer + 1)->label);
    }
    return !button("Cancel") && open;
  }

 private:
  static void continue_row_if_room(const std::string& next_label) {
    ImGui::SameLine();
    const float needed = ImGui::CalcTextSize(next_label.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
    if (ImGui::GetContentRegionAvail().x < needed) ImGui::NewLine();
  }

  const char* title_;
  std::string text_;
  std::vector<Answer> answers_;
};

}  // namespace

void DialogHost::open(std::unique_ptr<Dialog> dialog) {
  close();
  dialog_ = std::move(dialog);
  ++opened_;
  frames_drawn_ = 0;
}

void DialogHost::draw() {
  closed_.clear();
  if (!dialog_) return;
  ++frames_drawn_;
  const std::string name = fmt::format("{}##{}", dialog_->title(), opened_);
  if (!ImGui::IsPopupOpen(name.c_str())) ImGui::OpenPopup(name.c_str());
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min(px(dialog_->width()), screen.x - px(16));
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - px(16)});
  bool open = true;
  if (ImGui::BeginPopupModal(name.c_str(), &open,
                             ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
    open = dialog_->draw(*this) && open;
    if (!open) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  if (!open) close();
}

bool confirm_or_cancel(const char* label, const std::function<void()>& confirm) {
  ImGui::Spacing();
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive));
  // Enter confirms the dialog unless a text field or a keyboard-focused control takes it.
  const bool entered = imgui::enter_pressed() && !ImGui::GetIO().WantTextInput && !ImGui::GetIO().NavVisible;
  const bool confirmed = button(label, {px(110), 0}) || entered;
  ImGui::PopStyleColor();
  if (confirmed) confirm();
  ImGui::SameLine();
  return !button("Cancel", {px(110), 0}) && !confirmed;
}

std::unique_ptr<Dialog> make_question(const char* title, std::string text, std::vector<Answer> answers) {
  return std::make_unique<Confirmation>(title, std::move(text), std::move(answers));
}

}  // namespace efield
