#pragma once

#include <functional>
#include <memory>
#include <string>

#include "kernels/field/field_evaluator.hpp"
#include "kernels/multipole/basis.hpp"
#include "kernels/nbody/force_solver.hpp"
#include "kernels/nbody/stepper.hpp"
#include "kernels/tuning.hpp"

namespace efield {

enum class BackendKind { automatic, cuda, cpu };

/// A step on a GPU takes 5 µs at least, however few the charges. The CPU sums about this many pairs
/// meanwhile.
inline constexpr std::size_t kPairsQuickerOnCpu = 1000;

/// The time of one multipole sum, in the pairs that the direct single-precision sum does meanwhile.
struct MultipoleCost {
  double per_call = 0, per_charge = 0;
};

/// Makes the kernels for one kind of processor. Immutable, so threads may share it.
class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual BackendKind kind() const = 0;
  /// The hardware in use, for people to read.
  [[nodiscard]] virtual std::string description() const = 0;
  /// The tuning values that this back end accepts. The largest field block depends on `pixels_per_thread`.
  [[nodiscard]] virtual TuningChoices choices(int /*pixels_per_thread*/) const { return {}; }
  /// The CPU takes a step of up to this many pairs sooner than this back end does.
  [[nodiscard]] virtual std::size_t pairs_quicker_on_cpu() const { return 0; }
  [[nodiscard]] virtual MultipoleCost multipole_cost(multipole::Geometry geometry) const = 0;

  [[nodiscard]] virtual std::unique_ptr<FieldEvaluator> make_field_evaluator(const Tuning& tuning) const = 0;
  /// Solvers and steppers use the multipole method if the tuning's method is `fast`, and otherwise all pairs.
  /// A system in double precision needs all pairs.
  [[nodiscard]] virtual std::unique_ptr<ForceSolver> make_force_solver(const Tuning& tuning) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Stepper> make_stepper(ParticleSystem system,
                                                              const Tuning& tuning) const = 0;
};

using WarningSink = std::function<void(const std::string&)>;

/// `cuda` throws BackendError with the reason where it cannot run. `automatic` falls back to the CPU, and
/// gives `warn` the reason if that leaves an NVIDIA GPU idle.
std::shared_ptr<const Backend> make_backend(BackendKind kind, const WarningSink& warn = {});

/// The nearest tuning that the back end accepts.
Tuning legal_tuning(const Backend& backend, Tuning wanted);

}  // namespace efield
