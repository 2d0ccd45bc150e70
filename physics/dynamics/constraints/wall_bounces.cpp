#include "physics/dynamics/constraints/wall_bounces.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>
#include <vector>

#include "platform/errors.hpp"

namespace efield {
namespace {

using Member = Linkage::Member;

/// A member's passage through a wall in a trial step.
struct Impact {
  std::size_t member;
  double Double3::* axis;
  double side;   ///< +1 for the wall at the high end of the axis, and -1 for the other.
  double delay;  ///< The time from the start of the step.
  double hop;    ///< The time from this impact to the next, if a force presses the member back.
};

/// The impacts in a step of `length` seconds. Each path is taken as the parabola that has the starting
/// velocity and both end points.
std::vector<Impact> impacts_in(std::span<const Member> before, std::span<const Member> after,
                               const WallBox& walls, double length) {
  std::vector<Impact> impacts;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (walls.holds(after[i].position) || !walls.holds(before[i].position)) continue;
    for (const auto& [axis, low, high] :
         {std::tuple{&Double3::x, walls.low_x, walls.high_x}, {&Double3::y, walls.low_y, walls.high_y}}) {
      const double from = before[i].position.*axis, to = after[i].position.*axis;
      if (to >= low && to <= high) continue;
      // Distances are towards the wall, and times are in steps.
      const double side = to > high ? 1 : -1, gap = to > high ? high - from : from - low;
      const double approach = side * length * (before[i].velocity.*axis);
      const double push = 2 * (side * (to - from) - approach);
      const double speed = std::sqrt(std::max(0.0, approach * approach + 2 * push * gap));
      const double delay = approach > 0 ? 2 * gap / (approach + speed) : (speed - approach) / push;
      impacts.push_back({i, axis, side, std::abs(length) * std::min(delay, 1.0),
                         push > 0 ? std::abs(length) * 2 * speed / push : HUGE_VAL});
    }
  }
  return impacts;
}

void hold_at_walls(Linkage& linkage, std::span<const Impact> impacts) {
  for (const Impact& impact : impacts) linkage.members[impact.member].contact.*impact.axis = impact.side;
  linkage.project_velocities();
}

/// Mirrors the velocities in the space of those that neither stretch a link nor move into these walls. The
/// other walls let go, since the blow may lift a member off them.
void rebound(Linkage& linkage, std::span<const Impact> impacts) {
  for (Member& member : linkage.members) member.contact = {};
  const std::vector<Member> before = linkage.members;
  hold_at_walls(linkage, impacts);
  for (std::size_t i = 0; i < before.size(); ++i) {
    Member& member = linkage.members[i];
    member.velocity = 2 * member.velocity - before[i].velocity;
    member.contact = {};
  }
}

/// A wall can only push, so it lets go of a member that it had to pull in the last step.
void release_pulled(Linkage& linkage, double length) {
  for (Member& member : linkage.members) {
    for (const auto axis : {&Double3::x, &Double3::y}) {
      if (length * (member.contact.*axis) * (member.absorbed.*axis) < 0) member.contact.*axis = 0;
    }
  }
}

}  // namespace

void step_between_walls(Linkage& linkage, const WallBox& walls, double length, double damping,
                        double shortest_hop) {
  // An impact that is this near in time happens at once. A step aims just short of a later one.
  const double instant = 1e-6 * shortest_hop;
  constexpr double kJustShort = 1 - 1e-7;
  constexpr int kMostTrials = 100'000;
  double left = length, part = length;
  for (int trial = 0; trial < kMostTrials; ++trial) {
    const std::vector<Member> before = linkage.members;
    linkage.step({part, damping});
    std::vector<Impact> impacts = impacts_in(before, linkage.members, walls, part);
    if (impacts.empty()) {
      release_pulled(linkage, part);
      if (part == left) return;
      linkage.project_velocities();
      part = left -= part;
      continue;
    }
    linkage.members = before;
    const double first = std::ranges::min(impacts, {}, &Impact::delay).delay;
    // A hop that outlasts the trial may be no more than the rounding of a short one.
    const double resting_hop = std::min(shortest_hop, std::abs(part));
    if (std::ranges::min(impacts, {}, &Impact::hop).hop <= resting_hop) {
      std::erase_if(impacts, [&](const Impact& impact) { return impact.hop > resting_hop; });
      hold_at_walls(linkage, impacts);
    } else if (first <= instant) {
      std::erase_if(impacts, [&](const Impact& impact) { return impact.delay > instant; });
      rebound(linkage, impacts);
    } else {
      part = std::copysign(kJustShort * first, length);
    }
  }
  throw InputError("a charge meets the walls too often in one step; use a shorter time step or wider walls");
}

}  // namespace efield
