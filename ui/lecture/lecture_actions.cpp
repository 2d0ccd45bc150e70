// The actions of the Teach menu.
#include "platform/host.hpp"
#include "ui/action_table.hpp"
#include "ui/application.hpp"
#include "ui/files/export_commands.hpp"
#include "ui/files/file_commands.hpp"
#include "ui/lecture/lecture_commands.hpp"
#include "ui/lecture/lesson_edits.hpp"

namespace efield {
namespace {

bool shows_step(Application& app) { return app.editor.document().step.has_value(); }
bool has_lecture(Application& app) { return app.playlist.is_lecture && !app.playlist.sequence().empty(); }

void record_and_caption(Application& app) {
  record_step(app.editor);
  app.editor.select({});
  app.mode.show_tab(PanelTab::teach);
  app.form.focus("Caption");
}

void add_step_actions(ActionTable& t) {
  t.add("next", "Next step", {{Key::page_down}}, "After the last step comes the next scene.",
        [](Application& app) { click_through(app, 1); });
  t.add("previous", "Previous step", {{Key::page_up}}, "Before the first step comes the previous scene.",
        [](Application& app) { click_through(app, -1); });
  t.add("next_scene", "Next scene", {{Key::page_down, {.shift = true}}},
        "This scene keeps its edits in memory.", [](Application& app) { change_scene(app, 1); });
  t.add("previous_scene", "Previous scene", {{Key::page_up, {.shift = true}}},
        "This scene keeps its edits in memory.", [](Application& app) { change_scene(app, -1); });
  t.add(
      "overview", "Leave the steps", {}, "Shows the scene's overview, with its notes.",
      [](Application& app) { app.editor.show_step({}); }, shows_step);
  t.group();
  t.add("record_step", "Record step", {shift('R')},
        "Adds the picture as it is now: its layers, what is hidden or masked, the view and the time.",
        record_and_caption);
  t.add(
      "update_step", "Update step", {}, "Records the picture over the step that is shown.",
      [](Application& app) { update_step(app.editor); }, shows_step);
  t.add(
      "delete_step", "Delete step", {}, "Removes the step that is shown.",
      [](Application& app) { delete_step(app.editor); }, shows_step);
  for (const int direction : {-1, 1}) {
    t.add(
        direction < 0 ? "step_earlier" : "step_later",
        direction < 0 ? "Move step earlier" : "Move step later", {}, "Changes the order of the steps.",
        [direction](Application& app) { move_step(app.editor, direction); },
        [direction](Application& app) {
          return shows_step(app) &&
                 app.editor.document().step->index + direction < app.editor.lesson().steps.size();
        });
  }
}

void add_concealing_actions(ActionTable& t) {
  using Things = std::function<std::vector<Thing>(Application&)>;
  const Things selected = [](Application& app) { return app.editor.selection().things(); };
  const auto only = [](Thing thing) -> Things {
    return [thing](Application& /*app*/) { return std::vector{thing}; };
  };
  const auto conceal = [&](const char* id, const char* label, const char* help, ThingSet Concealment::* set,
                           const Things& things) {
    t.add(
         id, label, {}, help, [=](Application& app) { toggle_concealed(app.editor, set, things(app)); },
         [=](Application& app) { return !things(app).empty(); })
        .checked = [=](Application& app) { return has_all(app.editor.concealed().*set, things(app)); };
  };
  const auto lock = [&](const char* id, const char* label, const char* help, const Things& things) {
    t.add(
         id, label, {}, help, [=](Application& app) { toggle_locked(app.editor, things(app)); },
         [=](Application& app) { return !things(app).empty(); })
        .checked = [=](Application& app) { return has_all(app.editor.lesson().locked, things(app)); };
  };
  t.group();
  conceal("mask", "Masked", "What is selected shows “?” for its values.", &Concealment::masked, selected);
  conceal("hide", "Hidden", "What is selected is not drawn. It still makes its field.", &Concealment::hidden,
          selected);
  lock("lock", "Locked", "What is selected cannot be moved, changed or deleted.", selected);
  conceal("hide_field", "Hide the field",
          "No layer shows it, and nor does the pointer. Instruments still read it.", &Concealment::hidden,
          only(kTheField));
  conceal("mask_uniform", "Mask uniform fields", "The uniform E, B and gravity show as “?”.",
          &Concealment::masked, only(kUniformFields));
  lock("lock_uniform", "Lock uniform fields", "The uniform fields and the constants cannot be changed.",
       only(kUniformFields));
}

void add_presenter_actions(ActionTable& t) {
  using enum Presenter::Tool;
  const auto tool = [&](const char* id, const char* label, char key, const char* help,
                        Presenter::Tool which) {
    t.add(id, label, {shift(key)}, help, [=](Application& app) {
       app.pointer.cancel(), app.presenter.toggle(which);
     }).checked = [=](Application& app) { return app.presenter.tool() == which; };
  };
  t.group();
  tool("pen", "Pen", 'D', "Draw over the picture. The ink goes with the next step, and is not saved.", pen);
  t.add(
      "erase", "Erase the ink", {shift('E')}, "Removes what the pen has drawn.",
      [](Application& app) { app.presenter.erase(); },
      [](Application& app) { return app.presenter.has_ink(); });
  tool("spotlight", "Spotlight", 'H', "Dims all but what is round the pointer. Scroll to size it.",
       spotlight);
  t.add("blank", "Blank screen", {bare('B')}, "Any key or click brings the picture back.",
        [](Application& app) { app.presenter.blank(); });
}

/// The buttons of the lecture's dialog, which comes back after those that ask something.
void add_arranging_actions(ActionTable& t) {
  t.group();
  t.add("lecture", "Lecture…", {}, "Add, order and remove scenes, and save or print them together.",
        open_lecture_dialog);
  t.menu("");
  t.add(
      "lecture_add", "Add this scene", {}, "Puts the scene that is shown at the lecture's end.",
      [](Application& app) { app.playlist.add_to_lecture(app.playlist.shown); },
      [](Application& app) { return !app.playlist.shows_lecture(); });
  t.add("lecture_new", "Add an empty one", {}, "Starts a new scene after the one that is shown.",
        [](Application& app) {
          app.dialogs.close();
          show_added(app, Document::from({}));
          if (!app.playlist.is_lecture) app.playlist.add_to_lecture(app.playlist.shown);
        });
  t.add("lecture_example", "Add a built-in one…", {}, "It comes with its steps.", [](Application& app) {
    app.dialogs.open(make_gallery(app.editor, app.exports, [&app](const std::string& name) {
      add_to_lecture(app, name), open_lecture_dialog(app);
    }));
  });
  t.add("lecture_pdf", "Export as PDF…", {}, "A page for each step of each scene.", choose_and_export_lecture,
        has_lecture);
  if (in_browser()) return;  // which has no folders
  t.add("lecture_file", "Add a file…", {}, "A scene, a table or a molecule.", [](Application& app) {
    choose_scene_file(app, "Add a scene", [&app](const std::filesystem::path& path) {
      add_to_lecture(app, path.string()), open_lecture_dialog(app);
    });
  });
  t.add("lecture_open", "Open a lecture…", {},
        "Choose any scene in its folder. You can also drop the folder on the window.", [](Application& app) {
          choose_scene_file(app, "Choose a scene of the lecture", [&app](const std::filesystem::path& path) {
            open_lecture(app, path.parent_path().string());
          });
        });
  t.add(
      "lecture_save", "Save lecture", {}, "Saves all its scenes in one folder, numbered in their order.",
      [](Application& app) { save_lecture(app, false); }, has_lecture);
  t.add(
      "lecture_save_as", "Save lecture as…", {}, "Saves it in another folder.",
      [](Application& app) { save_lecture(app, true); }, has_lecture);
}

}  // namespace

void add_teaching_actions(ActionTable& t) {
  t.menu("Teach");
  add_step_actions(t);
  add_concealing_actions(t);
  add_presenter_actions(t);
  add_arranging_actions(t);
}

}  // namespace efield
