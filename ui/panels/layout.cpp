#include "ui/panels/layout.hpp"

#include <algorithm>
#include <utility>

#include "ui/editor/view_fitting.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

void draw_panel_and_dock(Application& app, Point size, Style& style) {
  ActionWidgets actions(app);
  if (size.x < style.scale * (app.window.is_upright() ? 900 : 520)) {
    // To the picture, the sheet and the dock above it are one strip along the bottom.
    double top = draw_sheet(app).low.y;
    if (!app.mode.sheet_open) top = draw_dock(app.editor, app.pointer, actions, {size.x, top}).low.y;
    style.dock = Rect{{0, top}, size};
    return;
  }
  style.panel = draw_panel(app);
  style.dock = draw_dock(app.editor, app.pointer, actions, {style.panel->low.x, size.y});
}

void draw_scene_controls(Application& app, Point size, Style& style) {
  if (app.mode.panel_shown) draw_panel_and_dock(app, size, style);
  if (!app.mode.panel_shown && app.mode.values_shown > 0) draw_value_box(app);
  const auto& question = app.editor.lesson().question;
  if (!question) return;
  style.answer_height = AnswerBox::height();
  if (const auto& box = app.scene_view.drawing().caption) {
    app.answer_box.draw(*question, app.editor.document_number(),
                        {box->low.x, box->high.y - style.answer_height},
                        (style.panel ? style.panel->low.x : size.x) - 2 * box->low.x, app.form);
  }
}

}  // namespace

Style draw_controls(Application& app, double scale) {
  const glm::ivec2 size = app.window.framebuffer_size();
  Style style{scale};
  if (app.mode.presenting)
    style.scale =
        std::max(1.3 * scale, 1.25 * app.preferences.ui_scale * Style::for_picture(size.x, size.y).scale);
  app.pointer.set_trash({});
  style.has_handles = !app.mode.presenting;
  if (app.presenter.is_blank()) return app.scene_view.spec().snapshot ? app.scene_view.spec().style : style;
  // The controls read the picture's spec, so they are not drawn until the first picture is painted.
  if (app.scene_view.spec().snapshot) draw_scene_controls(app, size, style);
  draw_messages(app, style.panel ? style.panel->low.x : size.x);
  draw_context_menu(app);
  app.dialogs.draw();
  return style;
}

void ViewKeeper::fit_view(Editor& editor, glm::ivec2 size, const Style& style, bool sheet_open) {
  const bool has_sheet = style.dock && !style.panel;
  // A sheet takes a few frames to find its height.
  if (pictures_ < (has_sheet ? 3 : 1)) {
    ++pictures_;
    return;
  }
  // While the sheet is open the scene is raised, to stay in the middle of what is left.
  constexpr double kRaisedBy = 0.12;
  const bool raised = has_sheet && sheet_open;
  if (std::exchange(raised_, raised) != raised)
    editor.view().pan({0, (raised ? -kRaisedBy : kRaisedBy) * editor.view().height});
  settle_view(editor, size, style);
}

}  // namespace efield
