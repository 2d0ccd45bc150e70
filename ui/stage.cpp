#include "ui/stage.hpp"

namespace efield {

Stage::Stage(const Font& font, const Engine& engine) : figure_(font), painter_(font) { set_engine(engine); }

void Stage::set_engine(const Engine& engine) {
  evaluator_ = engine.backend->make_field_evaluator(engine.tuning);
  field_.invalidate();
}

void Stage::paint(Lab& lab, glm::ivec2 size, const Style& style, bool hold_scales) {
  const Document& document = lab.document();
  const bool forces = document.display.layers.has(Layer::forces);
  spec_ = {lab.snapshot(),
           {document.view, size.x, size.y},
           style,
           spec_.scales,
           document.annotations.title,
           document.display,
           lab.instruments(),
           forces ? lab.selection().single() : std::nullopt,
           &lab.simulation().recording(),
           !style.dock};
  if (!hold_scales || scaled_document_ != lab.document_number()) update_scales(lab);
  const DisplayList& list = figure_.draw(spec_, *evaluator_).list;
  const FieldTexture* field =
      list.needs_field() ? &field_.update(spec_.snapshot, spec_.viewport, *evaluator_) : nullptr;
  painter_.paint(list, field, {0, 0, size.x, size.y});
}

void Stage::paint_over(std::span<const Item> items) {
  painter_.paint_over(items, {0, 0, spec_.viewport.width, spec_.viewport.height});
}

// Only edits and changes of view lead here, so scales also hold still while charges move.
void Stage::update_scales(const Lab& lab) {
  if (scaled_revision_ == lab.revision() && scaled_viewport_ == spec_.viewport) return;
  const Scales fitted = fit_scales(*spec_.snapshot, spec_.viewport, *evaluator_);
  if (scaled_document_ != lab.document_number() || !spec_.scales.close_to(fitted)) spec_.scales = fitted;
  scaled_document_ = lab.document_number();
  scaled_revision_ = lab.revision();
  scaled_viewport_ = spec_.viewport;
}

}  // namespace efield
