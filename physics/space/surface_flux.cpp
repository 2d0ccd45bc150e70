#include "physics/space/surface_flux.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "kernels/field/cpu/exact_field.hpp"
#include "platform/loop_journal.hpp"

namespace efield {
namespace {

/// Where a running total passes `target`: the index of that weight, and the share of it that is used.
std::pair<std::size_t, double> place_among(std::span<const double> weights, double target) {
  std::size_t last = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    if (target < weights[i]) return {i, target / weights[i]};
    target -= weights[i], last = i;
  }
  return {last, 0.5};
}

std::vector<double> weights_of(const SurfaceFlux& flux, double sign) {
  std::vector<double> weights;
  for (const SurfaceGrid& grid : flux.grids) {
    for (std::size_t cell = 0; cell < grid.cell_count(); ++cell)
      weights.push_back(std::max(sign * flux.densities[weights.size()], 0.0) * grid.area_of(cell));
  }
  return weights;
}

/// The samples miss some of the charge at a sharp edge, so they are scaled to the net charge where that
/// is most of it.
void scale_to(double net, SurfaceFlux& flux) {
  const double leaving = flux.total(1), arriving = flux.total(-1), measured = leaving - arriving;
  if (std::abs(measured) <= 0.5 * (leaving + arriving) || net / measured < 0.5) return;
  for (double& density : flux.densities) density *= net / measured;
}

}  // namespace

double SurfaceFlux::total(double sign) const {
  const std::vector<double> weights = weights_of(*this, sign);
  return std::accumulate(weights.begin(), weights.end(), 0.0);
}

std::vector<SurfaceGrid::Node> SurfaceFlux::spread(int count, double sign) const {
  struct Row {
    const SurfaceGrid* grid;
    std::size_t first_cell;
    std::span<const double> weights;
  };
  const std::vector<double> weights = weights_of(*this, sign);
  std::vector<Row> rows;
  std::vector<double> totals;
  std::span<const double> rest = weights;
  for (const SurfaceGrid& grid : grids) {
    for (std::size_t cell = 0; cell < grid.cell_count(); cell += grid.columns - 1) {
      const Row& row = rows.emplace_back(Row{&grid, cell, rest.first(grid.columns - 1)});
      totals.push_back(std::accumulate(row.weights.begin(), row.weights.end(), 0.0));
      rest = rest.subspan(grid.columns - 1);
    }
  }
  const double whole = std::accumulate(totals.begin(), totals.end(), 0.0);
  std::vector<SurfaceGrid::Node> points;
  for (int i = 0; i < count && whole > 0; ++i) {
    const auto [row, up] = place_among(totals, whole * (i + 0.5) / count);
    const auto [column, across] = place_among(rows[row].weights, totals[row] * even_sequence(i));
    points.push_back(rows[row].grid->within(rows[row].first_cell + column, {across, up}));
  }
  return points;
}

SurfaceFlux flux_through(const SolvedWorld& solved, SurfaceGrids grids, double height,
                         const Progress& progress) {
  std::vector<std::pair<const SurfaceGrid*, std::size_t>> cells;
  for (const SurfaceGrid& grid : grids) {
    for (std::size_t cell = 0; cell < grid.cell_count(); ++cell) cells.emplace_back(&grid, cell);
  }
  const auto density = [&](std::size_t i) {
    const auto [on, normal] = cells[i].first->within(cells[i].second, {0.5, 0.5});
    const glm::dvec3 at = solved.world.constants.project_for_law(on + height * normal);
    if (solved.boundary.shielded_potential(at)) return 0.0;
    const Double3 field = exact_field(solved.field, plain(at), SIZE_MAX, Wanted::field).sample.field;
    return solved.boundary.media.at(at) * glm::dot(to_glm(field), normal) / (4 * std::numbers::pi);
  };
  std::vector<double> densities = parallel_map(cells.size(), density, progress);
  return {std::move(grids), std::move(densities)};
}

double skin_of(const Body& body, const Bounds& region) {
  return std::min(0.003 * (body.shape.is<Plane>() ? 0.3 * region.extent() : body.size()),
                  0.02 * region.extent());
}

std::vector<SurfaceFlux> flux_from_bodies(const SolvedWorld& solved, const Bounds& region,
                                          const Progress& progress) {
  const World& world = solved.world;
  std::vector<SurfaceFlux> fluxes(world.bodies.size());
  for (std::size_t i = 0; i < fluxes.size() && !solved.field.empty(); ++i) {
    const Body& body = world.bodies[i];
    if (body.is_dielectric()) continue;
    fluxes[i] =
        flux_through(solved, grids_of(body, world.constants, region), skin_of(body, region), progress);
    if (!body.shape.is<Plane>() && world.constants.law == ForceLaw::point)
      scale_to(world.constants.strength_of(body.is_conductor() ? solved.boundary.shown_state(i).q : body.q),
               fluxes[i]);
  }
  return fluxes;
}

}  // namespace efield
