// Steps, and what a scene asks or holds back.
#include <fmt/core.h>

#include <utility>

#include "platform/errors.hpp"
#include "scene/io/plain_text.hpp"
#include "ui/lecture/lesson_edits.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

std::string name_of_hidden(Editor& editor, Thing thing) {
  const SnapshotPtr snapshot = editor.snapshot();
  const World& world = snapshot->world;
  const auto labelled = [](std::string_view noun, const std::string& label) {
    return fmt::format("{} {}", noun, excerpt(label, 20));
  };
  if (const Charge* charge = thing.kind == Thing::Kind::charge ? world.find(thing.id) : nullptr)
    return labelled("charge", charge->label);
  if (const Body* body = thing.kind == Thing::Kind::body ? world.find_body(thing.id) : nullptr)
    return labelled(body->name(world.constants.law), body->label);
  if (thing.kind == Thing::Kind::instrument)
    return labelled(type_of(editor.instruments()[thing.id].kind).noun, editor.instruments()[thing.id].label);
  return thing == kUniformFields ? "uniform fields" : "";
}

/// What is hidden cannot be clicked in the picture, so it is listed.
void draw_hidden_list(Editor& editor, CommandQueue& commands) {
  int row = 0;
  for (const Thing thing : editor.concealed().hidden) {
    const std::string name = name_of_hidden(editor, thing);
    ImGui::PushID(++row);
    if (!name.empty() && selectable_text(fmt::format("→ Show the hidden {}", trimmed(name))))
      commands.defer([&editor, thing] { toggle_concealed(editor, &Concealment::hidden, std::array{thing}); });
    ImGui::PopID();
  }
}

void draw_step_list(Editor& editor, CommandQueue& commands) {
  const auto& shown = editor.document().step;
  const std::vector<LessonStep>& steps = editor.lesson().steps;
  if (steps.empty())
    return muted_text(
        "Arrange the picture, and record it as a step. Page Down then walks through the steps.");
  if (selectable_text("Overview", !shown)) commands.defer([&editor] { editor.show_step({}); });
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (selectable_text(fmt::format("{}. {}", i + 1, excerpt(steps[i].caption, 30)),
                        shown && shown->index == i))
      commands.defer([&editor, i] { editor.show_step(i); });
  }
}

void draw_question_fields(Editor& editor, Form& form) {
  std::optional<Question> question = editor.lesson().question;
  if (bool asks = question.has_value(); checkbox("Ask for a number", &asks)) {
    question = asks ? std::optional(Question{}) : std::nullopt;
    ImGui::SetScrollHereY(0);
  }
  tooltip("The question shows in the picture, with a field that checks the answer.");
  if (question) {
    question->text = form.paragraph("Question", question->text, 2, false, "It is typeset like an annotation.")
                         .value_or(question->text);
    // A student who opens this section is not shown it by accident.
    const auto& saved = editor.document().saved_markup.lesson.question;
    int& revealed = remembered("answer revealed in");
    if (saved && saved->answer == question->answer &&
        std::cmp_not_equal(revealed, editor.document_number())) {
      if (button("Show the answer", {-FLT_MIN, 0})) revealed = static_cast<int>(editor.document_number());
    } else if (const auto answer =
                   form.text("Answer", question->answer,
                             "With its unit, such as 3 nC. Students may use any unit of that kind.")) {
      try {
        dimension_of(*answer);
        question->answer = *answer;
      } catch (const InputError& error) {
        form.notices().warn(fmt::format("Answer: {}", error.what()));
      }
    }
    if (const auto percent =
            form.quantity("Tolerance (%)", 100 * question->tolerance, {Dimension::none, Sign::non_negative},
                          "How far off an answer may be."))
      question->tolerance = std::min(*percent, 99.0) / 100;
  }
  if (question != editor.lesson().question)
    editor.edit_markup("Set question", [&](Markup& markup) { markup.lesson.question = question; });
}

}  // namespace

void draw_teach_tab(Editor& editor, Form& form, ActionWidgets& actions, CommandQueue& commands) {
  const float third = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
  actions.button("record_step", nullptr, {third + px(8), 0});
  ImGui::SameLine();
  actions.button("lecture", nullptr, {third, 0});
  ImGui::SameLine();
  actions.button("present", nullptr, {-FLT_MIN, 0});
  for (const char* id : {"mask", "hide", "lock"}) actions.checkbox(id), ImGui::SameLine();
  ImGui::NewLine();
  actions.checkbox("hide_field");
  draw_hidden_list(editor, commands);
  ImGui::Separator();
  draw_step_list(editor, commands);
  section("Homework", [&] {
    draw_question_fields(editor, form);
    actions.checkbox("mask_uniform");
    actions.checkbox("lock_uniform");
    muted_text(
        "For a game, take a target and barriers from Measure. Homework is for practice: the answer is in the "
        "file.");
  });
}

void draw_step_fields(Editor& editor, Form& form, ActionWidgets& actions) {
  const LessonStep before = *editor.document().shown_step();
  LessonStep step = before;
  ImGui::PushID(static_cast<int>(editor.document().step->index));
  step.caption = form.paragraph("Caption", step.caption, 5, false,
                                "It is typeset like an annotation. Ctrl+Enter starts a new line.")
                     .value_or(step.caption);
  if (bool plays = step.time > 0; checkbox("Plays", &plays)) step.time = plays ? LessonStep::kPlaysOn : 0;
  tooltip("The scene plays when this step is shown.");
  std::optional<double> until = step.time == LessonStep::kPlaysOn ? std::nullopt : std::optional(step.time);
  if (step.time > 0 && form.optional_quantity("Until", until, "", {Dimension::time, Sign::positive},
                                              "The time at which it pauses."))
    step.time = until.value_or(LessonStep::kPlaysOn);
  ImGui::PopID();
  if (step != before) edit_step(editor, "Edit step", [&](LessonStep& edited) { edited = step; });
  actions.button("update_step");
  for (const auto& [id, label] :
       {std::pair{"step_earlier", "↑"}, {"step_later", "↓"}, {"delete_step", "Delete step"}})
    ImGui::SameLine(), actions.button(id, label);
  muted_text("Change the picture, and then update this step or record the next.");
}

}  // namespace efield
