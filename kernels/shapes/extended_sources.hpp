#pragma once

#include <optional>
#include <span>
#include <vector>

#include "kernels/applied_fields.hpp"
#include "kernels/shapes/closed_forms.hpp"
#include "kernels/shapes/half_space.hpp"
#include "kernels/shapes/panels/panel_columns.hpp"

namespace efield {

/// Strips as parallel arrays, padded to whole SIMD vectors with zero-strength copies of the last strip.
struct StripColumns {
  static constexpr std::size_t kPadding = 8;

  std::vector<double> x, y, arm_x, arm_y, radius, strength;

  StripColumns() = default;
  /// Sources that are not strips are skipped.
  explicit StripColumns(std::span<const ExtendedSource> sources);
};

/// Every source of field other than point charges: the extended sources and the applied field. Immutable.
class ExtendedSources {
 public:
  /// `offset` is added to the potential everywhere. If `mirrored`, the sources are symmetric about the plane
  /// z = 0. Within `metal` there is no field, whatever the sources are.
  ExtendedSources(std::vector<ExtendedSource> list, const AppliedFields& applied, double offset = 0,
                  bool mirrored = false, const HalfSpace& metal = {});

  [[nodiscard]] std::span<const ExtendedSource> list() const { return list_; }
  [[nodiscard]] const StripColumns& strips() const { return strips_; }
  [[nodiscard]] const PanelColumns<double>& panels() const { return panels_; }
  /// The panels for a picture of the plane at height `z`. They may give only V, Ex and Ey, and only there.
  [[nodiscard]] const PanelColumns<float>& panels_for_plane(double z) const {
    return z == 0 && upper_half_ ? *upper_half_ : float_panels_;
  }
  /// Whether every panel below z = 0 has its mirror image above, so that in that plane one can stand for
  /// both.
  [[nodiscard]] bool has_mirrored_panels() const { return upper_half_.has_value(); }
  [[nodiscard]] std::span<const ExtendedSource> others() const { return others_; }
  /// V and E of the applied electric field. V includes the constructor's `offset`.
  [[nodiscard]] FieldSample applied_at(Double3 point) const {
    return FieldSample{offset_} + applied_.at(point).electric;
  }
  [[nodiscard]] bool has_applied_field() const { return applied_.electric != Double3{}; }
  [[nodiscard]] bool mirrored() const { return mirrored_; }
  [[nodiscard]] const HalfSpace& metal() const { return metal_; }

  /// Whether there is no field.
  [[nodiscard]] bool empty() const { return largest_ == 0 && !has_applied_field(); }
  [[nodiscard]] double largest_strength() const { return largest_; }
  /// The time to sum these sources in double precision, as an equivalent number of point sources.
  [[nodiscard]] std::size_t cost() const { return cost_; }

 private:
  std::vector<ExtendedSource> list_;
  StripColumns strips_;
  PanelColumns<double> panels_;
  PanelColumns<float> float_panels_;
  std::optional<PanelColumns<float>> upper_half_;
  std::vector<ExtendedSource> others_;
  AppliedFields applied_;
  double offset_;
  bool mirrored_;
  HalfSpace metal_;
  double largest_ = 0;
  std::size_t cost_ = 1;
};

/// In the units of ExtendedSources::cost().
int cost_of(const ExtendedSource& source);

}  // namespace efield
