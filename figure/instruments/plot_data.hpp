// The numbers behind the plots, which are also what their CSV files hold.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "physics/dynamics/recording.hpp"
#include "scene/units/quantity.hpp"

namespace efield {

struct Column {
  std::string name;
  std::string unit;  ///< Of `values`.
  Dimension dimension = Dimension::none;
  std::vector<double> values;
};

/// The first column is the horizontal axis.
using PlotData = std::vector<Column>;

/// Distance from A, V, E along the line, and |E|.
PlotData profile_data(const Snapshot& snapshot, const Instrument& plot, double z);

/// Time, then kinetic, potential and total energy.
PlotData energy_data(std::span<const EnergySample> samples, ForceLaw law, bool electronvolts);

/// What the plot shows until there is a run: the snapshot's energy, or for a large scene nothing.
std::vector<EnergySample> present_energy(const Snapshot& snapshot);

void save_csv(const PlotData& data, const std::filesystem::path& path);

}  // namespace efield
