// The instruments' results, as numbers in SI units. figure/instruments/ formats and draws them.
#pragma once

#include <variant>
#include <vector>

#include "physics/lines/contours.hpp"
#include "physics/lines/field_lines.hpp"
#include "physics/measure/free_body.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "physics/measure/gauss/open_flux.hpp"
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
  double along = 0;                  ///< How far from the end A that was.
};

struct ProfileSample {
  double distance;  ///< From the start of the line.
  double potential;
  double along;     ///< The component of E along the line.
  double strength;  ///< |E|
};

struct ProfileResult {
  std::vector<ProfileSample> samples;
  std::optional<ProfileSample> at_cursor;
};

struct CylinderResult {
  GaussReading whole;
  std::array<Estimate, 2> ends;  ///< The outward flux through the ends at A and at B.
};

struct OpenFluxResult {
  Estimate flux;
  double area;  ///< Under the line law, its width.
};

/// How a game has ended at this target or barrier.
struct GameResult {
  std::optional<Crossing> crossing;
};

struct EquipotentialResult {
  double potential;
  std::vector<Contour> contours;
};

struct Measurement {
  InstrumentKind kind = InstrumentKind::probe;
  /// std::monostate while there is no result.
  std::variant<std::monostate, ProbeResult, VoltmeterResult, RulerResult, GateResult, GaussReading,
               CylinderResult, OpenFluxResult, FreeBody, LinkReading, GameResult, ProfileResult,
               std::vector<EnergySample>, std::vector<FieldLine>, EquipotentialResult>
      result;

  /// Null if the result is of another type.
  template <class Result>
  [[nodiscard]] const Result* as() const {
    return std::get_if<Result>(&result);
  }
};

/// Takes an instrument's measurement, once it has been through following_anchors(). Curves are traced in a
/// flat view only, in its axes and as far as it needs.
Measurement measure(const Instrument& instrument, const Snapshot& snapshot, const Viewport& viewport,
                    FieldEvaluator& evaluator);

/// The ratio of the last to the first distance in a logarithmic profile.
inline constexpr double kLogProfileSpan = 100;

/// Evenly spaced samples from `from` to `to`, or none if the two points coincide. `logarithmic` spaces them
/// evenly in the logarithm of the distance.
std::vector<ProfileSample> profile_along(const SolvedWorld& solved, glm::dvec3 from, glm::dvec3 to,
                                         bool logarithmic = false);

/// The snapshot's energy as a history of one sample. Empty for a large scene.
std::vector<EnergySample> present_energy(const Snapshot& snapshot);

}  // namespace efield
