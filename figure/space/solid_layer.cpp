// Charges, bodies and instruments as things in space.
#include <algorithm>
#include <cmath>

#include "figure/layers/body_layer.hpp"
#include "figure/space/curves.hpp"
#include "figure/space/space_layers.hpp"
#include "figure/space/surfaces.hpp"
#include "scene/constants.hpp"

namespace efield {
namespace {

/// Whether a conductor is drawn as if of glass, so as not to hide what matters within or behind it.
bool is_see_through(const Body& body, const World& world) {
  if (body.shape.is<Plane>()) return true;
  const auto is_within = [&](glm::dvec3 point) {
    return body.shape.encloses(world.constants.project_for_law(point));
  };
  const auto holds = [&](const Body& other) {
    return other.size() < body.size() && is_within(other.shape.bounds().centre());
  };
  const auto* ball = body.shape.as<Ball>();
  return (ball != nullptr && ball->inner_radius > 0) || std::ranges::any_of(world.bodies, holds) ||
         (!is_large_scene(world) && std::ranges::any_of(world.charges, is_within, &Charge::position));
}

/// The flux density that gets the full tint: twice the highest mean over a conductor.
double full_tint(const World& world, std::span<const SurfaceFlux> fluxes) {
  double full = 0;
  for (std::size_t i = 0; i < fluxes.size(); ++i) {
    if (!world.bodies[i].is_conductor() || fluxes[i].densities.empty()) continue;
    double sum = 0;
    for (const double density : fluxes[i].densities) sum += std::abs(density);
    full = std::max(full, 2 * sum / static_cast<double>(fluxes[i].densities.size()));
  }
  return full;
}

/// Signs say what the tint does, for those who cannot tell its colours apart.
void draw_signs_on(DepthCanvas& space, const SurfaceFlux& flux, double sign, double each) {
  const Theme& theme = space.theme();
  const double lines = flux.total(sign) / each;
  for (const auto& [at, normal] :
       flux.spread(lines > 0.1 ? std::max(static_cast<int>(std::lround(lines)), 1) : 0, sign)) {
    if (glm::dot(normal, space.canvas().projection().axes().towards) < 0.2) continue;
    space.add_ball(at + space.metres(14) * space.canvas().projection().axes().towards,
                   space.canvas().px(kSignRadius), colour_of_charge(theme, sign),
                   sign > 0 ? theme.positive_ink : theme.negative_ink, static_cast<float>(sign));
  }
}

void draw_conductor(DepthCanvas& space, const TriangleMesh& mesh, const SurfaceFlux* flux, double full,
                    bool see_through, bool is_solid) {
  const Theme& theme = space.theme();
  const Colour metal = mixed(theme.metal, lighter(theme.metal_edge, 0.8), 0.42);
  const double opacity = see_through ? 0.3 : (is_solid ? 1 : 0.86);
  // In greyscale the tint of negative charge is black, which would hide the lines and the signs.
  const double most_tint = theme.negative.r == theme.negative.b ? 0.5 : 0.85;
  std::vector<Colour> colours;
  for (const double density : flux != nullptr && full > 0 ? densities_at_nodes(*flux) : std::vector<double>())
    colours.push_back(
        mixed(metal, colour_of_charge(theme, density), most_tint * std::tanh(1.3 * std::abs(density) / full))
            .faded(opacity));
  // While a body is resized, the flux may be that of another mesh.
  if (colours.size() != mesh.vertices.size()) colours = {metal.faded(opacity)};
  draw_surface(space, mesh, colours, {.edge = {theme.metal_edge, 1.2}});
}

void draw_region(DepthCanvas& space, const Body& region, const Constants& constants) {
  const Theme& theme = space.theme();
  draw_surface(space, mesh_of(grids_of(region, constants, space.region())),
               std::array{theme.muted.faded(0.05)}, {true, {theme.muted.faded(0.6), 1}});
  const glm::dvec3 middle(glm::dvec2(region.shape.bounds().centre()), space.region().centre().z);
  for (const auto& [field, colour] : {std::pair{glm::dvec3(region.fields.electric, 0), theme.ink},
                                      {{0, 0, region.fields.bz}, theme.muted}}) {
    if (field == glm::dvec3(0)) continue;
    const glm::dvec3 half = space.metres(28) * glm::normalize(field);
    draw_solid_arrow(space, middle - half, middle + half, {colour, 2.4});
  }
}

Colour colour_of_atom(const Theme& theme, double q) {
  return mixed(rgb(0xd8dade), colour_of_charge(theme, q),
               std::min(std::abs(q) / (0.7 * kElementaryCharge), 1.0));
}

}  // namespace

bool are_drawn_as_balls(const World& world) {
  constexpr std::size_t kMostAtoms = 100'000;
  return !is_large_scene(world) || (world.is_molecule() && world.charges.size() <= kMostAtoms);
}

void draw_charge_balls(DepthCanvas& space, const SpaceScene& scene) {
  const World& world = scene.world();
  if (!are_drawn_as_balls(world)) return;
  const Theme& theme = space.theme();
  const Projection& projection = space.canvas().projection();
  for (const Charge& charge : world.charges) {
    if (!scene.charges.is_plain(charge)) continue;
    const double radius = scene.charges.radius(charge);
    const glm::dvec3 at = projection.placed(charge.position);
    const float sign = sign_of(charge);
    if (charge.atom_radius > 0) {
      space.add_ball(at, radius, colour_of_atom(theme, charge.q));
    } else if (charge.test) {
      space.add_ball(at, radius, rgb(0xeceef2), darker(theme.series[charge.q < 0 ? 1 : 0], 0.35), sign);
    } else {
      space.add_ball(at, radius, colour_of_charge(theme, charge.q),
                     charge.q < 0 ? theme.negative_ink : theme.positive_ink, sign);
    }
    if (world.constants.law == ForceLaw::point || charge.test || projection.relief()) continue;
    const Bounds& region = space.region();
    draw_straight(space, {glm::dvec2(at), region.low.z + 0.2 * region.size().z},
                  {glm::dvec2(at), region.high.z - 0.2 * region.size().z},
                  {colour_of_charge(theme, charge.q), 0.8 * radius / space.canvas().px(1)}, CurveLook::tube);
  }
}

void draw_solid_bodies(DepthCanvas& space, const SpaceScene& scene) {
  constexpr double kSignsOnLargest = 18;
  const World& world = scene.world();
  const Theme& theme = space.theme();
  std::span<const SurfaceFlux> fluxes;
  if (const auto& found = scene.geometry.space.fluxes; found && found->size() == world.bodies.size())
    fluxes = *found;
  const double full = full_tint(world, fluxes);
  double largest = 0;
  for (const SurfaceFlux& flux : fluxes) largest = std::max({largest, flux.total(1), flux.total(-1)});

  for (std::size_t i = 0; i < world.bodies.size(); ++i) {
    if (space.canvas().hides(Thing::body(world.bodies[i].id))) continue;
    const Body body = with_mask(space.canvas(), world.bodies[i]);
    const TriangleMesh mesh = mesh_of(grids_of(body, world.constants, space.region()));
    const SurfaceFlux* flux =
        fluxes.empty() || space.canvas().masks(Thing::body(body.id)) ? nullptr : &fluxes[i];
    const bool is_solid = body.is_solid(world.constants.law),
               is_wire = world.constants.law == ForceLaw::point && body.list_name() != "bodies";
    const double q = body.charge_of_content();
    if (body.is_conductor()) {
      draw_conductor(space, mesh, flux, full, is_see_through(body, world), is_solid);
    } else if (body.is_dielectric()) {
      draw_surface(
          space, mesh,
          std::array{theme.dielectric.faded(std::min(0.06 + 0.025 * std::log2(body.permittivity), 0.2))},
          {true, {theme.dielectric, 1.2}});
    } else {
      Colour colour = colour_of_charge(theme, q);
      // In greyscale positive charge is white, like the paper.
      if (colour == theme.background) colour = mixed(colour, theme.ink, 0.3);
      draw_surface(space, mesh,
                   std::array{colour.faded(is_wire ? 1 : (is_solid || body.shape.is<Plane>() ? 0.22 : 0.5))},
                   {is_solid, {mixed(colour, theme.ink, is_wire ? 0.3 : 0.55), 1.1}});
    }
    const bool has_room = body.shape.is<Plane>() || body.size() > space.metres(60);
    if (flux == nullptr || !has_room || !(largest > 0) ||
        scene.geometry.snapshot->world.bodies[i].shape != body.shape)
      continue;
    for (const double sign : {1.0, -1.0}) {
      if (body.is_conductor() || sign * q > 0) draw_signs_on(space, *flux, sign, largest / kSignsOnLargest);
    }
  }
  for (const Body& region : shown_bodies(space.canvas(), world.regions))
    draw_region(space, region, world.constants);
}

void draw_wires_and_links(DepthCanvas& space, const World& world) {
  for (const Wire wire : world.wires) {
    if (is_shown(space.canvas(), wire))
      draw_curve(space, course_of(wire, world), {space.theme().wire, 4}, CurveLook::tube);
  }
  for (const Link link : world.links) {
    if (is_shown(space.canvas(), link))
      draw_straight(space, world.find(link.from)->position, world.find(link.to)->position,
                    {lighter(space.theme().muted, 0.3), 5}, CurveLook::tube);
  }
}

void draw_instrument_shape(DepthCanvas& space, const InstrumentShape& shape) {
  const Theme& theme = space.theme();

  draw_space_line(space, shape.line, {theme.instrument, 2.6});
  draw_surface(space, shape.surface, std::array{theme.instrument.faded(0.13)},
               {true, {theme.instrument, 1.4}});
  if (shape.flux.densities.empty()) return;
  double full = 1e-300;
  for (const double density : shape.flux.densities)
    full += 2 * std::abs(density) / static_cast<double>(shape.flux.densities.size());
  std::vector<Colour> colours;
  for (const double density : densities_at_nodes(shape.flux))
    colours.push_back(theme.series[density < 0 ? 1 : 0].faded(0.42 * std::tanh(std::abs(density) / full)));
  draw_surface(space, mesh_of(shape.flux.grids), colours,
               {.is_film = true, .edge = {.width = 0}, .contrast = 0.5});
}

}  // namespace efield
