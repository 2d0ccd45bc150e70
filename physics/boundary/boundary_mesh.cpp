// Meshes the straight sides of conductors into strips. Each side is cut into equal parts, which are then
// halved until they meet the local size limit.
#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>
#include <tuple>

#include "physics/bodies/contact.hpp"
#include "physics/boundary/conductor_basis.hpp"
#include "physics/conversions.hpp"

namespace efield {
namespace {

using std::numbers::pi;

constexpr double kPartsOfPolygon = 128, kPartsOfSegment = 48;
/// A strip is no longer than these fractions of its distance from a corner and from a refinement.
constexpr double kGrading = 0.45, kRefinementGrading = 0.18;
/// Strips are halved this many times at the end of a segment. At a corner, the number of halvings is in
/// proportion to the turning angle.
constexpr double kHalvingsAtEdge = 9;

/// A point towards which the mesh is graded, because the surface charge may peak sharply there.
struct GradingPoint {
  glm::dvec2 at;
  double shortest;
  double grading;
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

double halvings_at(const SharpCorner& corner) { return kHalvingsAtEdge * (1 / corner.exponent - 1); }

class Mesher {
 public:
  /// `coarseness` is 1 for the finest mesh. Meshing stops when there are more than `most` strips.
  Mesher(const Bodies& bodies, std::span<const LocalRefinement> refinements, double coarseness,
         std::size_t most)
      : bodies_(bodies), coarseness_(coarseness), most_(most) {
    for (const LocalRefinement& refinement : refinements)
      points_.push_back({refinement.at, kRefinementGrading * refinement.distance, kRefinementGrading});
    for (const Body& body : bodies) add_corners(outlines_.emplace_back(body.shape.outline()), refinements);
    for (own_ = 0; own_ < bodies.size() && fits(); ++own_) {
      if (!bodies[own_].is_conductor() || outlines_[own_].corners.empty()) continue;
      const std::size_t first = basis.elements.size();
      find_least_gaps();
      cut_sides(outline_clear_of_others(bodies, own_));
      basis.surfaces.push_back({own_, false, first, basis.elements.size() - first});
    }
  }

  [[nodiscard]] bool fits() const { return basis.elements.size() <= most_; }

  ConductorBasis basis;

 private:
  void add_corners(const Outline& outline, std::span<const LocalRefinement> refinements) {
    // The coarsest meshes give up most of their grading, which takes more strips than the sides do.
    const double slack = std::sqrt(coarseness_), shortening = std::min(1.0, 3 / coarseness_);
    for (const SharpCorner& corner : sharp_corners(outline)) {
      // The peak at a corner must be resolved on the scale of the nearest charge too.
      double length = slack * usual_length(outline);
      for (const LocalRefinement& refinement : refinements) {
        const double distance = glm::distance(corner.at, glm::dvec2(refinement.at));
        length = std::min(length, kRefinementGrading * std::max(distance, refinement.distance));
      }
      points_.push_back({corner.at, length * std::exp2(-shortening * halvings_at(corner)), slack * kGrading});
    }
  }

  /// A circle that touches this body has its potential, so no charge gathers in the crevice.
  void find_least_gaps() {
    least_gaps_.assign(bodies_.size(), 0);
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      if (!outlines_[i].circles.empty() &&
          contact_between(bodies_[i], bodies_[own_], ForceLaw::line) != Contact::apart)
        least_gaps_[i] = 0.05 * std::min(outlines_[i].radius(), bodies_[own_].diagonal().length());
    }
  }

  /// The longest strip allowed at `point`.
  [[nodiscard]] double longest_at(glm::dvec2 point) const {
    double longest = HUGE_VAL;
    for (const GradingPoint& to : points_)
      longest = std::min(longest, std::max(to.shortest, to.grading * glm::distance(point, to.at)));
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      if (outlines_[i].circles.empty()) continue;
      // Where a round surface nears a side, charge concentrates over about sqrt(gap * radius).
      const double gap = std::max(glm::length(bodies_[i].shape.offset_to({point, 0})), least_gaps_[i]);
      longest = std::min(longest, 0.08 * std::sqrt(coarseness_ * gap * (gap + 2 * outlines_[i].radius())));
    }
    return longest;
  }

  void halve(const Side& part) {
    if (!fits()) return;
    const glm::dvec2 middle = part.at(0.5);
    const double resolvable = 1e-11 * (glm::length(middle) + bodies_[own_].diagonal().length());
    if (part.length() <= (1 + 1e-9) * std::max(longest_at(middle), resolvable))
      return basis.elements.push_back(straight_source(ExtendedSource::Kind::strip, part, 1, true));
    halve({part.from, middle});
    halve({middle, part.to});
  }

  void cut_sides(const Outline& outline) {
    const double usual = coarseness_ * usual_length(outline);
    for (const Side& side : sides_of(outline)) {
      const auto parts = static_cast<int>(std::ceil(side.length() / usual * (1 - 1e-9)));
      for (int i = 0; i < parts; ++i) halve({side.at(1.0 * i / parts), side.at((i + 1.0) / parts)});
    }
  }

  const Bodies& bodies_;
  std::vector<Outline> outlines_;
  double coarseness_;
  std::size_t most_;
  std::vector<GradingPoint> points_;
  std::size_t own_ = 0;
  std::vector<double> least_gaps_;  ///< By body: the narrowest gap to it that the mesh of `own_` resolves.
};

/// How coarse the mesh must be for the shapes alone. Charges have no say, so that they cannot spoil it for
/// each other.
std::optional<double> coarseness_for(const Bodies& bodies, std::size_t most) {
  // Up to this many strips, a conductor can be dragged smoothly.
  constexpr std::size_t kPreferredMost = 700;
  for (const double coarseness : {1.0, 1.5, 2.0, 3.0, 6.0, 12.0, 48.0}) {
    if (Mesher(bodies, {}, coarseness, coarseness < 3 ? std::min(kPreferredMost, most) : most).fits())
      return coarseness;
  }
  return std::nullopt;
}

}  // namespace

std::vector<SharpCorner> sharp_corners(const Outline& outline) {
  if (outline.corners.empty()) return {};
  const std::vector<Side> sides = sides_of(outline);
  if (!outline.closed) return {{sides.front().from, 0.5}, {sides.back().to, 0.5}};
  std::vector<SharpCorner> corners;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const double cosine = glm::dot(sides[i].normal(), sides[(i + 1) % sides.size()].normal());
    const SharpCorner corner{sides[i].to, pi / (pi + std::acos(std::clamp(cosine, -1.0, 1.0)))};
    if (halvings_at(corner) >= 1 - 1e-9) corners.push_back(corner);
  }
  return corners;
}

LocalRefinement LocalRefinement::snapped(glm::dvec3 at, double distance) {
  const double pitch = std::exp2(std::floor(std::log2(distance)));
  return {pitch * glm::round(at / pitch), pitch};
}

void remove_repeats(std::vector<LocalRefinement>& refinements) {
  std::ranges::sort(refinements, {}, [](const LocalRefinement& of) {
    return std::tuple(of.distance, of.at.x, of.at.y, of.at.z);
  });
  refinements.erase(std::ranges::unique(refinements).begin(), refinements.end());
}

std::vector<LocalRefinement> find_refinements(std::span<const ExtendedSource> elements,
                                              std::span<const PointSource> charges, double radius) {
  constexpr double kResolvedAt = 6;  // in half-lengths of a strip
  std::vector<LocalRefinement> refinements;
  for (const PointSource& charge : charges) {
    double nearest2 = HUGE_VAL, longest = 0;
    for (const ExtendedSource& strip : elements) {
      if (strip.kind != ExtendedSource::Kind::strip) break;
      const Double3 offset = StripForm::from_nearest(strip, charge.position - strip.centre);
      const double distance2 = dot(offset, offset), reach = kResolvedAt * strip.radius;
      nearest2 = std::min(nearest2, distance2);
      if (distance2 < reach * reach) longest = std::max(longest, strip.radius);
    }
    if (longest == 0) continue;
    refinements.push_back(LocalRefinement::snapped(
        to_glm(charge.position), std::max({std::sqrt(nearest2), 0.5 * radius, 1e-5 * longest})));
  }
  remove_repeats(refinements);
  return refinements;
}

std::optional<ConductorBasis> mesh_sides(const Bodies& bodies, const Refinement& refinement,
                                         std::size_t most) {
  const std::optional<double> coarseness = coarseness_for(bodies, most);
  if (!coarseness) return std::nullopt;
  std::vector<LocalRefinement> wanted = refinement.near_charges;
  wanted.insert(wanted.end(), refinement.at_errors.begin(), refinement.at_errors.end());
  for (;;) {
    remove_repeats(wanted);
    Mesher mesher(bodies, wanted, *coarseness, most);
    if (mesher.fits()) return std::move(mesher.basis);
    const double finest = wanted.front().distance;
    for (LocalRefinement& one : wanted) {
      if (one.distance == finest) one = LocalRefinement::snapped(one.at, 2 * finest);
    }
    // A refinement wider than every body changes nothing, so in the end the mesh fits.
  }
}

}  // namespace efield
