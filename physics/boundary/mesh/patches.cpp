#include "physics/boundary/mesh/patches.hpp"

#include <memory>

#include "physics/bodies/contact.hpp"
#include "physics/bodies/passage.hpp"
#include "physics/boundary/mesh/grading.hpp"
#include "physics/boundary/mesh/side_cuts.hpp"

namespace efield {
namespace {

using std::numbers::pi;

/// The conductors and dielectrics so close to a body that their edges show in its surface charge.
struct Neighbours {
  std::vector<const Body*> bodies;
  double reach;  ///< Within which they are.
  double least_gap = HUGE_VAL;

  Neighbours(const Bodies& all, const Body& own, double within) : reach(within) {
    for (const Body& other : all) {
      if (&other == &own || other.is_charged() || !come_within(own, other, reach)) continue;
      const double gap = gap_between(own.shape, other.shape);
      if (gap <= reach) bodies.push_back(&other);
      if (gap > tolerance_between(own, other)) least_gap = std::min(least_gap, gap);
    }
  }
};

SurfacePatch flat_patch(const std::array<glm::dvec3, 4>& corners, const Grading& grading,
                        const std::array<glm::dvec2, 2>& exponents) {
  const auto point = [corners](glm::dvec2 at) {
    return glm::mix(glm::mix(corners[0], corners[1], at.x), glm::mix(corners[3], corners[2], at.x), at.y);
  };
  const auto longer = [&](int a, int b, int c, int d) {
    return std::max(glm::distance(corners[a], corners[b]), glm::distance(corners[c], corners[d]));
  };
  return {point,
          [point](glm::dvec2 at, const PatchCell& /*cell*/) { return point(at); },
          {grading.lines(longer(0, 1, 3, 2), exponents[0]), grading.lines(longer(0, 3, 1, 2), exponents[1])},
          exponents};
}

/// The exponents at both ends of each piece of an outline, after cutting its sides at the `others`.
struct CutSides {
  std::vector<Side> pieces;
  std::vector<glm::dvec2> exponents;

  /// `ends` are the exponents at the ends of an open outline.
  CutSides(std::span<const Side> sides, bool closed, glm::dvec2 ends, std::span<const Side> others,
           double reach, double tolerance) {
    const auto after = [&](std::size_t i) {
      return exponent_between(sides[i], sides[(i + 1) % sides.size()]);
    };
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const double first = i > 0 || closed ? after((i + sides.size() - 1) % sides.size()) : ends[0];
      const double last = i + 1 < sides.size() || closed ? after(i) : ends[1];
      const std::vector<double> cuts = cuts_of(sides[i], others, reach, tolerance);
      for (std::size_t j = 1; j < cuts.size(); ++j) {
        pieces.push_back(
            {sides[i].at(cuts[j - 1]), j + 1 == cuts.size() ? sides[i].to : sides[i].at(cuts[j])});
        exponents.emplace_back(j == 1 ? first : kSquareEdge, j + 1 == cuts.size() ? last : kSquareEdge);
      }
    }
  }
};

void add_ends(const Extrusion& prism, const Grading& grading, std::vector<SurfacePatch>& patches) {
  const std::vector<Side> sides = prism.outline.sides();
  const auto exponent_at = [&](glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec2 middle = 0.5 * (from + to);
    const auto is_on = [&](const Side& side) {
      return glm::distance(side.nearest(middle), middle) <= 1e-9 * side.length();
    };
    return std::ranges::any_of(sides, is_on) ? kSquareEdge : 1;
  };
  for (const auto& [a, b, c, d] : trapezoids_of(prism.outline)) {
    for (const double z : {-0.5 * prism.depth, 0.5 * prism.depth}) {
      patches.push_back(
          flat_patch({{{a, z}, {b, z}, {c, z}, {d, z}}}, grading,
                     {glm::dvec2(kSquareEdge), glm::dvec2(exponent_at(a, b), exponent_at(c, d))}));
    }
  }
}

std::vector<SurfacePatch> patches_of_extrusion(const Bodies& bodies, std::size_t body, double coarseness) {
  const Body& own = bodies[body];
  const Extrusion prism{outline_to_mesh(bodies, body), own.shape.extrusion().value().depth};
  const bool closed = prism.outline.closed;
  const double area =
      prism.outline.perimeter() * prism.depth + (closed ? 2 * std::abs(prism.outline.signed_area()) : 0);
  const double usual = coarseness * std::sqrt(area / (closed ? 400 : 150)),
               tolerance = kContactTolerance * own.size();
  const Neighbours near(bodies, own, usual);
  const Grading grading{
      usual, std::min({closed ? prism.outline.thickness() : HUGE_VAL, prism.depth, 4 * near.least_gap}),
      coarseness};
  std::vector<Side> others, depths;
  for (const Body* other : near.bodies) {
    const auto extrusion = other->shape.extrusion();
    if (!extrusion) continue;
    // A smooth outline has no corners that could show.
    if (extrusion->outline.corners.size() <= 16)
      std::ranges::copy(extrusion->outline.sides(), std::back_inserter(others));
    depths.push_back({{-0.5 * extrusion->depth, 0}, {0.5 * extrusion->depth, 0}});
  }
  const glm::dvec2 ends(closed ? kSquareEdge : kThinEdge);
  const CutSides around(anticlockwise_sides(prism.outline), closed, ends, others, near.reach, tolerance);
  const CutSides along_z(std::array{Side{{-0.5 * prism.depth, 0}, {0.5 * prism.depth, 0}}}, false, ends,
                         depths, near.reach, tolerance);
  std::vector<SurfacePatch> patches;
  for (std::size_t i = 0; i < around.pieces.size(); ++i) {
    const auto [from, to] = around.pieces[i];
    for (std::size_t j = 0; j < along_z.pieces.size(); ++j) {
      const double low = along_z.pieces[j].from.x, high = along_z.pieces[j].to.x;
      patches.push_back(flat_patch({{{from, low}, {to, low}, {to, high}, {from, high}}}, grading,
                                   {around.exponents[i], along_z.exponents[j]}));
    }
  }
  if (closed) add_ends(prism, grading, patches);
  return patches;
}

/// A stretch of a profile without sharp corners. Its coordinate counts cells, which are shorter where it
/// bends.
class SmoothRun {
 public:
  SmoothRun(std::span<const Side> sides, bool is_loop, double usual, double most_turn)
      : is_loop_(is_loop), points_{sides[0].from} {
    const auto turn_after = [&](std::size_t i) {
      if (i + 1 == sides.size() && !is_loop) return 0.0;
      return std::acos(
          std::clamp(glm::dot(sides[i].normal(), sides[(i + 1) % sides.size()].normal()), -1.0, 1.0));
    };
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const double turn = 0.5 * (turn_after((i + sides.size() - 1) % sides.size()) + turn_after(i));
      points_.push_back(sides[i].to);
      cells_.push_back(cells_.back() + std::hypot(sides[i].length() / usual, turn / most_turn));
    }
  }

  [[nodiscard]] double cells() const { return cells_.back(); }

  [[nodiscard]] glm::dvec2 at(double share) const {
    const double count = cells() * (is_loop_ ? share - std::floor(share) : share);
    const std::size_t i = std::clamp<std::size_t>(std::ranges::upper_bound(cells_, count) - cells_.begin(), 1,
                                                  cells_.size() - 1);
    return glm::mix(points_[i - 1], points_[i], (count - cells_[i - 1]) / (cells_[i] - cells_[i - 1]));
  }

  /// The end of a chord of this width. On average, an arc lies two thirds of its sagitta beyond its chord.
  [[nodiscard]] glm::dvec2 chord_end(double share, double width) const {
    const double half = is_loop_ ? 0.5 * width : std::min({0.5 * width, share, 1 - share});
    return at(share) + 2.0 / 3 * (at(share) - 0.5 * (at(share - half) + at(share + half)));
  }

 private:
  bool is_loop_;
  std::vector<glm::dvec2> points_;
  std::vector<double> cells_{0};
};

SurfacePatch band_patch(const AxialProfile& profile, const SmoothRun& given, int sectors,
                        std::vector<double> lines, glm::dvec2 exponents) {
  const auto run = std::make_shared<const SmoothRun>(given);
  const AxialProfile frame{profile.centre, profile.axis};
  // The plane of the view passes through the middle of two sectors.
  const auto angle = [sectors](double u) { return 2 * pi * (u - 0.5 / sectors); };
  SurfacePatch patch{[=](glm::dvec2 at) { return frame.to_space(run->at(at.y), angle(at.x)); },
                     [=](glm::dvec2 at, const PatchCell& cell) {
                       const glm::dvec2 point = run->chord_end(at.y, cell.high.y - cell.low.y);
                       const double turn = 2 * pi * (cell.high.x - cell.low.x);
                       return frame.to_space({point.x * std::sqrt(turn / std::sin(turn)), point.y},
                                             angle(at.x));
                     },
                     {std::vector<double>(), std::move(lines)},
                     {glm::dvec2(1), exponents}};
  for (int i = 0; i <= sectors; ++i) patch.lines[0].push_back(1.0 * i / sectors);
  return patch;
}

/// The sides with sharp corners of the neighbours that have the same axis, in the coordinates of `own`.
std::vector<Side> coaxial_sides(const AxialProfile& own, const Neighbours& near, double tolerance) {
  std::vector<Side> sides;
  for (const Body* body : near.bodies) {
    const auto other = body->shape.profile();
    if (!other || other->points.size() > 16 || own.to_profile(other->centre).x > tolerance ||
        glm::length(glm::cross(own.axis, other->axis)) > kContactTolerance)
      continue;
    const auto converted = [&](glm::dvec2 point) {
      return glm::dvec2(point.x, own.to_profile(other->centre + point.y * other->axis).y);
    };
    for (const Side& side : Outline{other->points}.sides())
      sides.push_back({converted(side.from), converted(side.to)});
  }
  return sides;
}

std::vector<SurfacePatch> patches_of_revolution(const Bodies& bodies, std::size_t body, double coarseness) {
  const Body& own = bodies[body];
  const AxialProfile profile = own.shape.profile().value();
  Outline line{profile.points};
  // All bodies have as many sectors, so that those which lie flush fit together.
  const int sectors = 4 * std::max(2, static_cast<int>(std::round(8 / std::sqrt(coarseness))));
  const double usual = coarseness * line.perimeter() / (profile.is_closed() ? 14 : 8),
               tolerance = kContactTolerance * own.size();
  const Neighbours near(bodies, own, usual);
  const std::vector<Side> others = coaxial_sides(profile, near, tolerance);
  if (own.is_dielectric()) snap_corners(line, others, tolerance);
  const std::vector<Side> sides = anticlockwise_sides(line);
  const auto at_end = [](glm::dvec2 end, const Side& side) {
    if (end.x > 0) return kThinEdge;
    return std::abs(side.normal().x) > 0.2 ? kSquareEdge : 1;  // the tip of a cone
  };
  CutSides cut(sides, profile.is_loop(),
               {at_end(sides.front().from, sides.front()), at_end(sides.back().to, sides.back())}, others,
               near.reach, tolerance);
  const auto sharp = std::ranges::find_if(cut.exponents, [](glm::dvec2 ends) { return ends[0] < 1; });
  const bool is_smooth_loop = profile.is_loop() && sharp == cut.exponents.end();
  if (profile.is_loop() && !is_smooth_loop) {
    std::ranges::rotate(cut.pieces, cut.pieces.begin() + (sharp - cut.exponents.begin()));
    std::ranges::rotate(cut.exponents, sharp);
  }
  const double thickness = profile.is_closed() ? Outline{line.corners, true}.thickness() : HUGE_VAL;
  const Grading in_cells{1, std::min(thickness, 4 * near.least_gap) / usual, coarseness};
  std::vector<SurfacePatch> patches;
  for (std::size_t first = 0, last = 0; last < cut.pieces.size(); ++last) {
    if (cut.exponents[last][1] == 1 && last + 1 < cut.pieces.size()) continue;
    const SmoothRun run(std::span(cut.pieces).subspan(first, last + 1 - first), is_smooth_loop, usual,
                        2.6 * pi / sectors);
    const glm::dvec2 exponents(cut.exponents[first][0], cut.exponents[last][1]);
    patches.push_back(band_patch(profile, run, sectors, in_cells.lines(run.cells(), exponents), exponents));
    first = last + 1;
  }
  return patches;
}

}  // namespace

std::vector<SurfacePatch> patches_of(const Bodies& bodies, std::size_t body, double coarseness) {
  const Shape& shape = bodies[body].shape;
  if (shape.extrusion()) return patches_of_extrusion(bodies, body, coarseness);
  return shape.profile() ? patches_of_revolution(bodies, body, coarseness) : std::vector<SurfacePatch>();
}

}  // namespace efield
