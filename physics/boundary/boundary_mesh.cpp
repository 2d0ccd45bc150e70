// Meshes the outlines of conductors into boundary elements. Each outline is cut into equal parts, which are
// then halved until they meet the local size limit.
#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "physics/boundary/conductor_basis.hpp"

namespace efield {
namespace {

using std::numbers::pi;

constexpr double kPartsOfCircle = 192, kPartsOfPolygon = 128, kPartsOfSegment = 48;
/// An element is no longer than these fractions of its distance from a corner and from a nearby charge.
constexpr double kGrading = 0.45, kRefinementGrading = 0.18;
/// Elements are halved this many times at the end of a segment. At a corner, the number of halvings is in
/// proportion to the turning angle.
constexpr double kHalvingsAtEdge = 9;

/// A point towards which the mesh is graded, because the surface charge may peak sharply there.
struct Corner {
  glm::dvec2 at;
  double shortest;
  double grading = kGrading;
};

/// The outline's sides in anticlockwise order, without those of zero length.
std::vector<Side> sides_of(const Outline& outline) {
  std::vector<Side> sides = outline.sides();
  std::erase_if(sides, [](const Side& side) { return side.length() == 0; });
  if (outline.signed_area() < 0) {
    std::ranges::reverse(sides);
    for (Side& side : sides) std::swap(side.from, side.to);
  }
  return sides;
}

double usual_length(const Outline& outline) {
  double perimeter = 0;
  for (const Side& side : sides_of(outline)) perimeter += side.length();
  return perimeter / (outline.closed ? kPartsOfPolygon : kPartsOfSegment);
}

void add_corners(const Outline& outline, std::vector<Corner>& corners) {
  const std::vector<Side> sides = sides_of(outline);
  const double usual = usual_length(outline);
  const auto add = [&](glm::dvec2 at, double turn) {
    const double halvings = kHalvingsAtEdge * turn / pi;
    if (halvings >= 1) corners.push_back({at, usual * std::exp2(-halvings)});
  };
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const double cosine = glm::dot(sides[i].normal(), sides[(i + 1) % sides.size()].normal());
    add(sides[i].to, !outline.closed ? pi : std::acos(std::clamp(cosine, -1.0, 1.0)));
  }
  if (!outline.closed) add(sides[0].from, pi);
}

class Mesher {
 public:
  Mesher(const Bodies& bodies, std::span<const LocalRefinement> refinements, double coarseness)
      : bodies_(bodies), coarseness_(coarseness) {
    for (const Body& body : bodies) add_corners(outlines_.emplace_back(body.shape.outline()), corners_);
    for (const LocalRefinement& refinement : refinements)
      corners_.push_back({refinement.at, kRefinementGrading * refinement.distance, kRefinementGrading});
    for (own_ = 0; own_ < bodies.size() && !overflows(); ++own_) {
      if (!bodies[own_].is_conductor()) continue;
      const Outline& outline = outlines_[own_];
      if (!outline.corners.empty()) add_surface(false, [&] { cut_sides(outline); });
      for (const Circle& circle : outline.circles)
        add_surface(circle.radius < outline.radius(), [&] { cut_circle(circle.centre, circle.radius); });
    }
  }

  [[nodiscard]] bool overflows() const { return basis.elements.size() > kMaxElements; }

  ConductorBasis basis;

 private:
  template <class Cut>
  void add_surface(bool inner, const Cut& cut) {
    const std::size_t first = basis.elements.size();
    cut();
    basis.surfaces.push_back({own_, inner, first, basis.elements.size() - first});
  }

  void add_element(const Side& side) {
    basis.elements.push_back(straight_source(ExtendedSource::Kind::strip, side, 1, true));
  }

  /// The longest element allowed at `point`. `bend` is the outline's radius of curvature there.
  [[nodiscard]] double longest_at(glm::dvec2 point, double bend) const {
    double longest = HUGE_VAL;
    for (const Corner& corner : corners_)
      longest =
          std::min(longest, std::max(corner.shortest, corner.grading * glm::distance(point, corner.at)));
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      const Body& other = bodies_[i];
      const double curved = outlines_[i].circles.empty() ? bend : std::min(bend, outlines_[i].radius());
      if (i == own_ || std::isinf(curved)) continue;
      // Where a curved surface nears another body, charge concentrates over about sqrt(gap * radius).
      const double gap = glm::length(other.shape.offset_to({point, 0}));
      longest = std::min(longest, 0.08 * std::sqrt(gap * (gap + 2 * curved)));
    }
    return std::sqrt(coarseness_) * longest;
  }

  /// Bisects the parameter range from `low` to `high` until every part is short enough, and appends the upper
  /// end of each part to `ends`.
  template <class Place>
  void halve(double low, double high, double length, double bend, const Place& place,
             std::vector<double>& ends) const {
    const double middle = 0.5 * (low + high);
    if (ends.size() > kMaxElements || length <= longest_at(place(middle), bend)) return ends.push_back(high);
    halve(low, middle, 0.5 * length, bend, place, ends);
    halve(middle, high, 0.5 * length, bend, place, ends);
  }

  /// The curve parameters, from 0 to 1, of the elements' end points. `place` maps a parameter to a point.
  template <class Place>
  std::vector<double> cuts(int parts, double length, double bend, const Place& place) const {
    std::vector<double> ends{0};
    for (int i = 0; i < parts; ++i)
      halve(1.0 * i / parts, (i + 1.0) / parts, length / parts, bend, place, ends);
    return ends;
  }

  void cut_sides(const Outline& outline) {
    const double usual = coarseness_ * usual_length(outline);
    for (const Side& side : sides_of(outline)) {
      const std::vector<double> ends =
          cuts(static_cast<int>(std::ceil(side.length() / usual * (1 - 1e-9))), side.length(), HUGE_VAL,
               [&](double share) { return side.at(share); });
      for (std::size_t i = 1; i < ends.size(); ++i) add_element({side.at(ends[i - 1]), side.at(ends[i])});
      if (overflows()) return;
    }
  }

  void cut_circle(glm::dvec2 centre, double radius) {
    const auto direction = [](double share) {
      return glm::dvec2(std::cos(2 * pi * share), std::sin(2 * pi * share));
    };
    const std::vector<double> ends =
        cuts(static_cast<int>(kPartsOfCircle / coarseness_), 2 * pi * radius, radius,
             [&](double share) { return centre + radius * direction(share); });
    const std::size_t count = ends.size() - 1;
    // The vertices lie slightly outside the circle, so that the elements lie on it on average.
    const auto corner = [&](std::size_t i) {
      const auto angle2 = [&](std::size_t part) {
        return std::pow(2 * pi * (ends[part % count + 1] - ends[part % count]), 2);
      };
      return centre + radius * (1 + (angle2(i + count - 1) + angle2(i)) / 24) * direction(ends[i % count]);
    };
    for (std::size_t i = 0; i < count; ++i) add_element({corner(i), corner(i + 1)});
  }

  const Bodies& bodies_;
  std::vector<Outline> outlines_;
  double coarseness_;
  std::vector<Corner> corners_;
  std::size_t own_ = 0;
};

}  // namespace

std::vector<LocalRefinement> find_refinements(std::span<const ExtendedSource> elements,
                                              std::span<const PointSource> charges, double radius) {
  constexpr std::size_t kMostCharges = 256, kMostRefinements = 16;
  constexpr double kResolvedAt = 6;  // in half-lengths of an element
  std::vector<LocalRefinement> refinements;
  if (charges.size() > kMostCharges) return refinements;
  for (const PointSource& charge : charges) {
    double nearest2 = HUGE_VAL, longest = 0;
    for (const ExtendedSource& element : elements) {
      const Double3 offset = offset_from(element, charge.position);
      const double distance2 = dot(offset, offset);
      nearest2 = std::min(nearest2, distance2);
      if (distance2 < std::pow(kResolvedAt * element.radius, 2)) longest = std::max(longest, element.radius);
    }
    if (longest == 0 || refinements.size() == kMostRefinements) continue;
    const double cell =
        std::exp2(std::floor(std::log2(std::max({std::sqrt(nearest2), radius, 1e-3 * longest}))));
    refinements.push_back({cell * glm::round(glm::dvec2(charge.position.x, charge.position.y) / cell), cell});
  }
  return refinements;
}

std::optional<ConductorBasis> mesh_boundaries(const Bodies& bodies,
                                              std::span<const LocalRefinement> refinements) {
  // Up to this many elements, a conductor can be dragged smoothly. The coarsest mesh still meets the
  // documented accuracy.
  constexpr std::size_t kPreferredMaxElements = 700;
  for (const double coarseness : {1.0, 1.5, 2.0, 3.0}) {
    Mesher mesher(bodies, refinements, coarseness);
    if (mesher.basis.elements.size() <= (coarseness < 3 ? kPreferredMaxElements : kMaxElements))
      return std::move(mesher.basis);
  }
  return std::nullopt;
}

}  // namespace efield
