// The window's controls.
#pragma once

#include "ui/application.hpp"
#include "ui/widgets/action_widgets.hpp"

namespace efield {

/// The panel at the right or, in a narrow window, as a sheet at the bottom. Each of these returns the area
/// that it covers.
Rect draw_panel(Application& app);
Rect draw_sheet(Application& app);
/// The dock lies above and to the left of `limit`.
Rect draw_dock(Editor& editor, Pointer& pointer, ActionWidgets& actions, Point limit);
/// The selection's values by themselves, for typing one while the panel is hidden.
void draw_value_box(Application& app);

void draw_menu_bar(Application& app);
void draw_context_menu(Application& app);
/// The hint, warnings about the physics, notices and export progress, at the top.
void draw_messages(Application& app, double right_limit);

// The panel's tabs.

void draw_build_tab(Editor& editor, ActionWidgets& actions);
void draw_measure_tab(Editor& editor, ActionWidgets& actions);
void draw_show_tab(Editor& editor, const Scales& scales, Form& form, ActionWidgets& actions,
                   WindowMode& mode);
void draw_scene_tab(Editor& editor, Form& form, ActionWidgets& actions, CommandQueue& commands);
void draw_teach_tab(Editor& editor, Form& form, ActionWidgets& actions, CommandQueue& commands);

// Parts of the tabs.

/// Flat, 3D or landscape, with the camera and the slice.
void draw_view_rows(Editor& editor, Form& form, ActionWidgets& actions, const WindowMode& mode);
void draw_charge_list(Editor& editor, ActionWidgets& actions);
/// Coulomb's constant, the charges' radius and the time step.
void draw_model_rows(Editor& editor, Form& form);
void draw_compute_section(Simulation& simulation, SceneView& scene_view, Notices& notices,
                          CommandQueue& commands);
void draw_trials_section(Simulation& simulation, Trials& trials);

// The lower part of the panel.

/// The selection's values. With nothing selected, the scene's notes or its step.
void draw_inspector(Editor& editor, SceneView& scene_view, Form& form, ActionWidgets& actions,
                    WindowMode& mode);
/// The caption and the time of the step that is shown.
void draw_step_fields(Editor& editor, Form& form, ActionWidgets& actions);
/// The fields set every selected charge.
void draw_charge_fields(Editor& editor, Form& form, ActionWidgets& actions, WindowMode& mode);
void draw_charge_readings(Editor& editor, SceneView& scene_view, ActionWidgets& actions);
void draw_instrument_fields(Editor& editor, Form& form, ActionWidgets& actions, const WindowMode& mode);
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
/// For two selected charges, or for charges that hang from a pinned one.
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
