#include "ui/actions.hpp"

#include <algorithm>

#include "ui/application.hpp"
#include "ui/editor/body_edits.hpp"
#include "ui/file_commands.hpp"

namespace efield {
namespace {

using Bench = Application&;

constexpr Chord plain(char key) { return {key_of(key), {}}; }
constexpr Chord ctrl(char key) { return {key_of(key), {.ctrl = true}}; }
constexpr Chord shift(char key) { return {key_of(key), {.shift = true}}; }
constexpr Chord ctrl_shift(char key) { return {key_of(key), {.ctrl = true, .shift = true}}; }

std::vector<Chord> keys_for(char shortcut) {
  return shortcut != 0 ? std::vector{plain(shortcut)} : std::vector<Chord>();
}

bool has_selection(Bench b) { return !b.editor.selection().empty(); }
bool has_charges(Bench b) { return !b.editor.selection().charges.empty(); }

/// Asked in every frame, so of a huge selection it looks at the first few thousand.
bool all_pinned(Bench b) {
  const SnapshotPtr snapshot = b.editor.snapshot();
  const std::span ids = b.editor.selection().charges;
  return has_charges(b) && std::ranges::all_of(ids.first(std::min(ids.size(), kLargestSmallScene)),
                                               [&](ChargeId id) { return snapshot->world.find(id)->fixed; });
}

/// Where the context menu was opened, or else the pointer.
std::optional<Point> aim(Bench b) { return b.menu_position ? b.menu_position : b.pointer.position(); }

void place_at_aim(Bench b, Tool tool) {
  place(b.editor, b.scene_view.spec(), tool, aim(b).value_or(0.5 * b.scene_view.spec().viewport.size()));
}

void zoom(Bench b, double factor) {
  Viewport viewport = b.scene_view.spec().viewport;
  viewport.view = b.editor.view();
  b.editor.view() = viewport.zoomed(0.5 * viewport.size(), factor);
}

void present(Bench b, bool on) {
  b.presenting = on;
  b.window.set_fullscreen(on);
  if (on) b.notices.inform("Page Down shows the next scene, Space plays, and Esc leaves.");
}

void escape(Bench b) {
  if (b.pointer.cancel()) return;
  if (b.exports.busy()) return b.exports.cancel();
  if (b.presenting) return present(b, false);
  b.editor.select({});
  b.notices.clear();
}

// An adaptive step is far too short to see, so a step is a frame's worth unless the user has set one.
void step_once(Bench b) {
  b.editor.simulation().step_once(
      b.editor.snapshot()->world.motion.time_step.value_or(b.editor.playback_speed() / 30));
}

void change_speed(Bench b, double factor) {
  b.editor.display().playback_speed =
      round_down_125(std::clamp(b.editor.playback_speed() * factor, 1e-30, 1e20));
}

void scale_ui(Bench b, double by) {
  b.preferences.ui_scale =
      std::clamp(b.preferences.ui_scale + by, Preferences::kLeastScale, Preferences::kMostScale);
  b.preferences.save();
}

class Table {
 public:
  void menu(std::string_view name) { menu_ = name; }
  void group() { new_group_ = true; }

  Action& add(std::string id, std::string label, std::vector<Chord> keys, std::string help, Command run,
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
        [](Bench b) { b.dialogs.open(make_gallery()); });
  t.add("next", "Next scene", {{Key::page_down}}, "This scene keeps its edits in memory.",
        [](Bench b) { step_through_playlist(b, 1); });
  t.add("previous", "Previous scene", {{Key::page_up}}, "This scene keeps its edits in memory.",
        [](Bench b) { step_through_playlist(b, -1); });
  t.group();
  t.add("save", "Save", {ctrl('S')}, "Save the scene as it is at the start of its run.",
        [](Bench b) { save(b); });
  t.add("save_as", "Save as…", {ctrl_shift('S')}, "Save the scene under another name.",
        [](Bench b) { save_as(b); });
  t.add("screenshot", "Screenshot", {plain('S'), {Key::f12}}, "Save the picture as a new PNG file.",
        take_screenshot);
  t.add("export", "Export…", {ctrl('E')}, "Save a PNG, PDF or SVG of any size, or a video.",
        [](Bench b) { b.dialogs.open(make_export_dialog(b)); });
  t.group();
  t.add("quit", "Quit", {ctrl('Q')}, "Asks first if there are unsaved changes.", quit);
}

void add_edit_actions(Table& t) {
  const auto copy = [](Bench b) { b.window.set_clipboard(copy_selection(b.editor)); };
  t.menu("Edit");
  t.add(
       "undo", "Undo", {ctrl('Z')}, "Take back the last edit.", [](Bench b) { b.editor.undo(); },
       [](Bench b) { return b.editor.dragging() || b.editor.document().history.next_undo() != nullptr; })
      .repeats = true;
  t.add(
       "redo", "Redo", {ctrl_shift('Z'), ctrl('Y')}, "Make the edit that was undone again.",
       [](Bench b) { b.editor.redo(); },
       [](Bench b) { return b.editor.document().history.next_redo() != nullptr; })
      .repeats = true;
  t.group();
  t.add(
      "cut", "Cut", {ctrl('X')}, "Copy the selection and delete it.",
      [=](Bench b) { copy(b), delete_selection(b.editor); }, has_selection);
  t.add("copy", "Copy", {ctrl('C')}, "Copy the selection.", copy, has_selection);
  t.add("paste", "Paste", {ctrl('V')}, "Paste at the pointer.",
        [](Bench b) { paste(b.editor, b.scene_view.spec(), b.window.clipboard(), aim(b)); });
  t.add(
      "duplicate", "Duplicate", {ctrl('D')}, "Add a copy beside the selection.",
      [](Bench b) { paste(b.editor, b.scene_view.spec(), copy_selection(b.editor), {}); }, has_selection);
  t.add(
      "delete", "Delete", {{Key::del}, {Key::backspace}},
      "Remove the selection. Dragging it to the tray does the same.",
      [](Bench b) { delete_selection(b.editor); }, has_selection);
  t.group();
  t.add(
      "flip", "Flip sign", {plain('X')}, "Double-clicking a charge does the same.",
      [](Bench b) { b.editor.edit_selected("Flip", [](Charge& charge) { charge.q = -charge.q; }); },
      has_charges);
  t.add(
       "pin", "Pinned", {plain('P')},
       "A pinned charge sits on a square mount, and stays put when the scene plays.",
       [](Bench b) {
         b.editor.edit_selected("Pin", [pin = !all_pinned(b)](Charge& charge) { charge.fixed = pin; });
       },
       has_charges)
      .checked = all_pinned;
  t.add(
      "orbit", "Put in orbit", {},
      "Gives it the velocity for a circle around the charge that attracts it most.",
      [](Bench b) { put_in_orbit(b.editor); },
      [](Bench b) { return b.editor.selection().single().has_value(); });
  t.add(
       "link", "Linked", {plain('K')},
       "A rigid bar keeps two selected charges as far apart as they are. With one of them pinned it is a "
       "pendulum.",
       [](Bench b) { toggle_link(b.editor); },
       [](Bench b) { return b.editor.selection().charges.size() == 2; })
      .checked = [](Bench b) { return is_link_selected(b.editor); };
  t.add(
      "type", "Type its charge", {{Key::enter}}, "Start typing in the panel; Tab moves on to the next field.",
      [](Bench b) { b.panel_shown = true, b.form.focus("Charge"); },
      [](Bench b) { return has_charges(b) && !b.presenting; });
}

void add_selection_actions(Table& t) {
  t.group();
  t.add("select_all", "Select all charges", {ctrl('A')}, "Shift-click or Shift-drag selects several.",
        [](Bench b) { select_all(b.editor); });
  t.add("select_next", "Select next", {plain('N')}, "Walks through the charges, shapes and instruments.",
        [](Bench b) { select_next(b.editor, 1); })
      .repeats = true;
  t.add("select_previous", "Select previous", {shift('N')}, "Walks back through them.", [](Bench b) {
     select_next(b.editor, -1);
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
      t.add("", label, {{key, modifiers}}, "", [by = size * steps](Bench b) {
         nudge(b.editor, b.scene_view.spec(), by);
       }).repeats = true;
    }
  }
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
      {ParticleKind::positive,
       "positive",
       "Positive charge",
       {plain('+'), plain('='), shift('=')},
       "Sized to suit the scene."},
      {ParticleKind::negative, "negative", "Negative charge", {plain('-')}, "Sized to suit the scene."},
      {ParticleKind::electron, "electron", "Electron", {}, "−e, with an electron's mass."},
      {ParticleKind::proton, "proton", "Proton", {}, "+e, with a proton's mass."},
      {ParticleKind::alpha, "alpha", "Alpha particle", {}, "+2e, with a helium nucleus's mass."},
      {ParticleKind::test,
       "test",
       "Test charge",
       {plain('T')},
       "Feels the field and adds nothing to it. Drag while placing it to throw it."},
  };
  t.menu("Add");
  for (const Entry& entry : entries)
    t.add(entry.id, entry.label, entry.keys, entry.help,
          [tool = entry.tool](Bench b) { place_at_aim(b, tool); });
  t.add("generate", "Row, ring, lattice or cloud…", {ctrl('G')}, "Add many charges at once.",
        [](Bench b) { b.dialogs.open(make_generator_dialog(b)); });
  t.group();
  for (const InstrumentType& type : kInstrumentTypes)
    t.add(std::string(type.key), type.label, keys_for(type.shortcut), type.help,
          [&type](Bench b) { place_at_aim(b, type.kind); });
}

void add_body_actions(Table& t) {
  t.group();
  for (const BodyPreset& preset : body_presets())
    t.add(preset.id, preset.label, {}, preset.help, [&preset](Bench b) { place_at_aim(b, &preset); });
}

void add_view_actions(Table& t) {
  t.menu("View");
  for (const LayerType& type : kLayerTypes) {
    const Layer layer = type.kind;
    const auto shown = [layer](Bench b) { return b.editor.display().layers.has(layer); };
    t.add("layer_" + std::string(type.key), type.label, keys_for(type.shortcut), type.help, [=](Bench b) {
       b.editor.display().layers.set(layer, !shown(b));
     }).checked = shown;
  }
  t.add("snap", "Snap to grid", {}, "Things that you place or drag land on fifths of a grid square.",
        [](Bench b) { b.editor.display().snap = !b.editor.display().snap; })
      .checked = [](Bench b) { return b.editor.display().snap; };
  t.group();
  t.add("fit", "Fit all", {plain('F')}, "Bring everything into view.", [](Bench b) {
    b.editor.view() = view_of_everything(b.editor.snapshot()->world, b.scene_view.spec());
  });
  t.add("zoom_in", "Zoom in", {plain('I')}, "Scrolling zooms about the pointer; hold Ctrl to go faster.",
        [](Bench b) { zoom(b, 1.5); })
      .repeats = true;
  t.add("zoom_out", "Zoom out", {plain('O')}, "Scrolling zooms about the pointer; hold Ctrl to go faster.",
        [](Bench b) { zoom(b, 1 / 1.5); })
      .repeats = true;
  t.group();
  t.add("theme", "Next theme", {plain('D')}, "Dark, light for a projector, or greyscale for print.",
        [](Bench b) {
          b.chosen_theme = b.editor.display().theme = static_cast<ThemeKind>(
              (static_cast<std::size_t>(b.editor.display().theme) + 1) % kThemeNames.size());
        });
  t.add("larger", "Larger interface", {ctrl('+'), ctrl('='), ctrl_shift('=')},
        "Enlarges type, lines and controls.", [](Bench b) { scale_ui(b, 0.125); });
  t.add("smaller", "Smaller interface", {ctrl('-')}, "Shrinks type, lines and controls.",
        [](Bench b) { scale_ui(b, -0.125); });
  t.add("panel", "Hide or show the panel", {{Key::tab}}, "Hides the tray too.",
        [](Bench b) { b.panel_shown = !b.panel_shown; });
  t.add("present", "Present", {{Key::f11}}, "Full screen with no panel, large type and thick lines.",
        [](Bench b) { present(b, !b.presenting); });
}

void add_run_actions(Table& t) {
  t.menu("Run");
  t.add("play", "Play or pause", {plain(' ')}, "Let the charges move.",
        [](Bench b) { b.editor.simulation().set_playing(!b.editor.simulation().playing()); });
  t.add("step", "One step", {plain('.')}, "Advance a little, and pause.", step_once).repeats = true;
  t.add("rewind", "Back to the start", {plain('R')}, "An edit makes the present the new start.",
        [](Bench b) { b.editor.rewind(); });
  t.add("faster", "Faster", {plain(']')}, "Raise the playback speed. The physics stays the same.",
        [](Bench b) { change_speed(b, 2.6); });
  t.add("slower", "Slower", {plain('[')}, "Lower the playback speed. The physics stays the same.",
        [](Bench b) { change_speed(b, 0.9); });
  t.menu("Help");
  t.add("help", "Keys and mouse", {{Key::f1}}, "Lists every key.",
        [](Bench b) { b.dialogs.open(make_help_sheet()); });
}

}  // namespace

std::span<const Action> all_actions() {
  static const std::vector<Action> kActions = [] {
    Table table;
    for (const auto add : {add_file_actions, add_edit_actions, add_selection_actions, add_tool_actions,
                           add_body_actions, add_view_actions, add_run_actions})
      add(table);
    return table.actions;
  }();
  return kActions;
}

const Action& action_named(std::string_view id) {
  const auto action = std::ranges::find(all_actions(), id, &Action::id);
  if (action == all_actions().end()) throw std::logic_error("no action named " + std::string(id));
  return *action;
}

void run_key(Application& app, const Event& event) {
  for (const Action& action : all_actions()) {
    if (std::ranges::count(action.keys, Chord{event.key, event.modifiers}) == 0) continue;
    if ((action.repeats || !event.repeat) && action.available(app)) action.run(app);
    return;
  }
}

}  // namespace efield
