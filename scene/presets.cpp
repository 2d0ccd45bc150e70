#include "scene/presets.hpp"
#include "platform/errors.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace efield {
namespace {

/// The |q| and mass of the median source, by |q|, among the first few hundred. 1 nC and 1 g if there are
/// none.
Charge typical_charge(const World& world) {
  constexpr std::size_t kSample = 255;
  std::vector<const Charge*> sources;
  for (const Charge& charge : world.charges) {
    if (charge.source_q() != 0) sources.push_back(&charge);
    if (sources.size() == kSample) break;
  }
  if (sources.empty()) return {.q = 1e-9};
  std::ranges::stable_sort(sources, {}, [](const Charge* charge) { return std::abs(charge->q); });
  const Charge& median = *sources[(sources.size() - 1) / 2];
  return {.q = std::abs(median.q), .mass = median.mass};
}

/// A round value of B that bends the first moving charge on about this radius, or else 1 mT.
double field_to_bend(const World& world, double radius) {
  const auto mover = std::ranges::find_if(world.charges, [](const Charge& charge) {
    return !charge.fixed && charge.q != 0 && charge.velocity != glm::dvec3(0);
  });
  if (mover == world.charges.end()) return 1e-3;
  return round_down_125(
      std::min(mover->mass * glm::length(mover->velocity) / std::abs(mover->q) / radius, kLargestValue));
}

Shape plate(double h) { return Segment{{-h, 0}, {h, 0}, 2 * h}; }
Shape box(double h) { return Polygon{{{-h, -h}, {h, -h}, {h, h}, {-h, h}}, 2 * h}; }
Shape slab(double h) { return Polygon{{{-h, -0.4 * h}, {h, -0.4 * h}, {h, 0.4 * h}, {-h, 0.4 * h}}, 2 * h}; }
Shape ball(double h) { return Ball{.radius = h}; }
Shape hollow_ball(double h) { return Ball{.radius = h, .inner_radius = 0.7 * h}; }
Shape disc(double h) { return Disc{.radius = h}; }
Shape cylinder(double h) { return Cylinder{.radius = 0.5 * h, .length = 2 * h}; }
Shape plane(double /*h*/) { return Plane{}; }
Shape needle(double h) { return Revolution{.points = {{0, -h}, {0.1 * h, -h}, {0.1 * h, 0.3 * h}, {0, h}}}; }

/// The points of a circular arc, from straight down through this many degrees anticlockwise.
std::vector<glm::dvec2> arc(glm::dvec2 centre, double radius, int degrees) {
  std::vector<glm::dvec2> points;
  for (int angle = 0; angle <= degrees; angle += 5)
    points.push_back(centre + RigidMotion::turn({0, 0}, angle).turned(glm::dvec2(0, -radius)));
  return points;
}
Shape bowl(double h) { return Revolution{.points = arc({0, 0}, h, 90)}; }
Shape torus(double h) { return Revolution{.points = arc({h, 0}, 0.25 * h, 360)}; }

}  // namespace

World without_secrets(World world, const Concealment& concealed) {
  const auto decade = [](double value) { return std::pow(10.0, std::floor(std::log10(std::abs(value)))); };
  for (const ThingSet* set : {&concealed.hidden, &concealed.masked}) {
    for (const Thing thing : *set) {
      const auto index = thing.kind == Thing::Kind::charge ? world.index_of(thing.id) : std::nullopt;
      if (!index) continue;
      Charge& charge = world.charges.edit(*index);
      charge.q = decade(charge.q), charge.mass = decade(charge.mass);
    }
  }
  return world;
}

Charge make_charge(ChargePreset kind, const World& world) {
  Charge charge = typical_charge(world);
  // A particle cannot be a source under the line law, where it would be an endless row of them.
  const bool test = world.constants.law == ForceLaw::line;
  switch (kind) {
    case ChargePreset::positive:
      break;
    case ChargePreset::negative:
      charge.q = -charge.q;
      break;
    case ChargePreset::test:
      charge.test = true;
      break;
    case ChargePreset::pivot:
      return {.fixed = true, .pivot = true};
    case ChargePreset::electron:
      return {.test = test, .q = -kElementaryCharge, .mass = kElectronMass, .label = "electron"};
    case ChargePreset::proton:
      return {.test = test, .q = kElementaryCharge, .mass = kProtonMass, .label = "proton"};
    case ChargePreset::alpha:
      return {.test = test, .q = 2 * kElementaryCharge, .mass = kAlphaMass, .label = "alpha"};
  }
  return charge;
}

std::span<const BodyPreset> body_presets() {
  constexpr Role kCharged = Role::charged, kMetal = Role::conductor, kDielectric = Role::dielectric;
  static constexpr auto kPresets = std::to_array<BodyPreset>({
      {"rod", "Charged rod", "Evenly charged. Under the line law it is a plate, seen edge on.", kCharged,
       [](double h) -> Shape { return Segment{{-h, 0}, {h, 0}}; }},
      {"ring", "Charged ring",
       "Evenly charged. Tilt it to look along its axis. Under the line law it is a tube.", kCharged,
       [](double h) -> Shape { return Ring{.radius = h}; }},
      {"charged_ball", "Charged ball", "Evenly charged all through. Give it a cavity for a thick shell.",
       kCharged, ball},
      {"charged_shell", "Charged shell", "A thin, evenly charged sphere.", kCharged,
       [](double h) -> Shape { return Ball{.radius = h, .inner_radius = h}; }},
      {"charged_disc", "Charged disc", "Thin and evenly charged, seen edge on.", kCharged, disc},
      {"charged_plate", "Charged plate", "A thin, evenly charged rectangle, seen edge on.", kCharged, plate},
      {"charged_cylinder", "Charged cylinder", "Evenly charged all through.", kCharged, cylinder},
      {"charged_slab", "Charged slab", "Evenly charged all through. Its corners can be dragged to any shape.",
       kCharged, slab},
      {"charged_plane", "Charged plane", "An infinite, evenly charged sheet.", kCharged, plane},
      {"ball", "Metal ball", "A solid conductor. Under the line law it is a thin cylinder.", kMetal, ball},
      {"hollow_ball", "Hollow ball", "A conductor with a thick wall, and a cavity for charges.", kMetal,
       hollow_ball},
      {"plate", "Metal plate", "A flat conductor, seen edge on.", kMetal, plate},
      {"box", "Metal box",
       "Its corners can be dragged to any shape. It is solid, or under the line law a thin shell.", kMetal,
       box},
      {"disc", "Metal disc", "A thin conductor, seen edge on.", kMetal, disc},
      {"cylinder", "Metal cylinder", "A solid conductor.", kMetal, cylinder},
      {"needle", "Metal needle", "A pointed conductor, whose profile can be dragged.", kMetal, needle},
      {"bowl", "Metal bowl", "Half of a thin sphere.", kMetal, bowl},
      {"torus", "Metal ring", "A solid torus.", kMetal, torus},
      {"plane", "Grounded plane", "An infinite conductor, solved exactly by images.", kMetal, plane},
      {"slab", "Dielectric slab",
       "It snaps to the plates of a capacitor. Its corners can be dragged to any shape.", kDielectric, slab},
      {"dielectric_ball", "Dielectric ball",
       "Give it a cavity for a shell. Under the line law it is a cylinder.", kDielectric, ball},
      {"dielectric_cylinder", "Dielectric cylinder", "It fits between two discs.", kDielectric, cylinder},
      {"region", "Field region", "Uniform E and B within corners that can be dragged to any shape.",
       Role::region, box},
      {"round_region", "Round region", "Uniform E and B within a circle.", Role::region, ball},
  });
  return kPresets;
}

const char* preset_group(Role role) {
  constexpr std::array kGroups{"Charged bodies", "Dielectrics", "Conductors", "Regions"};
  return kGroups.at(static_cast<std::size_t>(role));
}

bool suits(const BodyPreset& preset, ForceLaw law) {
  return law == ForceLaw::point || !preset.shape(1).keys().needs_point_law;
}

Body make_body(const BodyPreset& preset, const World& world, double half_size) {
  const ForceLaw law = world.constants.law;
  if (!suits(preset, law)) throw InputError("That is a shape in space, which needs the point law.");
  Body body{preset.shape(half_size), preset.role};
  if (law == ForceLaw::line || body.is_region()) body.shape.flatten();
  const double q = 2 * typical_charge(world).q;
  if (!body.shape.is<Plane>()) {
    if (body.is_charged()) body.q = q;
  } else if (body.is_charged()) {
    body.density = round_down_125(q / (law == ForceLaw::line ? 10 * half_size : 50 * half_size * half_size));
  } else {
    body.potential = 0;
  }
  if (body.is_dielectric())
    body.permittivity = std::min(4 * std::max(world.constants.permittivity, 1.0), kMostPermittivity);
  if (body.is_region()) body.fields.bz = field_to_bend(world, 2 * half_size);
  return body;
}

}  // namespace efield
