#include "figure/layers/conditions.hpp"

#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr double kRingRadius = 16;

void label_inaccuracy(Canvas& canvas, const Inaccuracy& place, bool in_view, const Pen& pen) {
  const Point at = canvas.to_pixel(place.at);
  const std::string text = std::string(in_view ? "The field here" : "Out of view, the field") +
                           " may be off by " + format_error(place.relative_error) +
                           (place.from_overlap ? ": a charge overlaps a conductor" : "");
  const TextStyle text_style{canvas.theme().ink, 14};
  const Point size = canvas.tag_size(text, text_style) + canvas.px(4);
  const double radius = canvas.px(kRingRadius);
  const Rect area = canvas.free_area();
  const Point nearest =
      glm::min(glm::max(at - Point(0, radius + size.y), area.low + 0.5 * size), area.high - 0.5 * size);
  const Rect rect =
      (in_view ? canvas.place_beside(at, radius, size) : std::nullopt).value_or(Rect::around(nearest, size));
  canvas.outline(rect, pen);
  canvas.tag(rect, text, text_style);
}

}  // namespace

void draw_magnetic_marks(Canvas& canvas, double bz) {
  if (bz == 0) return;
  const double spacing = canvas.px(96), radius = canvas.px(7), arm = 0.68 * radius;
  const Pen pen{canvas.theme().muted.faded(0.55), 1.2};
  // They are tied to the world's origin, so that they pan with the charges.
  const Point origin = canvas.to_pixel({0, 0});
  const Point first = Point(std::fmod(origin.x, spacing), std::fmod(origin.y, spacing)) - 0.5 * spacing;
  for (int row = 0; first.y + row * spacing < canvas.viewport().height + radius; ++row) {
    for (int column = 0; first.x + column * spacing < canvas.viewport().width + radius; ++column) {
      const Point at = first + spacing * Point(column, row);
      canvas.circle(at, radius, pen);
      if (bz > 0) canvas.annulus(at, 0, canvas.px(2), pen.colour);
      for (int way = -1; way <= 1 && bz < 0; way += 2)
        canvas.line(at - arm * Point(1, way), at + arm * Point(1, way), pen);
    }
  }
}

std::string format_capacitance(double capacitance, ForceLaw law, const Display& display, int digits) {
  std::string own = format_quantity(capacitance, under(law, Dimension::capacitance), digits);
  if (law == ForceLaw::point || !display.depth) return own;
  return own + ", or " + format_quantity(capacitance * *display.depth, Dimension::capacitance, digits) +
         " for " + format_quantity(*display.depth, Dimension::length);
}

std::vector<std::string> legend_notes(const SolvedWorld& solved, const Display& display, double z) {
  const Uniform& uniform = solved.world.uniform;
  std::vector<std::string> rows;
  if (uniform.gravity != 0)
    rows.push_back("gravity " + format_quantity(uniform.gravity, Dimension::acceleration));
  if (uniform.bz != 0) {
    rows.push_back("B = " + format_quantity(std::abs(uniform.bz), Dimension::magnetic_field) +
                   (uniform.bz > 0 ? " out of the screen" : " into the screen"));
  }
  if (uniform.field != glm::dvec2(0)) {
    rows.push_back("applied E = " + format_quantity(glm::length(uniform.field), Dimension::field) + " at " +
                   format_angle(uniform.field.x, uniform.field.y));
  }
  if (solved.boundary.conductors.size() == 2)
    rows.push_back("C = " + format_capacitance(solved.problem->capacitance(0, 1), solved.field.law, display));
  if (solved.has_sources_off(z)) {
    rows.push_back("plane z = " + format_quantity(z, Dimension::length) +
                   (display.layers.has(Layer::lines) ? "; lines are projections" : ""));
  }
  return rows;
}

std::string why_no_field(const SolvedWorld& solved) {
  if (!solved.fault && !solved.lacks_ground()) return {};
  std::string text = solved.fault ? solved.fault->cause : std::string(kNoGroundRemark);
  text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text + ".";
}

void draw_why_no_field(Canvas& canvas, const SolvedWorld& solved) {
  const std::string text = why_no_field(solved);
  if (text.empty()) return;
  const Rect area = canvas.free_area();
  TextStyle text_style{canvas.theme().ink, 15};
  text_style.size *= std::clamp(0.96 * area.size().x / canvas.tag_size(text, text_style).x, 0.3, 1.0);
  const Rect rect = Rect::around({area.centre().x, area.low.y + canvas.px(84)},
                                 canvas.tag_size(text, text_style) + canvas.px(10));
  canvas.outline(rect, {canvas.theme().series[0], 3});
  canvas.tag(rect, text, text_style);
}

void draw_inaccuracy(Canvas& canvas, const SolvedWorld& solved) {
  constexpr int kMostLabels = 3;
  const Pen pen{canvas.theme().series[0], 2.5, 0, true};
  int in_view = 0, out_of_view = 0;
  for (const Inaccuracy& place : solved.inaccuracies) {
    const Point at = canvas.to_pixel(place.at);
    const bool is_shown = canvas.bounds().contains(at);
    if (is_shown) canvas.circle(at, canvas.px(kRingRadius), pen);
    if (is_shown ? in_view++ < kMostLabels : out_of_view++ == 0)
      label_inaccuracy(canvas, place, is_shown, pen);
  }
}

}  // namespace efield
