#include "physics/boundary/mesh/neighbours.hpp"

#include <algorithm>

namespace efield {
namespace {

/// The edge that two elements share, and their widths across it.
struct Joint {
  double length, own_width, other_width;
};

std::optional<Joint> joint_of_strips(const ExtendedSource& own, const ExtendedSource& other) {
  const double ahead = dot(other.centre - own.centre, own.arm) > 0 ? 1 : -1;
  const Double3 gap =
      other.centre - ahead * other.radius * other.arm - (own.centre + ahead * own.radius * own.arm);
  if (norm(gap) > 1e-3 * std::min(own.radius, other.radius)) return std::nullopt;
  return Joint{1, 2 * own.radius, 2 * other.radius};
}

// On a curved surface, panels of unequal size meet only roughly.
std::optional<Joint> joint_of_panels(const ExtendedSource& own, const ExtendedSource& other) {
  const auto corner_of_other = [&](int i) {
    const Double2 corner = other.trapezoid.corners[i % 4];
    return to_local(own, other.centre - own.centre + from_local(other, {corner.x, corner.y, 0}));
  };
  for (int j = 0; j < 4; ++j) {
    const SideView theirs(other.trapezoid.corners, j, {});
    const Double3 first = corner_of_other(j), second = corner_of_other(j + 1);
    for (int i = 0; i < 4; ++i) {
      const SideView mine(own.trapezoid.corners, i, {}), from(own.trapezoid.corners, i, first),
          to(own.trapezoid.corners, i, second);
      const double half = 0.5 * mine.length, slack = 0.3 * std::min(mine.inside, theirs.inside);
      const double length = std::abs(clamp_magnitude(from.ahead, half) - clamp_magnitude(to.ahead, half));
      const double tolerance = slack + 0.02 * length;
      if (std::max(std::abs(from.inside), std::abs(to.inside)) < slack && std::abs(first.z) < tolerance &&
          length > 0.2 * std::min(mine.length, theirs.length) && length > 1e-6 * own.radius)
        return Joint{length, 2 * mine.inside, 2 * theirs.inside};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::vector<NeighbourShare>> neighbour_shares(const BoundaryBasis& basis,
                                                          std::size_t first_conductor) {
  constexpr double kCosineOf30Degrees = 0.866;
  std::vector<std::vector<NeighbourShare>> shares(basis.elements.size());
  for (const Surface& surface : basis.surfaces) {
    if (surface.body >= first_conductor || !is_flat(basis.elements[surface.first])) continue;
    for (std::size_t i = surface.first; i < surface.first + surface.count; ++i) {
      const ExtendedSource& own = basis.elements[i];
      for (std::size_t j = surface.first; j < i; ++j) {
        const ExtendedSource& other = basis.elements[j];
        const Double3 offset = other.centre - own.centre;
        const double reach = 1.01 * (own.radius + other.radius);
        if (dot(offset, offset) > reach * reach || basis.sides[i] != basis.sides[j] ||
            dot(normal_of(own), normal_of(other)) < kCosineOf30Degrees)
          continue;
        const auto joint = own.kind == ExtendedSource::Kind::strip ? joint_of_strips(own, other)
                                                                   : joint_of_panels(own, other);
        if (!joint) continue;
        const double area = joint->length * joint->own_width * joint->other_width /
                            (6 * (joint->own_width + joint->other_width));
        shares[i].push_back({j, area / area_of(own)}), shares[j].push_back({i, area / area_of(other)});
      }
    }
  }
  return shares;
}

}  // namespace efield
