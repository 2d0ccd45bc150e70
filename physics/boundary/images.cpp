#include "physics/boundary/images.hpp"

#include <algorithm>
#include <optional>

#include "physics/quadrature.hpp"

namespace efield {
namespace {

/// The image of a charge in the surface, if that were alone. The charge is kept `least_gap` from it.
ExtendedSource image_in(const RoundSurface& surface, const PointSource& charge, double least_gap = 0) {
  const Double3 offset = charge.position - surface.centre;
  const double distance = norm(offset);
  if (surface.inner)
    return surface.source(std::min(1.0, (surface.radius - least_gap) / distance) * offset, -charge.strength);
  const double ratio = surface.radius / std::max(distance, surface.radius + least_gap);
  return surface.source(ratio * surface.radius / distance * offset,
                        -(surface.law == ForceLaw::line ? 1 : ratio) * charge.strength);
}

/// How near an image's pole is to its surface: 0 at the centre, and 1 on the surface.
double shallowness(const ExtendedSource& image) { return norm(image.arm) / image.radius; }

/// The point charge that has the image's field in the surface's region. None if that field is zero.
std::optional<PointSource> seen_as_charge(const RoundSurface& surface, const ExtendedSource& image) {
  if (!surface.inner) return PointSource{surface.centre + image.arm, image.strength};
  if (shallowness(image) < 1e-9) return std::nullopt;
  return PointSource{surface.centre + surface.inverted(image.arm),
                     image.strength / (surface.law == ForceLaw::line ? 1 : shallowness(image))};
}

/// Reflects an image in `own` back and forth between `other` and `own`. The poles converge on the pair's
/// limit points, whose images are among the boundary elements, so it stops when they have all but arrived.
void add_reflections(const ExtendedSource& first, const RoundSurface& own, const RoundSurface& other,
                     std::size_t most, std::vector<ImageCharge>& images) {
  constexpr double kTolerance = 1e-5, kLeastShallowness = 0.25;
  const RoundSurface *from = &own, *to = &other;
  ExtendedSource image = first, before = first;
  for (std::size_t count = 0; count < most; ++count, std::swap(from, to)) {
    const std::optional<PointSource> charge = seen_as_charge(*from, image);
    if (!charge) return;
    const ExtendedSource next = image_in(*to, *charge);
    const double move = norm(next.arm - before.arm) / (next.radius - norm(next.arm));
    if (count == 0 ? shallowness(next) < kLeastShallowness
                   : move * std::abs(next.strength / first.strength) < kTolerance)
      return;
    images.push_back({next, to->body});
    before = std::exchange(image, next);
  }
}

/// A dielectric answers a charge with a fraction of a conductor's image and, on a sphere, with a line of
/// images from there to the centre (Neumann, 1883). The evenly charged element makes up their total.
void add_dielectric_images(ExtendedSource image, const RoundSurface& surface,
                           std::vector<ImageCharge>& images) {
  const auto [outside, inside] = surface.sides;
  image.strength *= (surface.inner ? outside - inside : inside - outside) / (inside + outside);
  images.push_back({image, surface.body});
  if (surface.law == ForceLaw::line || shallowness(image) < 1e-9) return;
  // The line's density goes as t^(power - 1), at the share t of the way from the centre. Steps in √t shorten
  // towards the surface.
  const double power = outside / (inside + outside),
               total = (surface.inner ? 1 - power : -power) * image.strength;
  for (double from = 0, to = 0; from < 1; from = to) {
    to = 1 - from > 4 * (1 - shallowness(image)) ? 1 - 0.2 * (1 - from) : 1;
    for (int i = 0; i < 2 * kGaussPairs; ++i) {
      const GaussNode node = gauss_node(i / 2);
      const double root = std::lerp(from, to, 0.5 + (i % 2 - 0.5) * node.at);
      images.push_back({surface.source(root * root * image.arm,
                                       total * (to - from) * node.weight * std::pow(root, 2 * power - 1)),
                        surface.body});
    }
  }
}

/// Appends Gauss nodes for the part of a wire from `from` to `to`, as point charges. The nearer the surface,
/// the closer they lie, down to panels of `shortest`.
template <class Form>
void add_wire_nodes(const ExtendedSource& wire, const RoundSurface& surface, double from, double to,
                    double shortest, std::vector<PointSource>& nodes) {
  constexpr double kPanelInGaps = 5;
  const double middle = 0.5 * (from + to), half = 0.5 * (to - from), length = 2 * half * Form::length(wire);
  double gap = HUGE_VAL;
  for (const double share : {from, middle - 0.5 * half, middle, middle + 0.5 * half, to})
    gap = std::min(gap, surface.gap_to(wire.centre + Form::at(wire, share)));
  if (half > 0.25 || length > std::max(shortest, std::min(kPanelInGaps * gap, gap + surface.radius))) {
    add_wire_nodes<Form>(wire, surface, from, middle, shortest, nodes);
    return add_wire_nodes<Form>(wire, surface, middle, to, shortest, nodes);
  }
  for (int pair = 0; pair < kGaussPairs; ++pair) {
    const GaussNode node = gauss_node(pair);
    for (const double side : {-half, half})
      nodes.push_back(
          {wire.centre + Form::at(wire, middle + side * node.at), half * node.weight * wire.strength});
  }
}

/// Point charges that stand for the wires near a surface. They are coarsened until there are at most `most`,
/// or as few as the wires allow.
std::vector<PointSource> wire_nodes(std::span<const ExtendedSource> wires, const RoundSurface& surface,
                                    std::size_t most) {
  std::vector<PointSource> nodes;
  for (int halvings = 12; halvings >= 0 && (nodes.empty() || nodes.size() > most); --halvings) {
    nodes.clear();
    const double shortest = std::ldexp(surface.radius, -halvings);
    for (const ExtendedSource& wire : wires) {
      (wire.kind == ExtendedSource::Kind::ring
           ? add_wire_nodes<RingForm>
           : add_wire_nodes<RodForm>)(wire, surface, 0, 1, shortest, nodes);
    }
  }
  return nodes;
}

}  // namespace

void add_images_of(const PointSource& charge, double radius, const RoundSurfaces& surfaces,
                   ImageLimits limits, std::vector<ImageCharge>& images) {
  const int region = surfaces.innermost(charge.position);
  for (const RoundSurface& own : surfaces.all()) {
    if (own.region != region) continue;
    // The least gap is half a radius, because a charge that lands stops within one radius of the surface.
    const ExtendedSource image =
        image_in(own, charge, std::clamp(0.5 * radius, 1e-9 * own.radius, 0.1 * own.radius));
    if (limits.skips_deep && shallowness(image) < kDeepPole) continue;
    if (own.is_interface) {
      add_dielectric_images(image, own, images);
      continue;
    }
    images.push_back({image, own.body});
    // The boundary elements span the reflections of deep images.
    if (shallowness(image) < kDeepPole) continue;
    for (const RoundSurface& other : surfaces.all()) {
      // Between surfaces that touch, the reflections would never end.
      if (other.region == region && &other != &own && !other.is_interface && !own.touches(other))
        add_reflections(image, own, other, limits.reflections, images);
    }
  }
}

void add_images_of(Double3 uniform_field, const RoundSurfaces& surfaces, std::vector<ImageCharge>& images) {
  constexpr double kStep = 0.02;
  // With a signed size, reversing the field reverses the strengths exactly, and leaves the poles in order.
  const double size =
      std::copysign(norm(uniform_field), uniform_field.x != 0 ? uniform_field.x : uniform_field.y);
  for (const RoundSurface& surface : surfaces.all()) {
    if (size == 0 || surface.region != RoundSurface::kOutside) continue;
    const auto [outside, inside] = surface.sides;
    const double answer =
        surface.is_interface
            ? (inside - outside) / (inside + (surface.law == ForceLaw::line ? 1 : 2) * outside)
            : 1;
    const double moment_per_radius =
        answer * size * surface.radius * (surface.law == ForceLaw::line ? 0.5 : surface.radius);
    // The weights of the fourth-order central difference for a first derivative.
    for (const auto& [steps, weight] :
         {std::pair{1.0, 2.0 / 3}, {-1.0, -2.0 / 3}, {2.0, -1.0 / 12}, {-2.0, 1.0 / 12}}) {
      images.push_back({surface.source(steps * kStep * surface.radius / size * uniform_field,
                                       weight / kStep * moment_per_radius),
                        surface.body});
    }
  }
}

bool is_imaged(const ExtendedSource& body, const RoundSurface& surface) {
  constexpr double kClose = 0.3;  // in radii
  if (!is_wire(body) || surface.is_interface) return false;
  const double nearest = norm(offset_from(body, surface.centre));
  if (!surface.inner) return nearest > surface.radius && nearest < (1 + kClose) * surface.radius;
  const Double3 offset = body.centre - surface.centre, half = body.radius * body.arm;
  const double furthest = body.kind == ExtendedSource::Kind::ring
                              ? norm(offset) + body.radius
                              : std::max(norm(offset + half), norm(offset - half));
  return furthest < surface.radius && furthest > (1 - kClose) * surface.radius;
}

void add_images_of(std::span<const ExtendedSource> bodies, const RoundSurfaces& surfaces,
                   std::vector<ImageCharge>& images) {
  constexpr std::size_t kMostPerSurface = 2048;
  for (const RoundSurface& surface : surfaces.all()) {
    std::vector<ExtendedSource> wires;
    std::ranges::copy_if(bodies, std::back_inserter(wires), [&](const ExtendedSource& body) {
      return is_imaged(body, surface) &&
             surfaces.innermost(surface.centre - offset_from(body, surface.centre)) == surface.region;
    });
    if (wires.empty()) continue;
    for (const PointSource& node : wire_nodes(wires, surface, kMostPerSurface))
      images.push_back({image_in(surface, node), surface.body});
  }
}

}  // namespace efield
