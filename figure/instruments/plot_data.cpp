#include "figure/instruments/plot_data.hpp"

#include <algorithm>

#include "scene/io/csv_writer.hpp"

namespace efield {

PlotData profile_data(std::span<const ProfileSample> samples) {
  PlotData data{{"distance", "m", Dimension::length},
                {"V", "V", Dimension::voltage},
                {"E along", "V/m", Dimension::field},
                {"|E|", "V/m", Dimension::field}};
  for (const ProfileSample& sample : samples) {
    data[0].values.push_back(sample.distance);
    data[1].values.push_back(sample.potential);
    data[2].values.push_back(sample.along);
    data[3].values.push_back(sample.strength);
  }
  return data;
}

PlotData energy_data(std::span<const EnergySample> samples, ForceLaw law, bool electronvolts) {
  const Dimension energy = under(law, Dimension::energy);
  const std::string unit =
      std::string(electronvolts ? "eV" : "J") + (energy == Dimension::energy ? "" : "/m");
  const double per_joule = electronvolts ? 1 / kElementaryCharge : 1;
  PlotData data{{"time", "s", Dimension::time},
                {"kinetic", unit, energy},
                {"potential", unit, energy},
                {"total", unit, energy}};
  for (const EnergySample& sample : samples) {
    data[0].values.push_back(sample.time);
    data[1].values.push_back(per_joule * sample.energies.kinetic);
    data[2].values.push_back(per_joule * sample.energies.potential);
    data[3].values.push_back(per_joule * (sample.energies.kinetic + sample.energies.potential));
  }
  return data;
}

void save_csv(const PlotData& data, const std::filesystem::path& path) {
  std::vector<std::string> header;
  for (const Column& column : data) header.push_back(column.name + " (" + column.unit + ")");
  CsvWriter csv(path, header);
  std::vector<double> row(data.size());
  for (std::size_t i = 0; i < data[0].values.size(); ++i) {
    std::ranges::transform(data, row.begin(), [&](const Column& column) { return column.values[i]; });
    csv.add_row(row);
  }
  csv.commit();
}

}  // namespace efield
