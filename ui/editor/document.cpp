#include "ui/editor/document.hpp"

namespace efield {
namespace {

/// So that a look in 3D does not change the file's format.
View as_saved(View view) {
  if (view.is_flat()) view.camera = {};
  return view;
}

}  // namespace

Document Document::from(const LoadedScene& loaded) {
  const Scene& scene = loaded.scene;
  const Markup markup{scene.title, scene.notes, scene.instruments, scene.lesson};
  Document document{{scene.world, scene.world},
                    markup,
                    scene.view,
                    scene.display,
                    {},
                    loaded.path,
                    loaded.written,
                    loaded.has_extras,
                    loaded.view_is_default,
                    scene.world,
                    markup};
  if (!scene.lesson.steps.empty() && !loaded.is_built_in) document.show_step(0);
  return document;
}

Scene Document::scene() const {
  Scene saved{markup.title, markup.notes,       state.start,  as_saved(view),
              display,      markup.instruments, markup.lesson};
  if (step) saved = at_step(std::move(saved), step->overview);
  saved.lesson.concealed = markup.lesson.concealed;
  return saved;
}

void Document::mark_saved(const std::filesystem::path& to, bool as_copy) {
  path = to, written = time_written(to);
  has_extras = has_extras && as_copy;
  saved_world = state.start, saved_markup = markup;
}

LessonStep Document::arrangement() const {
  return {{}, display.layers, display.quantity, concealed(), as_saved(view)};
}

void Document::show_step(std::optional<std::size_t> index) {
  if (!step && !index) return;
  const ShownStep before = step.value_or(ShownStep{0, {}, arrangement(), view_is_new});
  const LessonStep& next = index ? markup.lesson.steps.at(*index) : before.overview;
  display.layers = next.layers, display.quantity = next.quantity, view = next.view;
  view_is_new = index || before.overview_is_new;
  step = index ? std::optional(ShownStep{*index, next.concealed, before.overview, before.overview_is_new})
               : std::nullopt;
}

}  // namespace efield
