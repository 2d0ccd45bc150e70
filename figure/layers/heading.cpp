#include "figure/layers/heading.hpp"

#include "figure/draw/text_block.hpp"
#include "scene/units/quantity.hpp"

namespace efield {

std::optional<Rect> draw_heading(Canvas& canvas, const Heading& heading) {
  const Rect area = canvas.free_area();
  if (area.size().x < canvas.px(200) || area.size().y < canvas.px(200)) return std::nullopt;
  const std::string text =
      heading.caption + (heading.caption.empty() || heading.question.empty() ? "" : "\n") + heading.question;
  Rect last{area.low, area.low - canvas.px(4)};
  const auto tag = [&](Point corner, std::string words, const TextStyle& text_style) {
    const Rect rect{corner, corner + canvas.tag_size(words, text_style) + canvas.px(6)};
    canvas.tag(rect, std::move(words), text_style);
    last.high = glm::max(last.high, rect.high);
  };
  const TextStyle title{canvas.theme().ink, 19, Weight::bold};
  if (!heading.title.empty())
    tag(area.low,
        canvas.font().fitted(heading.title, area.size().x - canvas.px(24), canvas.px(title.size),
                             title.weight),
        title);
  // Above a caption the clock goes beside the title, so that the caption stays still when the scene plays.
  const Point beside(last.high.x + canvas.px(4), area.low.y), below(area.low.x, last.high.y + canvas.px(4));
  if (heading.time)
    tag(text.empty() ? below : beside, "t = " + format_quantity(*heading.time, Dimension::time),
        {canvas.theme().ink, 15});
  if (text.empty() && canvas.style().answer_height == 0) return std::nullopt;

  const Point padding = canvas.px(1) * Point(5, 5), corner(area.low.x, last.high.y + canvas.px(4));
  const double width = std::min(area.size().x, canvas.px(960)) - 2 * padding.x;
  // A long text gets smaller type, so as to leave most of the picture free.
  TextStyle text_style{canvas.theme().ink, 17};
  while (text_style.size > 10 && TextBlock(canvas, text, text_style, width).size().y > 0.22 * area.size().y)
    --text_style.size;
  const TextBlock block(canvas, text, text_style, width);
  Rect box{corner, corner + block.size() + 2.0 * padding};
  if (!block.empty()) canvas.rounded_box(box, canvas.theme().backdrop, 7);
  block.draw(canvas, corner + padding);
  box.high.y += canvas.style().answer_height;
  canvas.reserve(box);
  canvas.lower_top(box.high.y - canvas.px(4));
  return box;
}

}  // namespace efield
