#include "physics/space/surfaces/equipotentials.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "kernels/field/cpu/exact_field.hpp"
#include "kernels/shapes/form.hpp"
#include "physics/bodies/passage.hpp"
#include "physics/space/surfaces/level_surface.hpp"
#include "platform/loop_journal.hpp"

namespace efield {
namespace {

/// The middle of a triangle strays up to 4/3 as far as that of its edges.
constexpr double kMostSagitta = 0.65 * kSurfaceAccuracy;
constexpr int kMostRounds = 7;

using MeshEdge = std::array<std::uint32_t, 2>;
constexpr auto kKeyOf = [](MeshEdge edge) { return std::uint64_t{edge[0]} << 32U | edge[1]; };

/// Builds the surface of one level.
class SurfaceBuilder {
 public:
  SurfaceBuilder(const SolvedWorld& solved, const SurfaceRequest& request, const Volume& volume, double level,
                 const Progress& progress)
      : solved_(solved), request_(request), volume_(volume), progress_(progress), surface_{level} {
    // A level within the solver's error of a conductor's potential would wander all through the metal. It is
    // moved by that error, to the side on which it wraps the conductor.
    if (LevelSurface(solved, level, 0).is_a_conductors()) level += offset_from_conductor(level);
    level_ = level;
  }

  Equipotential build() && {
    const LevelSurface exact(solved_, level_, 0.1 * kSurfaceAccuracy * request_.height);
    std::vector<std::uint8_t> marked(volume_.potentials.size());
    std::ranges::transform(volume_.potentials, marked.begin(), [&](double volts) { return volts > level_; });
    CubeMesh cubes = march_cubes(volume_.lattice, marked);
    const auto vertex_on = [&](std::size_t i) {
      const auto [above, below] = cubes.edges[i];
      return exact
          .between(to_glm(volume_.lattice.node(above)), volume_.potentials[above],
                   to_glm(volume_.lattice.node(below)), volume_.potentials[below])
          .node;
    };
    for (const SurfaceGrid::Node& vertex : parallel_map(cubes.edges.size(), vertex_on, progress_))
      add_vertex(vertex);
    mesh_.triangles = std::move(cubes.triangles);
    refine(exact);
    for (const Triangle& triangle : mesh_.triangles) {
      for (int i = 0; i < 3; ++i) {
        if (is_on_side_[triangle[i]] != 0 && free_axes({triangle[i], triangle[(i + 1) % 3]}) != glm::dvec3(1))
          mesh_.borders.push_back({triangle[i], triangle[(i + 1) % 3]});
      }
    }
    surface_.is_approximate = surface_.is_approximate || lacks_a_part(marked);
    surface_.mesh = std::move(mesh_);
    return std::move(surface_);
  }

 private:
  [[nodiscard]] double offset_from_conductor(double level) const {
    const auto [lowest, highest] = std::ranges::minmax(volume_.potentials);
    double mean = 0;
    for (const double volts : volume_.potentials)
      mean += volts / static_cast<double>(volume_.potentials.size());
    const double size = std::max(2e-3 * std::max(std::abs(level), std::abs(mean)), 1e-9 * (highest - lowest));
    return std::copysign(
        std::max(size,
                 solved_.boundary_error ? std::min(solved_.boundary_error->largest_volts(), 5 * size) : 0),
        mean - level);
  }

  /// 0 for the axis across a side of the box on which the edge lies, and else 1.
  [[nodiscard]] glm::dvec3 free_axes(MeshEdge edge) const {
    const glm::dvec3 a = mesh_.vertices[edge[0]].at, b = mesh_.vertices[edge[1]].at;
    glm::dvec3 free(1);
    for (int axis = 0; axis < 3; ++axis) {
      if (a[axis] == b[axis] && (a[axis] == request_.box.low[axis] || a[axis] == request_.box.high[axis]))
        free[axis] = 0;
    }
    return free;
  }

  /// An edge is divided if it strays too far, or turns so much that a small surface would look angular.
  [[nodiscard]] bool is_too_long(std::uint32_t from, std::uint32_t to) const {
    const SurfaceGrid::Node &a = mesh_.vertices[from], &b = mesh_.vertices[to];
    const glm::dvec3 span = b.at - a.at, turn = b.normal - a.normal;
    const double rise = std::max(std::abs(glm::dot(span, a.normal)), std::abs(glm::dot(span, b.normal))),
                 height = request_.height;
    return rise > 4 * kMostSagitta * height ||
           (glm::dot(turn, turn) > 0.5 && glm::dot(span, span) > 1e-5 * height * height);
  }

  /// Looks only at the edges that end on a vertex from `first_new` on.
  [[nodiscard]] std::vector<MeshEdge> edges_to_divide(std::size_t first_new) const {
    std::vector<MeshEdge> edges;
    for (const Triangle& triangle : mesh_.triangles) {
      if (std::max({triangle[0], triangle[1], triangle[2]}) < first_new) continue;
      for (int i = 0; i < 3; ++i) {
        const std::uint32_t from = triangle[i], to = triangle[(i + 1) % 3];
        // The neighbour has the same edge the other way round, unless it is a border.
        if (std::max(from, to) >= first_new && (from < to || is_on_side_[from] + is_on_side_[to] == 2) &&
            is_too_long(from, to))
          edges.push_back({std::min(from, to), std::max(from, to)});
      }
    }
    std::ranges::sort(edges, {}, kKeyOf);
    edges.erase(std::ranges::unique(edges, {}, kKeyOf).begin(), edges.end());
    return edges;
  }

  void add_vertex(const SurfaceGrid::Node& vertex) {
    mesh_.vertices.push_back(vertex);
    is_on_side_.push_back(glm::any(glm::equal(vertex.at, request_.box.low)) ||
                                  glm::any(glm::equal(vertex.at, request_.box.high))
                              ? 1
                              : 0);
  }

  void refine(const LevelSurface& exact) {
    const double budget = request_.thorough ? 2e10 : 2e8;
    const double most =
        std::min(budget / static_cast<double>(solved_.field.cost() + 1), request_.thorough ? 2e6 : 4e4);
    std::vector<MeshEdge> edges = edges_to_divide(0), too_long;
    for (int round = 0; round < kMostRounds && !edges.empty(); ++round) {
      if (static_cast<double>(mesh_.triangles.size() + 2 * edges.size()) > most) break;
      const auto middle_of = [&](std::size_t i) {
        const SurfaceGrid::Node &a = mesh_.vertices[edges[i][0]], &b = mesh_.vertices[edges[i][1]];
        const glm::dvec3 span = b.at - a.at, free = free_axes(edges[i]);
        const glm::dvec3 bulge = glm::dot(span, b.normal) * b.normal - glm::dot(span, a.normal) * a.normal;
        LevelSurface::Found found =
            exact.near(a.at + 0.5 * span + free * bulge / 8.0, glm::length(span), free);
        found.node.at = glm::clamp(found.node.at, request_.box.low, request_.box.high);
        return found;
      };
      const std::vector<LevelSurface::Found> middles = parallel_map(edges.size(), middle_of, progress_);
      const std::size_t first_new = mesh_.vertices.size();
      std::ranges::copy(divide(edges, middles), std::back_inserter(too_long));
      edges = edges_to_divide(first_new);
    }
    too_long.insert(too_long.end(), edges.begin(), edges.end());
    const auto strays = [&](MeshEdge edge) {
      const SurfaceGrid::Node &a = mesh_.vertices[edge[0]], &b = mesh_.vertices[edge[1]];
      const glm::dvec3 middle = 0.5 * (a.at + b.at);
      const FieldSample sample = exact_field(solved_.field, plain(middle)).sample;
      return std::abs(sample.potential - level_) > kSurfaceAccuracy * request_.height * norm(sample.field);
    };
    for (std::size_t i = 0; i < too_long.size() && !surface_.is_approximate; i += too_long.size() / 200 + 1)
      surface_.is_approximate = strays(too_long[i]);
  }

  /// `edges` must be sorted. Returns those that stay whole, because their middle was not found on the
  /// surface.
  std::vector<MeshEdge> divide(std::span<const MeshEdge> edges,
                               std::span<const LevelSurface::Found> middles) {
    std::vector<MeshEdge> whole;
    std::vector<std::uint8_t> is_an_end(mesh_.vertices.size() + edges.size());
    std::vector<std::uint32_t> numbers(edges.size()), first_edge_from(mesh_.vertices.size(), UINT32_MAX);
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      if (middles[i].miss > 0.5 * kSurfaceAccuracy * request_.height) {
        whole.push_back(edges[i]);
        continue;
      }
      numbers[i] = static_cast<std::uint32_t>(mesh_.vertices.size());
      add_vertex(middles[i].node);
      is_an_end[edges[i][0]] = is_an_end[edges[i][1]] = 1;
      first_edge_from[edges[i][0]] = std::min(first_edge_from[edges[i][0]], i);
    }
    // Zero for none, since a new vertex is never the first.
    const auto middle_between = [&](std::uint32_t a, std::uint32_t b) -> std::uint32_t {
      if ((is_an_end[a] & is_an_end[b]) == 0) return 0;
      const std::uint32_t from = std::min(a, b), to = std::max(a, b);
      for (std::size_t i = first_edge_from[from]; i < edges.size() && edges[i][0] == from; ++i) {
        if (edges[i][1] == to) return numbers[i];
      }
      return 0;
    };
    // Each triangle is halved across its longest divided edge. The halves come up again in turn.
    for (std::size_t t = 0; t < mesh_.triangles.size();) {
      const Triangle triangle = mesh_.triangles[t];
      double longest = -1;
      Triangle second{};
      for (int i = 0; i < 3; ++i) {
        const std::uint32_t a = triangle[i], b = triangle[(i + 1) % 3], c = triangle[(i + 2) % 3],
                            middle = middle_between(a, b);
        if (middle == 0) continue;
        const double length = glm::distance(mesh_.vertices[a].at, mesh_.vertices[b].at);
        if (length > longest) longest = length, mesh_.triangles[t] = {a, middle, c}, second = {middle, b, c};
      }
      longest < 0 ? static_cast<void>(++t) : mesh_.triangles.push_back(second);
    }
    return whole;
  }

  /// Whether a charge or a point of a body lies on the other side of the level from all of its cube's
  /// corners.
  [[nodiscard]] bool lacks_a_part(std::span<const std::uint8_t> marked) const {
    if (solved_.world.is_molecule()) return false;  // what lies within an atom is of no interest
    std::vector<glm::dvec3> points;
    const PointSources& charges = solved_.field.points;
    for (std::size_t i = 0; i < charges.size(); i += charges.size() / 64 + 1)
      points.push_back(to_glm(charges[i].position));
    for (std::size_t i = 0; i < std::min<std::size_t>(solved_.world.bodies.size(), 16); ++i) {
      const std::vector<glm::dvec3> all = surface_points(solved_.world.bodies[i].shape);
      for (std::size_t j = 0; j < all.size(); j += all.size() / 24 + 1) points.push_back(all[j]);
    }
    return std::ranges::any_of(points, [&](glm::dvec3 point) { return is_lost(point, marked); });
  }

  [[nodiscard]] bool is_lost(glm::dvec3 point, std::span<const std::uint8_t> marked) const {
    std::size_t first = 0;
    std::array<std::size_t, 4> strides{1};
    for (int axis = 0; axis < 3; ++axis) {
      const std::vector<double>& planes = volume_.lattice.planes[axis];
      if (point[axis] < planes.front() || point[axis] >= planes.back()) return false;
      first += strides[axis] * (std::ranges::upper_bound(planes, point[axis]) - planes.begin() - 1);
      strides[axis + 1] = strides[axis] * planes.size();
    }
    const bool is_above = exact_field(solved_.field, plain(point)).sample.potential > level_;
    for (std::size_t corner = 0; corner < 8; ++corner) {
      if ((marked[first + (corner & 1U) + (corner >> 1U & 1U) * strides[1] + (corner >> 2U) * strides[2]] !=
           0) == is_above)
        return false;
    }
    return true;
  }

  const SolvedWorld& solved_;
  const SurfaceRequest& request_;
  const Volume& volume_;
  const Progress& progress_;
  Equipotential surface_;
  double level_ = 0;
  TriangleMesh mesh_;
  std::vector<std::uint8_t> is_on_side_;  ///< For each vertex, whether it lies on a side of the box.
};

int cells_for(const SolvedWorld& solved, const SurfaceRequest& request) {
  const std::size_t cost = solved.field.cost();
  if (request.thorough) return cost > 20'000 ? 47 : 95;
  if (solved.is_draft || cost > 20'000) return 19;
  return solved.world.is_molecule() ? 41 : 31;
}

}  // namespace

std::vector<Equipotential> find_equipotentials(const SolvedWorld& solved, const SurfaceRequest& request,
                                               std::span<const double> levels, FieldEvaluator& evaluator,
                                               const Progress& progress) {
  std::vector<Equipotential> surfaces;
  for (const double level : levels) surfaces.push_back({level});
  // In the closest views a double cannot tell the nodes apart.
  if (solved.field.empty() || levels.empty() || request.height < 1e-10 * glm::length(request.box.centre()))
    return surfaces;
  const Volume volume = sample_volume(
      solved.field, lattice_through_sources(solved, request.box, request.height / cells_for(solved, request)),
      evaluator, progress);
  const auto build = [&](std::size_t i, const Progress& within) {
    return SurfaceBuilder(solved, request, volume, levels[i], within).build();
  };
  // With few sources the time goes on the meshes, so threads share out the levels. With many it goes on the
  // field.
  constexpr std::size_t kFewSources = 100;
  if (solved.field.cost() <= kFewSources)
    return parallel_map(levels.size(), [&](std::size_t i) { return build(i, {}); }, progress);
  const auto count = static_cast<double>(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i)
    surfaces[i] =
        build(i, part_of(progress, static_cast<double>(i) / count, static_cast<double>(i + 1) / count));
  return surfaces;
}

}  // namespace efield
