#include "physics/dynamics/gates.hpp"

#include <cmath>

namespace efield {

double Gate::side(glm::dvec2 point) const {
  const glm::dvec2 along = glm::normalize(b - a);
  return along.x * (point.y - a.y) - along.y * (point.x - a.x);
}

std::vector<Gate> gates_of(const Instruments& instruments) {
  std::vector<Gate> gates;
  for (const Instrument& instrument : instruments) {
    const bool is_barrier = instrument.kind == InstrumentKind::barrier;
    if ((is_barrier || instrument.kind == InstrumentKind::gate) && instrument.a != instrument.b)
      gates.push_back({instrument.a, instrument.b, is_barrier ? Gate::Role::barrier : Gate::Role::timing});
    constexpr int kSides = 36;
    const auto corner = [&](int i) {
      return instrument.a +
             instrument.radius * RigidMotion::turn({0, 0}, 360.0 * (i % kSides) / kSides).x_axis;
    };
    for (int i = 0; i < kSides && instrument.kind == InstrumentKind::target; ++i)
      gates.push_back({corner(i), corner(i + 1), Gate::Role::target});
  }
  return gates;
}

std::optional<CrossingEstimate> first_crossing(const std::vector<Gate>& gates, const World& before,
                                               const World& after) {
  std::optional<CrossingEstimate> first;
  for (const Gate& gate : gates) {
    const glm::dvec2 span = gate.b - gate.a;
    for (std::size_t i = 0; i < before.charges.size(); ++i) {
      if (before.charges[i].fixed || (gate.role == Gate::Role::target && !before.charges[i].test)) continue;
      const glm::dvec2 from = before.charges[i].position;
      const glm::dvec2 to = after.charges[i].position;
      const double side_before = gate.side(from);
      const double side_after = gate.side(to);
      if (side_before == 0 || (side_after != 0 && (side_before < 0) == (side_after < 0))) continue;
      const double share = side_before / (side_before - side_after);
      const double along = glm::dot(from + share * (to - from) - gate.a, span) / glm::dot(span, span);
      // The margin closes the corners of a target, and of barriers that meet.
      if (std::abs(along - 0.5) <= 0.5 + 1e-9 && (!first || share < first->share)) first = {gate, i, share};
    }
  }
  return first;
}

std::optional<Gate> gate_reached_by(const Landing& landing, const std::vector<Gate>& gates, double radius) {
  const glm::dvec2 at = landing.position;
  for (const Gate& gate : gates) {
    const bool ahead = gate.side(at) * cross(gate.b - gate.a, landing.velocity) < 0;
    if (ahead && gate.role == Gate::Role::timing &&
        glm::distance(Side{gate.a, gate.b}.nearest(at), at) <= 2 * radius)
      return gate;
  }
  return std::nullopt;
}

}  // namespace efield
