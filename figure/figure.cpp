#include "figure/figure.hpp"

namespace efield {
FigureSpec figure_of(const Scene& scene, int width, int height, FieldEvaluator& evaluator,
                     const SolvedWorld& earlier) {
  FigureSpec spec{make_snapshot(scene.world, 0, earlier),
                  {scene.view, width, height},
                  Style::for_picture(width, height),
                  {},
                  scene.title,
                  scene.display,
                  scene.instruments};
  spec.scales = fit_scales(*spec.snapshot, spec.viewport, evaluator);
  return spec;
}

const Drawing& Figure::draw(const FigureSpec& spec, FieldEvaluator& evaluator) {
  return draw(spec, geometry_.get(spec, [&] { return cache_.derive(spec, evaluator); }));
}

const Drawing& Figure::draw(const FigureSpec& spec, const GeometryPtr& geometry) {
  last_geometry_ = geometry;
  return drawing_.get({spec, geometry}, [&] {
    in_view_.update(spec.snapshot, spec.viewport, spec.style.scale);
    const DerivedGeometry none;
    return compose(spec, geometry ? *geometry : none, in_view_, font_);
  });
}

}  // namespace efield
