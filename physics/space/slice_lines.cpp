#include "physics/space/slice_lines.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/lines/shown_lines.hpp"
#include "physics/space/space_seeds.hpp"
#include "platform/loop_journal.hpp"

namespace efield {
namespace {

/// Point charges alone can be turned into the slice's axes, and get the lines of any flat view.
World turned_charges(World world, const View& view) {
  const Axes axes = view.slice.axes();
  const double plane = view.in_slice_axes().centre.z;
  for (std::size_t i = 0; i < world.charges.size(); ++i) {
    glm::dvec3& position = world.charges.edit(i).position;
    position = axes.to_local(position);
    if (std::abs(position.z - plane) < 1e-9 * view.height) position.z = plane;
  }
  return world;
}

/// Starts lines at even angles round charges, and at equal steps of flux along the sections of bodies.
class SliceSeeder {
 public:
  SliceSeeder(const SolvedWorld& solved, const View& view, const Bounds& region, double rim)
      : solved_(solved), axes_(view.slice.axes()), plane_(view.in_slice_axes().centre.z) {
    const PointSources& points = solved.field.points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const glm::dvec3 at = axes_.to_local(to_glm(points[i].position));
      add_charge(i, at, std::max(rim, 0.1 * std::abs(at.z - plane_)));
    }
    for (std::size_t i = 0; i < solved.world.bodies.size(); ++i) {
      if (!solved.world.bodies[i].is_dielectric()) add_body(i, region);
    }
    const glm::dvec2 applied = axes_.to_local({solved.world.uniform.field, 0});
    if (glm::length(applied) > 1e-9 * glm::length(solved.world.uniform.field))
      add_inflow(view.in_slice_axes().centre, glm::normalize(applied), 0.5 * region.extent());
  }

  /// `count` lines go to the source with the most flux.
  [[nodiscard]] std::vector<SpaceSeed> seeds(int count) const {
    double largest = 0;
    for (const Curve& curve : curves_) largest = std::max(largest, curve.strength);
    std::vector<SpaceSeed> found;
    for (const Curve& curve : curves_) {
      const double lines = std::round(count * curve.strength / largest), each = curve.flux / lines;
      double due = 0.5 * each;
      for (std::size_t i = 0; i < curve.parts.size() && lines > 0; ++i) {
        const auto& [side, flux] = curve.parts[i];
        for (; due < std::abs(flux); due += each)
          found.push_back({axes_.to_world({side.at(due / std::abs(flux)), plane_}), curve.origin,
                           curve.source, std::copysign(1.0, flux)});
        due -= std::abs(flux);
      }
    }
    return found;
  }

 private:
  struct Curve {
    LineEnd origin;
    std::size_t source;
    double strength = 0;  ///< Its share of the lines.
    double flux = 0;      ///< The sum of the sizes of the parts'.
    std::vector<std::pair<Side, double>> parts;

    void add(const Side& side, double part) { parts.emplace_back(side, part), flux += std::abs(part); }
  };

  void add_charge(std::size_t index, glm::dvec2 centre, double radius) {
    constexpr int kChords = 24;
    const double strength = solved_.boundary.free_strength_of(solved_.field.points[index]);
    Curve& curve = curves_.emplace_back(Curve{LineEnd::charge, index, std::abs(strength)});
    const auto corner = [&](int i) {
      return centre + 1.02 * radius * RigidMotion::turn({0, 0}, 360.0 * i / kChords).x_axis;
    };
    for (int i = 0; i < kChords; ++i) curve.add({corner(i), corner(i + 1)}, strength);
  }

  void add_body(std::size_t index, const Bounds& region) {
    const Body& body = solved_.world.bodies[index];
    const double skin = skin_of(body, region);
    SurfaceGrids grids = grids_of(body, solved_.world.constants, region);
    for (SurfaceGrid& grid : grids) {
      for (SurfaceGrid::Node& node : grid.nodes) node.at += 1.5 * skin * node.normal;
    }
    std::vector<Side> sides = section_of(grids, axes_, plane_ + 1e-4 * skin);
    const glm::dvec2 middle = axes_.to_local(body.shape.bounds().centre());
    const auto angle = [&](glm::dvec2 point) { return std::atan2(point.y - middle.y, point.x - middle.x); };
    std::ranges::sort(sides, {}, [&](const Side& side) { return angle(side.at(0.5)); });
    Curve& curve = curves_.emplace_back(Curve{LineEnd::body, index});
    for (Side side : sides) {
      if (cross(side.from - middle, side.to - middle) < 0) std::swap(side.from, side.to);
      const glm::dvec3 at = axes_.to_world({side.at(0.5), plane_}), out = body.shape.offset_to(at);
      if (solved_.boundary.shielded_potential(at) || out == glm::dvec3(0)) continue;
      const double field =
          glm::dot(to_glm(exact_field(solved_.field, plain(at)).sample.field), glm::normalize(out));
      if (field * body.charge_of_content() >= 0 || body.is_conductor())
        curve.add(side, field * side.length() * solved_.boundary.media.at(at));
    }
    // The flux in a band as deep as the body is wide, which for a sphere is its own.
    curve.strength = curve.flux * (body.shape.is<Plane>() ? 0.25 * region.extent() : 0.7 * body.size()) /
                     (4 * std::numbers::pi);
  }

  void add_inflow(glm::dvec2 centre, glm::dvec2 along, double reach) {
    const double sign = leading_sign_of(solved_);
    const glm::dvec2 start = centre - sign * reach * along, half(-reach * along.y, reach * along.x);
    Curve& curve = curves_.emplace_back(
        Curve{LineEnd::far_away, 0, 0.1 * glm::length(solved_.world.uniform.field) * reach * reach});
    curve.add({start - half, start + half}, sign);
  }

  const SolvedWorld& solved_;
  Axes axes_;
  double plane_;
  std::vector<Curve> curves_;
};

}  // namespace

FieldLines trace_slice_lines(const SolvedWorld& solved, const Viewport& viewport, std::optional<int> count,
                             FieldQuantity quantity, const Progress& progress) {
  const Viewport local = viewport.in_slice_axes();
  const auto flat_lines = [&](const SolvedWorld& of) {
    return shown_lines(of, local, trace_field_lines(of, local, count, false, progress), quantity);
  };
  if (viewport.view.is_xy()) return flat_lines(solved);
  if (solved.field.empty() || is_large_scene(solved.world)) return {};
  if (!solved.problem) return flat_lines(solve_world(turned_charges(solved.world, viewport.view)));

  const Axes axes = viewport.view.slice.axes();
  const Bounds region =
      region_of(viewport.view, glm::dvec3(0.55 * glm::length(viewport.size()) / viewport.height));
  const SpaceTracer tracer(solved, region, axes.towards);
  std::vector<SpaceSeed> seeds =
      SliceSeeder(solved, viewport.view, region, tracer.rim()).seeds(count.value_or(20));
  constexpr std::size_t kMostLines = 600;
  std::erase_if(seeds, [stride = seeds.size() / kMostLines + 1,
                        i = std::size_t{0}](const SpaceSeed& /*seed*/) mutable { return i++ % stride != 0; });
  const double sign = leading_sign_of(solved);
  const auto line_of = [&](std::size_t i) {
    const SpaceSeed& seed = seeds[i];
    const SpaceTrace trace = tracer.trace(seed.at, seed.direction);
    const bool is_repeat = trace.end == LineEnd::charge || trace.end == LineEnd::body ||
                           (trace.end == LineEnd::far_away && solved.world.uniform.field != glm::dvec2(0));
    FieldLine line{{}, {}, seed.origin, trace.end};
    if (seed.direction != sign && is_repeat) return line;
    for (const glm::dvec3 point : trace.points) line.points.emplace_back(axes.to_local(point));
    if (seed.direction < 0) std::swap(line.start, line.end), std::ranges::reverse(line.points);
    return line;
  };
  FieldLines traced{parallel_map(seeds.size(), line_of, progress)};
  std::erase_if(traced.lines, [](const FieldLine& line) { return line.points.size() < 2; });
  return traced;
}

}  // namespace efield
