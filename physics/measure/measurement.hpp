// The instruments' results, as numbers in SI units. figure/instruments/ formats and draws them.
#pragma once

#include <variant>
#include <vector>

#include "physics/lines/contours.hpp"
#include "physics/lines/field_lines.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "physics/measure/probe.hpp"
#include "physics/playback/recording.hpp"
#include "physics/snapshot.hpp"

namespace efield {

struct ProbeResult {
  glm::dvec3 at;
  Reading reading;
};

/// The potentials at the two leads.
struct VoltmeterResult {
  double plus, minus;
};

struct RulerResult {
  glm::dvec3 span;
};

struct GateResult {
  std::optional<Crossing> crossing;  ///< The run's latest crossing, if it was through this gate.
};

struct ProfileSample {
  double distance;  ///< From the start of the line.
  double potential;
  double along;     ///< The component of E along the line.
  double strength;  ///< |E|
};

struct EquipotentialResult {
  double potential;
  std::vector<Contour> contours;
};

struct Measurement {
  InstrumentKind kind = InstrumentKind::probe;
  /// std::monostate while there is no result.
  std::variant<std::monostate, ProbeResult, VoltmeterResult, RulerResult, GateResult, GaussReading,
               std::vector<ProfileSample>, std::vector<EnergySample>, std::vector<FieldLine>,
               EquipotentialResult>
      result;

  /// Null if the result is of another type.
  template <class Result>
  [[nodiscard]] const Result* as() const {
    return std::get_if<Result>(&result);
  }
};

/// Takes an instrument's measurement. Curves are traced in a flat view only, in its axes and as far as it
/// needs.
Measurement measure(const Instrument& instrument, const Snapshot& snapshot, const Viewport& viewport,
                    FieldEvaluator& evaluator);

/// Evenly spaced samples from `from` to `to`, or none if the two points coincide.
std::vector<ProfileSample> profile_along(const SolvedWorld& solved, glm::dvec3 from, glm::dvec3 to);

/// The snapshot's energy as a history of one sample. Empty for a large scene.
std::vector<EnergySample> present_energy(const Snapshot& snapshot);

}  // namespace efield
