// The window's controls.
#pragma once

#include <optional>

#include "figure/draw/display_list.hpp"
#include "physics/dynamics/integrator.hpp"
#include "scene/display.hpp"
#include "ui/command_queue.hpp"
#include "ui/input/pointer.hpp"
#include "ui/panels/trials.hpp"
#include "ui/widgets/action_widgets.hpp"
#include "ui/window_mode.hpp"

namespace efield {

/// The panel at the right or, in a narrow window, as a sheet at the bottom. Each of these returns the area
/// that it covers.
Rect draw_panel(Application& app);
Rect draw_sheet(Application& app);
/// The dock lies above and to the left of `limit`.
Rect draw_dock(Editor& editor, Pointer& pointer, ActionWidgets& actions, Point limit);

void draw_menu_bar(Application& app);
void draw_context_menu(Application& app);
/// The hint, warnings about the physics, notices and export progress, at the top.
void draw_messages(Application& app, double right_limit);

// The panel's sections.
void draw_selection_section(Editor& editor, SceneView& scene_view, Form& form, ActionWidgets& actions,
                            WindowMode& mode);
void draw_charge_list(Editor& editor, ActionWidgets& actions);
/// Flat, 3D or landscape, with the camera and the slice.
void draw_view_rows(Editor& editor, Form& form, ActionWidgets& actions, const WindowMode& mode);
void draw_layers_section(Editor& editor, ActionWidgets& actions);
void draw_measure_section(ActionWidgets& actions);
void draw_build_section(Editor& editor, ActionWidgets& actions);
void draw_uniform_section(Editor& editor, Form& form);
void draw_constants_section(Editor& editor, Form& form, Notices& notices, CommandQueue& commands);
void draw_motion_section(Editor& editor, Form& form);
void draw_appearance_section(Editor& editor, const Scales& scales, Form& form, ActionWidgets& actions,
                             WindowMode& mode);
void draw_compute_section(Simulation& simulation, SceneView& scene_view, Notices& notices,
                          CommandQueue& commands);
void draw_trials_section(Simulation& simulation, Trials& trials);
// Parts of the selection's section.
void draw_body_fields(Editor& editor, SceneView& scene_view, Form& form, ActionWidgets& actions);
/// For a selection of several things that has bodies in it.
void draw_group_fields(Editor& editor, Form& form, ActionWidgets& actions);
/// Changes go into `body`.
void draw_shape_fields(Form& form, ForceLaw law, Body& body);
/// Draws a conductor's connection, and its potential or charge. Changes go into `body`.
void draw_conductor_fields(const SolvedWorld& solved, Form& form, ActionWidgets& actions, Body& body);
void draw_conductor_readings(Editor& editor, SceneView& scene_view, Form& form, const SnapshotPtr& snapshot,
                             std::size_t index);
/// The stored energy, and the force on this conductor or dielectric.
void draw_energy_and_force(SceneView& scene_view, const SnapshotPtr& snapshot, std::size_t index);
/// A component below `resolution` times the force shows as zero.
void draw_force_rows(glm::dvec3 force, double resolution, ForceLaw units, std::string_view help);
void draw_link_fields(Editor& editor, Form& form, ActionWidgets& actions);

/// Buttons that fix a scene without a field, by switching the law, giving a depth or adding a ground.
void draw_field_fixes(Editor& editor, Notices& notices, CommandQueue& commands);
/// Switches the force law, and shows a notice about the change of units.
void switch_law(Editor& editor, Notices& notices, ForceLaw law);

/// Collects the result of a finished speed trial. Call it even while the panel is hidden.
void collect_trials(Simulation& simulation, SceneView& scene_view, Trials& trials, Notices& notices);

/// Moves both kernels to another back end or launch configuration.
void use_engine(Simulation& simulation, SceneView& scene_view, const Engine& engine);

}  // namespace efield
