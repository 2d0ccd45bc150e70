#include "physics/space/surfaces/level_surface.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/field/cpu/exact_field.hpp"

namespace efield {
namespace {

glm::dvec3 unit_or(glm::dvec3 vector, glm::dvec3 otherwise) {
  const double length = glm::length(vector);
  return length > 0 ? vector / length : glm::normalize(otherwise);
}

}  // namespace

LevelSurface::LevelSurface(const SolvedWorld& solved, double level, double tolerance)
    : solved_(solved),
      level_(level),
      tolerance_(tolerance),
      is_a_conductors_(std::ranges::any_of(solved.boundary.conductors, [&](const ConductorState& state) {
        return std::abs(state.potential - level) <= 1e-3 * std::abs(level);
      })) {}

// Newton's method, which falls back on bisection where it would leave the bracket.
LevelSurface::Found LevelSurface::between(glm::dvec3 above, double high, glm::dvec3 below, double low) const {
  const glm::dvec3 span = below - above;
  const double length = glm::length(span);
  double first = 0, last = 1, share = std::clamp((high - level_) / (high - low), 1e-3, 1 - 1e-3);
  Found found;
  for (int step = 0; step < 48; ++step) {
    const ExactField exact = exact_field(solved_.field, plain(above + share * span));
    const glm::dvec3 field = to_glm(exact.sample.field);
    const double excess = exact.sample.potential - level_, move = excess / glm::dot(field, span);
    (excess > 0 ? first : last) = share;
    const bool is_inside = share + move >= first && share + move <= last;
    found = {{above + (is_inside ? share + move : share) * span, unit_or(field, span)}};
    // Newton's error falls as the square of the step, over the distance to the nearest source.
    const double moved = std::abs(move) * length,
                 scale = std::min({exact.clearance, exact.surface_gap, 3 * length});
    if (is_inside && moved < 0.05 * scale && moved * moved < 0.1 * tolerance_ * scale) break;
    if ((last - first) * length < 0.01 * std::min(tolerance_, scale)) break;
    share = is_inside && step < 8 ? share + move : 0.5 * (first + last);
  }
  return found;
}

LevelSurface::Found LevelSurface::near(glm::dvec3 guess, double reach, glm::dvec3 free) const {
  Found found{{guess, {0, 0, 1}}, HUGE_VAL};
  glm::dvec3 at = guess;
  for (int step = 0; step < 8; ++step) {
    const FieldSample sample = exact_field(solved_.field, plain(at)).sample;
    const glm::dvec3 field = to_glm(sample.field), slope = free * field;
    const double distance = (sample.potential - level_) / glm::length(slope);
    if (!std::isfinite(distance)) break;
    if (std::abs(distance) < found.miss) found = {{at, glm::normalize(field)}, std::abs(distance)};
    at += std::clamp(distance, -0.3 * reach, 0.3 * reach) * glm::normalize(slope);
    if (found.miss < std::min(tolerance_, 0.02 * reach)) return {{at, found.node.normal}};
    if (glm::distance(at, guess) > reach) break;
  }
  return found;
}

}  // namespace efield
