// The sums over boundary elements that are panels, on the calling thread.
#pragma once

#include "kernels/field/cpu/extended_field.hpp"

namespace efield {

/// For Wanted::picture the sum is in single precision.
void add_panels(const ExtendedSources& sources, Double3 point, Wanted wanted, ExactField& sum);

/// V and E for each panel, padded like PanelColumns.
struct PanelSamples {
  std::vector<double> potential, x, y, z;

  explicit PanelSamples(const PanelColumns<double>& of)
      : potential(of.padded_count()), x(potential), y(potential), z(potential) {}
  FieldSample operator[](std::size_t i) const { return {potential[i], {x[i], y[i], z[i]}}; }
};

/// Adds `weight` times the field of each panel at `point` to its own sample.
void add_each_panel(const PanelColumns<double>& columns, Double3 point, double weight, PanelSamples& samples);

/// Adds the field of the listed panels to `batch.sums`, in single precision where that resolves the batch.
/// Other sources are skipped.
void add_panels_to_batch(const ExtendedSources& sources, std::span<const std::uint32_t> listed,
                         PointBatch& batch);

}  // namespace efield
