#pragma once

#include <vector>

#include "kernels/nbody/stepper.hpp"
#include "scene/scene.hpp"

namespace efield {

/// The weight of speed in the adaptive step size. With this value, a fast flyby takes about 100 steps over
/// the distance of closest approach.
inline constexpr double kFlybyWeight = 1e-2;
inline constexpr double kStepsPerDampingTime = 200;

/// How a world will be stepped. It depends on the world alone, never on the frame rate or the back end.
struct StepPlan {
  ForcePrecision precision = ForcePrecision::double_adaptive;
  double fixed_step = 0;  ///< Zero for adaptive steps.
  /// Whether the CPU takes the steps on any back end, since a large scene needs double precision.
  bool on_host = false;
};

StepPlan plan_steps(const World& world);

/// The origin and units of single-precision forces, for a run that starts from this world.
FloatUnits float_units(const World& world);

/// The typical distance between neighbours in the main group of charges, taken as lying in a plane.
double mean_spacing(const World& world);

struct WorldParticles {
  ParticleSystem system;
  std::vector<std::size_t> charge_index;  ///< For each particle, the index of its charge in the world.
};

WorldParticles gather_particles(const World& world, ForcePrecision precision);

}  // namespace efield
