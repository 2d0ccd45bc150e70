// The numbers behind the plots, which are also what their CSV files hold.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "physics/recording.hpp"
#include "scene/quantity.hpp"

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

/// Time, then kinetic, potential and total energy. Without a recording it has the snapshot's values alone,
/// or for a crowd none.
PlotData energy_data(const Snapshot& snapshot, const Recording* recording, bool electronvolts);

void save_csv(const PlotData& data, const std::filesystem::path& path);

}  // namespace efield
