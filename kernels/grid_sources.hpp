#pragma once

#include <vector>

#include "kernels/field_evaluator.hpp"
#include "kernels/pixel_maths.hpp"

namespace efield {

/// Sources restated in a grid's pixel units, where float arithmetic is safe at any physical scale.
class GridSources {
 public:
  GridSources(const Sources& sources, const PixelGrid& grid);

  [[nodiscard]] const std::vector<GridSource>& list() const { return list_; }

  /// The passes that fill `planes`, reading a copy of list() at `sources`. There is always at least one.
  [[nodiscard]] std::vector<FieldPass> passes(const GridSource* sources, float* planes,
                                              int sources_per_pass) const;

 private:
  std::vector<GridSource> list_;
  FieldPass common_{};
};

}  // namespace efield
