#include "ui/editor/instrument_edits.hpp"

#include "scene/lesson/anchors.hpp"
#include "scene/units/quantity.hpp"
#include "ui/input/drag_guide.hpp"

namespace efield {
namespace {

struct NearbyPoint {
  Anchor anchor;
  glm::dvec3 at;
};

/// The anchor point that is drawn nearest to the pixel, within `reach` style units.
std::optional<NearbyPoint> nearest_anchor(SnapsTo wanted, const FigureSpec& spec,
                                          const Projection& projection, Point pixel, double reach) {
  const World& world = spec.snapshot->world;
  const double z = spec.viewport.view.slice_centre().z;
  const Instruments instruments = following_anchors(spec.instruments, world, z);
  std::optional<NearbyPoint> nearest;
  double least = reach * spec.style.scale;
  const auto consider = [&](Thing thing, std::size_t point, glm::dvec3 at) {
    const double distance = glm::distance(projection.to_pixel(at), pixel);
    if (distance < least && !spec.concealed.hidden.has(thing))
      least = distance, nearest = {{thing, point}, at};
  };
  const auto consider_all = [&](Thing thing) {
    const std::vector<glm::dvec3> points = anchor_points(thing, world, instruments, z);
    for (std::size_t i = 0; i < points.size(); ++i) consider(thing, i, points[i]);
  };
  if (wanted == SnapsTo::nothing) return nearest;
  for (const Charge& charge : world.charges) consider(Thing::charge(charge.id), 0, charge.position);
  if (wanted == SnapsTo::charges) return nearest;
  for (const Bodies* list : {&world.bodies, &world.regions}) {
    for (const Body& body : *list) consider_all(Thing::body(body.id));
  }
  for (std::size_t i = 0; i < instruments.size(); ++i) {
    if (type_of(instruments[i].kind).snaps_to == SnapsTo::nothing) consider_all(Thing::instrument(i));
  }
  return nearest;
}

void attach_text(Instrument& text, const FigureSpec& spec, const Projection& projection) {
  constexpr double kReach = 75, kOnTheThing = 18;
  const double z = spec.viewport.view.slice_centre().z, unit = spec.style.scale * spec.viewport.pixel_size();
  const glm::dvec3 at = text.ends(z)[0];
  auto near = nearest_anchor(SnapsTo::anything, spec, projection, projection.to_pixel(at), kReach);
  text.anchors = {};
  if (!near) return;
  // The offset lies across the line of sight, so that it keeps its place in the picture.
  const Point pixels = (projection.to_pixel(at) - projection.to_pixel(near->at)) / spec.style.scale;
  const bool covers = glm::length(pixels) < kOnTheThing && near->anchor.thing.kind != Thing::Kind::body;
  near->anchor.offset =
      unit * projection.axes().to_world(covers ? glm::dvec3(0, 34, 0) : glm::dvec3(pixels.x, -pixels.y, 0));
  text.anchors[0] = near->anchor;
  text.set_points(std::array{near->at + near->anchor.offset}, z);
}

void attach_to_nearest_link(Instrument& reading, const World& world, const Projection& projection,
                            Point pixel) {
  const auto link = std::ranges::min_element(world.links, {}, [&](Link one) {
    const Side drawn{projection.to_pixel(world.find(one.from)->position),
                     projection.to_pixel(world.find(one.to)->position)};
    return glm::distance(drawn.nearest(pixel), pixel);
  });
  if (link != world.links.end())
    reading.anchors = {Anchor{Thing::charge(link->from)}, Anchor{Thing::charge(link->to)}};
}

/// An uneven outline to begin with, which shows that any will do.
std::vector<glm::dvec3> irregular_outline(glm::dvec3 centre, double size) {
  constexpr std::array kReaches{1.0, 0.95, 0.62, 0.8, 1.05, 0.9, 0.7, 0.88, 0.74, 0.58};
  std::vector<glm::dvec3> corners;
  corners.reserve(kReaches.size());
  for (std::size_t i = 0; i < kReaches.size(); ++i)
    corners.push_back(
        centre +
        glm::dvec3(size * kReaches[i] * RigidMotion::turn({0, 0}, 36.0 * static_cast<double>(i)).x_axis, 0));
  return corners;
}

}  // namespace

Instrument make_instrument(InstrumentKind kind, const FigureSpec& spec, glm::dvec3 at) {
  const View& view = spec.viewport.view;
  const InstrumentType& type = type_of(kind);
  const double unit = spec.style.scale * spec.viewport.pixel_size();
  const glm::dvec3 half = unit * view.slice.axes().to_world({type.half_span.x, -type.half_span.y, 0});
  Instrument instrument{kind};
  // Placed in space, it keeps its z when the slice moves.
  if (!view.is_xy() && type.points > 0) instrument.heights = glm::dvec2(0);
  instrument.set_points(
      kind == InstrumentKind::gauss_outline
          ? irregular_outline(at, unit * type.half_span.x)
          : std::vector{snapped_in_slice(at - half, spec), snapped_in_slice(at + half, spec)},
      view.slice_centre().z);
  if (kind == InstrumentKind::angle) open_angle(instrument, view);
  instrument.radius = type.radius * unit;
  if (instrument.has_plot()) {
    const auto plots = std::ranges::count_if(spec.instruments, &Instrument::has_plot);
    instrument.plot_position = {1, plots % 2 == 0 ? 1 : 0};
  }
  if (kind == InstrumentKind::energy_plot) {
    const auto& charges = spec.snapshot->world.charges;
    instrument.electronvolts = !charges.empty() && is_particle_charge(charges[0].q);
  }
  const Projection projection(spec.viewport);
  attach_whole(instrument, spec, projection, projection.to_pixel(at));
  return instrument;
}

void add_instruments(Editor& editor, const std::string& name, const Instruments& added) {
  if (added.empty()) return;
  editor.edit_markup(name, [&](Markup& markup) {
    markup.instruments.insert(markup.instruments.end(), added.begin(), added.end());
  });
  editor.select({.instrument = editor.instruments().size() - 1});
}

void delete_instrument(Editor& editor, std::size_t index) {
  const std::size_t count = editor.instruments().size();
  editor.edit_markup("Delete", [&](Markup& markup) {
    // What follows it stays where it is.
    const Instruments placed = editor.placed_instruments();
    const auto follows_it = [&](const std::optional<Anchor>& anchor) {
      return anchor && anchor->thing == Thing::instrument(index);
    };
    for (std::size_t i = 0; i < count; ++i) {
      if (std::ranges::any_of(placed[i].anchors, follows_it)) markup.instruments[i] = placed[i];
    }
    remove_instrument(index, markup.instruments, markup.lesson);
  });
  if (editor.instruments().size() < count && editor.document().step)
    editor.conceal([&](Concealment& concealed) { concealed.forget_instrument(index); });
}

void move_point(Instrument& instrument, std::size_t point, glm::dvec3 to, const FigureSpec& spec,
                const Projection& projection, Point pixel) {
  constexpr double kReach = 20;
  const double z = spec.viewport.view.slice_centre().z;
  const auto near = nearest_anchor(type_of(instrument.kind).snaps_to, spec, projection, pixel, kReach);
  std::vector<glm::dvec3> points = instrument.points(z);
  points.at(point) = near ? near->at : to;
  instrument.set_points(points, z);
  if (point >= instrument.anchors.size()) return;
  auto& anchors = instrument.anchors;
  anchors[point] = near ? std::optional(near->anchor) : std::nullopt;
  if (instrument.kind != InstrumentKind::arrow && instrument.kind != InstrumentKind::angle) return;
  // A free tip or arm goes along with its tail or vertex.
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (anchors[i] && anchors[i]->offset == glm::dvec3(0)) continue;
    anchors[i] = anchors[0];
    if (anchors[i]) anchors[i]->offset = points[i] - points[0];
  }
}

void attach_whole(Instrument& instrument, const FigureSpec& spec, const Projection& projection, Point pixel) {
  if (instrument.kind == InstrumentKind::text) attach_text(instrument, spec, projection);
  if (instrument.kind == InstrumentKind::link_reading)
    attach_to_nearest_link(instrument, spec.snapshot->world, projection, pixel);
  if (instrument.kind != InstrumentKind::free_body) return;
  if (const auto near = nearest_anchor(SnapsTo::charges, spec, projection, pixel, HUGE_VAL))
    instrument.anchors[0] = near->anchor;
}

void open_angle(Instrument& angle, const View& view) {
  const double z = view.slice_centre().z;
  const auto [vertex, first] = angle.ends(z);
  const Axes axes = view.slice.axes();
  const glm::dvec3 second =
      vertex + axes.to_world(RigidMotion::turn({0, 0}, 45).turned(axes.to_local(first - vertex)));
  angle.set_points(std::array{vertex, first, second}, z);
  angle.anchors[2] = angle.anchors[0];
  if (angle.anchors[2]) angle.anchors[2]->offset = second - vertex;
}

void add_reading_to_selection(Editor& editor, InstrumentKind kind) {
  Instrument reading{kind};
  for (int i = 0; i < reading.point_count(); ++i)
    reading.anchors.at(i) = Anchor{Thing::charge(editor.selection().charges.at(i))};
  add_instruments(editor, std::string("Add ") + type_of(kind).noun,
                  following_anchors({reading}, editor.snapshot()->world, editor.view().slice_centre().z));
}

}  // namespace efield
