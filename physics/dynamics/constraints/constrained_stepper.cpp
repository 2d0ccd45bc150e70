#include "physics/dynamics/constraints/constrained_stepper.hpp"

#include <algorithm>

#include "kernels/field/cpu/extended_field.hpp"
#include "physics/conversions.hpp"
#include "physics/dynamics/constraints/body_contact.hpp"
#include "physics/dynamics/time_scales.hpp"
#include "platform/errors.hpp"
#include "platform/parallel.hpp"
#include "platform/stopwatch.hpp"

namespace efield {

ConstrainedStepper::ConstrainedStepper(const World& world, const WorldParticles& particles,
                                       const BoundaryProblem::Ptr& earlier,
                                       std::unique_ptr<ForceSolver> forces)
    : world_(world),
      problem_(BoundaryProblem::of(world, earlier)),
      system_(particles.system),
      steady_rate_(TimeScaleEstimate(world).steady_rate()),
      moving_(world_, particles, system_.control.accuracy / steady_rate_),
      applied_(applied_fields(world.uniform)),
      forces_(std::move(forces)),
      sums_(system_.movers),
      accelerations_(system_.movers) {
  const auto is_source = [](const Particle& particle) { return particle.strength != 0; };
  if (const auto fault =
          problem_ ? problem_->fault_with(std::ranges::count_if(system_.particles, is_source)) : std::nullopt)
    throw InputError(fault->with_keys(world));
  movers_induce_ = problem_ && problem_->solver() != nullptr &&
                   std::ranges::any_of(std::span(system_.particles).first(system_.movers), is_source);
  forces_->load(system_);
}

StepProgress ConstrainedStepper::advance(const StepRequest& request, const std::stop_token& stop) {
  const Stopwatch watch;
  StepProgress progress;
  StepControl& control = system_.control;
  const auto set_least_rate = [&] {
    // The kicks are exact for any drag, so only the initial transient needs short steps. Otherwise a
    // microscopic drop would need millions of steps a second.
    const double settling = system_.damping > 0 ? std::max(1 / system_.damping, moving_.time()) : HUGE_VAL;
    control.least_rate = std::max(
        {StepControl{}.least_rate, steady_rate_, control.accuracy * kStepsPerDampingTime / settling});
  };
  const bool refresh = std::exchange(stale_, false);
  set_least_rate();
  if (refresh) {
    outside_.reset();
    control.restart(close({0, 0}, progress.extremes, stop));
  }
  while (!stop.stop_requested()) {
    const double length = request.next(control, progress.steps, progress.elapsed);
    if (length == 0) break;
    const BorisStep step(length, system_.damping);
    moving_.advance(step);
    set_least_rate();
    control.follow(close(step, progress.extremes, stop), request.direction());
    progress.elapsed += length;
    ++progress.steps;
  }
  const auto sums = static_cast<double>(progress.steps + (refresh ? 1 : 0));
  progress.report = {watch.seconds(), sums * static_cast<double>(system_.pairs())};
  return progress;
}

void ConstrainedStepper::sum_pair_forces(const std::stop_token& stop) {
  const std::span particles = moving_.particles();
  forces_->sum_at_movers(particles, sums_, stop);
  const bool adaptive = system_.precision == ForcePrecision::double_adaptive;
  const auto take_sums = [&](std::size_t i) {
    if (adaptive && !world_.bodies.empty()) add_body_rates(world_, particles[i], sums_[i]);
    accelerations_[i] = particles[i].charge_to_mass * sums_[i].field;
  };
  parallel_for(particles.size(), take_sums,
               {.threaded = adaptive && 8 * particles.size() * world_.bodies.size() >= kPairsWorthThreads});
}

void ConstrainedStepper::add_outside_forces() {
  if (problem_ && (!outside_ || movers_induce_)) {
    std::vector<PointSource> charges;
    for (std::size_t i = 0; i < system_.particles.size(); ++i) {
      const Particle& particle = i < system_.movers ? moving_.particles()[i] : system_.particles[i];
      if (particle.strength != 0)
        charges.push_back({project_for_law(system_.law, particle.position), particle.strength});
    }
    problem_ = BoundaryProblem::refined_near(problem_, charges);
    outside_ = problem_->sources_for(charges);
  }
  parallel_for(system_.movers,
               [&](std::size_t i) {
                 if (moving_.has_landed(i)) return;
                 const Particle& particle = moving_.particles()[i];
                 ExactField sum;
                 if (outside_)
                   add_extended(*outside_, system_.radius, project_for_law(system_.law, particle.position),
                                Wanted::field, sum);
                 accelerations_[i] = accelerations_[i] + particle.charge_to_mass * sum.sample.field +
                                     applied_.at(particle.position).gravity;
               },
               {.threaded = (outside_ ? system_.movers * outside_->cost() : 0) >= kPairsWorthThreads});
}

RateSums ConstrainedStepper::close(const BorisStep& step, Extremes& extremes, const std::stop_token& stop) {
  sum_pair_forces(stop);
  add_outside_forces();
  moving_.set_accelerations(accelerations_, step);
  const std::span particles = moving_.particles();
  RateSums rates;
  for (std::size_t i = 0; i < particles.size(); ++i) tally(particles[i], sums_[i], rates, extremes);
  return rates;
}

void ConstrainedStepper::move_pinned(std::size_t index, Double3 position) {
  system_.particles[index].position = position;
  forces_->move_pinned(index, system_.particles[index]);
  moving_.move_pinned(index, position);
  stale_ = true;
}

}  // namespace efield
