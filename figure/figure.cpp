#include "figure/figure.hpp"
#include "physics/space/slice.hpp"

namespace efield {
Scales fit_scales(const FigureSpec& spec, FieldEvaluator& evaluator) {
  Scales scales = fit_scales(*spec.field_snapshot(), spec.viewport, evaluator);
  if (spec.applied) scales.force = fit_scales(*spec.snapshot, spec.viewport, evaluator).force;
  return scales;
}

FigureSpec figure_of(const Scene& scene, int width, int height, FieldEvaluator& evaluator,
                     const SolvedWorld& earlier) {
  FigureSpec spec{{},
                  {scene.view, width, height},
                  Style::for_picture(width, height),
                  {},
                  scene.title,
                  scene.display,
                  scene.instruments};
  spec.show(make_snapshot(scene.world, 0, earlier));
  spec.conceal(scene.lesson.concealed);
  if (scene.lesson.question) spec.question = scene.lesson.question->text;
  spec.scales = fit_scales(spec, evaluator);
  return spec;
}

const Drawing& Figure::draw(const FigureSpec& spec, FieldEvaluator& evaluator) {
  const FigureSpec still = spec.without_camera();
  return draw(spec, geometry_.get(still, [&] { return cache_.derive(still, evaluator); }));
}

const Drawing& Figure::draw(const FigureSpec& spec, const GeometryPtr& geometry) {
  last_geometry_ = geometry;
  return drawing_.get({spec, geometry}, [&] {
    in_view_.update(spec.snapshot, spec.viewport, spec.style.scale, spec.concealed);
    const DerivedGeometry none;
    const bool is_usable = geometry && geometry->view.camera.mode == spec.viewport.view.camera.mode;
    Drawing drawing = compose(spec, is_usable ? *geometry : none, in_view_, font_);
    const Orientation& slice = spec.viewport.view.slice;
    if (drawing.list.needs_field())
      drawing.list.field.sources = sources_.get({spec.field_snapshot(), slice},
                                                [&] { return in_axes(spec.field_snapshot()->field, slice); });
    return drawing;
  });
}

}  // namespace efield
