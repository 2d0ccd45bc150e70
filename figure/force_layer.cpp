#include <algorithm>

#include "figure/layers.hpp"
#include "physics/energy.hpp"

namespace efield {
namespace {

constexpr double kLongest = 3.5;  // standard lengths
constexpr std::size_t kMostPairs = 1'000'000;
constexpr std::size_t kMostArrows = 200;
constexpr std::size_t kMostParts = 10;

/// Starts at the marker's rim. An arrow that had to be cut short is dashed.
void draw_force(Canvas& canvas, const Charge& on, glm::dvec3 force, const MarkerSizes& sizes,
                const Scales& scales, Pen pen) {
  const Point along(force.x, -force.y);
  const double size = glm::length(along) / scales.force;
  if (!(size > 0.02)) return;
  const Point direction = glm::normalize(along);
  const Point from = canvas.to_pixel(on.position) + sizes.radius(on) * direction;
  const Point to = from + canvas.px(kForceArrowLength) * std::min(size, kLongest) * direction;
  if (size > kLongest) pen.dash = 9;
  pen.cased = true;
  canvas.arrow(from, to, pen);
  for (const double share : {0.2, 0.5, 0.8})
    canvas.reserve(Rect::around(from + std::min(share, canvas.px(40) / glm::distance(from, to)) * (to - from),
                                Point(canvas.px(10))));
}

void draw_parts(Canvas& canvas, const World& world, const Charge& on, const MarkerSizes& sizes,
                const Scales& scales) {
  std::vector<std::pair<glm::dvec3, const Charge*>> parts;
  for (const Charge& from : world.charges) {
    if (&from != &on && from.source_q() != 0)
      parts.emplace_back(pair_interaction(world.constants, on, from).force, &from);
  }
  if (parts.size() < 2) return;
  const auto shown = parts.begin() + static_cast<std::ptrdiff_t>(std::min(parts.size(), kMostParts));
  std::ranges::partial_sort(parts, shown, {},
                            [](const auto& part) { return -glm::dot(part.first, part.first); });
  std::for_each(parts.begin(), shown, [&](const auto& part) {
    const Colour colour = canvas.theme().series[part.second->q < 0 ? 1 : 0];
    canvas.line(canvas.to_pixel(on.position), canvas.to_pixel(part.second->position),
                {colour.faded(0.7), 1, 3});
    draw_force(canvas, on, part.first, sizes, scales, {colour, 2});
  });
}

}  // namespace

void draw_net_force(Canvas& canvas, const World& world, std::size_t index, const MarkerSizes& sizes,
                    const Scales& scales) {
  draw_force(canvas, world.charges[index], interaction_of(world, index).force, sizes, scales,
             {canvas.theme().force, 3.4});
}

void draw_forces(Canvas& canvas, const World& world, const MarkerSizes& sizes, const Scales& scales,
                 std::optional<std::size_t> selected) {
  if (selected) draw_parts(canvas, world, world.charges[*selected], sizes, scales);
  const bool all = sizes.in_view() <= kMostArrows && sizes.in_view() * world.charges.size() <= kMostPairs;
  for (std::size_t i = 0; i < world.charges.size(); ++i) {
    if (i == selected || (all && canvas.viewport().shows(canvas.to_pixel(world.charges[i].position))))
      draw_net_force(canvas, world, i, sizes, scales);
  }
}

}  // namespace efield
