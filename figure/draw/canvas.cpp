#include "figure/draw/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace efield {
namespace {

using std::numbers::pi;

Point on_circle(Point centre, double radius, double angle) {
  return centre + radius * Point(std::cos(angle), std::sin(angle));
}

}  // namespace

Style Style::for_picture(int width, int height) {
  return {std::max(0.6, std::min(width / 1000.0, height / 720.0))};
}

std::vector<std::vector<Point>> clip_path(std::span<const Point> points, const Rect& rect) {
  std::vector<std::vector<Point>> parts;
  bool joined = false;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Point from = points[i - 1];
    const Point span = points[i] - from;
    double enter = 0, leave = 1;
    for (int axis = 0; axis < 2; ++axis) {
      if (span[axis] == 0) {
        if (from[axis] < rect.low[axis] || from[axis] > rect.high[axis]) leave = -1;
        continue;
      }
      const double at_low = (rect.low[axis] - from[axis]) / span[axis];
      const double at_high = (rect.high[axis] - from[axis]) / span[axis];
      enter = std::max(enter, std::min(at_low, at_high));
      leave = std::min(leave, std::max(at_low, at_high));
    }
    if (enter < leave) {
      if (!joined) parts.push_back({from + enter * span});
      parts.back().push_back(leave == 1 ? points[i] : from + leave * span);
    }
    joined = enter < leave && leave == 1;
  }
  return parts;
}

Canvas::Canvas(Projection projection, const Style& style, const Theme& theme, const Font& font,
               Concealment concealed)
    : projection_(std::move(projection)),
      style_(style),
      theme_(theme),
      font_(font),
      concealed_(std::move(concealed)) {
  for (const auto& control : {style.panel, style.dock}) {
    if (control) reserve(*control);
  }
}

Rect Canvas::free_area() const {
  return Rect{{0, top_},
              {style_.panel ? style_.panel->low.x : viewport().width,
               style_.dock ? style_.dock->low.y : viewport().height}}
      .grown(-px(12));
}

std::vector<Point> Canvas::to_pixels(std::span<const glm::dvec2> points) const {
  std::vector<Point> pixels(points.size());
  std::ranges::transform(points, pixels.begin(), [&](glm::dvec2 point) { return to_pixel(point); });
  return pixels;
}

void Canvas::path(std::span<const Point> points, const Pen& pen, std::optional<Rect> clip) {
  if (pen.outlined) path(points, {theme_.backdrop.faded(0.6), pen.width + 2.5}, clip);
  for (std::vector<Point>& part : clip_path(points, clip.value_or(bounds().grown(px(8))))) {
    if (pen.dash > 0) {
      dashed(part, pen);
    } else {
      const bool closed = part.size() > 3 && part.front() == part.back();
      if (closed) part.pop_back();
      add(Stroke{std::move(part), px(pen.width), pen.colour, closed});
    }
  }
}

void Canvas::dashed(std::span<const Point> points, const Pen& pen) {
  const double on = px(pen.dash);
  const double off = std::max(0.6 * on, 2 * px(pen.width));
  std::vector<Point> dash{points[0]};
  double left = on;
  for (std::size_t i = 1; i < points.size(); ++i) {
    Point from = points[i - 1];
    double length = glm::distance(from, points[i]);
    while (length > left) {
      from += (points[i] - from) * (left / length);
      length -= left;
      const bool was_on = !dash.empty();
      dash.push_back(from);
      if (was_on) add(Stroke{std::exchange(dash, {}), px(pen.width), pen.colour});
      left = was_on ? off : on;
    }
    left -= length;
    if (!dash.empty()) dash.push_back(points[i]);
  }
  if (dash.size() > 1) add(Stroke{std::move(dash), px(pen.width), pen.colour});
}

void Canvas::line(Point from, Point to, const Pen& pen) { path(std::array{from, to}, pen); }

void Canvas::outline(const Rect& rect, const Pen& pen) {
  path(std::array{rect.low, Point(rect.high.x, rect.low.y), rect.high, Point(rect.low.x, rect.high.y),
                  rect.low},
       pen);
}

std::vector<Point> Canvas::arc_in_view(Point centre, double radius, double half_width) const {
  // For a circle far larger than the picture, only the arc near the picture is generated.
  const Point towards = bounds().centre() - centre;
  const double reach = glm::length(viewport().size());
  if (std::abs(glm::length(towards) - radius) > reach + half_width) return {};
  const bool whole = radius < 2 * reach + half_width;
  const double half_arc = whole ? pi : reach / (radius - half_width);
  const double start = whole ? 0 : std::atan2(towards.y, towards.x) - half_arc;
  const int pieces = std::clamp(static_cast<int>(half_arc * 3 * std::sqrt(radius + half_width)), 24, 720);
  std::vector<Point> points;
  for (int i = 0; i <= pieces; ++i)
    points.push_back(on_circle(centre, radius, start + 2 * half_arc * (whole ? i % pieces : i) / pieces));
  return points;
}

void Canvas::circle(Point centre, double radius, const Pen& pen) { path(arc_in_view(centre, radius), pen); }

void Canvas::annulus(Point centre, double inner, double outer, Colour colour) {
  const double distance = glm::distance(bounds().centre(), centre), reach = glm::length(viewport().size());
  inner = std::max(inner, distance - reach);
  outer = std::min(outer, distance + reach);
  if (inner >= outer) return;
  const double half_width = inner > 0 ? 0.5 * (outer - inner) : 0;
  std::vector<Point> points = arc_in_view(centre, outer - half_width, inner > 0 ? half_width : outer);
  if (points.empty()) return;
  const bool closed = points.front() == points.back();
  if (closed) points.pop_back();
  inner > 0 ? add(Stroke{std::move(points), 2 * half_width, colour, closed})
            : add(Fill{std::move(points), colour});
}

void Canvas::disc(Point centre, double radius, Colour fill, Colour rim, float sign) {
  if (viewport().shows(centre, radius)) add(Markers{{{centre, static_cast<float>(radius), sign, fill, rim}}});
}

void Canvas::rounded_box(const Rect& rect, Colour colour, double rounding) {
  const double radius = std::min({px(rounding), 0.49 * rect.size().x, 0.49 * rect.size().y});
  const Rect inner = rect.grown(-radius);
  const std::array corners{inner.high, Point(inner.low.x, inner.high.y), inner.low,
                           Point(inner.high.x, inner.low.y)};
  constexpr int kPieces = 5;
  Fill fill{{}, colour};
  for (int corner = 0; corner < 4; ++corner) {
    for (int i = 0; i <= kPieces; ++i)
      fill.points.push_back(on_circle(corners[corner], radius, 0.5 * pi * (corner + 1.0 * i / kPieces)));
  }
  add(std::move(fill));
}

void Canvas::arrowhead(Point tip, Point direction, double length, Colour colour) {
  if (!viewport().shows(tip, length)) return;
  const Point back = -length * direction;
  const Point side = 0.38 * length * Point(-direction.y, direction.x);
  add(Fill{{tip, tip + back + side, tip + 0.78 * back, tip + back - side}, colour});
}

void Canvas::arrow(Point from, Point to, const Pen& pen) {
  const double length = glm::distance(from, to);
  if (!(length > 1)) return;
  const Point direction = (to - from) / length;
  const double head = std::min(px(4 + 3.2 * pen.width), 0.7 * length);
  line(from, to - 0.74 * head * direction, pen);
  arrowhead(to, direction, head, pen.colour);
}

double Canvas::width_of(std::string_view text, const TextStyle& text_style) const {
  return font_.width(text, px(text_style.size), text_style.weight);
}

void Canvas::text(Point at, std::string text, const TextStyle& text_style, Align align) {
  if (align != Align::left) at.x -= width_of(text, text_style) * (align == Align::centre ? 0.5 : 1);
  at.y = std::round(at.y + 0.5 * Font::kCapHeight * px(text_style.size));
  add(Text{at, std::move(text), px(text_style.size), text_style.weight, text_style.colour});
}

void Canvas::reserve_line(Point from, Point to) {
  const double pieces = std::clamp(std::ceil(glm::distance(from, to) / px(14)), 1.0, 24.0);
  for (int i = 0; i < pieces; ++i)
    reserve(Rect::around(from + (to - from) * ((i + 0.5) / pieces), glm::abs(to - from) / pieces + 1.0));
}

bool Canvas::is_free(const Rect& rect) const {
  return bounds().contains(rect.low) && bounds().contains(rect.high) &&
         std::ranges::none_of(reserved_, [&](const Rect& taken) { return taken.overlaps(rect); });
}

std::optional<Rect> Canvas::place_beside(Point centre, double radius, Point size) const {
  const Point reach = 0.5 * size + radius + px(4);
  for (const Point side : {Point(0, 1), {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
    if (const Rect rect = Rect::around(centre + side * reach, size); is_free(rect)) return rect;
  }
  return std::nullopt;
}

Point Canvas::tag_size(std::string_view text, const TextStyle& text_style) const {
  return {width_of(text, text_style) + px(0.75 * text_style.size), px(1.45 * text_style.size)};
}

void Canvas::tag(const Rect& rect, std::string text, const TextStyle& text_style) {
  rounded_box(rect, theme_.backdrop, 5);
  this->text(rect.centre(), std::move(text), text_style, Align::centre);
  reserve(rect);
}

}  // namespace efield
