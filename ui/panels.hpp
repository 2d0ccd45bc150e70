// The window's controls.
#pragma once

#include <optional>

#include "figure/display_list.hpp"
#include "physics/integrator.hpp"
#include "scene/display.hpp"

namespace efield {

struct Workbench;

/// The panel at the right and the dock at the bottom. Each returns the area that it covers.
Rect draw_panel(Workbench& bench);
Rect draw_dock(Workbench& bench, double right_limit);

/// The hint, warnings about the physics, notices and export progress, at the top.
void draw_messages(Workbench& bench, double right_limit);

// The panel's sections.
void draw_selection_section(Workbench& bench);
void draw_charge_list(Workbench& bench);
void draw_layers_section(Workbench& bench);
void draw_measure_section(Workbench& bench);
void draw_build_section(Workbench& bench);
void draw_uniform_section(Workbench& bench);
void draw_constants_section(Workbench& bench);
void draw_motion_section(Workbench& bench);
void draw_appearance_section(Workbench& bench);
void draw_compute_section(Workbench& bench);
void draw_trials_section(Workbench& bench);
// Parts of the selection's section.
void draw_fixture_fields(Workbench& bench, std::size_t index);
void draw_link_fields(Workbench& bench);

/// Buttons that give a scene its field back, where one can.
void draw_field_remedies(Workbench& bench);
/// Says what that does to the units.
void switch_law(Workbench& bench, ForceLaw law);

/// Takes in a finished trial, whether or not the panel shows.
void collect_trials(Workbench& bench);

std::optional<ThemeKind> theme_row(ThemeKind current);

/// Moves both kernels to another back end or launch shape.
void use_engine(Workbench& bench, const Engine& engine);

}  // namespace efield
