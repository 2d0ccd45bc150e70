#include "ui/actions.hpp"

#include <algorithm>

#include "platform/host.hpp"
#include "ui/application.hpp"
#include "ui/browser_keys.hpp"
#include "ui/editor/body_edits.hpp"
#include "ui/editor/conductor_edits.hpp"
#include "ui/editor/view_fitting.hpp"
#include "ui/files/export_commands.hpp"
#include "ui/files/file_commands.hpp"
#include "ui/files/share_commands.hpp"

namespace efield {
namespace {

constexpr Chord plain(char key) { return {key_of(key), {}}; }
constexpr Chord ctrl(char key) { return {key_of(key), {.ctrl = true}}; }
constexpr Chord shift(char key) { return {key_of(key), {.shift = true}}; }
constexpr Chord ctrl_shift(char key) { return {key_of(key), {.ctrl = true, .shift = true}}; }

std::vector<Chord> keys_for(char shortcut) {
  return shortcut != 0 ? std::vector{plain(shortcut)} : std::vector<Chord>();
}

bool has_selection(Application& app) { return !app.editor.selection().empty(); }
bool has_plot_selected(Application& app) {
  const auto index = app.editor.selection().instrument;
  return index && app.editor.instruments()[*index].has_plot();
}
bool has_charges(Application& app) { return !app.editor.selection().charges.empty(); }

/// This runs in every frame, so it checks only the first few thousand charges of a huge selection.
bool all_pinned(Application& app) {
  const SnapshotPtr snapshot = app.editor.snapshot();
  const std::span ids = app.editor.selection().charges;
  return has_charges(app) &&
         std::ranges::all_of(ids.first(std::min(ids.size(), kLargestSmallScene)),
                             [&](ChargeId id) { return snapshot->world.find(id)->fixed; });
}

/// Where the context menu was opened, or else the pointer's position.
std::optional<Point> target_point(Application& app) {
  return app.menu_position ? app.menu_position : app.pointer.position();
}

void place_at_target(Application& app, Tool tool) {
  place(app.editor, app.scene_view.spec(), tool,
        target_point(app).value_or(0.5 * app.scene_view.spec().viewport.size()));
}

void zoom(Application& app, double factor) {
  Viewport viewport = app.scene_view.spec().viewport;
  viewport.view = app.editor.view();
  app.editor.view() = viewport.zoomed(0.5 * viewport.size(), factor);
}

void present(Application& app, bool on) {
  app.mode.presenting = on;
  app.window.set_fullscreen(on);
  if (!on) return;
  app.notices.inform(app.mode.by_touch ? "Press and hold to change the scene, to play, or to leave."
                                       : "Page Down shows the next scene, Space plays, and Esc leaves.");
}

/// Asks for the monitor where the window cannot tell which one it is on.
void toggle_presenting(Application& app) {
  const std::vector<std::string> monitors = app.window.monitors_to_choose_from();
  if (app.mode.presenting || monitors.size() < 2) return present(app, !app.mode.presenting);
  std::vector<Answer> answers;
  answers.reserve(monitors.size());
  for (std::size_t i = 0; i < monitors.size(); ++i) {
    answers.push_back({std::to_string(i + 1) + ": " + monitors[i], [&app, i] {
                         app.window.choose_monitor(i);
                         present(app, true);
                       }});
  }
  app.dialogs.open(make_question("Present", "On which monitor?", std::move(answers)));
}

void go_to_panel(Application& app) {
  app.mode.panel_shown = app.mode.sheet_open = app.mode.keys_in_panel = true;
  app.notices.inform("The arrow keys move, Space presses, Enter types, and Esc goes back to the picture.");
}

void escape(Application& app) {
  if (app.pointer.cancel()) return;
  if (app.exports.busy()) return app.exports.cancel();
  if (app.mode.presenting) return present(app, false);
  app.editor.select({});
  app.notices.clear();
}

// An adaptive step is far too short to see, so this advances by a frame's worth unless the time step is
// fixed.
void step_once(Application& app) {
  app.editor.simulation().step_once(
      app.editor.snapshot()->world.motion.time_step.value_or(app.editor.playback().speed() / 30));
}

void change_speed(Application& app, double factor) {
  app.editor.display().playback_speed =
      round_down_125(std::clamp(app.editor.playback().speed() * factor, 1e-30, 1e20));
}

void scale_ui(Application& app, double by) {
  app.preferences.ui_scale =
      std::clamp(app.preferences.ui_scale + by, Preferences::kLeastScale, Preferences::kMostScale);
  app.preferences.save();
}

class Table {
 public:
  void menu(std::string_view name) { menu_ = name; }
  void group() { new_group_ = true; }

  Action& add(std::string id, std::string label, std::vector<Chord> keys, std::string help, Action::Run run,
              Action::Test enabled = {}) {
    actions.push_back({std::move(id), menu_, std::move(label), std::move(keys), std::move(help),
                       std::move(run), std::move(enabled)});
    actions.back().starts_group = std::exchange(new_group_, false);
    return actions.back();
  }

  std::vector<Action> actions;

 private:
  std::string_view menu_;
  bool new_group_ = false;
};

void add_file_actions(Table& t) {
  t.menu("File");
  t.add("new", "New scene", {ctrl('N')}, "Start with no charges.", new_scene);
  t.add("open", "Open…", {ctrl('O')}, "Open a scene file. You can also drop one on the window.",
        choose_and_open);
  t.add("gallery", "Built-in scenes…", {plain('G')}, "Choose from the built-in scenes.",
        [](Application& app) {
          app.dialogs.open(make_gallery(app.editor, app.exports,
                                        [&app](const std::string& name) { show_example(app, name); }));
        });
  t.add("next", "Next scene", {{Key::page_down}}, "This scene keeps its edits in memory.",
        [](Application& app) { step_through_playlist(app, 1); });
  t.add("previous", "Previous scene", {{Key::page_up}}, "This scene keeps its edits in memory.",
        [](Application& app) { step_through_playlist(app, -1); });
  t.group();
  t.add("save", "Save", {ctrl('S')}, "Save the scene as it is at the start of its run.",
        [](Application& app) { save(app); });
  t.add("save_as", "Save as…", {ctrl_shift('S')}, "Save the scene under another name.",
        [](Application& app) { save_as(app); });
  t.add("screenshot", "Screenshot", {plain('S'), {Key::f12}}, "Save the picture as a new PNG file.",
        take_screenshot);
  t.add("export", "Export…", {ctrl('E')}, "Save a PNG, PDF or SVG of any size, or a video.",
        choose_and_export);
  t.group();
  if (in_browser()) {
    t.add("link_copy", "Copy link", {shift('L')}, "Copy an address that opens this scene.", copy_link);
    t.add("save_page", "Save as page…", {shift('S')},
          "Save a copy of this page with your own and your edited scenes inside, to hand out.", save_as_page);
  }
  t.add("quit", "Quit", {ctrl('Q')}, "Asks first if there are unsaved changes.", quit);
}

void add_edit_actions(Table& t) {
  const auto copy = [](Application& app) { app.window.set_clipboard(copy_selection(app.editor)); };
  t.menu("Edit");
  t.add(
       "undo", "Undo", {ctrl('Z')}, "Take back the last edit.", [](Application& app) { app.editor.undo(); },
       [](Application& app) {
         return app.editor.dragging() || app.editor.document().history.next_undo() != nullptr;
       })
      .repeats = true;
  t.add(
       "redo", "Redo", {ctrl_shift('Z'), ctrl('Y')}, "Make the edit that was undone again.",
       [](Application& app) { app.editor.redo(); },
       [](Application& app) { return app.editor.document().history.next_redo() != nullptr; })
      .repeats = true;
  t.group();
  t.add(
      "cut", "Cut", {ctrl('X')}, "Copy the selection and delete it.",
      [=](Application& app) { copy(app), delete_selection(app.editor); }, has_selection);
  t.add("copy", "Copy", {ctrl('C')}, "Copy the selection.", copy, has_selection);
  t.add("paste", "Paste", {ctrl('V')}, "Paste at the pointer.", [](Application& app) {
    app.window.with_clipboard([&app, at = target_point(app)] {
      paste(app.editor, app.scene_view.spec(), app.window.clipboard(), at);
    });
  });
  t.add(
      "duplicate", "Duplicate", {ctrl('D')}, "Add a copy beside the selection.",
      [](Application& app) { paste(app.editor, app.scene_view.spec(), copy_selection(app.editor), {}); },
      has_selection);
  t.add(
      "delete", "Delete", {{Key::del}, {Key::backspace}},
      "Remove the selection. Dragging it to the tray does the same.",
      [](Application& app) { delete_selection(app.editor); }, has_selection);
  t.group();
  t.add(
      "flip", "Flip sign", {plain('X')}, "Double-clicking a charge does the same.",
      [](Application& app) { flip_selection(app.editor); },
      [](Application& app) { return app.editor.selection().has_objects(); });
  t.add(
       "pin", "Pinned", {plain('P')},
       "A pinned charge sits on a square mount, and stays put when the scene plays.",
       [](Application& app) {
         app.editor.edit_selected("Pin", [pin = !all_pinned(app)](Charge& charge) { charge.fixed = pin; });
       },
       has_charges)
      .checked = all_pinned;
  t.add(
      "orbit", "Put in orbit", {},
      "Gives it the velocity for a circle around the charge that attracts it most.",
      [](Application& app) { put_in_orbit(app.editor); },
      [](Application& app) { return app.editor.selection().single().has_value(); });
  t.add(
       "link", "Linked", {plain('K')},
       "A rigid bar keeps two selected charges as far apart as they are. With one of them pinned it is a "
       "pendulum.",
       [](Application& app) { toggle_link(app.editor); },
       [](Application& app) { return app.editor.selection().charges.size() == 2; })
      .checked = [](Application& app) { return is_link_selected(app.editor); };
  t.add(
      "type", "Type its charge", {{Key::enter}}, "Start typing in the panel; Tab moves on to the next field.",
      [](Application& app) { app.mode.panel_shown = app.mode.sheet_open = true, app.form.focus("Charge"); },
      [](Application& app) { return has_charges(app) && !app.mode.presenting; });
}

void add_conductor_actions(Table& t) {
  const auto has_conductor = [](Application& app) { return selected_conductor(app.editor) != nullptr; };
  t.group();
  t.add(
       "ground", "Grounded", {}, "Holds the selected conductor at 0 V. Isolated again, it keeps its charge.",
       [](Application& app) { toggle_ground(app.editor); }, has_conductor)
      .checked = [=](Application& app) {
    return has_conductor(app) && app.editor.selected_body()->potential == 0.0;
  };
  t.add(
      "wire", "Wire to…", {plain('W')}, "Joins the selected conductor to the one that you choose next.",
      [](Application& app) { app.pointer.start_wire(); }, has_conductor);
  t.add(
      "cut_wires", "Cut wires", {}, "Each conductor keeps the charge that it has.",
      [](Application& app) { cut_wires(app.editor); },
      [](Application& app) { return selection_has_wires(app.editor); });
}

void add_selection_actions(Table& t) {
  const auto turns = [](Application& app) {
    return can_turn(app.editor.selection(), app.editor.snapshot()->world);
  };
  t.group();
  t.add(
       "turn_left", "Turn anticlockwise", {plain('Q')},
       "By 15°. The knob above a selected body turns it freely.",
       [](Application& app) { turn_selection(app.editor, 15); }, turns)
      .repeats = true;
  t.add(
       "turn_right", "Turn clockwise", {shift('Q')}, "By 15°.",
       [](Application& app) { turn_selection(app.editor, -15); }, turns)
      .repeats = true;
  t.group();
  t.add("select_all", "Select all charges", {ctrl('A')}, "Shift-click or Shift-drag selects several.",
        [](Application& app) { select_all(app.editor); });
  t.add("select_everything", "Select bodies too", {ctrl_shift('A')}, "Selects every charge, body and region.",
        [](Application& app) { select_everything(app.editor); });
  t.add("select_next", "Select next", {plain('N')}, "Walks through the charges, shapes and instruments.",
        [](Application& app) { select_next(app.editor, 1); })
      .repeats = true;
  t.add("select_previous", "Select previous", {shift('N')}, "Walks back through them.", [](Application& app) {
     select_next(app.editor, -1);
   }).repeats = true;

  t.menu("");
  for (const auto& [key, steps] : {std::pair{Key::left, glm::dvec2(-1, 0)},
                                   {Key::right, {1, 0}},
                                   {Key::up, {0, 1}},
                                   {Key::down, {0, -1}}}) {
    for (const auto& [modifiers, size] :
         {std::pair{Modifiers{}, 1.0}, {{.shift = true}, 10.0}, {{.ctrl = true}, 0.1}}) {
      const char* label = modifiers.shift
                              ? "Nudge ten times as far"
                              : (modifiers.ctrl ? "Nudge a tenth as far" : "Nudge the selection, or pan");
      t.add("", label, {{key, modifiers}}, "", [by = size * steps](Application& app) {
         nudge(app.editor, app.scene_view.spec(), by);
       }).repeats = true;
    }
  }
  t.add(
      "export_plot", "Export as CSV…", {}, "Save the plot's numbers for a spreadsheet.",
      [](Application& app) { export_plot(app, app.editor.selection().instrument.value()); },
      has_plot_selected);
  t.add("escape", "Cancel, or stop presenting", {{Key::escape}}, "", escape);
}

void add_tool_actions(Table& t) {
  struct Entry {
    Tool tool;
    const char *id, *label;
    std::vector<Chord> keys;
    const char* help;
  };

  const std::vector<Entry> entries{
      {ChargePreset::positive,
       "positive",
       "Positive charge",
       {plain('+'), plain('=')},
       "Sized to suit the scene."},
      {ChargePreset::negative, "negative", "Negative charge", {plain('-')}, "Sized to suit the scene."},
      {ChargePreset::electron, "electron", "Electron", {}, "−e, with an electron's mass."},
      {ChargePreset::proton, "proton", "Proton", {}, "+e, with a proton's mass."},
      {ChargePreset::alpha, "alpha", "Alpha particle", {}, "+2e, with a helium nucleus's mass."},
      {ChargePreset::test,
       "test",
       "Test charge",
       {plain('T')},
       "Feels the field and adds nothing to it. Drag while placing it to throw it."},
  };
  t.menu("Add");
  for (const Entry& entry : entries)
    t.add(entry.id, entry.label, entry.keys, entry.help,
          [tool = entry.tool](Application& app) { place_at_target(app, tool); });
  t.add("generate", "Row, ring, lattice or cloud…", {ctrl('G')}, "Add many charges at once.",
        [](Application& app) { app.dialogs.open(make_generator_dialog(app.editor, app.form)); });
  t.group();
  for (const InstrumentType& type : kInstrumentTypes)
    t.add(std::string(type.key), type.label, keys_for(type.shortcut), type.help,
          [&type](Application& app) { place_at_target(app, type.kind); });
}

void add_body_actions(Table& t) {
  t.group();
  for (const BodyPreset& preset : body_presets())
    t.add(
         preset.id, preset.label, {}, preset.help,
         [&preset](Application& app) { place_at_target(app, &preset); },
         [&preset](Application& app) { return suits(preset, app.editor.snapshot()->world.constants.law); })
        .submenu = preset_group(preset.role);
}

void add_view_actions(Table& t) {
  t.menu("View");
  for (const LayerType& type : kLayerTypes) {
    const Layer layer = type.kind;
    const auto shown = [layer](Application& app) { return app.editor.display().layers.has(layer); };
    t.add("layer_" + std::string(type.key), type.label, keys_for(type.shortcut), type.help,
          [=](Application& app) { app.editor.display().layers.set(layer, !shown(app)); })
        .checked = shown;
  }
  t.add("quantity", "Show E, D or P", {plain('U')},
        "Changes what the lines, the arrows and the field strength show.", [](Application& app) {
          FieldQuantity& quantity = app.editor.display().quantity;
          quantity =
              static_cast<FieldQuantity>((static_cast<std::size_t>(quantity) + 1) % kQuantityNames.size());
        });
  t.add("snap", "Snap to grid", {}, "Things that you place or drag land on fifths of a grid square.",
        [](Application& app) { app.editor.display().snap = !app.editor.display().snap; })
      .checked = [](Application& app) { return app.editor.display().snap; };
  t.group();
  t.add("fit", "Fit all", {plain('F')}, "Bring everything into view.", [](Application& app) {
    app.editor.view() = view_of_everything(app.editor.snapshot()->world, app.scene_view.spec());
  });
  t.add("zoom_in", "Zoom in", {plain('I')}, "Scrolling zooms about the pointer; hold Ctrl to go faster.",
        [](Application& app) { zoom(app, 1.5); })
      .repeats = true;
  t.add("zoom_out", "Zoom out", {plain('O')}, "Scrolling zooms about the pointer; hold Ctrl to go faster.",
        [](Application& app) { zoom(app, 1 / 1.5); })
      .repeats = true;
  t.group();
  t.add("theme", "Next theme", {plain('D')}, "Dark, light for a projector, or greyscale for print.",
        [](Application& app) {
          app.mode.chosen_theme = app.editor.display().theme = static_cast<ThemeKind>(
              (static_cast<std::size_t>(app.editor.display().theme) + 1) % kThemeNames.size());
        });
  t.add("larger", "Larger interface", {ctrl('+'), ctrl('=')}, "Enlarges type, lines and controls.",
        [](Application& app) { scale_ui(app, 0.125); });
  t.add("smaller", "Smaller interface", {ctrl('-')}, "Shrinks type, lines and controls.",
        [](Application& app) { scale_ui(app, -0.125); });
  t.add("panel", "Hide or show the panel", {{Key::tab}}, "Hides the tray too.",
        [](Application& app) { app.mode.panel_shown = !app.mode.panel_shown; });
  t.add("panel_keys", "Work the panel by keys", {plain('M')}, "Moves the keyboard to the panel's controls.",
        go_to_panel, [](Application& app) { return !app.mode.presenting; });
  t.add("present", "Present", {{Key::f11}}, "Full screen with no panel, large type and thick lines.",
        toggle_presenting)
      .checked = [](Application& app) { return app.mode.presenting; };
}

void add_run_actions(Table& t) {
  t.menu("Run");
  t.add("play", "Play or pause", {plain(' ')}, "Let the charges move.",
        [](Application& app) { app.editor.simulation().set_playing(!app.editor.simulation().playing()); });
  t.add("step", "One step", {plain('.')}, "Advance a little, and pause.", step_once).repeats = true;
  t.add("rewind", "Back to the start", {plain('R')}, "An edit makes the present the new start.",
        [](Application& app) { app.editor.rewind(); });
  t.add("faster", "Faster", {plain(']')}, "Raise the playback speed. The physics stays the same.",
        [](Application& app) { change_speed(app, 2.6); });
  t.add("slower", "Slower", {plain('[')}, "Lower the playback speed. The physics stays the same.",
        [](Application& app) { change_speed(app, 0.9); });
  t.menu("Help");
  t.add("help", "Keys and mouse", {{Key::f1}, plain('?')}, "Lists every key.",
        [](Application& app) { app.dialogs.open(make_help_sheet(app.mode.by_touch)); });
}

}  // namespace

std::span<const Action> all_actions() {
  static const std::vector<Action> kActions = [] {
    Table table;
    for (const auto add : {add_file_actions, add_edit_actions, add_conductor_actions, add_selection_actions,
                           add_tool_actions, add_body_actions, add_view_actions, add_run_actions})
      add(table);
    if (in_browser()) adapt_to_browser(table.actions);
    return table.actions;
  }();
  return kActions;
}

const Action& action_named(std::string_view id) {
  const auto action = std::ranges::find(all_actions(), id, &Action::id);
  if (action == all_actions().end()) throw std::logic_error("no action named " + std::string(id));
  return *action;
}

const Action* action_for(Chord chord) {
  const auto action = std::ranges::find_if(
      all_actions(), [&](const Action& candidate) { return std::ranges::count(candidate.keys, chord) > 0; });
  return action == all_actions().end() ? nullptr : &*action;
}

void run_key(Application& app, const Event& event) {
  const Action* action = action_for({event.key, event.modifiers});
  if (action != nullptr && (action->repeats || !event.repeat) && action->available(app)) action->run(app);
}

}  // namespace efield
