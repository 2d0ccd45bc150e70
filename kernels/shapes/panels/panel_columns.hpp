#pragma once

#include <span>
#include <vector>

#include "kernels/shapes/panels/panel_terms.hpp"

namespace efield {

/// The boundary elements that are panels, as a column for each PanelTerm. They are padded to whole SIMD
/// vectors with copies of the last that have no strength. The units are their own, so that floats suit any
/// scale.
template <class Real>
class PanelColumns {
 public:
  static constexpr std::size_t kPadding = 16;

  PanelColumns() = default;
  /// Other sources are skipped. With `upper_half`, each is weighted by mirror_weight().
  explicit PanelColumns(std::span<const ExtendedSource> sources, bool upper_half = false);

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t padded_count() const { return (count_ + kPadding - 1) / kPadding * kPadding; }
  [[nodiscard]] const Real* column(PanelTerm term) const {
    return &terms_[static_cast<std::size_t>(term) * padded_count()];
  }
  [[nodiscard]] const PanelUnits& units() const { return units_; }

 private:
  std::size_t count_ = 0;
  PanelUnits units_;
  std::vector<Real> terms_;
};

}  // namespace efield
