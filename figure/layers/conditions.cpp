#include "figure/layers/conditions.hpp"

#include "figure/layers/region_layer.hpp"
#include "physics/bodies/regions.hpp"
#include "physics/measure/energy.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr double kRingRadius = 16;

void label_inaccuracy(Canvas& canvas, const Inaccuracy& place, bool in_view, const Pen& pen) {
  const Point at = canvas.to_pixel(place.at);
  const std::string text = std::string(in_view ? "The field here" : "Out of view, the field") +
                           " may be off by " + format_error(place.relative_error) +
                           (place.from_overlap ? ": a charge overlaps a surface" : "");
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

/// Such as "plane y = 2 m".
std::string name_of_slice(const View& view) {
  const glm::dvec3 normal = view.slice.axes().towards;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(normal[axis]) == 1)
      return std::string("plane ") + "xyz"[axis] + " = " +
             format_quantity(view.slice_centre()[axis], Dimension::length);
  }
  return "tilted plane";
}

/// Says which plane is shown, and what that leaves out, unless the whole field lies in it.
std::string slice_note(const SolvedWorld& solved, const Display& display, const View& view) {
  const bool is_tilted = view.slice != Orientation{}, in_space = view.camera.mode == ViewMode::space;
  const bool has_strength = display.layers.has(Layer::strength) || display.layers.has(Layer::energy);
  if (!is_tilted && !solved.has_sources_off(view.slice_centre().z)) return {};
  if (in_space && !has_strength && !display.layers.has(Layer::potential)) return {};
  std::string note = name_of_slice(view);
  if (display.layers.has(Layer::lines) && !in_space) note += "; lines are projections";
  if (view.is_xy()) return display.layers.has(Layer::energy) ? note + "; the energy leaves out Ez" : note;
  return has_strength && view.camera.mode != ViewMode::landscape
             ? note + "; colours show the field's part in it"
             : note;
}

std::vector<std::string> uniform_notes(const Uniform& uniform, const View& view, bool masked) {
  std::vector<std::string> rows;
  if (uniform.gravity != 0)
    rows.push_back("gravity " + (masked ? "?" : format_quantity(uniform.gravity, Dimension::acceleration)));
  for (const std::string& row : fields_in_words({.bz = uniform.bz}, view))
    rows.push_back(masked ? "B = ?" : row);
  for (const std::string& row : fields_in_words({.electric = uniform.field}))
    rows.push_back("applied " + (masked ? "E = ?" : row));
  return rows;
}

/// The stored energy and the capacitance, where the scene has such: the start of each row, and its value.
std::vector<std::pair<std::string, std::string>> capacitor_notes(const SolvedWorld& solved,
                                                                 const Display& display) {
  const BoundarySolution& boundary = solved.boundary;
  const ForceLaw law = solved.field.law;
  std::vector<std::pair<std::string, std::string>> rows;
  const bool stores_energy = stores_all_energy(solved) && !solved.field.empty();
  if (stores_energy)
    rows.emplace_back("stored energy ",
                      format_quantity(stored_energy(solved), under(law, Dimension::energy)));
  if (stores_energy && boundary.conductors.size() == 1 && !boundary.topology->plane() &&
      law == ForceLaw::point)
    rows.emplace_back("C = ", format_capacitance(solved.problem->self_capacitance(), law, display));
  if (boundary.conductors.size() == 2 && boundary.topology->group_count() == 2)
    rows.emplace_back("C = ", format_capacitance(solved.problem->capacitance(0, 1), law, display));
  return rows;
}

}  // namespace

void draw_magnetic_marks(Canvas& canvas, double bz) {
  if (bz == 0 || !canvas.viewport().view.is_xy()) return;
  const double spacing = canvas.px(96), radius = canvas.px(kMagneticMarkRadius);
  const Pen pen{canvas.theme().muted.faded(0.55), 1.2};
  // They are tied to the world's origin, so that they pan with the charges.
  const Point origin = canvas.to_pixel(glm::dvec2(0));
  const Point first = Point(std::fmod(origin.x, spacing), std::fmod(origin.y, spacing)) - 0.5 * spacing;
  for (int row = 0; first.y + row * spacing < canvas.viewport().height + radius; ++row) {
    for (int column = 0; first.x + column * spacing < canvas.viewport().width + radius; ++column) {
      draw_magnetic_mark(canvas, first + spacing * Point(column, row), bz, pen);
    }
  }
}

std::string format_capacitance(double capacitance, ForceLaw law, const Display& display, int digits) {
  std::string own = format_quantity(capacitance, under(law, Dimension::capacitance), digits);
  if (law == ForceLaw::point || !display.depth) return own;
  return own + ", or " + format_quantity(capacitance * *display.depth, Dimension::capacitance, digits) +
         " for " + format_quantity(*display.depth, Dimension::length);
}

std::vector<std::string> legend_notes(const SolvedWorld& solved, const Display& display, const View& view,
                                      const Concealment& concealed) {
  std::vector<std::string> rows;
  if (!concealed.hidden.has(kUniformFields))
    rows = uniform_notes(solved.world.uniform, view, concealed.masked.has(kUniformFields));
  if (has_electric_region(solved.world) && (!solved.field.empty() || !solved.boundary.conductors.empty()))
    rows.emplace_back("a region's E acts on charges and probes only");
  for (const auto& [name, value] : capacitor_notes(solved, display))
    rows.push_back(name + (concealed.conceals_any(Thing::Kind::body) ? "?" : value));
  if (!display.own_field && !is_large_scene(solved.world) && display.layers.shows_field())
    rows.emplace_back("without the field of the free charges");
  if (display.quantity != FieldQuantity::electric &&
      (display.layers.has(Layer::lines) || display.layers.has(Layer::arrows)))
    rows.push_back(std::string(display.layers.has(Layer::lines) ? "lines" : "arrows") + " of " +
                   std::string(kQuantityNames.at(static_cast<std::size_t>(display.quantity))));
  if (solved.is_draft) rows.emplace_back("approximate while you drag");
  if (solved.has_corner_gaps()) rows.emplace_back("the charges depend on the gaps at the corners");
  if (const std::string note = slice_note(solved, display, view); !note.empty()) rows.push_back(note);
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
