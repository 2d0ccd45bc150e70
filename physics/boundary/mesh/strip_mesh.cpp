// Meshes the straight sides of conductors and dielectrics into strips. Each side is cut into equal parts,
// which are then halved until they meet the local size limit.
#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "physics/bodies/contact.hpp"
#include "physics/boundary/mesh/basis.hpp"
#include "physics/boundary/mesh/side_cuts.hpp"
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

double usual_length(const Outline& outline) {
  return outline.perimeter() / (outline.closed ? kPartsOfPolygon : kPartsOfSegment);
}

double halvings_at(const SharpCorner& corner) { return kHalvingsAtEdge * (1 / corner.exponent - 1); }

class Mesher {
 public:
  /// `coarseness` is 1 for the finest mesh. Meshing stops when there are more than `most` strips.
  Mesher(const Bodies& bodies, const Media& media, std::span<const LocalRefinement> refinements,
         double coarseness, std::size_t most)
      : bodies_(bodies), media_(media), coarseness_(coarseness), most_(most) {
    for (const LocalRefinement& refinement : refinements)
      points_.push_back({refinement.at, kRefinementGrading * refinement.distance, kRefinementGrading});
    for (const Body& body : bodies) {
      const Outline& outline =
          outlines_.emplace_back(body.shape.is<Plane>() ? Outline{} : body.shape.outline());
      if (body.is_charged() && body.is_solid(ForceLaw::line)) continue;
      for (const SharpCorner& corner : sharp_corners(outline)) add_corner(corner, outline, refinements);
    }
    std::vector<std::vector<Side>> pieces(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (bodies[i].is_charged() || outlines_[i].corners.empty()) continue;
      const CutOutline cut = cut_at_dielectrics(bodies, i);
      pieces[i] = cut.pieces;
      for (const glm::dvec2 crossing : cut.crossings)
        add_corner({crossing, 2.0 / 3}, outlines_[i], refinements);
    }
    for (own_ = 0; own_ < bodies.size() && fits(); ++own_) {
      if (pieces[own_].empty()) continue;
      const std::size_t first = basis.elements.size();
      find_least_gaps();
      for (const Side& piece : pieces[own_]) divide(piece);
      basis.end_surface(own_, first);
    }
  }

  [[nodiscard]] bool fits() const { return basis.elements.size() <= most_; }

  BoundaryBasis basis;

 private:
  void add_corner(const SharpCorner& corner, const Outline& outline,
                  std::span<const LocalRefinement> refinements) {
    // The coarsest meshes give up most of their grading, which takes more strips than the sides do.
    const double slack = std::sqrt(coarseness_), shortening = std::min(1.0, 3 / coarseness_);
    // The peak at a corner must be resolved on the scale of the nearest charge too, and of a thin slab's end.
    double length = slack * usual_length(outline);
    if (outline.closed && !media_.is_uniform()) length = std::min(length, slack * 0.1 * outline.thickness());
    for (const LocalRefinement& refinement : refinements) {
      const double distance = glm::distance(corner.at, glm::dvec2(refinement.at));
      length = std::min(length, kRefinementGrading * std::max(distance, refinement.distance));
    }
    // The error of a dielectric's strips falls more slowly with their length than that of a conductor's.
    const double grading = slack * kGrading * (media_.is_uniform() ? 1 : 0.65);
    points_.push_back({corner.at, length * std::exp2(-shortening * halvings_at(corner)), grading});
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

  void halve(const Side& part, Sides sides) {
    if (!fits()) return;
    const glm::dvec2 middle = part.at(0.5);
    const double resolvable = 1e-11 * (glm::length(middle) + bodies_[own_].diagonal().length());
    if (part.length() <= (1 + 1e-9) * std::max(longest_at(middle), resolvable))
      return basis.add(straight_source(ExtendedSource::Kind::strip, part, 1, true), sides);
    halve({part.from, middle}, sides);
    halve({middle, part.to}, sides);
  }

  void divide(const Side& piece) {
    const auto point_at = [&](double share) {
      return SurfacePoint{{piece.at(share), 0}, {piece.normal(), 0}};
    };
    const auto sides = media_.sides_of(own_, {point_at(kPieceShares[0]), point_at(kPieceShares[1])});
    if (!sides) return;
    const double usual = coarseness_ * usual_length(outlines_[own_]);
    const auto parts = static_cast<int>(std::ceil(piece.length() / usual * (1 - 1e-9)));
    for (int i = 0; i < parts; ++i) halve({piece.at(1.0 * i / parts), piece.at((i + 1.0) / parts)}, *sides);
  }

  const Bodies& bodies_;
  const Media& media_;
  std::vector<Outline> outlines_;
  double coarseness_;
  std::size_t most_;
  std::vector<GradingPoint> points_;
  std::size_t own_ = 0;
  std::vector<double> least_gaps_;  ///< By body: the narrowest gap to it that the mesh of `own_` resolves.
};

/// How coarse the mesh must be for the shapes alone. Charges have no say, so that they cannot spoil it for
/// each other.
std::optional<double> coarseness_for(const Bodies& bodies, const Media& media, bool coarse,
                                     std::size_t most) {
  // Up to this many strips, a conductor can be dragged smoothly. Dielectrics take longer to solve.
  constexpr std::size_t kPreferredMost = 700, kMostWhileDragging = 300;
  for (const double coarseness : {1.0, 1.5, 2.0, 3.0, 6.0, 12.0, 48.0}) {
    const std::size_t wanted =
        coarse ? (coarseness < 6 ? kMostWhileDragging : most) : (coarseness < 3 ? kPreferredMost : most);
    if (Mesher(bodies, media, {}, coarseness, std::min(wanted, most)).fits()) return coarseness;
  }
  return std::nullopt;
}

}  // namespace

std::vector<SharpCorner> sharp_corners(const Outline& outline) {
  if (outline.corners.size() < 2) return {};
  const std::vector<Side> sides = anticlockwise_sides(outline);
  if (!outline.closed) return {{sides.front().from, 0.5}, {sides.back().to, 0.5}};
  std::vector<SharpCorner> corners;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const double cosine = glm::dot(sides[i].normal(), sides[(i + 1) % sides.size()].normal());
    const SharpCorner corner{sides[i].to, pi / (pi + std::acos(std::clamp(cosine, -1.0, 1.0)))};
    if (halvings_at(corner) >= 1 - 1e-9) corners.push_back(corner);
  }
  return corners;
}

std::optional<BoundaryBasis> mesh_strips(const Bodies& bodies, const Media& media,
                                         const Refinement& refinement, std::size_t most) {
  const std::optional<double> coarseness = coarseness_for(bodies, media, refinement.coarse, most);
  if (!coarseness) return std::nullopt;
  return fit_refinements(refinement, [&](std::span<const LocalRefinement> wanted) {
    Mesher mesher(bodies, media, wanted, *coarseness, most);
    return mesher.fits() ? std::optional(std::move(mesher.basis)) : std::nullopt;
  });
}

}  // namespace efield
