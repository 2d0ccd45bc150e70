#include "physics/measure/measurement.hpp"

#include <algorithm>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/bodies/regions.hpp"
#include "physics/space/region.hpp"
#include "physics/space/slice.hpp"
#include "physics/space/space_lines.hpp"
#include "scene/lesson/anchors.hpp"

namespace efield {
namespace {

/// A probe may be nearer to a conductor than the snapshot was solved for.
Reading accurate_probe(const SolvedWorld& solved, glm::dvec3 point) {
  const std::array points{plain(point)};
  if (!solved.boundary_error || solved.boundary_error->at(points).places.empty()) return probe(solved, point);
  SolvedWorld finer = solved;
  refine_for(points, finer);
  return probe(finer, point);
}

/// In a tilted slice it is the projection of the line in space.
std::vector<FieldLine> lines_through(const Snapshot& snapshot, const Viewport& viewport, glm::dvec3 point) {
  const View& view = viewport.view;
  if (!view.is_flat()) return {};
  if (view.is_xy() && point.z == view.centre.z) {
    const auto line = field_line_through(snapshot, viewport, point);
    return line ? std::vector{*line} : std::vector<FieldLine>();
  }
  const SpaceLine line = space_line_through(snapshot, region_of(view, glm::dvec3(1)), point);
  if (line.points.size() < 2) return {};
  FieldLine flat{line.from, line.to, line.start, line.end};
  for (const glm::dvec3 at : line.points) flat.points.emplace_back(view.slice.axes().to_local(at));
  return {flat};
}

ProfileSample sample_along(const SolvedWorld& solved, glm::dvec3 from, glm::dvec3 to, double share) {
  const glm::dvec3 at = from + share * (to - from);
  const auto shield = solved.boundary.shielded_potential(at);
  const FieldSample sample = shield ? FieldSample{*shield} : exact_field(solved.field, plain(at)).sample;
  const glm::dvec3 field =
      to_glm(sample.field) + glm::dvec3(region_fields_at(solved.world.regions, at).electric, 0);
  return {share * glm::distance(from, to), sample.potential, glm::dot(field, glm::normalize(to - from)),
          glm::length(field)};
}

ProfileResult measure_profile(const SolvedWorld& solved, glm::dvec3 a, glm::dvec3 b,
                              const LinePlotOptions& plot) {
  return {profile_along(solved, a, b, plot.log_distance),
          plot.cursor && a != b ? std::optional(sample_along(solved, a, b, *plot.cursor)) : std::nullopt};
}

CylinderResult measure_cylinder(const SolvedWorld& solved, glm::dvec3 a, glm::dvec3 b, double radius) {
  a = solved.world.constants.project_for_law(a), b = solved.world.constants.project_for_law(b);
  if (a == b) return {};
  const glm::dvec3 axis = glm::normalize(b - a);
  return {gauss_cylinder(solved, a, b, radius),
          {flux_through(solved, FlatSurface::disc(a, -axis, radius), false),
           flux_through(solved, FlatSurface::disc(b, axis, radius), false)}};
}

OpenFluxResult measure_open_flux(const SolvedWorld& solved, glm::dvec3 a, glm::dvec3 b,
                                 std::optional<double> depth) {
  const Constants& constants = solved.world.constants;
  const FlatSurface surface =
      FlatSurface::between(constants.project_for_law(a), constants.project_for_law(b), depth);
  const double width = 2 * surface.half_width;
  return {flux_through(solved, surface, true),
          constants.law == ForceLaw::line ? width : width * depth.value_or(0.25 * std::numbers::pi * width)};
}

/// The run's latest crossing, if it was at this instrument.
std::optional<Crossing> crossing_at(const Instrument& instrument, const Snapshot& snapshot) {
  return snapshot.crossing && std::ranges::count(gates_of({instrument}), snapshot.crossing->gate) > 0
             ? snapshot.crossing
             : std::nullopt;
}

Measurement measure_on_charges(const Instrument& instrument, const SolvedWorld& solved) {
  const Charge *first = charge_under(instrument, 0, solved.world),
               *second = charge_under(instrument, 1, solved.world);
  if (first != nullptr && instrument.kind == InstrumentKind::free_body)
    return {instrument.kind, free_body_of(solved, solved.world.index_of(first->id).value())};
  if (first == nullptr || second == nullptr || first == second) return {instrument.kind};
  return {instrument.kind, read_link(solved, first->id, second->id)};
}

EquipotentialResult equipotential_through(const Snapshot& snapshot, const Viewport& viewport,
                                          glm::dvec3 point, FieldEvaluator& evaluator) {
  const double level = probe(snapshot, point).potential;
  if (!viewport.view.is_flat()) return {level};
  const Orientation& slice = viewport.view.slice;
  return {level, live_contours(in_axes(snapshot.field, slice), viewport.in_slice_axes(), {&level, 1},
                               evaluator, flat_regions_in(snapshot, slice))};
}

}  // namespace

Measurement measure(const Instrument& instrument, const Snapshot& snapshot, const Viewport& viewport,
                    FieldEvaluator& evaluator) {
  const auto [a, b] = instrument.ends(viewport.view.slice_centre().z);
  const InstrumentKind kind = instrument.kind;
  switch (kind) {
    case InstrumentKind::probe:
      return {kind, ProbeResult{a, accurate_probe(snapshot, a)}};
    case InstrumentKind::voltmeter:
      return {kind, VoltmeterResult{probe(snapshot, a).potential, probe(snapshot, b).potential}};
    case InstrumentKind::ruler:
      return {kind, RulerResult{b - a}};
    case InstrumentKind::gate: {
      const auto crossing = crossing_at(instrument, snapshot);
      return {kind,
              GateResult{crossing,
                         crossing ? glm::distance(glm::dvec2(crossing->charge.position), instrument.a) : 0}};
    }
    case InstrumentKind::target:
    case InstrumentKind::barrier:
      return {kind, GameResult{crossing_at(instrument, snapshot)}};
    case InstrumentKind::free_body:
    case InstrumentKind::link_reading:
      return measure_on_charges(instrument, snapshot);
    case InstrumentKind::gauss_cylinder:
    case InstrumentKind::gauss_pillbox:
      return {kind, measure_cylinder(snapshot, a, b, instrument.radius)};
    case InstrumentKind::gauss_outline: {
      const std::vector<glm::dvec3> corners = instrument.points(viewport.view.slice_centre().z);
      return {kind, gauss_outline(snapshot, corners, instrument.depth.value_or(default_depth(corners)))};
    }
    case InstrumentKind::open_surface:
      return {kind, measure_open_flux(snapshot, a, b, instrument.depth)};
    case InstrumentKind::gauss_sphere:
      return {kind, gauss_sphere(snapshot, a, instrument.radius)};
    case InstrumentKind::gauss_box:
      return {kind, gauss_box(snapshot, box_between(a, b))};
    case InstrumentKind::line_plot:
      return {kind, measure_profile(snapshot, a, b, instrument.plot)};
    case InstrumentKind::energy_plot:
      return {kind, present_energy(snapshot)};
    case InstrumentKind::field_line:
      return {kind, lines_through(snapshot, viewport, a)};
    case InstrumentKind::equipotential:
      return {kind, equipotential_through(snapshot, viewport, a, evaluator)};
    case InstrumentKind::text:
    case InstrumentKind::arrow:
    case InstrumentKind::dimension:
    case InstrumentKind::angle:
    case InstrumentKind::count:
      break;
  }
  return {kind};
}

std::vector<ProfileSample> profile_along(const SolvedWorld& solved, glm::dvec3 from, glm::dvec3 to,
                                         bool logarithmic) {
  std::vector<ProfileSample> samples;
  if (from == to) return samples;
  constexpr std::size_t kMostPairs = 2'000'000;
  const std::size_t pieces = std::clamp<std::size_t>(kMostPairs / (solved.field.cost() + 1), 40, 400);
  for (std::size_t i = 0; i <= pieces; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(pieces);
    samples.push_back(
        sample_along(solved, from, to, logarithmic ? std::pow(kLogProfileSpan, share - 1) : share));
  }
  return samples;
}

std::vector<EnergySample> present_energy(const Snapshot& snapshot) {
  if (is_large_scene(snapshot.world)) return {};
  return {{snapshot.time, measure_energies(snapshot)}};
}

}  // namespace efield
