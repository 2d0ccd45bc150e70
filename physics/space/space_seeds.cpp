#include "physics/space/space_seeds.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/lines/source_extent.hpp"
#include "platform/loop_journal.hpp"

namespace efield {
namespace {

/// The poles lie on x, along which most textbook scenes are laid out. Their lines then have exactly equal
/// flux between the cones on which they lie.
glm::dvec3 fibonacci_direction(std::size_t index, std::size_t count, double turns = 0) {
  const double x = 1 - (2 * static_cast<double>(index) + 1) / static_cast<double>(count);
  const double angle = 2 * std::numbers::pi * (even_sequence(index) + turns), rho = std::sqrt(1 - x * x);
  return {x, rho * std::cos(angle), rho * std::sin(angle)};
}

/// The flux of a field that reaches to infinity, through a square upstream of the region.
SurfaceFlux inflow_of(const SolvedWorld& solved, const Bounds& region, double sign,
                      const Progress& progress) {
  const glm::dvec3 field(solved.world.uniform.field, 0);
  if (field == glm::dvec3(0)) return {};
  const glm::dvec3 downstream = sign * glm::normalize(field);
  const SurfaceGrid square = square_grid(region.centre() - 0.6 * glm::length(region.size()) * downstream,
                                         downstream, 0.3 * region.extent(), 4 * cell_within(region));
  return flux_through(solved, {square}, 0, progress);
}

int count_for(double gross_over_largest) {
  constexpr double kMostLines = 150;
  for (const int count : {48, 32, 24, 16, 12, 8}) {
    if (count * gross_over_largest <= kMostLines) return count;
  }
  return 6;
}

/// A molecule's lines start on the exposed parts of its atoms, in proportion to the flux that leaves there.
SpaceSeeding seed_molecule(const SolvedWorld& solved, double rim, double wanted, const Progress& progress) {
  constexpr std::size_t kSamples = 20'000;
  const PointSources& atoms = solved.field.points;
  const std::size_t each = std::clamp<std::size_t>(kSamples / atoms.size(), 1, 200);
  const double sign = leading_sign_of(solved);
  const auto outwards = [&](std::size_t i) {
    const std::size_t spread = each > 8 ? each : 89;
    return fibonacci_direction(i % spread, spread, even_sequence(i / each));
  };
  const auto point = [&](std::size_t i) {
    return to_glm(atoms[i / each].position) + 1.03 * rim * outwards(i);
  };
  const auto flux = [&](std::size_t i) {
    const ExactField exact = exact_field(solved.field, plain(point(i)), SIZE_MAX, Wanted::field);
    const double leaving = sign * glm::dot(to_glm(exact.sample.field), outwards(i));
    return exact.clearance < 1.025 * rim ? 0 : std::max(leaving, 0.0) * rim * rim / static_cast<double>(each);
  };
  const std::vector<double> fluxes = parallel_map(atoms.size() * each, flux, progress);
  SpaceSeeding seeding{.leading_sign = sign};
  for (const double part : fluxes) seeding.strength_per_line += part / wanted;
  double due = 0.5;
  for (std::size_t i = 0; i < fluxes.size() && seeding.strength_per_line > 0; ++i) {
    due += fluxes[i] / seeding.strength_per_line;
    if (due >= 1) due -= 1, seeding.seeds.push_back({point(i), LineEnd::charge, i / each, sign});
  }
  return seeding;
}

class Seeder {
 public:
  Seeder(const SolvedWorld& solved, const Bounds& region, SpaceSeeding& seeding)
      : solved_(solved), region_(region), seeding_(seeding) {}

  void add_charges(double sign, double rim) {
    const PointSources& points = solved_.field.points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double share = sign * solved_.boundary.free_strength_of(points[i]) / seeding_.strength_per_line;
      // Thinned lines are shared out by lot, which stays with each charge.
      const double lot = even_sequence(solved_.world.charges[solved_.charge_index(i)].id, 0.7548776662);
      const auto count = static_cast<std::size_t>(std::max(share + (seeding_.thinned ? lot : 0.5), 0.0));
      if (share <= 0 || count == 0 || solved_.boundary.is_in_metal(to_glm(points[i].position))) continue;
      for (std::size_t line = 0; line < count; ++line) {
        const glm::dvec3 out = fibonacci_direction(line, count, seeding_.thinned ? lot : 0);
        seeding_.seeds.push_back({to_glm(points[i].position) + rim * out, LineEnd::charge, i, sign});
      }
    }
  }

  void add_body(std::size_t index, const SurfaceFlux& flux, double sign) {
    const Body& body = solved_.world.bodies[index];
    if (body.is_charged() && sign * body.charge_of_content() <= 0) return;
    for (const auto& [at, normal] : flux.spread(count_of(flux, sign), sign))
      seeding_.seeds.push_back({at + skin_of(body, region_) * normal, LineEnd::body, index, sign});
  }

  void add_inflow(const SurfaceFlux& flux, double sign) {
    for (const SurfaceGrid::Node& node : flux.spread(count_of(flux, sign), sign))
      seeding_.seeds.push_back({node.at, LineEnd::far_away, 0, sign});
  }

 private:
  [[nodiscard]] int count_of(const SurfaceFlux& flux, double sign) const {
    return static_cast<int>(std::lround(flux.total(sign) / seeding_.strength_per_line));
  }

  const SolvedWorld& solved_;
  const Bounds& region_;
  SpaceSeeding& seeding_;
};

}  // namespace

double leading_sign_of(const SolvedWorld& solved) {
  const World& world = solved.world;
  double on_planes = 0, net = solved.charges.totals.net_charge();
  double gross = solved.charges.totals.positive - solved.charges.totals.negative;
  double first = solved.field.points.size() > 0 ? solved.field.points[0].strength : 0;
  for (std::size_t i = 0; i < world.bodies.size(); ++i) {
    const Body& body = world.bodies[i];
    on_planes += body.density;
    if (body.shape.is<Plane>()) continue;
    const double q = body.is_conductor() ? solved.boundary.shown_state(i).q : body.q;
    net += q, gross += std::abs(q);
    if (first == 0) first = q;
  }
  if (on_planes != 0) return std::copysign(1.0, on_planes);
  return std::copysign(1.0, std::abs(net) > 1e-4 * std::abs(gross) ? net : first);
}

SpaceSeeding seed_space(const SolvedWorld& solved, const SpaceTracer& tracer, const Bounds& region,
                        std::span<const SurfaceFlux> fluxes, std::optional<int> count, double affordable,
                        const Progress& progress) {
  if (solved.world.is_molecule() && solved.field.points.size() > 0)
    return seed_molecule(solved, tracer.rim(), std::min(4.0 * count.value_or(30), affordable), progress);
  const double sign = leading_sign_of(solved);
  const SurfaceFlux inflow = inflow_of(solved, region, sign, progress);
  std::optional<std::size_t> ground;
  if (solved.boundary.topology && field_at_infinity(solved.field) == 0)
    ground = solved.boundary.topology->plane();

  double largest = 0, gross = 0;
  const auto add = [&](double strength) {
    largest = std::max(largest, std::abs(strength)), gross += std::max(sign * strength, 0.0);
  };
  for (std::size_t i = 0; i < solved.field.points.size(); ++i)
    add(solved.boundary.free_strength_of(solved.field.points[i]));
  for (std::size_t i = 0; i < fluxes.size(); ++i) {
    if (i != ground) add(fluxes[i].total(1)), add(-fluxes[i].total(-1));
  }
  add(sign * 0.6 * inflow.total(sign));  // a uniform field fills the region, and so gets more lines
  if (largest < 1e-280) return {};

  SpaceSeeding seeding{.strength_per_line = largest / count.value_or(count_for(gross / largest)),
                       .leading_sign = sign};
  for (; gross > affordable * seeding.strength_per_line; seeding.thinned = true)
    seeding.strength_per_line *= 2;
  Seeder seeder(solved, region, seeding);
  for (const double direction : {sign, -sign}) {
    if (direction != sign && !ground) break;
    seeder.add_charges(direction, tracer.rim());
    for (std::size_t i = 0; i < fluxes.size(); ++i) {
      if (i != ground) seeder.add_body(i, fluxes[i], direction);
    }
  }
  seeder.add_inflow(inflow, sign);
  return seeding;
}

}  // namespace efield
