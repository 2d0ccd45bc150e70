#include "physics/measure/measurement.hpp"

#include <algorithm>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/bodies/regions.hpp"
#include "physics/space/region.hpp"
#include "physics/space/slice.hpp"
#include "physics/space/space_lines.hpp"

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
      const bool crossed = snapshot.crossing && snapshot.crossing->gate == Gate{a, b};
      return {kind, GateResult{crossed ? snapshot.crossing : std::nullopt}};
    }
    case InstrumentKind::gauss_sphere:
      return {kind, gauss_sphere(snapshot, a, instrument.radius)};
    case InstrumentKind::gauss_box:
      return {kind, gauss_box(snapshot, box_between(a, b))};
    case InstrumentKind::line_plot:
      return {kind, profile_along(snapshot, a, b)};
    case InstrumentKind::energy_plot:
      return {kind, present_energy(snapshot)};
    case InstrumentKind::field_line:
      return {kind, lines_through(snapshot, viewport, a)};
    case InstrumentKind::equipotential: {
      const double level = probe(snapshot, a).potential;
      if (!viewport.view.is_flat()) return {kind, EquipotentialResult{level}};
      const Orientation& slice = viewport.view.slice;
      return {kind, EquipotentialResult{
                        level, live_contours(in_axes(snapshot.field, slice), viewport.in_slice_axes(),
                                             {&level, 1}, evaluator, flat_regions_in(snapshot, slice))}};
    }
    case InstrumentKind::count:
      break;
  }
  return {kind};
}

std::vector<ProfileSample> profile_along(const SolvedWorld& solved, glm::dvec3 from, glm::dvec3 to) {
  std::vector<ProfileSample> samples;
  const double length = glm::distance(from, to);
  if (length == 0) return samples;
  constexpr std::size_t kMostPairs = 2'000'000;
  const std::size_t pieces = std::clamp<std::size_t>(kMostPairs / (solved.field.cost() + 1), 40, 400);
  const glm::dvec3 along = (to - from) / length;
  for (std::size_t i = 0; i <= pieces; ++i) {
    const double distance = length * static_cast<double>(i) / static_cast<double>(pieces);
    const glm::dvec3 at = from + distance * along;
    const auto shield = solved.boundary.shielded_potential(at);
    const FieldSample sample = shield ? FieldSample{*shield} : exact_field(solved.field, plain(at)).sample;
    const glm::dvec3 field =
        to_glm(sample.field) + glm::dvec3(region_fields_at(solved.world.regions, at).electric, 0);
    samples.push_back({distance, sample.potential, glm::dot(field, along), glm::length(field)});
  }
  return samples;
}

std::vector<EnergySample> present_energy(const Snapshot& snapshot) {
  if (is_large_scene(snapshot.world)) return {};
  return {{snapshot.time, measure_energies(snapshot)}};
}

}  // namespace efield
