#include "figure/draw/text_block.hpp"

namespace efield {
namespace {

// In ems.
constexpr double kSideMargin = 0.375, kLineMargin = 0.36;

/// Scripts and accents fit within the margins, so that ordinary lines are evenly spaced.
double room_above(const Formula& line) {
  return std::max(Font::kCapHeight + kLineMargin, line.ascent + 0.05);
}
double room_below(const Formula& line) { return std::max(kLineMargin, line.descent + 0.16); }

}  // namespace

TextBlock::TextBlock(const Canvas& canvas, std::string_view text, const TextStyle& style, double most_width)
    : lines_(typeset_paragraph(text, most_width / canvas.px(style.size) - 2 * kSideMargin, canvas.font(),
                               style.weight)),
      style_(style) {
  for (const Formula& line : lines_)
    size_ = {std::max(size_.x, line.width + 2 * kSideMargin), size_.y + room_above(line) + room_below(line)};
  size_ *= canvas.px(style.size);
}

void TextBlock::draw(Canvas& canvas, Point top_left, Align align) const {
  const double em = canvas.px(style_.size), share = 0.5 * static_cast<int>(align);
  for (const Formula& line : lines_) {
    const Point origin(
        top_left.x + kSideMargin * em + share * (size_.x - (line.width + 2 * kSideMargin) * em),
        std::round(top_left.y + room_above(line) * em));
    for (const Formula::Run& run : line.runs)
      canvas.add(Text{origin + Point(em * run.at.x, std::round(em * run.at.y)), run.text, em * run.size,
                      style_.weight, style_.colour});
    for (std::vector<Point> rule : line.rules) {
      for (Point& point : rule) point = origin + em * point;
      canvas.path(rule, {style_.colour, 0.07 * style_.size});
    }
    top_left.y += (room_above(line) + room_below(line)) * em;
  }
}

void TextBlock::tag(Canvas& canvas, const Rect& rect) const {
  canvas.rounded_box(rect, canvas.theme().backdrop, 5);
  draw(canvas, rect.centre() - 0.5 * size_, Align::centre);
  canvas.reserve(rect);
}

}  // namespace efield
