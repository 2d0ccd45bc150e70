#include <algorithm>
#include <glm/common.hpp>

#include "figure/layers/layers.hpp"
#include "physics/bodies/contact.hpp"
#include "physics/measure/body_force.hpp"
#include "physics/measure/energy.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr std::size_t kMostPairs = 50'000'000;
constexpr std::size_t kMostArrows = 200;
constexpr std::size_t kMostParts = 10;
constexpr std::size_t kMostNamedArrows = 12;
constexpr std::size_t kMostBodyArrows = 8;

/// Draws the arrow for a force in units of the scale, from `clearance` pixels beyond `centre`. An arrow that
/// had to be shortened is dashed. Returns its tip, or none if it is too short to draw.
std::optional<Point> draw_force(Canvas& canvas, Point centre, double clearance, glm::dvec3 force, Pen pen) {
  const Point along = canvas.projection().direction(force);
  const double size = glm::length(along);
  if (!(size > 0.02)) return std::nullopt;
  const Point direction = glm::normalize(along);
  const Point from = centre + clearance * direction;
  const Point to = from + canvas.px(kForceArrowLength) * std::min(size, kLongestForceArrow) * direction;
  if (size > kLongestForceArrow) pen.dash = 9;
  pen.outlined = true;
  canvas.arrow(from, to, pen);
  for (const double share : {0.2, 0.5, 0.8})
    canvas.reserve(Rect::around(from + std::min(share, canvas.px(40) / glm::distance(from, to)) * (to - from),
                                Point(canvas.px(10))));
  return to;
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
    if (on == nullptr || on->pivot || (force.from && from == nullptr)) continue;
    Pen pen{canvas.theme().force, 3.4};
    if (from != nullptr) {
      pen = {canvas.theme().series[from->q < 0 ? 1 : 0], 2};
      canvas.line(canvas.to_pixel(on->position), canvas.to_pixel(from->position),
                  {pen.colour.faded(0.7), 1, 3});
    }
    const Point centre = canvas.to_pixel(on->position);
    const auto tip = draw_force(canvas, centre, charges.radius(*on), force.newtons / scales.force, pen);
    // On a moving charge a bare arrow would be taken for its velocity.
    if (!tip || from != nullptr || on->fixed || on->velocity == glm::dvec3(0) ||
        forces.size() > kMostNamedArrows)
      continue;
    const TextStyle text_style{pen.colour, 14};
    if (glm::distance(*tip, centre) > canvas.px(30))
      canvas.tag(Rect::around(*tip + canvas.px(13) * glm::normalize(*tip - centre),
                              canvas.tag_size("F", text_style)),
                 "F", text_style);
  }
}

std::vector<BodyArrow> measure_body_forces(const SolvedWorld& solved) {
  std::vector<BodyArrow> forces;
  const Bodies& bodies = solved.world.bodies;
  const std::size_t first = std::ranges::count_if(bodies, &Body::is_charged);
  for (std::size_t i = first; i < bodies.size() && bodies.size() - first <= kMostBodyArrows; ++i) {
    // The arrow of a plate that presses on a slab would dwarf the pull on the slab.
    const auto is_pressed = [&](const Body& other) {
      return other.is_dielectric() &&
             contact_between(other, bodies[i], solved.field.law) == Contact::touching;
    };
    if (bodies[i].shape.is<Plane>() || (bodies[i].is_conductor() && std::ranges::any_of(bodies, is_pressed)))
      continue;
    // Where the pulls on its sides cancel, the solver's error is left, which must not be scaled up to an
    // arrow.
    const BodyForce force = force_on_body(solved, i);
    if (glm::length(force.newtons) > 1e-4 * force.gross)
      forces.push_back({bodies[i].id, force.newtons, force.is_inaccurate});
  }
  return forces;
}

void draw_body_forces(Canvas& canvas, const World& world, std::span<const BodyArrow> forces,
                      std::optional<double> scale) {
  double largest = 0;
  for (const BodyArrow& force : forces) largest = std::max(largest, glm::length(force.newtons));
  const TextStyle text_style{canvas.theme().force, 14};
  for (const BodyArrow& force : forces) {
    const Body* body = world.find_body(force.on);
    if (body == nullptr || !canvas.concealed().shows_value(Thing::body(force.on))) continue;
    const Point centre = canvas.to_pixel(body->shape.bounds().centre());
    const auto tip = draw_force(canvas, centre, 0, force.newtons / scale.value_or(1.5 * largest),
                                {canvas.theme().force, 3.4});
    if (!tip) continue;
    const std::string text =
        (force.is_inaccurate ? "roughly " : "") +
        format_quantity(glm::length(force.newtons), under(world.constants.law, Dimension::force));
    // Beside the arrow, so that it hides no part of it.
    const Point size = canvas.tag_size(text, text_style), along = glm::normalize(*tip - centre),
                across(-along.y, along.x);
    const Point offset = across * (0.5 * glm::dot(glm::abs(across), size) + canvas.px(10));
    for (const Point side : {offset, -offset}) {
      const Rect rect = Rect::around(0.5 * (centre + *tip) + side, size);
      if (!canvas.is_free(rect)) continue;
      canvas.tag(rect, text, text_style);
      break;
    }
  }
}

}  // namespace efield
