#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <string_view>
#include <vector>

#include <optional>
#include "scene/descriptor_table.hpp"

namespace efield {

/// In the order of the Add menu and the panel.
enum class InstrumentKind {
  probe,
  voltmeter,
  ruler,
  gate,
  gauss_sphere,
  gauss_box,
  line_plot,
  energy_plot,
  field_line,
  equipotential,
  count
};

/// What the file, the menus and the pointer need to know of one kind of instrument.
struct InstrumentType {
  InstrumentKind kind;
  std::string_view key;  ///< In a scene file.
  const char* label;
  const char* noun;  ///< The label within a sentence.
  const char* help;
  char shortcut = 0;
  int points = 0;  ///< How many of Instrument::a and Instrument::b it uses.
  // The initial sizes, in style units. A zero `radius` or `plot_height` means that the kind has no radius or
  // no plot panel.
  glm::dvec2 half_span{0};
  double radius = 0;
  double plot_height = 0;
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
     .help = "Pauses the run just as a charge crosses it, and shows its speed.",
     .points = 2,
     .half_span = {0, 75}},
    {.kind = InstrumentKind::gauss_sphere,
     .key = "gauss_sphere",
     .label = "Gauss sphere",
     .noun = "Gauss sphere",
     .help = "Shows the flux through a sphere, or under the line law a cylinder, beside the charge inside.",
     .points = 1,
     .radius = 100},
    {.kind = InstrumentKind::gauss_box,
     .key = "gauss_box",
     .label = "Gauss box",
     .noun = "Gauss box",
     .help = "Shows the flux through a box, as deep as its shorter side, beside the charge inside.",
     .points = 2,
     .half_span = {90, 75}},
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
});
static_assert(is_complete(kInstrumentTypes));
inline constexpr auto kInstrumentNames = keys_of(kInstrumentTypes);

constexpr const InstrumentType& type_of(InstrumentKind kind) {
  return kInstrumentTypes[static_cast<std::size_t>(kind)];
}

inline constexpr std::size_t kMaxInstruments = 200;

/// A measuring tool. Members that its kind does not use keep their defaults.
struct Instrument {
  InstrumentKind kind = InstrumentKind::probe;
  glm::dvec2 a{0}, b{0};
  double radius = 0;
  /// The plot panel's position: (0, 0) is the picture's top left, (1, 1) its bottom right.
  glm::dvec2 plot_position{0};
  bool electronvolts = false;
  /// The z of `a` and of `b`. Without them it lies in the viewing plane, wherever that is.
  std::optional<glm::dvec2> heights;

  /// `a` and `b` in space, for a viewing plane at height `z`.
  [[nodiscard]] std::array<glm::dvec3, 2> ends(double z) const {
    const glm::dvec2 own = heights.value_or(glm::dvec2(z));
    return {{{a, own[0]}, {b, own[1]}}};
  }
  /// The inverse. It stays tied to the viewing plane if it is, and both ends lie in that.
  void set_ends(const std::array<glm::dvec3, 2>& to, double z) {
    if (point_count() == 0) return;
    const glm::dvec2 own(to[0].z, to[point_count() - 1].z);
    a = to[0];
    if (point_count() > 1) b = to[1];
    if (heights || own != glm::dvec2(z)) heights = own;
  }

  [[nodiscard]] int point_count() const { return type_of(kind).points; }
  [[nodiscard]] bool has_radius() const { return type_of(kind).radius > 0; }
  [[nodiscard]] bool has_plot() const { return type_of(kind).plot_height > 0; }
  void shift(glm::dvec3 by, double z) { set_ends({ends(z)[0] + by, ends(z)[1] + by}, z); }
  bool operator==(const Instrument&) const = default;
};

using Instruments = std::vector<Instrument>;

}  // namespace efield
