#include "figure/space/depth_canvas.hpp"

#include <cmath>
#include <span>
#include "platform/parallel.hpp"

namespace efield {
namespace {

constexpr std::size_t kStrata = 1024;

}  // namespace

DepthCanvas::DepthCanvas(Canvas& canvas, const Bounds& region)
    : canvas_(canvas),
      region_(region),
      slice_centre_(canvas.viewport().view.slice_centre()),
      strata_(2 * kStrata) {
  const View& view = canvas.viewport().view;
  const glm::dvec3 towards = canvas.projection().axes().towards,
                   normal = canvas.projection().slice_axes().towards;
  const double facing = glm::dot(towards, normal);
  depth_axis_ = towards / view.height;
  height_axis_ = std::copysign(1 / view.height, facing) * normal;
  if (view.camera.mode != ViewMode::landscape) return;
  // On a relief, a thing is hidden only by ground that is nearer on the map, whatever their heights.
  const glm::dvec3 level = towards - facing * normal;
  depth_axis_ = (glm::length(level) > 1e-3 ? glm::normalize(level) : towards) / view.height;
  height_axis_ = glm::dvec3(0);
}

Projected DepthCanvas::project(glm::dvec3 point) const {
  return {canvas_.projection().pixel_of_placed(point),
          glm::dot(point - canvas_.viewport().view.centre, depth_axis_),
          glm::dot(point - slice_centre_, height_axis_)};
}

DepthCanvas::Stratum& DepthCanvas::stratum_at(double depth, bool behind_slice) {
  // The strata are thinnest about the view's centre, and reach any distance.
  const double share = std::fmin(std::fmax(0.5 + 0.5 * depth / (1 + std::abs(depth)), 0), 1);
  return strata_[static_cast<std::size_t>(share * (kStrata - 1)) + (behind_slice ? 0 : kStrata)];
}

void DepthCanvas::add_ball(glm::dvec3 centre, double radius, Colour fill, Colour ink, float sign) {
  const auto [at, depth, height] = project(centre);
  if (!canvas_.viewport().shows(at, radius)) return;
  // Forward by most of its radius, so that it hides the lines that start within it.
  const double size = radius / canvas_.viewport().height,
               forward = canvas_.projection().relief() ? 2.5 * size : 0.8 * size;
  stratum_at(depth + forward, is_behind_slice(height + 0.5 * size))
      .balls.markers.push_back({at, static_cast<float>(radius), sign, fill, ink});
}

void DepthCanvas::draw_in_parts(std::size_t count,
                                const std::function<void(DepthCanvas&, std::size_t)>& draw) {
  const std::size_t first = parts_.size();
  parts_.resize(first + count);
  const auto draw_part = [&](std::size_t i) {
    DepthCanvas part(canvas_, region_);
    draw(part, i);
    parts_[first + i] = std::move(part.strata_);
  };
  parallel_for(count, draw_part, {.uneven = true});
}

void DepthCanvas::flush(bool behind_slice) {
  std::vector<Stratum*> strata{strata_.data()};
  for (std::vector<Stratum>& part : parts_) strata.push_back(part.data());
  for (std::size_t i = behind_slice ? 0 : kStrata; i < (behind_slice ? kStrata : 2 * kStrata); ++i) {
    for (Stratum* of_part : strata) {
      if (!of_part[i].facets.triangles.empty()) canvas_.add(std::move(of_part[i].facets));
    }
    for (Stratum* of_part : strata) {
      for (Item& item : of_part[i].items) canvas_.add(std::move(item));
    }
    for (Stratum* of_part : strata) {
      if (!of_part[i].balls.markers.empty()) canvas_.add(std::move(of_part[i].balls));
    }
  }
}

}  // namespace efield
