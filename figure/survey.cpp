#include "figure/survey.hpp"

namespace efield {
namespace {

template <class Value>
std::shared_ptr<const Value> shared(Value value) {
  return std::make_shared<const Value>(std::move(value));
}

}  // namespace

SurveyPtr Surveyor::survey(const FigureSpec& spec, FieldEvaluator& evaluator, const std::stop_token& stop) {
  const Snapshot& snapshot = *spec.snapshot;
  const Sources& sources = snapshot.sources.field;
  const Viewport& viewport = spec.viewport;
  const auto wanted = [&](Layer layer) { return spec.display.layers.has(layer) && !stop.stop_requested(); };
  Survey survey{spec.snapshot};
  if (wanted(Layer::lines)) {
    survey.lines = lines_.get({spec.snapshot, viewport, spec.display.line_count}, [&] {
      return shared(trace_field_lines(snapshot.sources, viewport, spec.display.line_count));
    });
  }
  if (wanted(Layer::contours)) {
    const Scales scales = spec.scales.overridden(spec.display);
    const std::vector<double> levels = scales.contour_levels();
    survey.contours = contours_.get({spec.snapshot, viewport, levels}, [&] {
      return shared(live_contours(sources, viewport, levels, evaluator));
    });
    survey.contour_step = scales.contour_step;
  }
  if (wanted(Layer::arrows)) {
    survey.arrows = arrows_.get({spec.snapshot, viewport, spec.style.scale}, [&] {
      return shared(sample_arrows(sources, viewport, spec.style.scale, evaluator));
    });
  }
  if (wanted(Layer::forces)) {
    in_view_.update(spec.snapshot, viewport, spec.style.scale);
    survey.forces = measure_forces(in_view_, spec.selected);
  }
  for (const Instrument& instrument : spec.instruments) {
    if (!stop.stop_requested())
      survey.measurements.push_back(measure(instrument, snapshot, viewport, evaluator));
  }
  return shared(std::move(survey));
}

}  // namespace efield
