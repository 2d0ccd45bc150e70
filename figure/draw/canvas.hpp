#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "figure/draw/display_list.hpp"
#include "figure/draw/font.hpp"
#include "figure/draw/projection.hpp"
#include "figure/draw/theme.hpp"
#include "scene/lesson/thing.hpp"
#include "scene/viewport.hpp"

namespace efield {

/// How large things are drawn.
struct Style {
  double scale = 1;  ///< Pixels per style unit, the unit of type size, marker size and line width.
  /// The areas that the window's controls cover, at the right and at the bottom. Labels and plots avoid them.
  std::optional<Rect> panel, dock;
  bool has_handles = false;  ///< Whether instruments show the handles that reshape them. Exports have none.
  double answer_height = 0;  ///< The pixels to leave below a question, for the window's answer field.

  /// The style in which an exported picture looks the same at any resolution.
  static Style for_picture(int width, int height);
  bool operator==(const Style&) const = default;
};

struct Pen {
  Colour colour;
  double width = 1.5;     ///< In style units.
  double dash = 0;        ///< The length of dashes in style units; zero for a solid line.
  bool outlined = false;  ///< Outlined in the background colour, to stand out from any field.
};

struct TextStyle {
  Colour colour;
  double size = 14;  ///< In style units.
  Weight weight = Weight::regular;
};

enum class Align { left, centre, right };

/// Builds a display list from the shapes that layers need, and keeps labels off each other.
class Canvas {
 public:
  Canvas(Projection projection, const Style& style, const Theme& theme, const Font& font,
         Concealment concealed = {});
  Canvas(const Viewport& viewport, const Style& style, const Theme& theme, const Font& font)
      : Canvas(Projection(viewport), style, theme, font) {}

  [[nodiscard]] const Viewport& viewport() const { return projection_.viewport(); }
  [[nodiscard]] const Projection& projection() const { return projection_; }
  [[nodiscard]] const Style& style() const { return style_; }
  [[nodiscard]] const Theme& theme() const { return theme_; }
  [[nodiscard]] const Font& font() const { return font_; }
  /// What the layers must leave out, or give as "?".
  [[nodiscard]] const Concealment& concealed() const { return concealed_; }
  [[nodiscard]] bool hides(Thing thing) const { return concealed_.hidden.has(thing); }
  [[nodiscard]] bool masks(Thing thing) const { return concealed_.masked.has(thing); }

  /// Converts style units to pixels.
  [[nodiscard]] double px(double units) const { return units * style_.scale; }
  [[nodiscard]] Rect bounds() const { return {{0, 0}, viewport().size()}; }
  /// Where legends and plots may go.
  [[nodiscard]] Rect free_area() const;
  /// Takes what is above this row out of the free area.
  void lower_top(double y) { top_ = y; }
  [[nodiscard]] Point to_pixel(glm::dvec3 world) const { return projection_.to_pixel(world); }
  /// The same for points that are given in the slice's axes.
  [[nodiscard]] Point to_pixel(glm::dvec2 point) const { return to_pixel(projection_.from_slice(point)); }
  [[nodiscard]] std::vector<Point> to_pixels(std::span<const glm::dvec2> points) const;

  template <class Shape>
  void add(Shape shape) {
    items_.emplace_back(std::move(shape));
  }
  /// Points may lie any distance outside the picture.
  void path(std::span<const Point> points, const Pen& pen, std::optional<Rect> clip = {});
  void line(Point from, Point to, const Pen& pen);
  void outline(const Rect& rect, const Pen& pen);
  void circle(Point centre, double radius, const Pen& pen);
  /// A filled ring, or a disc if `inner` is zero. The radii may be far larger than the picture.
  void annulus(Point centre, double inner, double outer, Colour colour);
  /// A polyline along the part of a circle that may be visible when stroked with this half-width.
  [[nodiscard]] std::vector<Point> arc_in_view(Point centre, double radius, double half_width = 0) const;
  void disc(Point centre, double radius, Colour fill, Colour rim, float sign = 0);
  void rounded_box(const Rect& rect, Colour colour, double rounding = 6);
  void arrowhead(Point tip, Point direction, double length, Colour colour);
  void arrow(Point from, Point to, const Pen& pen);

  [[nodiscard]] double width_of(std::string_view text, const TextStyle& text_style) const;
  /// `at` is level with the middle of the capitals.
  void text(Point at, std::string text, const TextStyle& text_style, Align align = Align::left);

  /// Marks an area that optional labels must avoid.
  void reserve(const Rect& rect) { reserved_.push_back(rect); }
  void reserve_line(Point from, Point to);
  [[nodiscard]] const std::vector<Rect>& reserved() const { return reserved_; }
  /// Whether the area is within the picture and not reserved.
  [[nodiscard]] bool is_free(const Rect& rect) const;
  /// A free place for a box of `size` beside a disc, or none if there is no room.
  [[nodiscard]] std::optional<Rect> place_beside(Point centre, double radius, Point size) const;
  [[nodiscard]] Point tag_size(std::string_view text, const TextStyle& text_style) const;
  /// Draws text on a small backdrop, and reserves that area.
  void tag(const Rect& rect, std::string text, const TextStyle& text_style);

  /// Hands over what was drawn since the last call. Reservations stay.
  std::vector<Item> take_items() { return std::exchange(items_, {}); }

 private:
  void dashed(std::span<const Point> points, const Pen& pen);

  Projection projection_;
  Style style_;
  const Theme& theme_;
  const Font& font_;
  Concealment concealed_;
  double top_ = 0;
  std::vector<Item> items_;
  std::vector<Rect> reserved_;
};

/// The parts of a path that lie within a rectangle.
std::vector<std::vector<Point>> clip_path(std::span<const Point> points, const Rect& rect);

}  // namespace efield
