// Meshes conductors and dielectrics in space into panels. Each cell of a patch's grid is halved until it
// meets the local size limit.
#include <algorithm>

#include "kernels/shapes/source_geometry.hpp"
#include "physics/boundary/mesh/basis.hpp"
#include "physics/boundary/mesh/patches.hpp"

namespace efield {
namespace {

/// A panel is no longer than this fraction of its distance from a refinement.
constexpr double kPanelGrading = 0.3;

class PanelMesher {
 public:
  /// `coarseness` is 1 for the finest mesh. Meshing stops when there are more than `most` panels.
  PanelMesher(const Bodies& bodies, const Media& media, std::span<const LocalRefinement> refinements,
              double coarseness, std::size_t most)
      : bodies_(bodies), media_(media), refinements_(refinements), coarseness_(coarseness), most_(most) {
    for (own_ = 0; own_ < bodies.size() && fits(); ++own_) {
      if (bodies[own_].is_charged()) continue;
      const std::size_t first = basis.elements.size();
      find_small_neighbours();
      for (const SurfacePatch& patch : patches_of(bodies, own_, coarseness)) add_patch(patch);
      basis.end_surface(own_, first);
    }
  }

  [[nodiscard]] bool fits() const { return basis.elements.size() <= most_; }

  BoundaryBasis basis;

 private:
  void find_small_neighbours() {
    small_.clear();
    for (const Body& other : bodies_) {
      if (!other.shape.is<Plane>() && &other != &bodies_[own_] &&
          (other.size() < 0.5 * bodies_[own_].size() || other.shape.is<Ball>()))
        small_.emplace_back(&other.shape, other.size());
    }
  }

  /// The longest side allowed within `radius` of a point.
  [[nodiscard]] double longest_near(glm::dvec3 point, double radius) const {
    double longest = HUGE_VAL;
    for (const LocalRefinement& refinement : refinements_)
      longest = std::min(
          longest,
          kPanelGrading * std::max(refinement.distance, glm::distance(point, refinement.at) - 0.5 * radius));
    for (const auto& [shape, size] : small_) {
      // Where a small body nears a surface, charge concentrates over about sqrt(gap * size).
      const double gap = std::max(glm::length(shape->offset_to(point)) - 0.5 * radius, 0.02 * size);
      longest = std::min(longest, 1.3 * kPanelGrading * coarseness_ * std::sqrt(gap * (gap + 0.5 * size)));
    }
    return longest;
  }

  void add_patch(const SurfacePatch& patch) {
    first_sides_.reset();
    const auto& [along_u, along_v] = patch.lines;
    for (std::size_t j = 1; j < along_v.size(); ++j) {
      for (std::size_t i = 1; i < along_u.size(); ++i)
        halve(patch, {{along_u[i - 1], along_v[j - 1]}, {along_u[i], along_v[j]}});
    }
  }

  void halve(const SurfacePatch& patch, const PatchCell& cell) {
    if (!fits()) return;
    const auto point = [&](double u, double v) { return patch.point(cell.at({u, v})); };
    const glm::dvec2 size(glm::distance(point(0, 0.5), point(1, 0.5)),
                          glm::distance(point(0.5, 0), point(0.5, 1)));
    const int longer = size.x >= size.y ? 0 : 1;
    const double resolvable = 1e-9 * (glm::length(point(0.5, 0.5)) + bodies_[own_].size());
    if (size[longer] <= std::max(longest_near(point(0.5, 0.5), 0.5 * glm::length(size)), resolvable))
      return add_panel(patch, cell);
    PatchCell first = cell, second = cell;
    first.high[longer] = second.low[longer] = cell.at({0.5, 0.5})[longer];
    halve(patch, first);
    halve(patch, second);
  }

  static SurfacePoint surface_point(const SurfacePatch& patch, const PatchCell& cell, glm::dvec2 share) {
    const auto slope = [&](glm::dvec2 step) {
      return patch.point(cell.at(share + step)) - patch.point(cell.at(share - step));
    };
    return {patch.point(cell.at(share)), glm::normalize(glm::cross(slope({0.2, 0}), slope({0, 0.2})))};
  }

  static PanelSpan span_of(const SurfacePatch& patch, const PatchCell& cell, int axis) {
    const glm::dvec2 middle = cell.at({0.5, 0.5});
    const auto at = [&](double place) {
      glm::dvec2 moved = middle;
      moved[axis] = place;
      return patch.point(moved);
    };
    const glm::dvec3 centre = patch.point(middle);
    glm::dvec2 step(0);
    step[axis] = 0.25;
    const double sine = glm::length(glm::cross(surface_point(patch, cell, 0.5 - step).normal,
                                               surface_point(patch, cell, 0.5 + step).normal));
    PanelSpan span{.bend = sine > 1e-6 ? 2 * sine : 0};
    const int across = 1 - axis;
    if ((cell.low[across] == 0 && patch.exponents[across][0] < 1) ||
        (cell.high[across] == 1 && patch.exponents[across][1] < 1))
      span.sagitta = glm::length(
          glm::cross(centre - at(cell.low[axis]), glm::normalize(at(cell.high[axis]) - at(cell.low[axis]))));
    for (int end = 0; end < 2; ++end) {
      const double distance = glm::distance(at(end), centre), exponent = patch.exponents[axis][end];
      if (exponent < 1 && distance < span.to_edge) span.to_edge = distance, span.exponent = exponent;
    }
    return span;
  }

  void add_panel(const SurfacePatch& patch, const PatchCell& cell) {
    const auto [first, second] = kPieceShares;
    const auto sides = media_.sides_of(own_, {surface_point(patch, cell, {first, second}),
                                              surface_point(patch, cell, {second, first + 0.1})});
    if (!first_sides_) first_sides_ = sides;
    const bool is_listed = !basis.ragged_contacts.empty() && basis.ragged_contacts.back().first == own_;
    if (*first_sides_ != sides && !is_listed) basis.ragged_contacts.emplace_back(own_, patch.point(cell.low));
    if (!sides) return;
    const auto corner = [&](double u, double v) { return plain(patch.corner({u, v}, cell)); };
    basis.add(trapezoid_source(ExtendedSource::Kind::panel,
                               {corner(cell.low.x, cell.low.y), corner(cell.high.x, cell.low.y),
                                corner(cell.high.x, cell.high.y), corner(cell.low.x, cell.high.y)},
                               1, true),
              *sides);
    basis.spans.push_back({span_of(patch, cell, 0), span_of(patch, cell, 1)});
  }

  const Bodies& bodies_;
  const Media& media_;
  std::span<const LocalRefinement> refinements_;
  double coarseness_;
  std::size_t most_;
  std::size_t own_ = 0;
  std::vector<std::pair<const Shape*, double>> small_;  ///< The small bodies and the balls, with their sizes.
  std::optional<std::optional<Sides>> first_sides_;     ///< Those of the present patch's first cell.
};

/// As for strips, charges have no say in this.
std::optional<double> panel_coarseness_for(const Bodies& bodies, const Media& media, bool coarse,
                                           std::size_t most) {
  // Up to these counts a solve takes a fraction of a second, or while dragging a frame.
  constexpr std::size_t kPreferredMost = 1600, kMostWhileDragging = 350;
  for (const double coarseness : {1.0, 1.25, 1.6, 2.0, 3.0, 4.5, 7.0, 12.0}) {
    const std::size_t wanted =
        coarse ? (coarseness < 7 ? kMostWhileDragging : most) : (coarseness < 1.6 ? kPreferredMost : most);
    if (PanelMesher(bodies, media, {}, coarseness, std::min(wanted, most)).fits()) return coarseness;
  }
  return std::nullopt;
}

}  // namespace

std::optional<BoundaryBasis> mesh_panels(const Bodies& bodies, const Media& media,
                                         const Refinement& refinement, std::size_t most) {
  const std::optional<double> coarseness = panel_coarseness_for(bodies, media, refinement.coarse, most);
  if (!coarseness) return std::nullopt;
  return fit_refinements(refinement, [&](std::span<const LocalRefinement> wanted) {
    PanelMesher mesher(bodies, media, wanted, *coarseness, most);
    return mesher.fits() ? std::optional(std::move(mesher.basis)) : std::nullopt;
  });
}

}  // namespace efield
