#include "figure/figure_spec.hpp"

#include <algorithm>

namespace efield {

void FigureSpec::show(SnapshotPtr shown) {
  snapshot = std::move(shown);
  applied = display.own_field ? nullptr : without_own_fields(snapshot);
}

void FigureSpec::conceal(Concealment concealment) {
  concealed = std::move(concealment);
  if (!concealed.hidden.has(kTheField)) return;
  for (const Layer layer : kFieldLayers) display.layers.set(layer, false);
  display.layers.set(Layer::forces, false), display.layers.set(Layer::images, false);
}

bool FigureSpec::has_free_body(ChargeId id) const {
  for (std::size_t i = 0; i < instruments.size(); ++i) {
    const Instrument& instrument = instruments[i];
    if (instrument.kind == InstrumentKind::free_body && instrument.anchors[0] &&
        instrument.anchors[0]->thing == Thing::charge(id) && !concealed.hidden.has(Thing::instrument(i)))
      return true;
  }
  return false;
}

Viewport FigureSpec::slice_viewport() const {
  if (viewport.view.is_flat()) return {viewport.view.face_on(), viewport.width, viewport.height};
  constexpr double kMostPixels = 2048;
  const Axes axes = viewport.view.slice.axes();
  const glm::dvec3 sides = region().size();
  const glm::dvec2 shares =
      viewport.view.camera.mode == ViewMode::landscape ? glm::dvec2(1.1, 0.9) : glm::dvec2(0.9, 0.72);
  const glm::dvec2 size =
      shares * glm::dvec2(glm::dot(axes.right * axes.right, sides), glm::dot(axes.up * axes.up, sides));
  const glm::ivec2 pixels =
      glm::ceil(size / std::max(viewport.pixel_size(), std::max(size.x, size.y) / kMostPixels));
  View view = viewport.view.face_on();
  view.height = size.y;
  return {view, pixels.x, pixels.y};
}

bool FigureSpec::paints_slice() const {
  const auto has = [&](Layer layer) { return display.layers.has(layer); };
  return viewport.view.camera.mode == ViewMode::space &&
         (std::ranges::any_of(kColourLayers, has) || has(Layer::texture));
}

FigureSpec FigureSpec::without_camera() const {
  FigureSpec spec = *this;
  spec.viewport.view = viewport.view.without_camera();
  return spec;
}

}  // namespace efield
