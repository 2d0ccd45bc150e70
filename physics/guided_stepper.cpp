#include "physics/guided_stepper.hpp"

#include <algorithm>

#include "kernels/cpu/body_loop.hpp"
#include "kernels/cpu/extended_field.hpp"
#include "physics/fixture_contact.hpp"
#include "physics/guidance.hpp"
#include "platform/errors.hpp"
#include "platform/stopwatch.hpp"

namespace efield {

GuidedStepper::GuidedStepper(const World& world, const WorldBodies& bodies, const Surroundings::Ptr& earlier,
                             const Backend& backend, const Tuning& tuning)
    : world_(world),
      surroundings_(Surroundings::of(world, earlier)),
      system_(bodies.system),
      linkage_(world, bodies),
      sums_(system_.movers),
      pushes_(system_.movers),
      start_velocities_(system_.movers),
      is_landed_(system_.movers),
      steady_rate_(Guidance(world).steady_rate()) {
  const auto is_source = [](const Body& body) { return body.strength != 0; };
  if (const auto fault =
          surroundings_ ? surroundings_->fault_with(world, std::ranges::count_if(system_.bodies, is_source))
                        : std::nullopt)
    throw InputError(fault->with_keys(world));
  movers_induce_ = surroundings_ && surroundings_->system() != nullptr &&
                   std::ranges::any_of(std::span(system_.bodies).first(system_.movers), is_source);
  if (system_.precision == ForcePrecision::single_fixed) {
    crowd_ = backend.make_stepper(system_, tuning);
    return;
  }
  columns_.emplace(system_);
  for (std::size_t i = 0; i < system_.bodies.size(); ++i) columns_->place(i, system_.bodies[i]);
}

StepProgress GuidedStepper::advance(const StepRequest& request, const std::stop_token& stop) {
  const Stopwatch watch;
  StepProgress progress;
  StepControl& control = system_.control;
  const auto set_least_rate = [&] {
    // The kicks are exact at any drag, so only its first effect needs short steps. A microscopic drop would
    // else need millions a second.
    const double settling = system_.damping > 0 ? std::max(1 / system_.damping, age_) : HUGE_VAL;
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
    open(step);
    age_ += length;
    set_least_rate();
    control.follow(close(step, progress.extremes, stop), request.direction());
    progress.elapsed += length;
    ++progress.steps;
  }
  const auto sums = static_cast<double>(progress.steps + (refresh ? 1 : 0));
  progress.report = {watch.seconds(), sums * static_cast<double>(system_.pairs())};
  return progress;
}

void GuidedStepper::open(const BorisStep& step) {
  for (std::size_t i = 0; i < system_.movers; ++i) {
    Body& body = system_.bodies[i];
    start_velocities_[i] =
        std::exchange(body.velocity, step.opened(body.velocity, pushes_[i], gyration(body)));
  }
  linkage_.aim(system_.bodies, step, world_.uniform.bz);
  const std::size_t landed_before = landed_.size();
  for (std::size_t i = 0; i < system_.movers; ++i) {
    if (is_landed_[i] != 0) continue;
    Body& body = system_.bodies[i];
    const Double3 from = body.position;
    // Walls follow the parabola that the kick and the drift amount to.
    const Double3 acceleration = 2 / step.length() * (body.velocity - start_velocities_[i]);
    body.velocity = start_velocities_[i];
    system_.walls.fly(body.position, body.velocity, acceleration, step.length());
    if (const auto share = landing(world_, from, body.position)) {
      body = {.position = from + *share * (body.position - from),
              .strength = body.strength,
              .charge = body.charge};
      is_landed_[i] = 1;
      landed_.push_back(body.charge);
      linkage_.pin(i);
    }
  }
  if (landed_.size() > landed_before) linkage_.measure(system_.bodies);
}

void GuidedStepper::sum_pair_forces(const std::stop_token& stop) {
  const std::span bodies = std::span(system_.bodies).first(system_.movers);
  if (crowd_) {
    crowd_->set_movers(bodies);
    crowd_->advance({}, stop);
    std::ranges::transform(crowd_->movers(), pushes_.begin(), &Body::acceleration);
    return;
  }
  for (std::size_t i = 0; i < bodies.size(); ++i) columns_->place(i, bodies[i]);
  for_each_index(bodies.size(), system_.pairs() + 8 * bodies.size() * world_.fixtures.size(),
                 [&](std::size_t i) {
                   sums_[i] = sum_pairs(*columns_, i);
                   add_fixture_urgency(world_, bodies[i], sums_[i]);
                   pushes_[i] = bodies[i].response * sums_[i].field;
                 });
}

void GuidedStepper::add_outside_forces() {
  if (surroundings_ && (!outside_ || movers_induce_)) {
    std::vector<PointSource> charges;
    for (const Body& body : system_.bodies) {
      if (body.strength != 0) charges.push_back({felt(system_.law, body.position), body.strength});
    }
    surroundings_ = Surroundings::focused(surroundings_, charges);
    outside_ = surroundings_->sources_for(charges);
  }
  for_each_index(system_.movers, outside_ ? system_.movers * outside_->cost() : 0, [&](std::size_t i) {
    if (is_landed_[i] != 0) return;
    const Body& body = system_.bodies[i];
    ExactField sum;
    if (outside_)
      add_extended(*outside_, system_.radius, felt(system_.law, body.position), Wanted::field, sum);
    pushes_[i] = pushes_[i] + body.response * sum.sample.field - Double3{0, world_.uniform.gravity, 0};
  });
}

Urgency GuidedStepper::close(const BorisStep& step, Extremes& extremes, const std::stop_token& stop) {
  sum_pair_forces(stop);
  add_outside_forces();
  const std::span bodies = std::span(system_.bodies).first(system_.movers);
  for (std::size_t i = 0; i < bodies.size(); ++i)
    bodies[i].velocity = step.closed(bodies[i].velocity, pushes_[i], gyration(bodies[i]));
  linkage_.hold_velocities(system_.bodies);
  Urgency urgency;
  for (std::size_t i = 0; i < bodies.size(); ++i) tally(bodies[i], sums_[i], urgency, extremes);
  return urgency;
}

void GuidedStepper::move_pinned(std::size_t index, Double3 position) {
  system_.bodies[index].position = position;
  crowd_ ? crowd_->move_pinned(index, position) : columns_->place(index, system_.bodies[index]);
  linkage_.measure(system_.bodies);
  stale_ = true;
}

void GuidedStepper::set_movers(std::span<const Body> movers) {
  std::ranges::copy(movers, system_.bodies.begin());
  linkage_.measure(system_.bodies);
  stale_ = true;
}

// A frame between two steps coasts on these accelerations, and adds the drag itself.
std::span<const Body> GuidedStepper::movers() {
  const std::span bodies = std::span(system_.bodies).first(system_.movers);
  for (std::size_t i = 0; i < bodies.size(); ++i)
    bodies[i].acceleration =
        pushes_[i] + BorisStep::magnetic_acceleration(bodies[i].velocity, gyration(bodies[i]));
  linkage_.hold_accelerations(system_.bodies);
  return bodies;
}

}  // namespace efield
