#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <string_view>
#include <vector>

namespace efield {

enum class InstrumentKind {
  probe,
  voltmeter,
  ruler,
  gauss_sphere,
  gauss_box,
  line_plot,
  energy_plot,
  gate,
  field_line,
  equipotential,
};
inline constexpr std::array<std::string_view, 10> kInstrumentNames{
    "probe",     "voltmeter",   "ruler", "gauss_sphere", "gauss_box",
    "line_plot", "energy_plot", "gate",  "field_line",   "equipotential"};

inline constexpr std::size_t kMaxInstruments = 200;

/// A measuring tool in the viewing plane. Members that its kind does not use keep their defaults.
struct Instrument {
  InstrumentKind kind = InstrumentKind::probe;
  glm::dvec2 a{0}, b{0};
  double radius = 0;
  glm::dvec2 plot_position{
      0};  ///< Where a plot sits: (0, 0) is the picture's top left, (1, 1) its bottom right.
  bool electronvolts = false;

  [[nodiscard]] int point_count() const {
    using enum InstrumentKind;
    if (kind == energy_plot) return 0;
    return kind == probe || kind == gauss_sphere || kind == field_line || kind == equipotential ? 1 : 2;
  }
  [[nodiscard]] bool has_plot() const {
    return kind == InstrumentKind::line_plot || kind == InstrumentKind::energy_plot;
  }

  void shift(glm::dvec2 by) {
    if (point_count() > 0) a += by;
    if (point_count() > 1) b += by;
  }

  bool operator==(const Instrument&) const = default;
};

using Instruments = std::vector<Instrument>;

}  // namespace efield
