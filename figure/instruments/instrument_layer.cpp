#include "figure/instruments/instrument_layer.hpp"

#include "figure/instruments/annotation_layer.hpp"
#include "figure/instruments/flux_surfaces.hpp"
#include "figure/instruments/force_diagrams.hpp"
#include "figure/instruments/plot.hpp"
#include "figure/instruments/readouts.hpp"
#include "figure/layers/layers.hpp"
#include "scene/lesson/anchors.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

using Part = Grip::Part;

void draw_probe(GripPainter& painter, const ProbeResult* found, Point at, const Scales& scales) {
  Canvas& canvas = painter.canvas;
  const Pen pen = painter.pen();
  canvas.circle(at, canvas.px(9), pen);
  canvas.disc(at, canvas.px(1.8), pen.colour, pen.colour);
  canvas.reserve(painter.grip(Part::whole, at, 12).area);
  if (found == nullptr) return;
  const Reading& reading = found->reading;
  const Point field = canvas.projection().direction(reading.field);
  if (reading.inside || reading.shielded || !(glm::length(field) > 0)) return;
  const Point direction = glm::normalize(field);
  // The arrow's length follows the logarithmic colour scale, and shrinks to nothing at a null point.
  const FieldImage range{Shading::strength, 0.1 * scales.field_low, scales.field_high};
  const double size = canvas.viewport().view.is_flat() ? glm::length(field) : glm::length(reading.field);
  const double length = 56 * std::clamp(range.share(size), 0.0, 1.0) * glm::length(field) / size;
  canvas.arrow(at + canvas.px(9) * direction, at + canvas.px(9 + length) * direction, pen);
  canvas.reserve(Rect::around(at + canvas.px(34) * direction, Point(canvas.px(12))));
}

/// A line from `a` to `b` with a handle at each end. Returns its middle.
Point draw_span(GripPainter& painter, Point a, Point b, const Pen& pen,
                std::array<const char*, 2> names = {}) {
  painter.track({a, b}, pen);
  painter.handles(std::array{a, b}, names[0] != nullptr);
  if (names[0] != nullptr) painter.name(a, b, names[0]), painter.name(b, a, names[1]);
  return 0.5 * (a + b);
}

/// It leaves a gap for the charge that it has stopped, whose + it would turn into a −.
void draw_gate(GripPainter& painter, Point a, Point b, std::optional<Point> stopped) {
  const Point along = direction_between(a, b), gap = painter.canvas.px(14) * along;
  const Pen pen = painter.pen(4, 4);
  if (!stopped || glm::distance(a, *stopped) + glm::distance(*stopped, b) > glm::distance(a, b) + 1) {
    draw_span(painter, a, b, pen);
    return;
  }
  draw_span(painter, a, b, {.width = 0});
  if (glm::dot(*stopped - gap - a, along) > 0) painter.canvas.line(a, *stopped - gap, pen);
  if (glm::dot(b - *stopped - gap, along) > 0) painter.canvas.line(*stopped + gap, b, pen);
}

Point draw_ruler(GripPainter& painter, Point a, Point b, double metres) {
  Canvas& canvas = painter.canvas;
  if (const double length = glm::distance(a, b); length > 1) {
    const Point along = (b - a) / length, across = canvas.px(1) * Point(along.y, -along.x);
    const double pitch = round_down_125(canvas.px(20) * metres / length) * length / metres;
    constexpr int kMostTicks = 600;
    for (int i = 0; i < kMostTicks && i * pitch <= length * (1 + 1e-9); ++i) {
      const Point at = a + i * pitch * along;
      canvas.line(at, at + (i % 5 == 0 ? 10.0 : 5.5) * across, {painter.pen().colour, 1.2});
    }
  }
  return draw_span(painter, a, b, painter.pen());
}

void draw_plot_line(GripPainter& painter, Point a, Point b, std::optional<double> cursor) {
  draw_span(painter, a, b, painter.pen(), {"A", "B"});
  if (!cursor) return;
  const Point at = glm::mix(a, b, *cursor), along = direction_between(a, b);
  const Point half = painter.canvas.px(9) * Point(along.y, -along.x);
  painter.canvas.line(at - half, at + half, painter.pen(3));
  painter.grip(Part::cursor, at, 7).rail = {a, b};
}

Point draw_target(GripPainter& painter, glm::dvec3 centre, double radius, const GameResult* result) {
  Canvas& canvas = painter.canvas;
  const Colour colour = canvas.theme().force;
  std::vector<Point> rim, inner;
  for (int degrees = 0; degrees <= 360; degrees += 5) {
    const glm::dvec3 arm(radius * RigidMotion::turn({0, 0}, degrees).x_axis, 0);
    rim.push_back(canvas.to_pixel(centre + arm)), inner.push_back(canvas.to_pixel(centre + 0.45 * arm));
  }
  canvas.add(Fill{rim, colour.faded(result != nullptr && result->crossing ? 0.7 : 0.2)});
  canvas.path(inner, {colour, 2});
  painter.track(rim, {colour, 3, 0, true});
  painter.grip(Part::radius, rim[9], 8);
  return rim[54];
}

/// Draws the curve of a field line or an equipotential, and the point that it goes through.
void draw_curve_through(GripPainter& painter, const Measurement& found, Point at) {
  if (const auto* lines = found.as<std::vector<FieldLine>>())
    draw_field_lines(painter.canvas, *lines, {painter.pen().colour, 2.4});
  if (const auto* curve = found.as<EquipotentialResult>())
    draw_contours(painter.canvas, curve->contours, {painter.pen().colour, 2.2});
  painter.handle(Part::whole, at, true);
}

}  // namespace

InstrumentLayer::InstrumentLayer(Canvas& canvas, const FigureSpec& spec, const DerivedGeometry& geometry,
                                 const Scales& scales)
    : canvas_(canvas),
      spec_(spec),
      geometry_(geometry),
      scales_(scales),
      z_(spec.viewport.view.slice_centre().z),
      instruments_(following_anchors(spec.instruments, spec.snapshot->world, z_)),
      reading_places_(instruments_.size()) {}

const Measurement& InstrumentLayer::measurement(std::size_t index) const {
  const std::vector<Measurement>& all = geometry_.measurements;
  return all.size() == instruments_.size() && all[index].kind == instruments_[index].kind ? all[index]
                                                                                          : nothing_;
}

void InstrumentLayer::draw_outlines() {
  for (std::size_t i = 0; i < instruments_.size(); ++i) {
    if (canvas_.hides(Thing::instrument(i))) continue;
    if (instruments_[i].has_plot()) canvas_.reserve(plot_rect(canvas_, instruments_[i]));
    reading_places_[i] = draw_outline(i);
  }
}

Point InstrumentLayer::draw_outline(std::size_t index) {
  const Instrument& instrument = instruments_[index];
  GripPainter painter(canvas_, index, grips_);
  const Measurement& found = painter.is_masked() ? nothing_ : measurement(index);
  const auto [from, to] = instrument.ends(z_);
  const Point a = canvas_.to_pixel(from), b = canvas_.to_pixel(to);
  const World& world = spec_.snapshot->world;
  switch (instrument.kind) {
    case InstrumentKind::probe:
      draw_probe(painter, found.as<ProbeResult>(), a, scales_);
      break;
    case InstrumentKind::voltmeter:
      // The leads are labelled V₊ and V₋, because a bare + and − would be taken for charges.
      return draw_span(painter, a, b, painter.pen(1.6, 4), {"V₊", "V₋"});
    case InstrumentKind::ruler:
      return draw_ruler(painter, a, b, glm::distance(from, to));
    case InstrumentKind::gate:
      draw_gate(painter, a, b,
                spec_.snapshot->crossing
                    ? std::optional(canvas_.to_pixel(spec_.snapshot->crossing->charge.position))
                    : std::nullopt);
      return a.y > b.y ? a : b;
    case InstrumentKind::free_body:
    case InstrumentKind::link_reading:
      draw_on_charges(painter, instrument, measurement(index));
      return instrument.point_count() == 2 ? 0.5 * (a + b) : a;
    case InstrumentKind::gauss_sphere:
      return draw_gauss_sphere(painter, from, instrument.radius);
    case InstrumentKind::gauss_box:
      return draw_gauss_box(painter, from, to);
    case InstrumentKind::gauss_cylinder:
    case InstrumentKind::gauss_pillbox:
      return draw_gauss_cylinder(painter, from, to, instrument.radius, world.constants.law);
    case InstrumentKind::gauss_outline:
      return draw_gauss_outline(painter, instrument.points(z_), instrument.depth);
    case InstrumentKind::open_surface:
      return draw_open_surface(painter, from, to, instrument.depth, world.constants.law);
    case InstrumentKind::line_plot:
      draw_plot_line(painter, a, b, instrument.plot.cursor);
      break;
    case InstrumentKind::field_line:
    case InstrumentKind::equipotential:
      draw_curve_through(painter, found, a);
      break;
    case InstrumentKind::target:
      return draw_target(painter, from, instrument.radius, found.as<GameResult>());
    case InstrumentKind::barrier:
      painter.track({a, b}, {canvas_.theme().wire, 7, 0, true});
      painter.grip(Part::point, a, 9), painter.grip(Part::point, b, 9).point = 1;
      return 0.5 * (a + b);
    case InstrumentKind::text:
    case InstrumentKind::arrow:
    case InstrumentKind::dimension:
    case InstrumentKind::angle:
      draw_annotation(painter, instrument, instrument.points(z_));
      break;
    case InstrumentKind::energy_plot:
    case InstrumentKind::count:
      break;
  }
  return a;
}

// One that is on no charge shows handles to put it on one.
void InstrumentLayer::draw_on_charges(GripPainter& painter, const Instrument& instrument,
                                      const Measurement& found) const {
  const Snapshot& snapshot = *spec_.snapshot;
  std::vector<Point> pixels;
  for (const glm::dvec3 point : instrument.points(z_)) pixels.push_back(canvas_.to_pixel(point));
  const Charge *first = charge_under(instrument, 0, snapshot.world),
               *second = charge_under(instrument, 1, snapshot.world);
  if (first == nullptr || (pixels.size() == 2 && second == nullptr)) {
    if (pixels.size() == 2) painter.track(pixels, painter.pen(1.2, 4));
    return painter.handles(pixels, true);
  }
  if (const auto* reading = found.as<LinkReading>()) draw_link_reading(painter, *reading, *first, *second);
  // What is left of a damped swing is no motion to speak of.
  if (const auto* forces = found.as<FreeBody>(); forces != nullptr && !painter.is_masked())
    draw_free_body(painter, *forces, pixels[0], force_scale(),
                   glm::length(forces->velocity) > 0.01 * snapshot.top_speed);
}

// All force arrows in a picture have one scale.
double InstrumentLayer::force_scale() const {
  if (spec_.display.layers.has(Layer::forces)) return scales_.force;
  double largest = 0;
  for (const Measurement& found : geometry_.measurements) {
    if (const auto* forces = found.as<FreeBody>()) largest = std::max(largest, largest_force(*forces));
  }
  return largest / 1.35;
}

void InstrumentLayer::draw_readings() {
  for (std::size_t i = 0; i < instruments_.size(); ++i) {
    if (canvas_.hides(Thing::instrument(i)) || instruments_[i].is_annotation()) continue;
    instruments_[i].has_plot() ? draw_plot(i) : draw_reading(i);
  }
}

void InstrumentLayer::draw_plot(std::size_t index) {
  const Instrument& instrument = instruments_[index];
  GripPainter painter(canvas_, index, grips_);
  const Rect panel = plot_rect(canvas_, instrument);
  painter.grip(Part::plot, panel).travel = plot_travel(canvas_, instrument);
  if (instrument.kind == InstrumentKind::line_plot)
    return draw_profile_plot(painter, panel, instrument, measurement(index).as<ProfileResult>());
  const bool recorded = spec_.recording != nullptr && !spec_.recording->energies().empty();
  const auto* samples =
      recorded ? &spec_.recording->energies() : measurement(index).as<std::vector<EnergySample>>();
  draw_energy_plot(painter, panel, instrument,
                   samples != nullptr
                       ? energy_data(*samples, spec_.snapshot->particle_units(), instrument.electronvolts)
                       : PlotData(),
                   *spec_.snapshot);
}

void InstrumentLayer::draw_reading(std::size_t index) {
  const Instrument& instrument = instruments_[index];
  Rect extent{reading_places_[index], reading_places_[index]};
  for (const glm::dvec3 point : instrument.points(z_))
    extent = {glm::min(extent.low, canvas_.to_pixel(point)), glm::max(extent.high, canvas_.to_pixel(point))};
  extent = extent.grown(instrument.radius / canvas_.viewport().pixel_size() + canvas_.px(12));
  GripPainter painter(canvas_, index, grips_);
  const Snapshot& measured = geometry_.snapshot ? *geometry_.snapshot : *spec_.snapshot;
  const Readout readout =
      readout_of(instrument, measurement(index), measured.world, canvas_.concealed(), index);
  if (readout.empty() || !extent.overlaps(canvas_.free_area())) return;
  const double clearance = canvas_.px(instrument.kind == InstrumentKind::probe ? 13 : 8);
  painter.grip(Part::whole, draw_readout(canvas_, readout, reading_places_[index], clearance));
}

}  // namespace efield
