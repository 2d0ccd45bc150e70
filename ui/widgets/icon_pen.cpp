#include "ui/widgets/icon_pen.hpp"

#include <cmath>

namespace efield {

IconPen IconPen::on_item(ImU32 ink, ImU32 fill) {
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  return {0.5 * Point(low.x + high.x, low.y + high.y), ink, fill};
}

void IconPen::line(std::initializer_list<Point> points, double width) const {
  for (const Point point : points) list_.PathLineTo(at(point));
  list_.PathStroke(ink_, 0, px(width));
}

void IconPen::dashes(Point from, Point to) const {
  const int count = static_cast<int>(std::lround(glm::distance(from, to) / 5));
  for (int i = 0; i < count; ++i)
    line({glm::mix(from, to, i / (count - 0.4)), glm::mix(from, to, (i + 0.6) / (count - 0.4))});
}

void IconPen::arrow(Point from, Point to) const {
  const Point back = 5.0 * glm::normalize(from - to), side = 0.5 * Point(back.y, -back.x);
  line({from, to + 0.8 * back});
  list_.AddTriangleFilled(at(to), at(to + back + side), at(to + back - side), ink_);
}

void IconPen::polygon(std::initializer_list<Point> corners) const {
  for (const Point corner : corners) list_.PathLineTo(at(corner));
  list_.PathFillConvex(fill_);
  for (const Point corner : corners) list_.PathLineTo(at(corner));
  if (ink_ != fill_) list_.PathStroke(ink_, ImDrawFlags_Closed, px(1.4));
  list_.PathClear();
}

void IconPen::trace(Point middle, Point radii, double from, double to) const {
  constexpr int kPieces = 31;
  for (int i = 0; i <= kPieces; ++i) {
    const double angle = glm::radians(std::lerp(from, to, 1.0 * i / kPieces));
    list_.PathLineTo(at(middle + radii * Point(std::cos(angle), std::sin(angle))));
  }
}

void IconPen::ellipse(Point middle, Point radii) const {
  constexpr double kLastAngle = 360 * 31.0 / 32;
  trace(middle, radii, 0, kLastAngle);
  list_.PathFillConvex(fill_);
  trace(middle, radii, 0, kLastAngle);
  list_.PathStroke(ink_, ImDrawFlags_Closed, px(1.4));
}

void IconPen::arc(Point middle, Point radii, double from, double to, double width) const {
  trace(middle, radii, from, to);
  list_.PathStroke(ink_, 0, px(width));
}

void IconPen::dot(Point middle, double radius) const {
  list_.AddCircleFilled(at(middle), px(radius), ink_, 16);
}

void IconPen::text(Point middle, const char* words) const {
  const ImVec2 size = ImGui::CalcTextSize(words), place = at(middle);
  list_.AddText({std::round(place.x - 0.5F * size.x), std::round(place.y - 0.5F * size.y)}, ink_, words);
}

}  // namespace efield
