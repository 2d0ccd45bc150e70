#include "render/export/vector_page.hpp"

#include "render/export/export.hpp"

namespace efield {

VectorPage::VectorPage(FigureSpec spec, PictureRenderer& renderer)
    : spec_(std::move(spec)), painter_(renderer) {
  compose();
}

bool VectorPage::step() {
  if (!list_ && !compose()) return false;
  if (field_.height >= background_.height) return true;
  const int rows = rows_per_step(background_, field_.height, painter_.renderer().evaluator());
  if (const std::optional<Image> strip =
          painter_.paint_rows(background_, spec_.snapshot->world, field_.height, rows)) {
    field_.bytes.insert(field_.bytes.end(), strip->bytes.begin(), strip->bytes.end());
    field_.height += rows;
  }
  return false;
}

bool VectorPage::compose() {
  list_ = painter_.compose(spec_);
  if (!list_ || !list_->needs_field()) return list_.has_value();
  // The background is smooth, so more pixels than this only swell the file.
  constexpr double kLongestSide = 3000;
  FieldImage image = list_->field;
  const double shrink = std::min(1.0, kLongestSide / std::max(image.view.width, image.view.height));
  for (int* side : {&image.view.width, &image.view.height})
    *side = std::max(1, static_cast<int>(std::lround(*side * shrink)));
  for (FieldImage::Zone& zone : image.zones) {
    for (Quad& part : zone.parts) std::ranges::for_each(part, [&](Point& corner) { corner *= shrink; });
  }
  image.seed_size *= shrink;
  image.is_placed = false;
  background_ = {image.view.width, image.view.height, list_->background, image};
  field_.width = background_.width;
  return true;
}

}  // namespace efield
