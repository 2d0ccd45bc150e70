#include "physics/dynamics/integrator.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "kernels/nbody/fixed_step.hpp"
#include "physics/dynamics/constraints/constrained_stepper.hpp"
#include "physics/dynamics/force_method.hpp"
#include "physics/dynamics/time_scales.hpp"
#include "physics/solved_world.hpp"
#include "platform/errors.hpp"
#include "platform/parallel.hpp"
#include "platform/stopwatch.hpp"

namespace efield {
namespace {

/// The world with its moving charges as `movers` has them, after `ahead` if that is given.
World with_movers(World world, std::span<const Particle> movers, const std::optional<FixedStep>& ahead) {
  const auto first_in = [&](std::size_t chunk) {
    return std::ranges::lower_bound(movers, chunk * SharedVector<Charge>::kChunk, {}, &Particle::charge);
  };
  std::atomic<bool> finite = true;
  // Each chunk belongs to one thread, because the first edit of a chunk copies it.
  const auto update_chunk = [&](std::size_t chunk) {
    for (Particle particle : std::span(first_in(chunk), first_in(chunk + 1))) {
      if (ahead) ahead->coast(particle);
      Charge& charge = world.charges.edit(particle.charge);
      charge.position = to_glm(particle.position);
      charge.velocity = to_glm(particle.velocity);
      if (!std::isfinite(dot(particle.position, particle.position) +
                         dot(particle.velocity, particle.velocity)))
        finite = false;
    }
  };
  parallel_for(world.charges.chunk_count(), update_chunk, {.threaded = movers.size() > kLargestSmallScene});
  if (!finite) throw InputError("the motion blew up; use a shorter time step or a larger radius");
  return world;
}

}  // namespace

Integrator::Integrator(World world, const Engine& engine, const BoundaryProblem::Ptr& earlier)
    : world_(std::move(world)), plan_(plan_steps(world_)), checkpoint_{{world_}} {
  make_stepper(engine, earlier);
}

void Integrator::make_stepper(Engine engine, const BoundaryProblem::Ptr& earlier) {
  stepper_.reset();
  constrained_ = nullptr;
  WorldParticles particles = gather_particles(world_, plan_.precision);
  if (plan_.precision == ForcePrecision::double_adaptive) engine.tuning.method = SumMethod::direct;
  engine = with_force_method(std::move(engine), world_, particles.system.movers);
  method_ = engine.tuning.method;
  if (method_ == SumMethod::fast ? has_bodies_or_links(world_) : is_constrained(world_)) {
    auto constrained =
        std::make_unique<ConstrainedStepper>(world_, particles, earlier, engine.make_force_solver());
    constrained_ = constrained.get();
    stepper_ = std::move(constrained);
  }
  charge_index_ = std::move(particles.charge_index);
  std::vector<Particle> all = std::move(particles.system.particles);
  system_ = particles.system;
  if (stepper_) return;
  particles.system.particles = std::move(all);
  const bool is_tiny = engine.automatic && particles.system.pairs() <= engine.backend->pairs_quicker_on_cpu();
  const auto backend = plan_.on_host || is_tiny ? make_backend(BackendKind::cpu) : engine.backend;
  stepper_ = backend->make_stepper(std::move(particles.system), engine.tuning);
}

bool Integrator::advance_to(double time, double budget, const std::stop_token& stop) {
  const Stopwatch watch;
  constexpr double kLongestBatch = 0.1;
  do {
    const double seconds = std::min(budget - watch.seconds(), kLongestBatch);
    if (advance_batch(time, latest_step_seconds_ > 0 ? seconds / latest_step_seconds_ : 1, stop)) return true;
  } while (watch.seconds() < budget && !stop.stop_requested());
  return false;
}

bool Integrator::advance_batch(double time, double most_steps, const std::stop_token& stop) {
  if (system_.movers == (constrained_ != nullptr ? constrained_->moving_charges().landings().size() : 0)) {
    time_ = time;
    return true;
  }
  constexpr double kRounding = 1e-9;  // so that 0.3 s is three steps of 0.1 s
  const bool fixed = plan_.fixed_step > 0;
  const double due =
      fixed ? std::floor(std::abs(time) / plan_.fixed_step + kRounding) - static_cast<double>(steps_)
            : HUGE_VAL;
  const double batch = std::clamp(due, 0.0, std::floor(std::clamp(most_steps, 1.0, 1e9)));
  const double step = std::copysign(plan_.fixed_step, time);
  const double span = time < 0 ? std::min(time - time_, 0.0) : std::max(time - time_, 0.0);
  const StepProgress progress = run({step, span, static_cast<std::int64_t>(batch)}, stop);
  steps_ += progress.steps;
  time_ = fixed ? step * static_cast<double>(steps_) : time_ + progress.elapsed;
  unfinished_step_ = progress.unfinished;
  return !stop.stop_requested() && !unfinished_step_ &&
         (batch >= due || static_cast<double>(progress.steps) < batch);
}

void Integrator::land_on(double time, const std::stop_token& stop) {
  if (time != time_) run({time - time_, time - time_, 1}, stop);
  time_ = time;
}

StepProgress Integrator::run(const StepRequest& request, const std::stop_token& stop) {
  const StepProgress progress = stepper_->advance(request, stop);
  extremes_.include(progress.extremes);
  if (progress.report.pairs > 0) {
    KernelReport cost = progress.report;
    cost.pairs = static_cast<double>(system_.movers) * static_cast<double>(charge_index_.size());
    cost.fast = method_ == SumMethod::fast;
    cost.seconds *= cost.pairs / progress.report.pairs;
    latest_step_seconds_ = cost.seconds;
    // The minimum is kept, because slower timings include waiting for a processor that was busy drawing.
    if (cost_per_step_.pairs == 0 || cost.seconds < cost_per_step_.seconds) cost_per_step_ = cost;
  }
  return progress;
}

MotionState Integrator::state_at(double time) {
  const double ahead = time - time_;
  if (constrained_ == nullptr) return {with_movers(world_, stepper_->movers(), FixedStep(system_, ahead))};
  const MovingCharges moving = constrained_->moving_charges().after(ahead);
  World world = with_movers(world_, moving.particles(), std::nullopt);
  for (const Landing& landing : moving.landings()) world.charges.edit(landing.charge_index).fixed = true;
  return {std::move(world), joined(earlier_landings_, moving.landings(), stepper_origin_)};
}

std::function<World()> Integrator::set_world_aside(double time) {
  return [world = world_, download = stepper_->set_movers_aside(), ahead = FixedStep(system_, time - time_)] {
    return with_movers(world, download(), ahead);
  };
}

std::optional<UnresolvedPair> Integrator::unresolved_pair(const World& world) const {
  return plan_.precision == ForcePrecision::single_fixed ? find_unresolved_pair(world, system_.units)
                                                         : std::nullopt;
}

void Integrator::continue_on(const Engine& engine) {
  world_ = checkpoint_.state.world;
  earlier_landings_ = checkpoint_.state.landings;
  time_ = stepper_origin_ = checkpoint_.time;
  steps_ = checkpoint_.steps;
  latest_step_seconds_ = 0;
  cost_per_step_ = {};
  make_stepper(engine, {});
}

void Integrator::move_pinned(std::size_t charge_index, glm::dvec3 position) {
  const auto particle = std::lower_bound(charge_index_.begin() + static_cast<std::ptrdiff_t>(system_.movers),
                                         charge_index_.end(), charge_index);
  stepper_->move_pinned(particle - charge_index_.begin(), plain(position));
  world_.charges.edit(charge_index).position = position;
}

}  // namespace efield
