#include "figure/layers/body_layer.hpp"
#include "physics/measure/image_charges.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

void draw_mirrored_bodies(Canvas& canvas, const World& world, const HalfSpace& metal) {
  for (const Body& body : world.bodies) {
    if (body.shape.is<Plane>() && body.is_conductor()) continue;
    for (std::vector<Point>& outline : outlines_of(canvas, body, world.constants.law)) {
      for (Point& point : outline)
        point = canvas.to_pixel(to_glm(metal.reflected(plain(canvas.viewport().to_world(point)))));
      canvas.path(outline, {canvas.theme().muted, 1.6, 5});
    }
  }
}

}  // namespace

void draw_images(Canvas& canvas, const SolvedWorld& solved) {
  constexpr std::size_t kMostLabelledImages = 4;
  const Theme& theme = canvas.theme();
  if (canvas.viewport().view.is_xy() && solved.field.extended && solved.field.extended->metal().exists())
    draw_mirrored_bodies(canvas, solved.world, solved.field.extended->metal());
  const std::vector<Ghost> ghosts = image_charges(solved);
  const double radius = canvas.px(12), arm = 0.5 * radius;
  for (const Ghost& ghost : ghosts) {
    const Point at = canvas.to_pixel(ghost.at);
    canvas.annulus(at, 0, radius, (ghost.q > 0 ? theme.positive : theme.negative).faded(0.4));
    canvas.circle(at, radius, {theme.ink, 1.4, 3.5});
    canvas.line(at - Point(arm, 0), at + Point(arm, 0), {theme.ink, 2});
    if (ghost.q > 0) canvas.line(at - Point(0, arm), at + Point(0, arm), {theme.ink, 2});
    canvas.reserve(Rect::around(at, Point(2 * radius)));
  }
  const TextStyle text_style{theme.muted, 14};
  for (std::size_t i = 0; i < std::min(ghosts.size(), kMostLabelledImages); ++i) {
    const std::string text =
        "image " + format_signed(ghosts[i].q, under(solved.field.law, Dimension::charge));
    if (const auto rect =
            canvas.place_beside(canvas.to_pixel(ghosts[i].at), radius, canvas.tag_size(text, text_style)))
      canvas.tag(*rect, text, text_style);
  }
}

}  // namespace efield
