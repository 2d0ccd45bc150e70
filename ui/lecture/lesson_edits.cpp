#include "ui/lecture/lesson_edits.hpp"

namespace efield {
namespace {

LessonStep present_step(Editor& editor) {
  LessonStep step = editor.document().arrangement();
  const SnapshotPtr snapshot = editor.snapshot();
  // A run that a gate has stopped must get there again in spite of rounding.
  const bool is_at_gate = snapshot->crossing && snapshot->crossing->time == snapshot->time;
  step.time = editor.simulation().playing() ? LessonStep::kPlaysOn
                                            : (is_at_gate ? 1.001 : 1) * snapshot->latest_time();
  return step;
}

std::ptrdiff_t shown_index(const Editor& editor) {
  return static_cast<std::ptrdiff_t>(editor.document().step.value().index);
}

void toggle_all(ThingSet& set, std::span<const Thing> things) {
  const bool include = !has_all(set, things);
  for (const Thing thing : things) set.set(thing, include);
}

}  // namespace

void record_step(Editor& editor) {
  const std::ptrdiff_t index =
      editor.document().step ? shown_index(editor) + 1 : std::ssize(editor.lesson().steps);
  editor.end_gesture();
  editor.edit_markup("Record step", [&](Markup& markup) {
    markup.lesson.steps.insert(markup.lesson.steps.begin() + index, present_step(editor));
  });
  editor.stay_on_step(index);
}

void edit_step(Editor& editor, const std::string& name, const std::function<void(LessonStep&)>& change) {
  editor.edit_markup(name, [&](Markup& markup) { change(markup.lesson.steps[shown_index(editor)]); });
}

void update_step(Editor& editor) {
  edit_step(editor, "Update step", [&](LessonStep& step) {
    std::string caption = std::move(step.caption);
    step = present_step(editor);
    step.caption = std::move(caption);
  });
}

void move_step(Editor& editor, int direction) {
  const std::ptrdiff_t index = shown_index(editor);
  editor.edit_markup("Move step", [&](Markup& markup) {
    std::swap(markup.lesson.steps.at(index), markup.lesson.steps.at(index + direction));
  });
  editor.stay_on_step(index + direction);
}

void delete_step(Editor& editor) {
  const std::ptrdiff_t index = shown_index(editor);
  editor.edit_markup("Delete step",
                     [&](Markup& markup) { markup.lesson.steps.erase(markup.lesson.steps.begin() + index); });
  if (editor.document().step) editor.show_step(editor.document().step->index);
}

bool has_all(const ThingSet& set, std::span<const Thing> things) {
  return !things.empty() && std::ranges::all_of(things, [&](Thing thing) { return set.has(thing); });
}

void toggle_locked(Editor& editor, std::span<const Thing> things) {
  editor.edit_markup("Lock or unlock", [&](Markup& markup) { toggle_all(markup.lesson.locked, things); });
}

void toggle_concealed(Editor& editor, ThingSet Concealment::* set, std::span<const Thing> things) {
  editor.conceal([&](Concealment& concealed) { toggle_all(concealed.*set, things); });
}

}  // namespace efield
