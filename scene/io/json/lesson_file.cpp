#include "scene/io/json/lesson_file.hpp"

#include <nlohmann/json.hpp>

#include "scene/io/json/camera_file.hpp"
#include "scene/io/json/display_file.hpp"
#include "scene/io/json/thing_file.hpp"

namespace efield {
namespace {

Concealment read_concealment(JsonFields& fields, const Concealment& fallback, const Scene& scene) {
  return {read_things(fields, "hidden", scene).value_or(fallback.hidden),
          read_things(fields, "masked", scene).value_or(fallback.masked)};
}

/// What a step leaves out is as in the overview.
LessonStep read_step(JsonFields fields, const Concealment& overview, const Scene& scene) {
  LessonStep step{read_short_text(fields, "caption"), read_layers(fields).value_or(scene.display.layers),
                  fields.choice<FieldQuantity>("quantity", kQuantityNames).value_or(scene.display.quantity),
                  read_concealment(fields, overview, scene), scene.view};
  if (fields.find("view") != nullptr || fields.find("camera") != nullptr || fields.find("slice") != nullptr)
    step.view = read_view(fields, scene.world.constants.law, scene.view);
  if (const nlohmann::json* play = fields.find("play"); play != nullptr && play->is_boolean()) {
    step.time = play->get<bool>() ? LessonStep::kPlaysOn : 0;
  } else {
    step.time = fields.quantity("play", {Dimension::time, Sign::non_negative}).value_or(0);
  }
  return step;
}

Question read_question(JsonFields fields) {
  Question question{read_short_text(fields, "text")};
  const nlohmann::json* answer = fields.find("answer");
  if (answer == nullptr) throw fields.fault("answer", "is missing");
  question.answer = answer->is_number() ? answer->dump() : fields.text("answer").value();
  fields.with_key_context("answer", [&] { dimension_of(question.answer); });
  question.tolerance =
      fields.quantity("tolerance", {Dimension::none, Sign::non_negative}).value_or(question.tolerance);
  if (question.tolerance >= 1)
    throw fields.fault("tolerance", "is a fraction of the answer, such as 0.02 for 2%");
  return question;
}

void write_concealment(const Concealment& concealed, const Concealment& fallback, const Scene& scene,
                       const MemberWriter& member) {
  if (concealed.hidden != fallback.hidden) member("hidden", things_json(concealed.hidden, scene));
  if (concealed.masked != fallback.masked) member("masked", things_json(concealed.masked, scene));
}

std::string step_json(const LessonStep& step, const Scene& scene) {
  JsonObject object;
  const auto member = [&](std::string_view key, std::string_view value) { object.raw(key, value); };
  object.text("caption", step.caption).raw("layers", layers_json(step.layers));
  if (step.quantity != scene.display.quantity)
    object.text("quantity", kQuantityNames.at(static_cast<std::size_t>(step.quantity)));
  write_concealment(step.concealed, scene.lesson.concealed, scene, member);
  if (step.view != scene.view) write_view(step.view, member);
  if (step.time > 0)
    member("play", step.time == LessonStep::kPlaysOn ? "true" : json_number(checked_for_saving(step.time)));
  return "\n    " + object.str();
}

}  // namespace

Lesson read_lesson(JsonFields& root, const Scene& scene) {
  Lesson lesson{read_concealment(root, {}, scene), read_things(root, "locked", scene).value_or(ThingSet())};
  const std::size_t steps = root.list("steps").size();
  if (steps > kMaxSteps) throw root.fault("steps", fmt::format("a scene has at most {}", kMaxSteps));
  for (std::size_t i = 0; i < steps; ++i)
    lesson.steps.push_back(read_step(root.element("steps", i), lesson.concealed, scene));
  if (root.find("question") != nullptr) lesson.question = read_question(root.object("question"));
  return lesson;
}

void write_lesson(const Scene& scene, const MemberWriter& member) {
  const Lesson& lesson = scene.lesson;
  write_concealment(lesson.concealed, {}, scene, member);
  if (!lesson.locked.empty()) member("locked", things_json(lesson.locked, scene));
  if (const auto& question = lesson.question)
    member("question", JsonObject()
                           .text("text", question->text)
                           .text("answer", question->answer)
                           .number("tolerance", question->tolerance)
                           .str());
  if (!lesson.steps.empty())
    member("steps",
           json_list(lesson.steps, [&](const LessonStep& step) { return step_json(step, scene); }, ","));
}

}  // namespace efield
