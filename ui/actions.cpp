#include "ui/actions.hpp"

#include <algorithm>

#include "platform/host.hpp"
#include "ui/action_table.hpp"
#include "ui/application.hpp"
#include "ui/browser_keys.hpp"
#include "ui/editor/body_edits.hpp"
#include "ui/editor/conductor_edits.hpp"
#include "ui/editor/instrument_edits.hpp"
#include "ui/files/export_commands.hpp"
#include "ui/files/file_commands.hpp"
#include "ui/files/share_commands.hpp"
#include "ui/lecture/lecture_commands.hpp"

namespace efield {
namespace {

bool has_selection(Application& app) { return !app.editor.selection().empty(); }
bool has_plot_selected(Application& app) {
  const auto index = app.editor.selection().instrument;
  return index && app.editor.instruments()[*index].has_plot() &&
         app.editor.concealed().shows_value(Thing::instrument(*index));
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
        app.scene_view.drawing().projection.to_world(
            target_point(app).value_or(0.5 * app.scene_view.spec().viewport.size())));
}

void start_typing(Application& app) {
  if (!has_selection(app)) return app.form.focus("Your answer");
  app.mode.sheet_open = true;
  if (!app.mode.presenting) app.mode.panel_shown = true;
  if (!app.mode.panel_shown) app.mode.values_shown = kFramesToFocus;
  app.form.focus(Form::kFirstOfSelection);
}

void play_or_pause(Application& app) {
  if (app.editor.simulation().game_is_over()) app.editor.rewind();
  app.editor.simulation().set_playing(!app.editor.simulation().playing());
}

/// A copy would show what a mask holds back.
bool can_copy(Application& app) {
  return has_selection(app) && !app.editor.selection().overlaps(app.editor.concealed().masked);
}

void escape(Application& app) {
  if (app.pointer.cancel()) return;
  if (app.exports.busy()) return app.exports.cancel();
  if (app.presenter.tool() != Presenter::Tool::none) return app.presenter.toggle(Presenter::Tool::none);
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

void add_file_actions(ActionTable& t) {
  t.menu("File");
  t.add("new", "New scene", {ctrl('N')}, "Start with no charges.", new_scene);
  t.add("open", "Open…", {ctrl('O')}, "Open a scene file. You can also drop one on the window.",
        choose_and_open);
  t.add("gallery", "Built-in scenes…", {bare('G')}, "Choose from the built-in scenes.", [](Application& app) {
    app.dialogs.open(make_gallery(app.editor, app.exports, [&app](const std::string& name) {
      show_example(app, name), begin_steps(app);
    }));
  });

  t.group();
  t.add("save", "Save", {ctrl('S')}, "Save the scene as it is at the start of its run.",
        [](Application& app) { save(app); });
  t.add("save_as", "Save as…", {ctrl_shift('S')}, "Save the scene under another name.",
        [](Application& app) { save_as(app); });
  t.add("screenshot", "Screenshot", {bare('S'), {Key::f12}}, "Save the picture as a new PNG file.",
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

void add_edit_actions(ActionTable& t) {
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
      [=](Application& app) { copy(app), delete_selection(app.editor); }, can_copy);
  t.add("copy", "Copy", {ctrl('C')}, "Copy the selection.", copy, can_copy);
  t.add("paste", "Paste", {ctrl('V')}, "Paste at the pointer.", [](Application& app) {
    app.window.with_clipboard([&app, at = target_point(app)] {
      paste(app.editor, app.scene_view.spec(), app.window.clipboard(), at);
    });
  });
  t.add(
      "duplicate", "Duplicate", {ctrl('D')}, "Add a copy beside the selection.",
      [](Application& app) { paste(app.editor, app.scene_view.spec(), copy_selection(app.editor), {}); },
      can_copy);
  t.add(
      "delete", "Delete", {{Key::del}, {Key::backspace}},
      "Remove the selection. Dragging it to the tray does the same.",
      [](Application& app) { delete_selection(app.editor); }, has_selection);
}

void add_charge_actions(ActionTable& t) {
  t.group();
  t.add(
      "flip", "Flip sign", {bare('X')}, "Double-clicking a charge does the same.",
      [](Application& app) { flip_selection(app.editor); },
      [](Application& app) { return app.editor.selection().has_objects(); });
  t.add(
       "pin", "Pinned", {bare('P')},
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
       "link", "Linked", {bare('K')},
       "A rigid bar keeps two selected charges as far apart as they are. With one of them pinned it is a "
       "pendulum.",
       [](Application& app) { toggle_link(app.editor); },
       [](Application& app) { return app.editor.selection().charges.size() == 2; })
      .checked = [](Application& app) { return is_link_selected(app.editor); };
  t.add(
      "hang", "Hang from a pivot", {}, "Puts each selected charge on a thread from one point.",
      [](Application& app) {
        if (hang_selection(app.editor))
          app.notices.inform("Gravity is now 9.81 m/s². To let them settle, set a damping under Scene.");
      },
      [](Application& app) {
        return has_charges(app) && app.editor.selection().charges.size() <= kMaxLinks;
      });
  t.add(
      "show_forces", "Free-body diagram", {},
      "Draws each of the forces on the selected charge, with its value.",
      [](Application& app) { add_reading_to_selection(app.editor, InstrumentKind::free_body); },
      [](Application& app) { return app.editor.selection().single().has_value(); });
  t.add(
      "show_link", "Show its readings", {},
      "Puts the readings of the two selected charges' link into the picture.",
      [](Application& app) { add_reading_to_selection(app.editor, InstrumentKind::link_reading); },
      [](Application& app) { return app.editor.selection().charges.size() == 2; });
  t.add("type", "Type its values", {{Key::enter}},
        "Starts typing; Tab moves on to the next field. With nothing selected, answers the scene's question.",
        start_typing, [](Application& app) { return has_selection(app) || app.editor.lesson().question; });
}

void add_conductor_actions(ActionTable& t) {
  const auto has_conductor = [](Application& app) { return selected_conductor(app.editor) != nullptr; };
  t.group();
  t.add(
       "ground", "Grounded", {}, "Holds the selected conductor at 0 V. Isolated again, it keeps its charge.",
       [](Application& app) { toggle_ground(app.editor); }, has_conductor)
      .checked = [=](Application& app) {
    return has_conductor(app) && app.editor.selected_body()->potential == 0.0;
  };
  t.add(
      "wire", "Wire to…", {bare('W')}, "Joins the selected conductor to the one that you choose next.",
      [](Application& app) { app.pointer.start_wire(); }, has_conductor);
  t.add(
      "cut_wires", "Cut wires", {}, "Each conductor keeps the charge that it has.",
      [](Application& app) { cut_wires(app.editor); },
      [](Application& app) { return selection_has_wires(app.editor); });
}

void add_selection_actions(ActionTable& t) {
  const auto turns = [](Application& app) {
    return can_turn(app.editor.selection(), app.editor.snapshot()->world);
  };
  t.group();
  t.add(
       "turn_left", "Turn anticlockwise", {bare('Q')},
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
  t.add("select_next", "Select next", {bare('N')}, "Walks through the charges, shapes and instruments.",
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
         {std::pair{Modifiers{}, 1.0}, {{.shift = true}, kLongNudge}, {{.ctrl = true}, 0.1}}) {
      const char* label = modifiers.shift
                              ? "Nudge ten times as far"
                              : (modifiers.ctrl ? "Nudge a tenth as far" : "Nudge selection or view");
      t.add("", label, {{key, modifiers}}, "", [by = size * steps](Application& app) {
         nudge(app.editor, app.scene_view.spec(), by);
       }).repeats = true;
    }
  }
  for (const auto& [key, steps] : {std::pair{Key::home, 1.0}, {Key::end, -1.0}}) {
    t.add(
         "", steps > 0 ? "Raise selection or slice" : "Lower it", {{key}}, "",
         [by = steps](Application& app) { nudge_in_depth(app.editor, app.scene_view.spec(), by); },
         [](Application& app) { return app.editor.snapshot()->world.constants.law == ForceLaw::point; })
        .repeats = true;
  }
  t.add(
      "export_plot", "Export as CSV…", {}, "Save the plot's numbers for a spreadsheet.",
      [](Application& app) { export_plot(app, app.editor.selection().instrument.value()); },
      has_plot_selected);
  t.add("escape", "Cancel, or stop presenting", {{Key::escape}}, "", escape);
}

void add_tool_actions(ActionTable& t) {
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
       {bare('+'), bare('=')},
       "Sized to suit the scene."},
      {ChargePreset::negative, "negative", "Negative charge", {bare('-')}, "Sized to suit the scene."},
      {ChargePreset::electron, "electron", "Electron", {}, "−e, with an electron's mass."},
      {ChargePreset::proton, "proton", "Proton", {}, "+e, with a proton's mass."},
      {ChargePreset::alpha, "alpha", "Alpha particle", {}, "+2e, with a helium nucleus's mass."},
      {ChargePreset::test,
       "test",
       "Test charge",
       {bare('T')},
       "Feels the field and adds nothing to it. Drag while placing it to throw it."},
      {ChargePreset::pivot, "pivot", "Pivot", {}, "A fixed point with no charge, to link charges to."},
  };
  t.menu("Add");
  for (const Entry& entry : entries)
    t.add(entry.id, entry.label, entry.keys, entry.help,
          [tool = entry.tool](Application& app) { place_at_target(app, tool); });
  t.add("generate", "Row, ring, lattice or cloud…", {ctrl('G')}, "Add many charges at once.",
        [](Application& app) { app.dialogs.open(make_generator_dialog(app.editor, app.form)); });
  t.group();
  for (const InstrumentType& type : kInstrumentTypes) {
    t.add(std::string(type.key), type.label,
          type.kind == InstrumentKind::text ? std::vector{shift('T')} : keys_for(type.shortcut), type.help,
          [&type](Application& app) { place_at_target(app, type.kind); })
        .submenu = type.group == InstrumentGroup::measure
                       ? nullptr
                       : kInstrumentGroupNames.at(static_cast<std::size_t>(type.group));
  }
}

void add_body_actions(ActionTable& t) {
  t.group();
  for (const BodyPreset& preset : body_presets())
    t.add(
         preset.id, preset.label, {}, preset.help,
         [&preset](Application& app) { place_at_target(app, &preset); },
         [&preset](Application& app) { return suits(preset, app.editor.snapshot()->world.constants.law); })
        .submenu = preset_group(preset.role);
}

void add_run_actions(ActionTable& t) {
  t.menu("Run");
  t.add("play", "Play or pause", {bare(' ')}, "Let the charges move.", play_or_pause);
  t.add("step", "One step", {bare('.')}, "Advance a little, and pause.", step_once).repeats = true;
  t.add("rewind", "Back to the start", {bare('R')}, "An edit makes the present the new start.",
        [](Application& app) { app.editor.rewind(); });
  t.add("faster", "Faster", {bare(']')}, "Raise the playback speed. The physics stays the same.",
        [](Application& app) { change_speed(app, 2.6); });
  t.add("slower", "Slower", {bare('[')}, "Lower the playback speed. The physics stays the same.",
        [](Application& app) { change_speed(app, 0.9); });
  t.menu("Help");
  t.add("help", "Keys and mouse", {{Key::f1}, bare('?')}, "Lists every key.",
        [](Application& app) { app.dialogs.open(make_help_sheet(app.mode.by_touch)); });
}

}  // namespace

std::span<const Action> all_actions() {
  static const std::vector<Action> kActions = [] {
    ActionTable table;
    for (const auto add : {add_file_actions, add_edit_actions, add_charge_actions, add_conductor_actions,
                           add_selection_actions, add_tool_actions, add_body_actions, add_view_actions,
                           add_camera_actions, add_teaching_actions, add_run_actions})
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
