#include "figure/space/space_geometry.hpp"

#include "figure/shared_part.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "physics/measure/probe.hpp"

namespace efield {
namespace {

std::vector<FieldArrow> arrows_in_space(const FigureSpec& spec, FieldEvaluator& evaluator) {
  const View& view = spec.viewport.view;
  const double spacing = kArrowSpacing * view.height;
  const glm::ivec3 half(glm::round(0.5 * spec.region().size() / spacing - 0.6));
  std::vector<FieldArrow> arrows;
  for (int layer = 1 - half.z; layer < half.z; ++layer) {
    const double z = view.centre.z + spacing * layer;
    std::vector<Double3> points;
    for (int y = -half.y; y < half.y; ++y) {
      for (int x = -half.x; x < half.x; ++x)
        points.push_back(project_for_law(spec.snapshot->field.law, {view.centre.x + spacing * (x + 0.5),
                                                                    view.centre.y + spacing * (y + 0.5), z}));
    }
    for (const FieldArrow& arrow : arrows_at(*spec.snapshot, points, spec.display.quantity, evaluator))
      arrows.push_back({{glm::dvec2(arrow.at), z}, arrow.field});
  }
  return arrows;
}

InstrumentShape shape_of(const Instrument& instrument, const FigureSpec& spec, FieldEvaluator& evaluator,
                         const Progress& progress) {
  const Snapshot& snapshot = *spec.snapshot;
  const Bounds region = spec.region();
  const auto [a, b] = instrument.ends(spec.viewport.view.slice_centre().z);
  if (instrument.kind == InstrumentKind::gauss_sphere) {
    const Body ball{.shape = Ball{snapshot.world.constants.project_for_law(a), instrument.radius},
                    .role = Role::dielectric};
    return {.flux = flux_through(snapshot, grids_of(ball, snapshot.world.constants, region), 0, progress)};
  }
  if (instrument.kind == InstrumentKind::gauss_box)
    return {.flux = flux_through(snapshot, grids_of(box_between(a, b), cell_within(region)), 0, progress)};
  const bool is_cylinder =
      instrument.kind == InstrumentKind::gauss_cylinder || instrument.kind == InstrumentKind::gauss_pillbox;
  if (is_cylinder && a != b && snapshot.field.law == ForceLaw::point) {
    const Body solid{.shape = Cylinder{.centre = 0.5 * (a + b),

                                       .radius = instrument.radius,
                                       .length = glm::distance(a, b),
                                       .axis = glm::normalize(b - a)},
                     .role = Role::dielectric};
    return {.flux = flux_through(snapshot, grids_of(solid, snapshot.world.constants, region), 0, progress)};
  }
  if (instrument.kind == InstrumentKind::field_line) return {.line = space_line_through(snapshot, region, a)};
  if (instrument.kind != InstrumentKind::equipotential) return {};
  const std::array level{probe(snapshot, a).potential};
  return {.surface = find_equipotentials(snapshot, {region, spec.viewport.view.height}, level, evaluator,
                                         progress)[0]
                         .mesh};
}

}  // namespace

SpaceGeometry SpaceGeometryCache::derive(const FigureSpec& spec, FieldEvaluator& evaluator,
                                         const std::stop_token& stop, const Progress& progress) {
  const Snapshot& snapshot = *spec.snapshot;
  const Bounds region = spec.region();
  const auto wanted = [&](Layer layer) { return spec.display.layers.has(layer) && !stop.stop_requested(); };
  SpaceGeometry geometry;
  if (wanted(Layer::arrows) && !snapshot.field.empty())
    geometry.arrows = arrows_.get({spec.snapshot, region, spec.display.quantity},
                                  [&] { return shared(arrows_in_space(spec, evaluator)); });
  if (snapshot.field.cost() > kMostSourcesInSpace) return geometry;
  if (wanted(Layer::lines) || wanted(Layer::charges))
    geometry.fluxes = fluxes_.get({spec.snapshot, region}, [&] {
      return shared(flux_from_bodies(snapshot, region, progress), progress);
    });
  if (wanted(Layer::lines)) {
    const SpaceLineOptions options{spec.display.line_count, spec.display.quantity};
    geometry.lines = lines_.get({spec.snapshot, region, options}, [&] {
      return shared(trace_space_lines(snapshot, region, *geometry.fluxes, options, progress), progress);
    });
  }
  // Under the line law a surface is its contour drawn out along z, and would only hide a slice that shows it.
  if (wanted(Layer::contours) && (snapshot.field.law == ForceLaw::point || !spec.paints_slice())) {
    const std::vector<double> levels = spec.scales.overridden(spec.display).surface_levels(snapshot.world);
    geometry.surfaces = surfaces_.get({spec.snapshot, region, levels}, [&] {
      return shared(
          find_equipotentials(snapshot, {region, spec.viewport.view.height}, levels, evaluator, progress),
          progress);
    });
  }
  geometry.instruments =
      instruments_.get({spec.snapshot, region, spec.instruments, spec.viewport.view.slice_centre().z}, [&] {
        std::vector<InstrumentShape> shapes;
        shapes.reserve(spec.instruments.size());
        for (const Instrument& instrument : spec.instruments)
          shapes.push_back(shape_of(instrument, spec, evaluator, progress));
        return shared(std::move(shapes), progress);
      });
  return geometry;
}

}  // namespace efield
