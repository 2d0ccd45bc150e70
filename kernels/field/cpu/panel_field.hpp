// The sums over boundary elements that are panels, in double precision and on the calling thread.
#pragma once

#include "kernels/field/cpu/extended_field.hpp"

namespace efield {

void add_panels(const PanelColumns& columns, Double3 point, ExactField& sum);

/// V and E for each panel, padded like PanelColumns.
struct PanelSamples {
  std::vector<double> potential, x, y, z;

  explicit PanelSamples(const PanelColumns& of)
      : potential(of.x.size()), x(of.x.size()), y(of.x.size()), z(of.x.size()) {}
  FieldSample operator[](std::size_t i) const { return {potential[i], {x[i], y[i], z[i]}}; }
};

/// Adds `weight` times the field of each panel at `point` to its own sample.
void add_each_panel(const PanelColumns& columns, Double3 point, double weight, PanelSamples& samples);

/// Adds the field of one panel to `batch.sums`.
void add_panel_to_batch(const PanelColumns& columns, std::size_t index, PointBatch& batch);

}  // namespace efield
