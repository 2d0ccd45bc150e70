#include "ui/panels/answer_box.hpp"

#include "figure/draw/theme.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace efield {

double AnswerBox::height() { return ImGui::GetFrameHeight() + px(16); }

void AnswerBox::draw(const Question& question, unsigned document, Point corner, double most_width,
                     Form& form) {
  if (std::exchange(asked_, {question, document}) != std::pair(question, document))
    typed_.clear(), verdict_.reset();
  ImGui::SetNextWindowPos(im_point(corner + Point(0, px(4))));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(6)});
  ImGui::Begin("answer", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar();
  ImGui::SetNextItemWidth(px(200));
  form.take_focus_if_due("Your answer");
  const bool entered = named_control(
      "Your answer",
      ImGui::InputTextWithHint("##answer", "Your answer, with its unit", &typed_,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll));
  if (ImGui::IsItemEdited()) verdict_.reset();
  ImGui::SameLine();
  if (button("Check") || entered) verdict_ = check_answer(question, typed_);
  if (verdict_) {
    if (most_width > px(520)) ImGui::SameLine();
    ImGui::PushTextWrapPos(static_cast<float>(most_width) - px(16));
    const bool is_dark = ImGui::GetStyleColorVec4(ImGuiCol_Text).x > 0.5F;
    const Theme& theme = theme_of(is_dark ? ThemeKind::dark : ThemeKind::light);
    ImGui::TextColored(ImColor(im_colour(verdict_->is_right ? theme.force : theme.series[0])), "%s",
                       verdict_->text.c_str());
    name_control(verdict_->text);
    ImGui::PopTextWrapPos();
  }
  ImGui::End();
}

}  // namespace efield
