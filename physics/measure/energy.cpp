#include "physics/measure/energy.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "kernels/field/cpu/exact_field.hpp"
#include "kernels/field/cpu/extended_field.hpp"
#include "kernels/nbody/cpu/cpu_forces.hpp"
#include "physics/bodies/regions.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

/// `from_charges` is the field of the other point charges.
Interaction in_field(const SolvedWorld& solved, const Charge& charge, const FieldSample& from_charges) {
  const World& world = solved.world;
  const LocalFields applied = applied_fields(world.uniform).at(plain(charge.position));
  const RegionFields region = region_fields_at(world.regions, charge.position);

  ExactField all{from_charges}, external;
  for (const PointSource& bound : solved.boundary.bound_on_charges) {
    // The energy of a charge in its own bound charge is the same all over a dielectric, and is left out.
    const Double3 offset = project_for_law(world.constants.law, plain(charge.position)) - bound.position;
    const UnitField<double> unit =
        unit_field(world.constants.law, dot(offset, offset), world.constants.radius * world.constants.radius);
    if (charge.test || norm(offset) > 0)
      all.sample = all.sample + bound.strength * FieldSample{unit.potential, unit.field * offset};
  }
  if (solved.field.extended) {
    const Double3 at = plain(world.constants.project_for_law(charge.position));
    add_extended(*solved.field.extended, world.constants.radius, at, Wanted::all, all);
    add_extended(*solved.problem->without_charges().sources, world.constants.radius, at, Wanted::all,
                 external);
  }
  const FieldSample& sample = all.sample;
  return {charge.q * (to_glm(sample.field) + glm::dvec3(region.electric, 0)) + magnetic_force(world, charge) +
              charge.mass * to_glm(applied.gravity),
          charge.q * sample.potential, charge.q * external.sample.potential};
}

}  // namespace

glm::dvec3 magnetic_force(const World& world, const Charge& charge) {
  if (charge.fixed) return {};
  const glm::dvec3 uniform = to_glm(applied_fields(world.uniform).at(plain(charge.position)).magnetic);
  return charge.q *
         glm::cross(charge.velocity,
                    uniform + glm::dvec3(0, 0, region_fields_at(world.regions, charge.position).bz));
}

Interaction pair_interaction(const Constants& constants, const Charge& on, const Charge& from) {
  const glm::dvec3 offset = constants.project_for_law(on.position - from.position);
  const UnitField<double> unit =
      unit_field(constants.law, glm::dot(offset, offset), constants.radius * constants.radius);
  const double product = constants.coupling() * on.q * from.source_q();
  return {product * unit.field * offset, product * unit.potential};
}

Interaction interaction_of(const SolvedWorld& solved, std::size_t index) {
  const Charge& charge = solved.world.charges[index];
  return in_field(solved, charge, exact_field(solved.charges.sources, plain(charge.position), index).sample);
}

ChargeReading read_charge(const SolvedWorld& solved, std::size_t index) {
  const Interaction on = interaction_of(solved, index);
  const PointSource source = solved.charges.sources.points[index];
  if (!solved.boundary.topology || source.strength == 0) return {on.force, on.potential_energy};
  ExactField alone;
  add_extended(*solved.problem->solve(std::array{solved.problem->in_medium(source)}).sources,
               solved.world.constants.radius, source.position, Wanted::all, alone);
  const double with_own_images = solved.world.charges[index].q * alone.sample.potential - on.external_energy;
  return {on.force, on.potential_energy - 0.5 * with_own_images};
}

std::vector<Interaction> all_interactions(const SolvedWorld& solved, ForceSolver* solver,
                                          const Progress& progress) {
  if (solver == nullptr) return all_interactions(solved, make_cpu_force_solver().get(), progress);
  const auto& charges = solved.world.charges;

  const std::size_t batch = solver->charges_per_call(charges.size());
  std::vector<Interaction> interactions(charges.size());
  for (std::size_t done = 0; done < charges.size(); done += batch) {
    if (progress) progress(static_cast<double>(done) / static_cast<double>(charges.size()));
    const std::vector<FieldSample> samples =
        solver->sum_at_charges(solved.charges.sources, done, std::min(batch, charges.size() - done));
    parallel_for(
        samples.size(),
        [&](std::size_t i) { interactions[done + i] = in_field(solved, charges[done + i], samples[i]); },
        {.threaded =
             solved.field.extended && samples.size() * solved.field.extended->cost() >= kPairsWorthThreads});
  }
  return interactions;
}

double sampled_force_error(const SolvedWorld& solved, const std::vector<Interaction>& interactions) {
  const std::size_t samples = std::min<std::size_t>(interactions.size(), 127);
  std::vector<double> error2(samples), force2(samples);
  parallel_for(samples, [&](std::size_t sample) {
    const std::size_t i = sample * interactions.size() / samples;
    const glm::dvec3 exact = interaction_of(solved, i).force, error = interactions[i].force - exact;
    error2[sample] = glm::dot(error, error), force2[sample] = glm::dot(exact, exact);
  });
  const double error = std::reduce(error2.begin(), error2.end());
  return error == 0 ? 0 : std::sqrt(error / std::reduce(force2.begin(), force2.end()));
}

double potential_energy(const World& world, const std::vector<Interaction>& interactions) {
  const AppliedFields applied = applied_fields(world.uniform);
  double total = 0;
  for (std::size_t i = 0; i < interactions.size(); ++i) {
    const Charge& charge = world.charges[i];
    const Interaction& on = interactions[i];
    // Energy due to the charges' own field, direct or induced, counts half. That in the external field counts
    // in full.
    total += charge.test ? on.potential_energy : 0.5 * (on.potential_energy + on.external_energy);
    if (!charge.fixed) total += charge.mass * applied.at(plain(charge.position)).gravity_potential;
  }
  return total;
}

double stored_energy(const SolvedWorld& solved) {
  double twice = 0;
  for (const ConductorState& state : solved.boundary.conductors) twice += state.q * state.potential;
  return 0.5 * twice;
}

bool stores_all_energy(const SolvedWorld& solved) {
  const BoundarySolution& boundary = solved.boundary;
  return !boundary.conductors.empty() && boundary.first_element == 0 && solved.field.points.size() == 0 &&
         !boundary.sources->has_applied_field() &&
         (solved.field.law == ForceLaw::point || solved.net_charge() == 0);
}

double kinetic_energy(const Charge& charge) {
  return charge.fixed ? 0 : 0.5 * charge.mass * glm::dot(charge.velocity, charge.velocity);
}

double kinetic_energy(const World& world) {
  double total = 0;
  for (const Charge& charge : world.charges) total += kinetic_energy(charge);
  return total;
}

Energies measure_energies(const SolvedWorld& solved, ForceSolver* solver, const Progress& progress) {
  return {kinetic_energy(solved.world),
          potential_energy(solved.world, all_interactions(solved, solver, progress))};
}

}  // namespace efield
