#include "physics/space/surfaces/volume.hpp"

#include <algorithm>
#include <cmath>

#include "platform/loop_journal.hpp"

namespace efield {
namespace {

void fit_planes(std::vector<double>& planes, const std::vector<double>& wanted) {
  const double cell = planes[1] - planes[0];
  const std::size_t most = planes.size() * 3 / 2;
  std::vector<double> pinned{planes.front(), planes.back()};
  for (const double place : wanted) {
    if (place <= planes.front() || place >= planes.back()) continue;
    const auto after = std::ranges::lower_bound(planes, place);
    const auto nearest = *after - place < place - after[-1] ? after : after - 1;
    if (std::ranges::count(pinned, *nearest) == 0) {
      pinned.push_back(*nearest = place);
    } else if (std::abs(*nearest - place) > 1e-6 * cell && planes.size() < most) {
      pinned.push_back(*planes.insert(after, place));
    }
  }
}

}  // namespace

Volume sample_volume(const Sources& sources, Lattice lattice, FieldEvaluator& evaluator,
                     const Progress& progress) {
  if (progress.journal == nullptr) {
    std::vector<double> potentials = evaluator.potentials(sources, lattice);
    return {std::move(lattice), std::move(potentials)};
  }
  const auto& [xs, ys, zs] = lattice.planes;
  const auto sample_row = [&](std::size_t row) {
    return evaluator.potentials(sources, {{xs, {ys[row % ys.size()]}, {zs[row / ys.size()]}}});
  };
  Volume volume{lattice};
  for (const std::vector<double>& row : parallel_map(ys.size() * zs.size(), sample_row, progress))
    volume.potentials.insert(volume.potentials.end(), row.begin(), row.end());
  return volume;
}

Lattice even_lattice(const Bounds& box, double cell) {
  Lattice lattice;
  for (int axis = 0; axis < 3; ++axis) {
    const double cells = std::ceil(box.size()[axis] / cell - 1e-6);
    lattice.planes[axis] = {box.low[axis]};
    for (double i = 1; i <= cells; ++i)
      lattice.planes[axis].push_back(std::lerp(box.low[axis], box.high[axis], i / cells));
  }
  return lattice;
}

Lattice lattice_through_sources(const SolvedWorld& solved, const Bounds& box, double cell) {
  Lattice lattice = even_lattice(box, cell);
  if (is_large_scene(solved.world) || solved.world.is_molecule()) return lattice;
  for (int axis = 0; axis < (solved.field.law == ForceLaw::line ? 2 : 3); ++axis) {
    std::vector<double> wanted;
    wanted.reserve(solved.field.points.size() + solved.world.bodies.size());
    for (std::size_t i = 0; i < solved.field.points.size(); ++i)
      wanted.push_back(to_glm(solved.field.points[i].position)[axis]);
    for (const Body& body : solved.world.bodies) wanted.push_back(body.shape.bounds().centre()[axis]);
    if (lattice.planes[axis].size() > 1) fit_planes(lattice.planes[axis], wanted);
  }
  return lattice;
}

}  // namespace efield
