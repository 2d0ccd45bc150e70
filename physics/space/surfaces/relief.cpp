#include "physics/space/surfaces/relief.hpp"

#include <algorithm>
#include <cmath>

namespace efield {

Relief::Relief(const Sources& sources, const Viewport& slice, double middle, double range, double top,
               FieldEvaluator& evaluator, const Progress& progress)
    : axes_(slice.view.slice.axes()), plane_(slice.view.in_slice_axes().centre.z), top_(top) {
  const glm::dvec3 centre = slice.view.in_slice_axes().centre,
                   half(0.5 * slice.size() * slice.pixel_size(), 0);
  const double cells = sources.cost() > 20'000 ? 40 : 130;
  Lattice lattice = even_lattice({-half, half}, 2 * std::sqrt(half.x * half.y) / cells);
  for (int axis = 0; axis < 3; ++axis) {
    for (double& plane : lattice.planes[axis]) plane += centre[axis];
  }
  volume_ = sample_volume(sources, std::move(lattice), evaluator, progress);
  for (const double volts : volume_.potentials) {
    const double share = std::clamp((volts - middle) / range, -100.0, 100.0);
    heights_.push_back(top * share / std::pow(1 + std::pow(share, 6), 1.0 / 6));
  }
  const std::size_t columns = volume_.lattice.planes[0].size(), count = heights_.size();
  SurfaceGrid grid{columns};
  for (std::size_t i = 0; i < count; ++i) {
    const double rise_x =
        heights_[i % columns + 1 < columns ? i + 1 : i] - heights_[i % columns > 0 ? i - 1 : i];
    const double rise_y =
        heights_[i + columns < count ? i + columns : i] - heights_[i >= columns ? i - columns : i];
    grid.nodes.push_back(
        {axes_.to_world(to_glm(volume_.lattice.node(i)) + glm::dvec3(0, 0, heights_[i])),
         axes_.to_world(glm::normalize(glm::dvec3(-rise_x, -rise_y, 2 * std::max(cell(), 1e-6 * top))))});
  }
  mesh_ = mesh_of({grid});
}

bool Relief::covers(glm::dvec3 point) const {
  const auto& planes = volume_.lattice.planes;
  const glm::dvec3 local = axes_.to_local(point);
  return local.x >= planes[0].front() && local.x <= planes[0].back() && local.y >= planes[1].front() &&
         local.y <= planes[1].back();
}

glm::dvec3 Relief::over(glm::dvec3 point) const {
  const glm::dvec3 local = axes_.to_local(point);
  std::array<std::size_t, 2> first{};
  glm::dvec2 share(0);
  for (int axis = 0; axis < 2; ++axis) {
    const std::vector<double>& planes = volume_.lattice.planes[axis];
    const auto cells = static_cast<double>(planes.size() - 1);
    const double place = std::fmin(
        std::fmax(cells * (local[axis] - planes.front()) / (planes.back() - planes.front()), 0), cells);
    first[axis] = std::min(static_cast<std::size_t>(place), planes.size() - 2);
    share[axis] = place - static_cast<double>(first[axis]);
  }
  const std::size_t columns = volume_.lattice.planes[0].size();
  const double* corner = &heights_[first[1] * columns + first[0]];
  const double height = std::lerp(std::lerp(corner[0], corner[1], share.x),
                                  std::lerp(corner[columns], corner[columns + 1], share.x), share.y);
  return point + (plane_ + height - local.z) * axes_.towards;
}

std::optional<glm::dvec3> Relief::under_ray(glm::dvec3 point, glm::dvec3 direction) const {
  constexpr int kSteps = 1000;
  const double reach = 8 * top_;
  const auto clearance = [&](glm::dvec3 at) { return glm::dot(at - over(at), axes_.towards); };
  for (int step = kSteps; step > -kSteps; --step) {
    const glm::dvec3 from = point + reach * step / kSteps * direction, to = from - reach / kSteps * direction;
    const double before = clearance(from), after = clearance(to);
    if (!covers(from) || (before > 0) == (after > 0)) continue;
    const glm::dvec3 hit = glm::mix(from, to, before / (before - after));
    return axes_.to_world({glm::dvec2(axes_.to_local(hit)), plane_});
  }
  return std::nullopt;
}

}  // namespace efield
