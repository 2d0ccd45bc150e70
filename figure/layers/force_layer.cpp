#include <algorithm>

#include "figure/layers/layers.hpp"
#include "physics/measure/energy.hpp"

namespace efield {
namespace {

constexpr double kLongest = 3.5;  // in multiples of kForceArrowLength
constexpr std::size_t kMostPairs = 50'000'000;
constexpr std::size_t kMostArrows = 200;
constexpr std::size_t kMostParts = 10;

/// Draws a force arrow from the marker's rim. An arrow that had to be shortened is dashed.
void draw_force(Canvas& canvas, const Charge& on, glm::dvec3 force, const ChargesInView& charges,
                const Scales& scales, Pen pen) {
  const Point along(force.x, -force.y);
  const double size = glm::length(along) / scales.force;
  if (!(size > 0.02)) return;
  const Point direction = glm::normalize(along);
  const Point from = canvas.to_pixel(on.position) + charges.radius(on) * direction;
  const Point to = from + canvas.px(kForceArrowLength) * std::min(size, kLongest) * direction;
  if (size > kLongest) pen.dash = 9;
  pen.outlined = true;
  canvas.arrow(from, to, pen);
  for (const double share : {0.2, 0.5, 0.8})
    canvas.reserve(Rect::around(from + std::min(share, canvas.px(40) / glm::distance(from, to)) * (to - from),
                                Point(canvas.px(10))));
}

std::vector<Force> largest_parts(const World& world, const Charge& on) {
  std::vector<Force> parts;
  for (const Charge& from : world.charges) {
    if (&from != &on && from.source_q() != 0)
      parts.push_back({on.id, pair_interaction(world.constants, on, from).force, from.id});
  }
  if (parts.size() < 2) return {};
  const auto shown = parts.begin() + static_cast<std::ptrdiff_t>(std::min(parts.size(), kMostParts));
  std::ranges::partial_sort(parts, shown, {},
                            [](const Force& part) { return -glm::dot(part.newtons, part.newtons); });
  return {parts.begin(), shown};
}

}  // namespace

std::vector<Force> measure_forces(const ChargesInView& charges, std::optional<ChargeId> selected) {
  const World& world = charges.snapshot()->world;
  std::vector<Force> forces;
  const auto add_net = [&](std::size_t i) {
    forces.push_back({world.charges[i].id, interaction_of(*charges.snapshot(), i).force});
  };
  const auto chosen = selected ? world.index_of(*selected) : std::nullopt;
  if (chosen) {
    forces = largest_parts(world, world.charges[*chosen]);
    add_net(*chosen);
  }
  if (charges.count() > kMostArrows || std::uint64_t{charges.count()} * world.charges.size() > kMostPairs)
    return forces;
  charges.for_each_drawn([&](const DrawnCharge& drawn) {
    if (drawn.index != chosen && charges.viewport().shows(drawn.at)) add_net(drawn.index);
  });
  return forces;
}

void draw_forces(Canvas& canvas, std::span<const Force> forces, const ChargesInView& charges,
                 const Scales& scales) {
  const World& world = charges.snapshot()->world;
  for (const Force& force : forces) {
    const Charge* on = world.find(force.on);
    const Charge* from = force.from ? world.find(*force.from) : nullptr;
    if (on == nullptr || (force.from && from == nullptr)) continue;
    Pen pen{canvas.theme().force, 3.4};
    if (from != nullptr) {
      pen = {canvas.theme().series[from->q < 0 ? 1 : 0], 2};
      canvas.line(canvas.to_pixel(on->position), canvas.to_pixel(from->position),
                  {pen.colour.faded(0.7), 1, 3});
    }
    draw_force(canvas, *on, force.newtons, charges, scales, pen);
  }
}

}  // namespace efield
