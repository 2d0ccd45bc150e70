// The numbers behind the plots, which are also what their CSV files hold.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "physics/measure/measurement.hpp"
#include "scene/units/quantity.hpp"

namespace efield {

struct Column {
  std::string name;
  std::string unit;  ///< The unit of `values`.
  Dimension dimension = Dimension::none;
  std::vector<double> values;
};

/// The first column is the horizontal axis.
using PlotData = std::vector<Column>;

/// Distance from A, V, E along the line, and |E|.
PlotData profile_data(std::span<const ProfileSample> samples);

/// Time, then kinetic, potential and total energy.
PlotData energy_data(std::span<const EnergySample> samples, ForceLaw law, bool electronvolts);

void save_csv(const PlotData& data, const std::filesystem::path& path);

}  // namespace efield
