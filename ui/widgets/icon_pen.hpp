#pragma once

#include <initializer_list>

#include "ui/widgets/controls.hpp"

namespace efield {

/// Draws an icon. Coordinates are unscaled pixels from its centre, with y downwards; a tool's icon spans
/// about ±11.
class IconPen {
 public:
  IconPen(Point centre, ImU32 ink, ImU32 fill = 0)
      : list_(*ImGui::GetWindowDrawList()), centre_(centre), ink_(ink), fill_(fill) {}
  /// For the middle of the last item.
  static IconPen on_item(ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text), ImU32 fill = 0);

  void line(std::initializer_list<Point> points, double width = 1.5) const;
  void dashes(Point from, Point to) const;
  void arrow(Point from, Point to) const;
  /// These three are outlined in ink, over the fill. A polygon's corners go clockwise, or its edge is not
  /// smoothed.
  void polygon(std::initializer_list<Point> corners) const;
  void box(Point low, Point high) const { polygon({low, {high.x, low.y}, high, {low.x, high.y}}); }
  void ellipse(Point middle, Point radii) const;
  void circle(Point middle, double radius) const { ellipse(middle, Point(radius)); }
  /// Part of an ellipse, clockwise from the right, in degrees.
  void arc(Point middle, Point radii, double from, double to, double width = 1.5) const;
  void dot(Point middle, double radius = 2) const;
  void text(Point middle, const char* words) const;

 private:
  [[nodiscard]] ImVec2 at(Point point) const {
    return im_point(centre_ + static_cast<double>(px(1)) * point);
  }
  void trace(Point middle, Point radii, double from, double to) const;

  ImDrawList& list_;
  Point centre_;
  ImU32 ink_, fill_;
};

}  // namespace efield
