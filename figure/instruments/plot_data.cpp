#include "figure/instruments/plot_data.hpp"

#include <algorithm>

#include "kernels/field/cpu/exact_field.hpp"
#include "scene/io/csv_writer.hpp"

namespace efield {

PlotData profile_data(const Snapshot& snapshot, const Instrument& plot, double z) {
  PlotData data{{"distance", "m", Dimension::length},
                {"V", "V", Dimension::voltage},
                {"E along", "V/m", Dimension::field},
                {"|E|", "V/m", Dimension::field}};
  const double length = glm::distance(plot.a, plot.b);
  if (length == 0) return data;
  const Sources& sources = snapshot.field;
  const std::size_t pieces = std::clamp<std::size_t>(2'000'000 / (sources.cost() + 1), 40, 400);
  const glm::dvec3 along((plot.b - plot.a) / length, 0);
  for (std::size_t i = 0; i <= pieces; ++i) {
    const double distance = length * static_cast<double>(i) / static_cast<double>(pieces);
    const glm::dvec3 at = glm::dvec3(plot.a, z) + distance * along;
    const auto shield = snapshot.boundary.shielded_potential(at);
    const FieldSample sample = shield ? FieldSample{*shield} : exact_field(sources, plain(at)).sample;
    data[0].values.push_back(distance);
    data[1].values.push_back(sample.potential);
    data[2].values.push_back(glm::dot(to_glm(sample.field), along));
    data[3].values.push_back(glm::length(to_glm(sample.field)));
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

std::vector<EnergySample> present_energy(const Snapshot& snapshot) {
  if (is_large_scene(snapshot.world)) return {};
  return {{snapshot.time, measure_energies(snapshot)}};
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
