#include "figure/derived_geometry.hpp"

#include "figure/shared_part.hpp"
#include "physics/lines/shown_lines.hpp"
#include "physics/space/slice.hpp"
#include "physics/space/slice_lines.hpp"
#include "scene/defaults.hpp"
#include "scene/lesson/anchors.hpp"

namespace efield {

const std::shared_ptr<const std::vector<Face>>& GeometryCache::faces(const FigureSpec& spec) {
  const ViewRegion view = ViewRegion::of(spec.snapshot->world, spec.slice_viewport());
  return faces_.get({spec.snapshot, view}, [&] { return shared(conductor_faces(*spec.snapshot, view)); });
}

const Sources& GeometryCache::sources_in_slice(const FigureSpec& spec) {
  const Orientation& slice = spec.viewport.view.slice;
  return sources_.get({spec.snapshot, slice}, [&] { return in_axes(spec.snapshot->field, slice); });
}

void GeometryCache::derive_lines(const FigureSpec& spec, const Progress& progress,
                                 DerivedGeometry& geometry) {
  const Snapshot& snapshot = *spec.snapshot;
  const Viewport slice = spec.slice_viewport();
  const Display& display = spec.display;
  if (!slice.view.is_xy()) {
    geometry.lines = tilted_lines_.get({spec.snapshot, slice, {display.line_count, display.quantity}}, [&] {
      return shared(trace_slice_lines(snapshot, slice, display.line_count, display.quantity, progress),
                    progress);
    });
    return;
  }
  geometry.flux_lines = flux_lines_.get({spec.snapshot, slice, display.line_count}, [&] {
    return shared(trace_field_lines(snapshot, slice, *faces(spec), display.line_count, false, progress),
                  progress);
  });
  geometry.lines = lines_.get({geometry.flux_lines, display.quantity}, [&] {
    return shared(shown_lines(snapshot, slice, *geometry.flux_lines, display.quantity));
  });
}

void GeometryCache::derive_forces(const FigureSpec& spec, DerivedGeometry& geometry) {
  const View& view = spec.viewport.view;
  const Viewport slice = spec.slice_viewport();
  // In space, whatever a turn of the camera may bring into view counts.
  const Viewport all_round{{view.centre, 3 * view.height}, slice.height, slice.height};
  in_view_.update(spec.snapshot, view.is_flat() ? slice : all_round, spec.style.scale, spec.concealed);
  geometry.forces = measure_forces(in_view_, spec.selected);
  std::erase_if(geometry.forces, [&](const Force& force) {
    return spec.has_free_body(force.on) ||
           (force.from && spec.concealed.hidden.has(Thing::charge(*force.from)));
  });
  geometry.body_forces = body_forces_.get(spec.snapshot, [&] { return measure_body_forces(*spec.snapshot); });
}

void GeometryCache::derive_measurements(const FigureSpec& spec, FieldEvaluator& evaluator,
                                        const std::stop_token& stop, DerivedGeometry& geometry) {
  const Viewport viewport =
      spec.viewport.view.camera.mode == ViewMode::space ? spec.viewport : spec.slice_viewport();
  for (const Instrument& instrument :
       following_anchors(spec.instruments, spec.snapshot->world, viewport.view.slice_centre().z)) {
    if (stop.stop_requested()) break;
    // Forces and energies are always those of the whole field.
    const bool is_mechanical = type_of(instrument.kind).snaps_to == SnapsTo::charges ||
                               instrument.kind == InstrumentKind::energy_plot;
    const auto take = [&] {
      return measure(instrument, is_mechanical ? *spec.snapshot : *spec.field_snapshot(), viewport,
                     evaluator);
    };
    if (instrument.kind != InstrumentKind::energy_plot) {
      geometry.measurements.push_back(take());
    } else {
      // The energy takes N² time, and is not needed once there is a recording for the plot to show.
      const bool recorded = spec.recording != nullptr && !spec.recording->energies().empty();
      geometry.measurements.push_back(recorded ? Measurement{instrument.kind}
                                               : energy_.get(spec.snapshot, take));
    }
  }
}

GeometryPtr GeometryCache::derive(const FigureSpec& whole, FieldEvaluator& evaluator,
                                  const std::stop_token& stop, LoopJournal* journal) {
  FigureSpec spec = whole;
  spec.snapshot = whole.field_snapshot();
  const Snapshot& snapshot = *spec.snapshot;
  const View& view = spec.viewport.view;
  const Viewport slice = spec.slice_viewport();
  const Scales scales = spec.scales.overridden(spec.display);
  const bool in_space = view.camera.mode == ViewMode::space;
  const auto wanted = [&](Layer layer) { return spec.display.layers.has(layer) && !stop.stop_requested(); };
  DerivedGeometry geometry{spec.snapshot, view};
  if (snapshot.fault) return shared(std::move(geometry));
  Progress progress;
  progress.journal = journal;

  if (in_space) geometry.space = space_.derive(spec, evaluator, stop, progress);
  if (view.camera.mode == ViewMode::landscape) {
    geometry.relief = relief_.get({spec.snapshot, slice, {scales.potential_centre, scales.potential}}, [&] {
      return shared(Relief(sources_in_slice(spec), slice, scales.potential_centre, scales.potential,
                           kReliefHeight * view.height, evaluator, progress),
                    progress);
    });
  }
  if (view.is_xy() && wanted(Layer::charges) && !snapshot.boundary.conductors.empty())
    geometry.faces = faces(spec);
  if (view.is_xy() && wanted(Layer::charges) && !snapshot.boundary.media.is_uniform() &&
      !snapshot.field.empty()) {
    const ViewRegion around = ViewRegion::of(snapshot.world, slice);
    geometry.bound_faces = bound_faces_.get({spec.snapshot, around},
                                            [&] { return shared(bound_charge_faces(snapshot, around)); });
  }
  if (wanted(Layer::lines) && !in_space) derive_lines(spec, progress, geometry);
  if (wanted(Layer::contours) && !scales.slice_is_level && (!in_space || spec.paints_slice())) {
    const std::vector<double> levels = scales.contour_levels();
    geometry.contours = contours_.get({spec.snapshot, slice, levels}, [&] {
      return shared(live_contours(sources_in_slice(spec), slice.in_slice_axes(), levels, evaluator,
                                  flat_regions_in(snapshot, view.slice), progress),
                    progress);
    });
    geometry.contour_step = scales.contour_step;
    geometry.contour_sources = sources_in_slice(spec);
  }
  if (wanted(Layer::arrows) && !in_space) {
    geometry.arrows = arrows_.get({spec.snapshot, slice, {spec.style.scale, spec.display.quantity}}, [&] {
      return shared(sample_arrows(snapshot, slice, spec.style.scale, spec.display.quantity, evaluator));
    });
  }
  if (wanted(Layer::forces)) derive_forces(whole, geometry);
  derive_measurements(whole, evaluator, stop, geometry);
  constexpr std::size_t kMostChargesToSearch = 20'000;
  if (is_large_scene(snapshot.world) && snapshot.world.charges.size() <= kMostChargesToSearch)
    geometry.large_scene_overlaps = overlap_.get(spec.snapshot, [&] { return has_overlap(snapshot.world); });
  return shared(std::move(geometry));
}

}  // namespace efield
