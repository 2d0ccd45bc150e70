#pragma once

#include <array>
#include <glm/glm.hpp>
#include <string_view>

#include "scene/descriptor_table.hpp"

namespace efield {

/// In the order of the Add menu and the panel.
enum class InstrumentKind {
  probe,
  voltmeter,
  ruler,
  gate,
  free_body,
  link_reading,
  line_plot,
  energy_plot,
  field_line,
  equipotential,
  gauss_sphere,
  gauss_box,
  gauss_cylinder,
  gauss_pillbox,
  gauss_outline,
  open_surface,
  text,
  arrow,
  dimension,
  angle,
  target,
  barrier,
  count
};

/// Annotations have a list of their own in a scene file. To the editor they are instruments.
enum class InstrumentGroup { measure, flux, annotation, game };
inline constexpr std::array kInstrumentGroupNames{"Instruments", "Flux", "Annotations", "Game"};

/// What an instrument's points are attached to when they are dropped on it.
enum class SnapsTo { nothing, charges, anything };

/// What the file, the menus and the pointer need to know of one kind of instrument.
struct InstrumentType {
  InstrumentKind kind;
  std::string_view key;  ///< In a scene file.
  const char* label;
  const char* noun;  ///< The label within a sentence.
  const char* help;
  InstrumentGroup group = InstrumentGroup::measure;
  char shortcut = 0;
  int points = 0;  ///< How many it has. A free-form outline has more.
  // The initial sizes, in style units. A zero `radius` or `plot_height` means that the kind has no radius or
  // no plot panel.
  glm::dvec2 half_span{0};
  double radius = 0;
  double plot_height = 0;
  SnapsTo snaps_to = SnapsTo::nothing;
  int version = 1;  ///< The first version of the scene format that has it.
};

inline constexpr auto kInstrumentTypes = std::to_array<InstrumentType>({
    {.kind = InstrumentKind::probe,
     .key = "probe",
     .label = "Probe",
     .noun = "probe",
     .help = "Shows V and E at a point.",
     .shortcut = 'E',
     .points = 1},
    {.kind = InstrumentKind::voltmeter,
     .key = "voltmeter",
     .label = "Voltmeter",
     .noun = "voltmeter",
     .help = "Shows the potential difference between two points.",
     .shortcut = 'V',
     .points = 2,
     .half_span = {90, 0}},
    {.kind = InstrumentKind::ruler,
     .key = "ruler",
     .label = "Ruler",
     .noun = "ruler",
     .help = "Shows a distance and its direction.",
     .points = 2,
     .half_span = {90, 0}},
    {.kind = InstrumentKind::gate,
     .key = "gate",
     .label = "Gate",
     .noun = "gate",
     .help = "Pauses the run just as a charge crosses it, and shows where, when and how fast.",
     .points = 2,
     .half_span = {0, 75}},
    {.kind = InstrumentKind::free_body,
     .key = "free_body",
     .label = "Free body",
     .noun = "free-body diagram",
     .help = "Put it on a charge to see qE, qv×B, weight and tension apart, and their sum.",
     .points = 1,
     .snaps_to = SnapsTo::charges,
     .version = 2},
    {.kind = InstrumentKind::link_reading,
     .key = "link_reading",
     .label = "Link reading",
     .noun = "link reading",
     .help = "Put it on a link: a thread's angle and tension, or a pair's dipole moment and torque.",
     .points = 2,
     .half_span = {60, 0},
     .snaps_to = SnapsTo::charges,
     .version = 2},
    {.kind = InstrumentKind::line_plot,
     .key = "line_plot",
     .label = "Line plot",
     .noun = "line plot",
     .help = "Plots V and E along a line.",
     .points = 2,
     .half_span = {220, 0},
     .plot_height = 236},
    {.kind = InstrumentKind::energy_plot,
     .key = "energy_plot",
     .label = "Energy plot",
     .noun = "energy plot",
     .help = "Plots kinetic, potential and total energy over time.",
     .plot_height = 170},
    {.kind = InstrumentKind::field_line,
     .key = "field_line",
     .label = "Field line",
     .noun = "field line",
     .help = "Draws the field line through a point.",
     .points = 1},
    {.kind = InstrumentKind::equipotential,
     .key = "equipotential",
     .label = "Equipotential",
     .noun = "equipotential",
     .help = "Draws the equipotential through a point.",
     .points = 1},
    {.kind = InstrumentKind::gauss_sphere,
     .key = "gauss_sphere",
     .label = "Gauss sphere",
     .noun = "Gauss sphere",
     .help = "Shows the flux through a sphere, or under the line law a cylinder, beside the charge inside.",
     .group = InstrumentGroup::flux,
     .points = 1,
     .radius = 100},
    {.kind = InstrumentKind::gauss_box,
     .key = "gauss_box",
     .label = "Gauss box",
     .noun = "Gauss box",
     .help = "Shows the flux through a box, as deep as its shorter side, beside the charge inside.",
     .group = InstrumentGroup::flux,
     .points = 2,
     .half_span = {90, 75}},
    {.kind = InstrumentKind::gauss_cylinder,
     .key = "gauss_cylinder",
     .label = "Gauss cylinder",
     .noun = "Gauss cylinder",
     .help = "Shows the flux through its side and through each end. Drag along its axis to place it.",
     .group = InstrumentGroup::flux,
     .points = 2,
     .half_span = {90, 0},
     .radius = 50,
     .version = 2},
    {.kind = InstrumentKind::gauss_pillbox,
     .key = "gauss_pillbox",
     .label = "Gauss pillbox",
     .noun = "Gauss pillbox",
     .help = "A short Gauss cylinder, to put across a sheet or the surface of a conductor.",
     .group = InstrumentGroup::flux,
     .points = 2,
     .half_span = {0, -28},
     .radius = 70,
     .version = 2},
    {.kind = InstrumentKind::gauss_outline,
     .key = "gauss_outline",
     .label = "Gauss free form",
     .noun = "free-form Gauss surface",
     .help = "Draw any outline. It is closed, and given a depth.",
     .group = InstrumentGroup::flux,
     .points = 2,
     .half_span = {110, 0},
     .version = 2},
    {.kind = InstrumentKind::open_surface,
     .key = "open_surface",
     .label = "Open surface",
     .noun = "open surface",
     .help = "Shows the flux through a disc or a rectangle, seen edge on.",
     .group = InstrumentGroup::flux,
     .points = 2,
     .half_span = {0, -75},
     .version = 2},
    {.kind = InstrumentKind::text,
     .key = "text",
     .label = "Text",
     .noun = "text",
     .help = "Write on the picture. q_1, r^2, \\theta and \\vec E are typeset.",
     .group = InstrumentGroup::annotation,
     .points = 1,
     .snaps_to = SnapsTo::anything,
     .version = 2},
    {.kind = InstrumentKind::arrow,
     .key = "arrow",
     .label = "Arrow",
     .noun = "arrow",
     .help = "Drag from its tail to its tip. Its ends snap to things, and follow them.",
     .group = InstrumentGroup::annotation,
     .points = 2,
     .half_span = {50, -30},
     .snaps_to = SnapsTo::anything,
     .version = 2},
    {.kind = InstrumentKind::dimension,
     .key = "dimension",
     .label = "Dimension",
     .noun = "dimension line",
     .help = "Marks the distance between two things, and follows them.",
     .group = InstrumentGroup::annotation,
     .points = 2,
     .half_span = {90, 0},
     .snaps_to = SnapsTo::anything,
     .version = 2},
    {.kind = InstrumentKind::angle,
     .key = "angle",
     .label = "Angle mark",
     .noun = "angle mark",
     .help = "Drag from its vertex along one arm, and then move the other.",
     .group = InstrumentGroup::annotation,
     .points = 3,
     .half_span = {50, 0},
     .snaps_to = SnapsTo::anything,
     .version = 2},
    {.kind = InstrumentKind::target,
     .key = "target",
     .label = "Target",
     .noun = "target",
     .help = "A goal for a test charge, which makes the scene a game.",
     .group = InstrumentGroup::game,
     .points = 1,
     .radius = 36,
     .version = 2},
    {.kind = InstrumentKind::barrier,
     .key = "barrier",
     .label = "Barrier",
     .noun = "barrier",
     .help = "The run is over if a charge hits it. It does not change the field.",
     .group = InstrumentGroup::game,
     .points = 2,
     .half_span = {0, 90},
     .version = 2},
});
static_assert(is_complete(kInstrumentTypes));
inline constexpr auto kInstrumentNames = keys_of(kInstrumentTypes);

constexpr const InstrumentType& type_of(InstrumentKind kind) {
  return kInstrumentTypes[static_cast<std::size_t>(kind)];
}

}  // namespace efield
