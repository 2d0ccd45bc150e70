#pragma once

#include <span>
#include <vector>

#include "kernels/applied_fields.hpp"
#include "kernels/shapes/closed_forms.hpp"
#include "kernels/shapes/half_space.hpp"

namespace efield {

/// Strips as parallel arrays, padded to whole SIMD vectors with zero-strength copies of the last strip.
struct StripColumns {
  static constexpr std::size_t kPadding = 8;

  std::vector<double> x, y, arm_x, arm_y, radius, strength;

  StripColumns() = default;
  /// Sources that are not strips are skipped.
  explicit StripColumns(std::span<const ExtendedSource> sources);
};

/// The boundary elements that are panels, as parallel arrays for their far fields. They are padded like
/// strips.
struct PanelColumns {
  std::vector<ExtendedSource> panels;  ///< Not padded.
  std::vector<double> x, y, z, strength;
  std::vector<double> reach2;                  ///< The square of PanelForm::reach().
  std::vector<double> xx, xy, xz, yy, yz, zz;  ///< The second moments, less their trace.

  PanelColumns() = default;
  /// Other sources are skipped.
  explicit PanelColumns(std::span<const ExtendedSource> sources);
};

inline bool is_panel_element(const ExtendedSource& source) {
  return source.kind == ExtendedSource::Kind::panel && source.induced;
}

/// Every source of field other than point charges: the extended sources and the applied field. Immutable.
class ExtendedSources {
 public:
  /// `offset` is added to the potential everywhere. If `mirrored`, the sources are symmetric about the plane
  /// z = 0. Within `metal` there is no field, whatever the sources are.
  ExtendedSources(std::vector<ExtendedSource> list, const AppliedFields& applied, double offset = 0,
                  bool mirrored = false, const HalfSpace& metal = {});

  [[nodiscard]] std::span<const ExtendedSource> list() const { return list_; }
  [[nodiscard]] const StripColumns& strips() const { return strips_; }
  [[nodiscard]] const PanelColumns& panels() const { return panels_; }
  /// The place among panels() of a source of the list that is_panel_element().
  [[nodiscard]] std::size_t panel_index(std::size_t source) const { return panel_indices_[source]; }
  [[nodiscard]] std::span<const ExtendedSource> others() const { return others_; }
  /// V and E of the applied electric field. V includes the constructor's `offset`.
  [[nodiscard]] FieldSample applied_at(Double3 point) const {
    return FieldSample{offset_} + applied_.at(point).electric;
  }
  [[nodiscard]] bool has_applied_field() const {
    return applied_.electric.x != 0 || applied_.electric.y != 0;
  }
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
  PanelColumns panels_;
  std::vector<std::size_t> panel_indices_;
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
