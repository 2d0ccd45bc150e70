#include "physics/lines/contours.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "kernels/field/cpu/exact_field.hpp"
#include "kernels/field/sliced_field.hpp"
#include "physics/lines/level_set.hpp"
#include "platform/loop_journal.hpp"

namespace efield {
namespace {

constexpr double kCellsAlongDiagonal = 170;
constexpr std::size_t kMostChargesOnLattice = 400;
constexpr std::size_t kMostChargesForLiveExact = 64;

/// The coordinates of evenly spaced lines across `length`, plus those in `extra`. An offset keeps the evenly
/// spaced lines off axes of symmetry, where the sign of V - level would be rounding noise.
std::vector<double> lattice_lines(double centre, double length, double cell, std::vector<double> extra) {
  const double low = centre - 0.5 * length;
  extra.push_back(low);
  extra.push_back(low + length);
  for (int i = 0; (i + 0.382) * cell < length; ++i) extra.push_back(low + (i + 0.382) * cell);
  std::ranges::sort(extra);
  extra.erase(std::ranges::unique(extra).begin(), extra.end());
  return extra;
}

/// Samples V on a lattice that has a node on each charge in view, so that no peak falls between nodes.
PlaneLattice exact_lattice(const Sources& sources, const Viewport& viewport, const Progress& progress) {
  std::vector<double> xs, ys;
  const PointSources& points = sources.points;
  for (std::size_t i = 0; i < points.size() && xs.size() < kMostChargesOnLattice; ++i) {
    if (!viewport.shows(viewport.to_pixel(in_plane(points[i])))) continue;
    xs.push_back(points[i].position.x);
    ys.push_back(points[i].position.y);
  }
  for (const ExtendedSource& source : sources.extended_list()) {
    if (source.induced || xs.size() >= kMostChargesOnLattice) break;
    const glm::dvec2 on_it = to_glm(source.centre - offset_from(source, source.centre));
    if (viewport.shows(viewport.to_pixel(on_it))) xs.push_back(on_it.x), ys.push_back(on_it.y);
  }
  const glm::dvec2 size = viewport.size() * viewport.pixel_size();
  const double cell = glm::length(size) / kCellsAlongDiagonal;
  const glm::dvec3 centre = viewport.view.centre;
  PlaneLattice lattice{lattice_lines(centre.x, size.x, cell, xs), lattice_lines(centre.y, size.y, cell, ys)};
  const auto potential = [&](std::size_t node) {
    const glm::dvec2 at = lattice.point(node);
    return exact_field(sources, {at.x, at.y, centre.z}).sample.potential;
  };
  lattice.values = parallel_map(lattice.xs.size() * lattice.ys.size(), potential, progress);
  return lattice;
}

/// Finds points that lie exactly on one equipotential.
class LevelFinder {
 public:
  /// Iteration stops after a step shorter than `last_step` cells. Newton's method converges quadratically, so
  /// the remaining error is far smaller.
  LevelFinder(const Sources& sources, const Viewport& viewport, double level, double last_step)
      : sources_(sources), viewport_(viewport), level_(level), last_step_(last_step) {}

  /// Newton's method, safeguarded by bisection between two points on either side of the level.
  [[nodiscard]] glm::dvec2 between(glm::dvec2 below, glm::dvec2 above, double guess) const {
    const glm::dvec2 span = above - below;
    double low = 0, high = 1, t = guess;
    for (int i = 0; i < 100; ++i) {
      const Probe probe = at(below + t * span, span);
      (probe.excess > 0 ? high : low) = t;
      const double newton = t - probe.excess / probe.slope;
      if (probe.excess == 0) break;
      if (std::abs(newton - t) < last_step_ * std::min(1.0, probe.clearance / glm::length(span)))
        return below + newton * span;
      t = newton > low && newton < high ? newton : 0.5 * (low + high);
    }
    return below + t * span;
  }

  /// Adds points after `from`, up to and including `to`, until the chords look smooth.
  void add_arc(glm::dvec2 from, glm::dvec2 to, std::vector<glm::dvec2>& points, int depth = 0) const {
    constexpr int kDeepest = 7;
    constexpr double kSagPixels = 0.15;
    constexpr double kSagShare = 0.02;  // keeps a loop round, however few pixels it spans
    const glm::dvec2 middle = 0.5 * (from + to);
    const glm::dvec2 normal(from.y - to.y, to.x - from.x);
    const auto bulge = depth < kDeepest ? bulge_at(middle, normal) : std::nullopt;
    if (bulge && (std::abs(*bulge) > kSagShare ||
                  std::abs(*bulge) * glm::length(normal) > kSagPixels * viewport_.pixel_size())) {
      add_arc(from, middle + *bulge * normal, points, depth + 1);
      add_arc(middle + *bulge * normal, to, points, depth + 1);
    } else if (to != points.back()) {
      points.push_back(to);
    }
  }

 private:
  struct Probe {
    double excess, slope, clearance;
  };

  [[nodiscard]] Probe at(glm::dvec2 point, glm::dvec2 direction) const {
    const ExactField exact = exact_field(sources_, {point.x, point.y, viewport_.view.centre.z});
    const Double3 field = exact.sample.field;
    return {exact.sample.potential - level_, -(field.x * direction.x + field.y * direction.y),
            std::max(std::min(exact.clearance, exact.surface_gap), sources_.radius)};
  }

  /// The signed distance from a chord's midpoint to the level, in chord lengths. None if it is not nearby.
  [[nodiscard]] std::optional<double> bulge_at(glm::dvec2 middle, glm::dvec2 normal) const {
    double t = 0;
    for (int i = 0; i < 40; ++i) {
      const Probe probe = at(middle + t * normal, normal);
      const double change = -probe.excess / probe.slope;
      t += std::clamp(change, -0.25, 0.25);
      if (!(std::abs(t) <= 1)) break;
      if (std::abs(change) < last_step_) return t;
    }
    return std::nullopt;
  }

  const Sources& sources_;
  const Viewport& viewport_;
  double level_, last_step_;
};

double share_to_level(const PlaneLattice& lattice, EdgeChain::Edge edge, double level) {
  return (level - lattice.values[edge.below]) / (lattice.values[edge.above] - lattice.values[edge.below]);
}

struct LevelChain {
  double level;
  EdgeChain chain;
};

/// Removes from the chains the edges that touch a flat region at this level, where a contour would follow
/// only the solver's noise.
void cut_flat_regions(std::vector<EdgeChain>& chains, const PlaneLattice& lattice, double level,
                      const FlatRegions& flat_regions, double z) {
  if (flat_regions.potentials.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax(lattice.values);
  const auto is_level = [&, noise = 1e-4 * (highest - lowest) + 1e-6 * std::abs(level)](double potential) {
    return std::abs(potential - level) <= noise;
  };
  if (std::ranges::none_of(flat_regions.potentials, is_level)) return;
  const auto touches = [&](EdgeChain::Edge edge) {
    return std::ranges::any_of(std::array{edge.below, edge.above}, [&](std::size_t node) {
      return is_level(flat_regions.potential_at({lattice.point(node), z}).value_or(HUGE_VAL));
    });
  };
  for (const EdgeChain& chain : std::exchange(chains, {})) {
    for (auto first = chain.edges.begin(); first != chain.edges.end();) {
      const auto end = std::find_if(first, chain.edges.end(), touches);
      if (end != first)
        chains.push_back({{first, end}, chain.closed && end - first == std::ssize(chain.edges)});
      first = std::find_if_not(end, chain.edges.end(), touches);
    }
  }
}

std::vector<LevelChain> chains_on(const PlaneLattice& lattice, std::span<const double> levels,
                                  const FlatRegions& flat_regions, double z, const Progress& progress = {}) {
  const auto chains_at = [&](std::size_t i) {
    std::vector<EdgeChain> found = level_set(lattice, levels[i]);
    cut_flat_regions(found, lattice, levels[i], flat_regions, z);
    return found;
  };
  std::vector<std::vector<EdgeChain>> by_level = parallel_map(levels.size(), chains_at, progress);
  std::vector<LevelChain> chains;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    for (EdgeChain& chain : by_level[i]) chains.push_back({levels[i], std::move(chain)});
  }
  return chains;
}

/// Turns each chain into a contour. `follow(edge, contour)` appends the point where the level crosses an
/// edge.
template <class Follow>
std::vector<Contour> contours_along(const std::vector<LevelChain>& chains, const Progress& progress,
                                    const Follow& follow) {
  const auto contour_along = [&](std::size_t i) {
    Contour contour{chains[i].level, chains[i].chain.closed};
    for (const EdgeChain::Edge edge : chains[i].chain.edges) follow(edge, contour);
    return contour;
  };
  std::vector<Contour> contours = parallel_map(chains.size(), contour_along, progress);
  std::erase_if(contours, [](const Contour& contour) { return contour.points.size() < 2; });
  return contours;
}

/// A sampling grid slightly larger than the viewport, and as fine as the work budget allows.
PixelGrid contour_grid(const Sources& sources, const Viewport& viewport, const FieldEvaluator& evaluator) {
  constexpr double kMostNodes = 120'000;
  const double most_work =
      std::max(1.5e8, 2e4 * static_cast<double>(sources.points.size()) +
                          4e5 * static_cast<double>(sources.cost() - sources.points.size()));
  for (int stride =
           static_cast<int>(std::ceil(std::sqrt(viewport.size().x * viewport.size().y / kMostNodes)));
       ; ++stride) {
    PixelGrid grid = pixel_grid(viewport, stride);
    grid = grid.part(-1, -1, grid.width + 2, grid.height + 2);
    if (evaluator.work(sources, grid) <= most_work || stride >= viewport.height) return grid;
  }
}

/// A lattice of the potential at every `skip`th pixel of the grid. `fields` receives E at the same nodes.
PlaneLattice lattice_of(const PixelGrid& grid, const std::vector<float>& planes, int skip,
                        std::vector<glm::vec2>& fields) {
  const auto kept = [skip](int i, int count) { return i % skip == 0 || i == count - 1; };
  PlaneLattice lattice;
  fields.clear();
  for (int row = 0; row < grid.height; ++row) {
    if (!kept(row, grid.height)) continue;
    lattice.ys.push_back(grid.anchor.y + grid.pixel_size * (grid.top - row));
    for (int column = 0; column < grid.width; ++column) {
      if (!kept(column, grid.width)) continue;
      if (row == 0) lattice.xs.push_back(grid.anchor.x + grid.pixel_size * (grid.left + column));
      const std::size_t pixel = static_cast<std::size_t>(row) * grid.width + column;
      lattice.values.push_back(planes[pixel]);
      fields.emplace_back(planes[grid.pixels() + pixel], planes[2 * grid.pixels() + pixel]);
    }
  }
  return lattice;
}

std::vector<Contour> refined_contours(const Sources& sources, const Viewport& viewport,
                                      std::span<const double> levels, double last_step,
                                      const Progress& progress, const FlatRegions& flat_regions) {
  if (sources.empty() || levels.empty()) return {};
  const PlaneLattice lattice = exact_lattice(sources, viewport, part_of(progress, 0, 0.5));
  return contours_along(
      chains_on(lattice, levels, flat_regions, viewport.view.centre.z, part_of(progress, 0.5, 0.5)),
      part_of(progress, 0.5, 1), [&](EdgeChain::Edge edge, Contour& contour) {
        const LevelFinder finder(sources, viewport, contour.level, last_step);
        const glm::dvec2 next = finder.between(lattice.point(edge.below), lattice.point(edge.above),
                                               share_to_level(lattice, edge, contour.level));
        if (contour.points.empty()) {
          contour.points.push_back(next);
        } else if (next != contour.points.back()) {
          finder.add_arc(contour.points.back(), next, contour.points);
        }
      });
}

}  // namespace

FlatRegions flat_regions_of(const SolvedWorld& solved) {
  FlatRegions flat_regions{{},
                           [&solved](glm::dvec3 point) { return solved.boundary.shielded_potential(point); }};
  for (const ConductorState& conductor : solved.boundary.conductors)
    flat_regions.potentials.push_back(conductor.potential);
  return flat_regions;
}

std::vector<Contour> exact_contours(const Sources& sources, const Viewport& viewport,
                                    std::span<const double> levels, const Progress& progress,
                                    const FlatRegions& flat_regions) {
  return refined_contours(sources, viewport, levels, 1e-5, progress, flat_regions);
}

std::vector<Contour> live_contours(const Sources& sources, const Viewport& viewport,
                                   std::span<const double> levels, FieldEvaluator& evaluator,
                                   const FlatRegions& flat_regions, const Progress& progress) {
  if (sources.cost() <= kMostChargesForLiveExact || levels.empty())
    return refined_contours(sources, viewport, levels, 0.05, progress, flat_regions);
  const PixelGrid grid = contour_grid(sources, viewport, evaluator);
  const std::vector<float> planes = field_planes(sources, grid, evaluator, progress);

  // In a large scene the contours form a maze that is unreadable and too slow to draw in a frame. The lattice
  // is coarsened until they are short enough.
  constexpr std::size_t kMostCellsAlong = 25'000;
  constexpr int kCoarsest = 16;
  std::vector<glm::vec2> fields;
  for (int skip = 1;; skip *= 2) {
    const PlaneLattice lattice = lattice_of(grid, planes, skip, fields);
    const std::vector<LevelChain> chains =
        chains_on(lattice, levels, flat_regions, viewport.view.centre.z, progress);
    std::size_t points = 0;
    for (const LevelChain& found : chains) points += found.chain.edges.size();
    if (points * skip > kMostCellsAlong && skip < kCoarsest) continue;
    return contours_along(chains, {}, [&](EdgeChain::Edge edge, Contour& contour) {
      const glm::dvec2 below = lattice.point(edge.below);
      contour.points.push_back(below + share_to_level(lattice, edge, contour.level) *
                                           (lattice.point(edge.above) - below));
      contour.fields.push_back(fields[edge.below]);
    });
  }
}

glm::dvec2 field_on_contour(const Contour& contour, std::size_t point, const Sources& sources,
                            const Viewport& viewport) {
  if (!contour.fields.empty()) return contour.fields[point];
  return to_glm(exact_field(sources, plain({contour.points[point], viewport.view.centre.z})).sample.field);
}

}  // namespace efield
