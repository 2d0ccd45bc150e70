#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/instrument_types.hpp"
#include "scene/lesson/thing.hpp"

namespace efield {

inline constexpr std::size_t kMaxInstruments = 200;
inline constexpr std::size_t kMaxOutlineCorners = 64;

/// Ties a point of an instrument to one of a thing's anchor_points().
struct Anchor {
  Thing thing;
  std::size_t point = 0;
  glm::dvec3 offset{0};
  bool operator==(const Anchor&) const = default;
};

/// The ends of a plot's axis. One that is unset is chosen to suit the curve.
struct AxisRange {
  std::optional<double> low, high;
  [[nodiscard]] bool is_valid() const { return !low || !high || *low < *high; }
  bool operator==(const AxisRange&) const = default;
};

struct LinePlotOptions {
  AxisRange potential, field;
  bool log_distance = false, log_values = false;
  std::optional<double> cursor;  ///< From 0 at A to 1 at B.
  bool operator==(const LinePlotOptions&) const = default;
};

/// A measuring tool or an annotation. Members that its kind does not use keep their defaults.
struct Instrument {
  static constexpr double kTextSize = 18, kLeastTextSize = 6, kMostTextSize = 120;

  InstrumentKind kind = InstrumentKind::probe;
  glm::dvec2 a{0}, b{0};
  double radius = 0;
  /// The plot panel's position: (0, 0) is the picture's top left, (1, 1) its bottom right.
  glm::dvec2 plot_position{0};
  bool electronvolts = false;
  /// The z of `a` and of `b`. Without them it lies in the viewing plane, wherever that is.
  std::optional<glm::dvec2> heights;
  /// The points after `a` and `b`: the end of an angle's second arm, or an outline's further corners. Their z
  /// is zero without `heights`.
  std::vector<glm::dvec3> others;
  std::array<std::optional<Anchor>, 3> anchors;  ///< For the first three points.
  std::string label;                             ///< Typeset. For an annotation it is the text.
  bool shows_value = true;                       ///< For a dimension line or an angle mark.
  double text_size = kTextSize;                  ///< For an annotation, in style units.
  /// How far a dimension line lies to the right of the way from `a` to `b`, in style units.
  double offset = 36;
  /// Along z. Without it an open surface is a disc, and an outline is as deep as it is narrow.
  std::optional<double> depth;
  LinePlotOptions plot;

  /// `a` and `b` in space, for a viewing plane at height `z`.
  [[nodiscard]] std::array<glm::dvec3, 2> ends(double z) const {
    const glm::dvec2 own = heights.value_or(glm::dvec2(z));
    return {{{a, own[0]}, {b, own[1]}}};
  }
  /// The same for all of its points.
  [[nodiscard]] std::vector<glm::dvec3> points(double z) const;
  /// The inverse. It stays tied to the viewing plane if it is, and all the points lie in that.
  void set_points(std::span<const glm::dvec3> to, double z);
  /// Moves it as a whole, which frees it from its anchors.
  void shift(glm::dvec3 by, double z);

  [[nodiscard]] int point_count() const { return type_of(kind).points; }
  [[nodiscard]] bool has_radius() const { return type_of(kind).radius > 0; }
  [[nodiscard]] bool has_plot() const { return type_of(kind).plot_height > 0; }
  [[nodiscard]] bool has_depth() const {
    return kind == InstrumentKind::gauss_outline || kind == InstrumentKind::open_surface;
  }
  [[nodiscard]] bool is_annotation() const { return type_of(kind).group == InstrumentGroup::annotation; }
  [[nodiscard]] bool is_anchored() const { return anchors[0] || anchors[1] || anchors[2]; }

  bool operator==(const Instrument&) const = default;
};

using Instruments = std::vector<Instrument>;

inline bool has_kind(const Instruments& instruments, InstrumentKind kind) {
  return std::ranges::count(instruments, kind, &Instrument::kind) > 0;
}

}  // namespace efield
