// The actions of the View menu.
#include "ui/action_table.hpp"
#include "ui/application.hpp"
#include "ui/editor/view_fitting.hpp"

namespace efield {
namespace {

void zoom(Application& app, double factor) {
  Viewport viewport = app.scene_view.spec().viewport;
  viewport.view = app.editor.view();
  app.editor.view() = viewport.zoomed(0.5 * viewport.size(), factor);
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

void scale_ui(Application& app, double by) {
  app.preferences.ui_scale =
      std::clamp(app.preferences.ui_scale + by, Preferences::kLeastScale, Preferences::kMostScale);
  app.preferences.save();
}

void show_in(Application& app, ViewMode mode) {
  app.scene_view.glide();
  change_view_mode(mode, app.editor.snapshot()->world, app.editor.view(), app.editor.display());
  if (mode == ViewMode::flat || std::exchange(app.mode.has_had_camera_hint, true) || app.mode.presenting)
    return;
  app.notices.inform(app.mode.by_touch
                         ? "Drag the background to turn the scene. Two fingers pan and zoom."
                         : "Drag the background to turn the scene, and with the right button to pan.");
}

void look_along_axis(Application& app) {
  app.scene_view.glide();
  Camera& camera = app.editor.view().camera;
  const Orientation from = camera.orientation;
  camera.circling = false;
  camera.orientation = {90 * std::round(from.azimuth / 90) + 0.0, 90 * std::round(from.elevation / 90) + 0.0};
  if (camera.orientation != from) return;
  camera.orientation =
      from.elevation != 0 ? Orientation{} : (from.azimuth == 0 ? Orientation{90, 0} : Orientation{0, 90});
}

void next_plane(Application& app) {
  View& view = app.editor.view();
  const auto next =
      static_cast<std::size_t>(std::ranges::find(kNamedPlanes, view.slice) - kNamedPlanes.begin()) + 1;
  view.slice = kNamedPlanes[next < kNamedPlanes.size() ? next : 0], view.slice_offset = 0;
}

}  // namespace

void present(Application& app, bool on) {
  if (on && !app.mode.presenting) app.mode.panel_shown_before = std::exchange(app.mode.panel_shown, false);
  if (!on && app.mode.presenting) app.mode.panel_shown = app.mode.panel_shown_before;
  app.mode.presenting = on;
  app.window.set_fullscreen(on);
  if (!on) return;
  app.notices.inform(
      app.mode.by_touch
          ? "Press and hold to go on, to play, to draw, or to leave."
          : "Page Down goes on, Shift+D draws, Shift+H is a spotlight, B blanks, and Esc leaves.");
}

void add_view_actions(ActionTable& t) {
  t.menu("View");
  for (const LayerType& type : kLayerTypes) {
    const Layer layer = type.kind;
    const auto shown = [layer](Application& app) { return app.editor.display().layers.has(layer); };
    t.add("layer_" + std::string(type.key), type.label, keys_for(type.shortcut), type.help,
          [=](Application& app) { app.editor.display().layers.set(layer, !shown(app)); })
        .checked = shown;
  }
  t.add("quantity", "Show E, D or P", {bare('U')},
        "Changes what the lines, the arrows and the field strength show.", [](Application& app) {
          FieldQuantity& quantity = app.editor.display().quantity;
          quantity =
              static_cast<FieldQuantity>((static_cast<std::size_t>(quantity) + 1) % kQuantityNames.size());
        });
  t.add(
       "own_field", "Free charges' own field", {},
       "Turn it off to see only the field that the moving charges are in.",
       [](Application& app) { app.editor.display().own_field = !app.editor.display().own_field; },
       [](Application& app) { return !is_large_scene(app.editor.snapshot()->world); })
      .checked = [](Application& app) { return app.editor.display().own_field; };
  t.add("snap", "Snap to grid", {}, "Things that you place or drag land on fifths of a grid square.",
        [](Application& app) { app.editor.display().snap = !app.editor.display().snap; })
      .checked = [](Application& app) { return app.editor.display().snap; };
  t.group();
  t.add("fit", "Fit all", {bare('F')}, "Bring everything into view.", [](Application& app) {
    app.editor.view() = view_of_everything(app.editor.snapshot()->world, app.scene_view.spec());
  });
  t.add("zoom_in", "Zoom in", {bare('I')}, "Scrolling zooms about the pointer; hold Ctrl to go faster.",
        [](Application& app) { zoom(app, 1.5); })
      .repeats = true;
  t.add("zoom_out", "Zoom out", {bare('O')}, "Scrolling zooms about the pointer; hold Ctrl to go faster.",
        [](Application& app) { zoom(app, 1 / 1.5); })
      .repeats = true;
  t.group();
  t.add("theme", "Next theme", {bare('D')}, "Dark, light for a projector, or greyscale for print.",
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
  t.add("panel_keys", "Work the panel by keys", {bare('M')}, "Moves the keyboard to the panel's controls.",
        go_to_panel);
  t.add("present", "Present", {{Key::f11}}, "Full screen with no panel, large type and thick lines.",
        toggle_presenting)
      .checked = [](Application& app) { return app.mode.presenting; };
}

void add_camera_actions(ActionTable& t) {
  static constexpr const char* kSubmenu = "3D and landscape";
  const auto in_space = [](Application& app) { return app.editor.view().camera.mode == ViewMode::space; };
  const auto has_camera = [](Application& app) { return !app.editor.view().is_flat(); };
  const auto add = [&](const char* id, const char* label, char key, const char* help, Action::Run run,
                       Action::Test enabled = {}) -> Action& {
    Action& action = t.add(id, label, keys_for(key), help, std::move(run), std::move(enabled));
    action.submenu = kSubmenu;
    return action;
  };
  const auto add_mode = [&](const char* id, const char* label, char key, const char* help, ViewMode mode) {
    const auto is_on = [mode](Application& app) { return app.editor.view().camera.mode == mode; };
    add(id, label, key, help, [=](Application& app) {
      show_in(app, is_on(app) ? ViewMode::flat : mode);
    }).checked = is_on;
  };
  const auto add_switch = [&](const char* id, const char* label, char key, const char* help,
                              bool Camera::* member, Action::Test enabled) {
    const auto is_on = [member](Application& app) { return app.editor.view().camera.*member; };
    add(
        id, label, key, help, [=](Application& app) { app.editor.view().camera.*member = !is_on(app); },
        std::move(enabled))
        .checked = is_on;
  };
  t.group();
  add_mode("view_flat", "Flat view", 0, "The slice fills the picture.", ViewMode::flat);
  add_mode("view_3d", "3D view", 'Z', "The scene in space. Drag the background to turn it.", ViewMode::space);
  add_mode("view_landscape", "Landscape", 'H', "The potential over the slice, as a height.",
           ViewMode::landscape);
  add("axis", "Look along an axis", 'A', "The nearest one, and then each of the others.", look_along_axis,
      has_camera);
  add_switch("circle", "Circle slowly", 'C', "The camera goes round by itself.", &Camera::circling,
             has_camera);
  add_switch("cutaway", "Cutaway", 'J', "Leaves out the equipotential surfaces on your side of the slice.",
             &Camera::cutaway, in_space);
  add_switch("ground_grid", "Ground", 0, "A grid below the scene, with lines down to it, to show depth.",
             &Camera::ground, in_space);
  add("plane", "Next plane", 'Y', "Puts the slice in xy, xz or yz.", next_plane,
      [](Application& app) { return app.editor.snapshot()->world.constants.law == ForceLaw::point; });
}

}  // namespace efield
