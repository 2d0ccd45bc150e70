// What the panel shows of a selected instrument or annotation.
#include "physics/measure/gauss/flux.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

/// Typing a coordinate frees that point from what it follows.
void draw_point_rows(Form& form, Instrument& instrument, double z, bool has_z) {
  constexpr std::array kLabels{"x", "y", "z", "x₁", "y₁", "z₁", "x₂", "y₂", "z₂", "x₃", "y₃", "z₃"};
  std::vector<glm::dvec3> points = instrument.points(z);
  std::size_t first = 0, count = points.size();
  if (instrument.kind == InstrumentKind::gauss_outline) {
    int& corner = remembered("corner");
    integer_row("Corner", corner, 1, static_cast<int>(count), "The corner that the next fields set.");
    first = corner - 1, count = 1;
  }
  for (std::size_t i = first; i < first + count; ++i) {
    for (int axis = 0; axis < (has_z ? 3 : 2); ++axis) {
      const auto value = form.quantity({kLabels.at(3 * (count == 1 ? 0 : i + 1) + axis),
                                        {Dimension::length},
                                        "Such as 15 cm.",
                                        form.pixel_size,
                                        axis == 1 ? Cell::right : Cell::left},
                                       points[i][axis]);
      if (!value) continue;
      points[axis == 2 && instrument.kind == InstrumentKind::gauss_outline ? 0 : i][axis] = *value;
      instrument.set_points(points, z);
      if (i < instrument.anchors.size()) instrument.anchors[i].reset();
    }
  }
}

void draw_range_rows(Form& form, const char* from, const char* to, Dimension dimension, AxisRange& range) {
  AxisRange typed = range;
  form.optional_quantity(from, typed.low, "to suit", {dimension}, "The bottom of the axis.");
  form.optional_quantity(to, typed.high, "to suit", {dimension}, "The top of the axis.");
  typed.is_valid() ? static_cast<void>(range = typed)
                   : form.notices().warn("An axis must end above where it starts.");
}

void draw_line_plot_rows(Form& form, LinePlotOptions& plot, double length) {
  if (bool has_cursor = plot.cursor.has_value(); checkbox("Cursor", &has_cursor))
    plot.cursor = has_cursor ? std::optional(0.5) : std::nullopt;
  tooltip("Reads the values at one place. Drag it in the plot or on the line.");
  ImGui::SameLine();
  checkbox("Log distance", &plot.log_distance);
  tooltip("Shows two decades of the distance from A.");
  ImGui::SameLine();
  checkbox("Log V, E", &plot.log_values);
  tooltip("Shows their magnitudes. With both on, a power law is a straight line.");
  if (plot.cursor && length > 0) {
    if (const auto at =
            form.quantity("Cursor at", *plot.cursor * length, {Dimension::length, Sign::non_negative},
                          "Its distance from A.", form.pixel_size))
      plot.cursor = std::min(*at / length, 1.0);
  }
  draw_range_rows(form, "V from", "V to", Dimension::voltage, plot.potential);
  draw_range_rows(form, "E from", "E to", Dimension::field, plot.field);
}

void draw_annotation_rows(Form& form, Instrument& annotation) {
  annotation.label =
      form.text("Text", annotation.label,
                R"(Such as q_1, r^2, \theta, \vec E or \frac{kq}{r^2}. \\ starts a new line.)", kLongestText)
          .value_or(annotation.label);
  if (const auto size = form.quantity("Type size", annotation.text_size, {Dimension::none, Sign::positive},
                                      "A charge's label has 14."))
    annotation.text_size = std::clamp(*size, Instrument::kLeastTextSize, Instrument::kMostTextSize);
  if (annotation.kind == InstrumentKind::dimension || annotation.kind == InstrumentKind::angle)
    checkbox("With its value", &annotation.shows_value);
}

}  // namespace

void draw_instrument_fields(Editor& editor, Form& form, ActionWidgets& actions, const WindowMode& mode) {
  const std::size_t index = editor.selection().instrument.value();
  const Instrument before = editor.placed_instruments()[index];
  Instrument instrument = before;
  const double z = editor.view().slice_centre().z;
  const bool has_depth = editor.snapshot()->world.constants.law == ForceLaw::point;
  constexpr Measure kSize{Dimension::length, Sign::positive};
  if (instrument.is_annotation()) draw_annotation_rows(form, instrument);
  if (type_of(instrument.kind).snaps_to != SnapsTo::charges)
    draw_point_rows(form, instrument, z,
                    has_depth && (instrument.heights || !editor.view().is_xy() || mode.shows_depth));
  if (instrument.has_radius())
    instrument.radius =
        form.quantity("Radius", instrument.radius, kSize, "Such as 15 cm.").value_or(instrument.radius);
  if (instrument.has_depth() && has_depth) {
    const bool is_open = instrument.kind == InstrumentKind::open_surface;
    form.optional_quantity(
        "Depth", instrument.depth,
        is_open ? "a disc" : format_quantity(default_depth(instrument.points(z)), Dimension::length), kSize,
        is_open ? "Along z, which makes it a rectangle." : "Along z, half to each side.");
  }
  if (instrument.kind == InstrumentKind::line_plot)
    draw_line_plot_rows(form, instrument.plot, glm::distance(instrument.ends(z)[0], instrument.ends(z)[1]));
  if (instrument.kind == InstrumentKind::energy_plot) {
    checkbox("In electronvolts", &instrument.electronvolts);
    tooltip("Plot in eV instead of joules.");
  }
  if (!instrument.is_annotation())
    instrument.label = form.text("Label", instrument.label,
                                 R"(Shown over its reading. P_1 and \Phi are typeset.)", kLongestText)
                           .value_or(instrument.label);
  if (instrument != before)
    editor.edit_markup("Adjust instrument", [&](Markup& markup) { markup.instruments[index] = instrument; });
  if (instrument.has_plot()) actions.button("export_plot");
}

}  // namespace efield
