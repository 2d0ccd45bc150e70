#include "figure/derived_geometry.hpp"

#include "physics/lines/shown_lines.hpp"
#include "scene/defaults.hpp"

namespace efield {
namespace {

template <class Value>
std::shared_ptr<const Value> shared(Value value) {
  return std::make_shared<const Value>(std::move(value));
}

}  // namespace

GeometryPtr GeometryCache::derive(const FigureSpec& spec, FieldEvaluator& evaluator,
                                  const std::stop_token& stop, LoopJournal* journal) {
  const Snapshot& snapshot = *spec.snapshot;
  const Sources& sources = snapshot.field;
  const Viewport& viewport = spec.viewport;
  const auto wanted = [&](Layer layer) { return spec.display.layers.has(layer) && !stop.stop_requested(); };
  DerivedGeometry geometry{spec.snapshot};
  if (snapshot.fault) return shared(std::move(geometry));
  Progress progress;
  progress.journal = journal;
  const auto finished = [journal](auto part) {
    if (journal != nullptr) journal->forget_loops();
    return shared(std::move(part));
  };
  const auto faces = [&] {
    const ViewRegion view = ViewRegion::of(snapshot.world, viewport);
    return faces_.get({spec.snapshot, view}, [&] { return shared(conductor_faces(snapshot, view)); });
  };
  if (wanted(Layer::charges) && !snapshot.boundary.conductors.empty()) geometry.faces = faces();
  if (wanted(Layer::charges) && !snapshot.boundary.media.is_uniform() && !sources.empty()) {
    const ViewRegion view = ViewRegion::of(snapshot.world, viewport);
    geometry.bound_faces =
        bound_faces_.get({spec.snapshot, view}, [&] { return shared(bound_charge_faces(snapshot, view)); });
  }
  if (wanted(Layer::lines)) {
    geometry.flux_lines = flux_lines_.get({spec.snapshot, viewport, spec.display.line_count}, [&] {
      return finished(
          trace_field_lines(snapshot, viewport, *faces(), spec.display.line_count, false, progress));
    });
    geometry.lines = lines_.get({geometry.flux_lines, spec.display.quantity}, [&] {
      return shared(shown_lines(snapshot, viewport, *geometry.flux_lines, spec.display.quantity));
    });
  }
  if (wanted(Layer::contours)) {
    const Scales scales = spec.scales.overridden(spec.display);
    const std::vector<double> levels = scales.contour_levels();
    geometry.contours = contours_.get({spec.snapshot, viewport, levels}, [&] {
      return finished(
          live_contours(sources, viewport, levels, evaluator, flat_regions_of(snapshot), progress));
    });
    geometry.contour_step = scales.contour_step;
  }
  if (wanted(Layer::arrows)) {
    geometry.arrows = arrows_.get({spec.snapshot, viewport, {spec.style.scale, spec.display.quantity}}, [&] {
      return shared(sample_arrows(snapshot, viewport, spec.style.scale, spec.display.quantity, evaluator));
    });
  }
  if (wanted(Layer::forces)) {
    in_view_.update(spec.snapshot, viewport, spec.style.scale);
    geometry.forces = measure_forces(in_view_, spec.selected);
    geometry.body_forces = body_forces_.get(spec.snapshot, [&] { return measure_body_forces(snapshot); });
  }
  for (const Instrument& instrument : spec.instruments) {
    if (stop.stop_requested()) break;
    const auto take = [&] { return measure(instrument, snapshot, viewport, evaluator); };
    if (instrument.kind != InstrumentKind::energy_plot) {
      geometry.measurements.push_back(take());
    } else {
      // The energy takes N² time, and is not needed once there is a recording for the plot to show.
      const bool recorded = spec.recording != nullptr && !spec.recording->energies().empty();
      geometry.measurements.push_back(recorded ? Measurement{instrument.kind}
                                               : energy_.get(spec.snapshot, take));
    }
  }
  constexpr std::size_t kMostChargesToSearch = 20'000;
  if (is_large_scene(snapshot.world) && snapshot.world.charges.size() <= kMostChargesToSearch)
    geometry.large_scene_overlaps = overlap_.get(spec.snapshot, [&] { return has_overlap(snapshot.world); });
  return shared(std::move(geometry));
}

}  // namespace efield
