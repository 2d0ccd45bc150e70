#include "ui/description.hpp"

#include <fmt/format.h>

#include <ranges>

#include "figure/instruments/annotation_layer.hpp"
#include "figure/instruments/readouts.hpp"
#include "figure/layers/conditions.hpp"
#include "figure/layers/region_layer.hpp"
#include "ui/editor/conductor_edits.hpp"

namespace efield {
namespace {

constexpr std::size_t kMostDescribed = 30;

std::string place_in_words(glm::dvec3 at) {
  const auto length = [](double value) { return format_quantity(value, Dimension::length); };
  return fmt::format("at x {}, y {}{}", length(at.x), length(at.y), at.z == 0 ? "" : ", z " + length(at.z));
}

std::string quoted_label(const std::string& label) { return label.empty() ? "" : " “" + label + "”"; }

Thing thing_of(const Charge& charge) { return Thing::charge(charge.id); }
Thing thing_of(const Body& body) { return Thing::body(body.id); }

std::string in_words(const Charge& charge, const SolvedWorld& solved, const Concealment& concealed) {
  if (charge.pivot || concealed.masked.has(thing_of(charge)))
    return fmt::format("{}{} {}.", charge.pivot ? "Pivot" : "Unknown charge", quoted_label(charge.label),
                       place_in_words(charge.position));
  const ForceLaw law = solved.world.constants.law;
  std::string text =
      fmt::format("{}{} of {} {}", charge.test ? "Test charge" : "Charge", quoted_label(charge.label),
                  format_signed(charge.q, under(charge.units_under(law), Dimension::charge)),
                  place_in_words(charge.position));
  if (charge.fixed) return text + ", pinned.";
  const double speed = glm::length(charge.velocity);
  return text + (speed == 0 ? "." : ", moving at " + format_quantity(speed, Dimension::speed) + ".");
}

std::string state_in_words(const Body& body, const SolvedWorld& solved) {
  if (body.is_region()) {
    const std::vector<std::string> fields = fields_in_words(body.fields);
    return fields.empty() ? "with no field" : fmt::format("with {}", fmt::join(fields, " and "));
  }
  if (body.is_dielectric())
    return "with a permittivity of " + format_quantity(body.permittivity, Dimension::none);
  if (body.is_charged() && body.shape.is<Plane>())
    return "with " + format_signed(body.density, Dimension::charge_per_area);
  const bool is_joined = body.is_conductor() && !solved.fault &&
                         solved.boundary.topology->is_joined(solved.world.index_of_body(body.id).value());
  const Dimension charge = under(solved.world.constants.law, Dimension::charge);
  return (body.potential ? "held at " + format_quantity(*body.potential, Dimension::voltage)
                         : "with " + format_signed(with_present_charge(solved, body).q, charge)) +
         (is_joined ? ", joined to another conductor" : "");
}

std::string in_words(const Body& body, const SolvedWorld& solved, const Concealment& concealed) {
  return fmt::format(
      "A {}{} {}, {}.", body.name(solved.world.constants.law), quoted_label(body.label),
      place_in_words(body.shape.bounds().centre()),
      concealed.masked.has(thing_of(body)) ? "with unknown values" : state_in_words(body, solved));
}

std::string instrument_in_words(const Editor& editor, const SceneView& scene_view, std::size_t index) {
  const Instrument instrument = editor.placed_instruments()[index];
  const InstrumentKind kind = instrument.kind;
  const bool masked = editor.concealed().masked.has(Thing::instrument(index));
  std::vector<std::string> rows;
  if (instrument.is_annotation()) {
    rows = {instrument.label, measured_by(instrument, instrument.points(0))};
    std::erase(rows, "");
    if (masked) rows = {"unknown"};
  }
  // A large scene's measurements may still be those of earlier instruments.
  if (const GeometryPtr& geometry = scene_view.geometry(); !instrument.is_annotation() && geometry &&
                                                           index < geometry->measurements.size() &&
                                                           geometry->measurements[index].kind == kind) {
    for (const ReadoutRow& row : readout_of(instrument, geometry->measurements[index],
                                            geometry->snapshot->world, editor.concealed(), index))
      rows.push_back(row.name.empty() ? row.value : row.name + " " + row.value);
  }
  return fmt::format("{}{}{}.", kInstrumentTypes[static_cast<std::size_t>(kind)].label,
                     rows.empty() ? "" : ": ", fmt::join(rows, "; "));
}

template <class Things>
void describe_first(const Things& things, const char* plural, const SolvedWorld& solved,
                    const Concealment& concealed, std::vector<std::string>& sentences) {
  for (std::size_t i = 0; i < std::min(things.size(), kMostDescribed); ++i) {
    if (!concealed.hidden.has(thing_of(things[i])))
      sentences.push_back(in_words(things[i], solved, concealed));
  }
  if (things.size() > kMostDescribed)
    sentences.push_back(
        fmt::format("There are {} more {}.", format_count(things.size() - kMostDescribed), plural));
}

}  // namespace

std::vector<std::string> describe_scene(const Editor& editor, const SceneView& scene_view) {
  const Document& document = editor.document();
  const SnapshotPtr snapshot = editor.snapshot();
  const World& world = snapshot->world;
  std::vector<std::string> sentences{
      document.markup.title, document.step ? document.shown_step()->caption : document.markup.notes,
      editor.lesson().question.value_or(Question{}).text, why_no_field(*snapshot)};
  std::erase(sentences, "");
  if (world.empty()) sentences.emplace_back("The scene is empty.");
  if (snapshot->time != 0)
    sentences.push_back("The time is " + format_quantity(snapshot->time, Dimension::time) + ".");
  for (const Inaccuracy& place : snapshot->inaccuracies)
    sentences.push_back("The field " + place_in_words(place.at) + " may be off by " +
                        format_error(place.relative_error) + ".");
  for (const std::string& note : legend_notes(*snapshot, document.display, document.view, editor.concealed()))
    sentences.push_back(note + ".");
  describe_first(world.charges, "charges", *snapshot, editor.concealed(), sentences);
  describe_first(world.bodies, "shapes", *snapshot, editor.concealed(), sentences);
  describe_first(world.regions, "regions", *snapshot, editor.concealed(), sentences);
  for (std::size_t i = 0; i < editor.instruments().size(); ++i) {
    if (!editor.concealed().hidden.has(Thing::instrument(i)))
      sentences.push_back(instrument_in_words(editor, scene_view, i));
  }
  return sentences;
}

std::string describe_selection(const Editor& editor, SceneView& scene_view) {
  const Selection& selection = editor.selection();
  const SnapshotPtr snapshot = editor.snapshot();
  if (selection.instrument) return instrument_in_words(editor, scene_view, *selection.instrument);
  if (const Body* body = editor.selected_body()) return in_words(*body, *snapshot, editor.concealed());
  if (!selection.bodies.empty())
    return format_count(selection.charges.size() + selection.bodies.size()) + " things are selected.";
  const auto id = selection.single();
  if (!id) return selection.empty() ? "" : format_count(selection.charges.size()) + " charges are selected.";
  const Charge& charge = *snapshot->world.find(*id);
  const ForceLaw law = charge.units_under(snapshot->world.constants.law);
  std::string text = in_words(charge, *snapshot, editor.concealed());
  if (editor.concealed().masked.has(thing_of(charge)) || editor.concealed().hidden.has(kTheField))
    return text;
  if (const auto reading = scene_view.interaction_on(snapshot, *id);
      reading && reading->force != glm::dvec3(0)) {
    text += fmt::format(" The force on it is {} at {}.",
                        format_quantity(glm::length(reading->force), under(law, Dimension::force)),
                        format_angle(reading->force.x, reading->force.y));
  }
  return text;
}

}  // namespace efield
