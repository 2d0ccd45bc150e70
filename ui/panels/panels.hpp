// The window's controls.
#pragma once

#include <optional>

#include "figure/draw/display_list.hpp"
#include "physics/dynamics/integrator.hpp"
#include "scene/display.hpp"

namespace efield {

struct Application;

/// The panel at the right and the dock at the bottom. Each returns the area that it covers.
Rect draw_panel(Application& app);
Rect draw_dock(Application& app, double right_limit);

/// The hint, warnings about the physics, notices and export progress, at the top.
void draw_messages(Application& app, double right_limit);

// The panel's sections.
void draw_selection_section(Application& app);
void draw_charge_list(Application& app);
void draw_layers_section(Application& app);
void draw_measure_section(Application& app);
void draw_build_section(Application& app);
void draw_uniform_section(Application& app);
void draw_constants_section(Application& app);
void draw_motion_section(Application& app);
void draw_appearance_section(Application& app);
void draw_compute_section(Application& app);
void draw_trials_section(Application& app);
// Parts of the selection's section.
void draw_body_fields(Application& app, std::size_t index);
void draw_link_fields(Application& app);

/// Buttons that give a scene its field back, where one can.
void draw_field_fixes(Application& app);
/// Says what that does to the units.
void switch_law(Application& app, ForceLaw law);

/// Takes in a finished trial, whether or not the panel shows.
void collect_trials(Application& app);

std::optional<ThemeKind> theme_row(ThemeKind current);

/// Moves both kernels to another back end or launch shape.
void use_engine(Application& app, const Engine& engine);

}  // namespace efield
