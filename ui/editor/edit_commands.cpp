#include "ui/editor/edit_commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <map>

#include "physics/measure/energy.hpp"
#include "platform/errors.hpp"
#include "scene/defaults.hpp"
#include "scene/io/plain_text.hpp"
#include "scene/units/quantity.hpp"
#include "ui/editor/conductor_edits.hpp"
#include "ui/editor/group_edits.hpp"
#include "ui/editor/instrument_edits.hpp"
#include "ui/input/picking.hpp"

namespace efield {
namespace {

/// Copies these charges, and the links among them, and returns their new ids.
std::vector<ChargeId> add_charges(const World& from, std::span<const ChargeId> sorted_ids, glm::dvec3 shift,
                                  World& to) {
  std::vector<ChargeId> added;
  for (const ChargeId id : sorted_ids) {
    Charge charge = *from.find(id);
    charge.position += shift;
    added.push_back(to.add(std::move(charge)));
  }
  const auto renamed = [&](ChargeId id) {
    return added[std::ranges::lower_bound(sorted_ids, id) - sorted_ids.begin()];
  };
  for (const Link link : from.links) {
    if (std::ranges::binary_search(sorted_ids, link.from) && std::ranges::binary_search(sorted_ids, link.to))
      to.add_link({renamed(link.from), renamed(link.to)});
  }
  return added;
}

/// Copies these bodies and regions, and the wires among them, and returns their new ids.
std::vector<BodyId> add_bodies(const World& from, std::span<const BodyId> ids, glm::dvec3 shift, World& to) {
  std::map<BodyId, BodyId> renamed;
  std::vector<BodyId> added;
  for (const BodyId id : ids) {
    Body body = *from.find_body(id);
    body.shape.move(RigidMotion::along(body.is_region() ? shift * glm::dvec3(1, 1, 0) : shift));
    if (to.constants.law == ForceLaw::line) body.shape.flatten();
    added.push_back(renamed[id] = to.add_body(body));
  }
  for (const Wire wire : from.wires) {
    if (renamed.contains(wire.from) && renamed.contains(wire.to))
      to.add_wire({renamed[wire.from], renamed[wire.to]});
  }
  return added;
}

std::vector<BodyId> all_body_ids(const World& world) {
  std::vector<BodyId> ids;
  for (const Bodies* list : {&world.bodies, &world.regions})
    std::ranges::transform(*list, std::back_inserter(ids), &Body::id);
  return ids;
}

std::vector<ChargeId> all_ids(const World& world) {
  std::vector<ChargeId> ids;
  for (const Charge& charge : world.charges) ids.push_back(charge.id);
  return ids;
}

/// `steps` are along the slice's axes.
void nudge_selection(Editor& editor, const FigureSpec& spec, glm::dvec3 steps) {
  const View& view = editor.view();
  const glm::dvec3 shift = view.slice.axes().to_world(steps) * grid_spacing(spec.viewport, spec.style.scale) /
                           (spec.display.snap ? 5.0 : 10.0);
  if (const auto index = editor.selection().instrument)
    return editor.edit_markup("Nudge", [&](Markup& markup) {
      Instrument& nudged = markup.instruments[*index] = editor.placed_instruments()[*index];
      const Projection projection(spec.viewport);
      nudged.shift(shift, view.slice_centre().z);
      attach_whole(nudged, spec, projection, projection.to_pixel(nudged.ends(view.slice_centre().z)[0]));
    });
  editor.edit("Nudge", [&](World& world) {
    move_selected(editor.selection(), World(world), RigidMotion::along(shift), world);
    if (const auto body = editor.selection().body()) stop_at_contact(world.edit_body(*body), world, spec);
  });
}

}  // namespace

std::string name_of(Tool tool) {
  constexpr std::array kCharges{"positive charge", "negative charge", "electron", "proton",
                                "alpha particle",  "test charge",     "pivot"};

  if (const auto* preset = std::get_if<const BodyPreset*>(&tool)) return lowered((*preset)->label);
  if (const auto* particle = std::get_if<ChargePreset>(&tool))
    return kCharges[static_cast<std::size_t>(*particle)];
  return type_of(std::get<InstrumentKind>(tool)).noun;
}

std::string placing_name(Tool tool) { return "Add " + name_of(tool); }

void place(Editor& editor, const FigureSpec& spec, Tool tool, glm::dvec3 at) {
  editor.end_gesture();
  if (const auto* kind = std::get_if<InstrumentKind>(&tool))
    return add_instruments(editor, placing_name(tool), {make_instrument(*kind, spec, at)});

  Selection placed;
  editor.edit(placing_name(tool), [&](World& world) {
    // The first object in an empty scene resets the radius, since the view may now be at a very different
    // scale.
    if (!world.has_objects()) world.constants.radius = default_radius(world, spec.viewport.view);
    const glm::dvec3 point = snapped_in_slice(at, spec);
    const World known = without_secrets(world, editor.concealed());
    if (const auto* preset = std::get_if<const BodyPreset*>(&tool)) {
      Body body =
          make_body(**preset, known, round_down_125(130 * spec.style.scale * spec.viewport.pixel_size()));
      body.shape.move(
          {.shift = point, .rise = body.is_region() ? 0 : world.constants.project_for_law(point).z});
      placed.bodies = {world.add_body(body)};
      return;
    }
    Charge charge = make_charge(std::get<ChargePreset>(tool), known);
    charge.position = point;
    // In a game the player's charges steer, and only the test charge moves.
    charge.fixed = charge.fixed || (!charge.test && has_kind(editor.instruments(), InstrumentKind::target));
    placed.charges = {world.add(std::move(charge))};
  });
  editor.display().layers.set(Layer::charges, true);
  editor.select(std::move(placed));
}

void delete_selection(Editor& editor) {
  const Selection selection = editor.selection();
  if (selection.instrument) {
    delete_instrument(editor, *selection.instrument);
  } else {
    editor.edit("Delete", [&](World& world) {
      for (const BodyId id : selection.bodies) world.remove_body(id);
      if (!selection.charges.empty()) world.remove_charges(selection.charges);
    });
  }
  editor.select({});
}

void select_all(Editor& editor) { editor.select({all_ids(editor.snapshot()->world)}); }

void select_everything(Editor& editor) {
  const SnapshotPtr snapshot = editor.snapshot();
  editor.select({.charges = all_ids(snapshot->world), .bodies = all_body_ids(snapshot->world)});
}

void select_next(Editor& editor, int direction) {
  const SnapshotPtr snapshot = editor.snapshot();
  const std::size_t charges = snapshot->world.charges.size();
  const std::vector<BodyId> bodies = all_body_ids(snapshot->world);
  const std::size_t in_world = charges + bodies.size();
  const std::size_t total = in_world + editor.instruments().size();
  if (total == 0) return;
  const Selection& selection = editor.selection();
  std::size_t place = direction > 0 ? total - 1 : 0;
  if (selection.instrument) place = in_world + *selection.instrument;
  if (!selection.bodies.empty())
    place = charges + (std::ranges::find(bodies, selection.bodies.back()) - bodies.begin());
  if (!selection.charges.empty()) place = snapshot->world.index_of(selection.charges.back()).value_or(0);
  // What is hidden cannot be selected, and is passed over.
  for (std::size_t tried = 0; tried < total && (tried == 0 || editor.selection().empty()); ++tried) {
    place = (place + total + direction) % total;
    if (place < charges) {
      editor.select({{snapshot->world.charges[place].id}});
    } else {
      editor.select(place < in_world ? Selection{.bodies = {bodies[place - charges]}}
                                     : Selection{.instrument = place - in_world});
    }
  }
}

void nudge(Editor& editor, const FigureSpec& spec, glm::dvec2 steps) {
  if (!editor.selection().empty()) return nudge_selection(editor, spec, {steps, 0});
  constexpr double kDegreesPerStep = 5;
  View& view = editor.view();
  if (!view.is_flat() && glm::length(steps) < kLongNudge)
    return view.camera.turn(kDegreesPerStep * steps.x, kDegreesPerStep * steps.y);
  view.pan(steps * grid_spacing(spec.viewport, spec.style.scale) / (view.is_flat() ? 2.0 : 2 * kLongNudge));
}

void nudge_in_depth(Editor& editor, const FigureSpec& spec, double steps) {
  if (!editor.selection().empty()) return nudge_selection(editor, spec, {0, 0, steps});
  editor.view().move_slice(steps * grid_spacing(spec.viewport, spec.style.scale) / 10);
}

void put_in_orbit(Editor& editor) {
  editor.edit("Put in orbit", [&](World& world) {
    const std::size_t index = world.index_of(editor.selection().single().value()).value();
    const Charge satellite = world.charges[index];
    std::size_t centre = index;
    double strongest = 0;
    for (std::size_t i = 0; i < world.charges.size(); ++i) {
      const Charge& other = world.charges[i];
      const double pull = glm::length(pair_interaction(world.constants, satellite, other).force);
      if (satellite.q * other.q < 0 && pull > strongest) strongest = pull, centre = i;
    }
    if (centre == index) throw InputError("An orbit needs a charge of the opposite sign to go around.");

    const Charge& partner = world.charges[centre];
    const glm::dvec3 offset = world.constants.project_for_law(satellite.position - partner.position);
    const double recoil =
        partner.fixed || satellite.test ? 0 : satellite.mass / (satellite.mass + partner.mass);
    const double speed = std::sqrt(strongest * glm::length(offset) / (satellite.mass * (1 - recoil)));
    const glm::dvec3 velocity =
        speed * (offset.x == 0 && offset.y == 0 ? glm::dvec3(1, 0, 0)
                                                : glm::normalize(glm::dvec3(-offset.y, offset.x, 0)));
    world.charges.edit(index).fixed = false;
    world.charges.edit(index).velocity = (1 - recoil) * velocity;
    if (recoil > 0) world.charges.edit(centre).velocity = -recoil * velocity;
  });
}

std::string copy_selection(Editor& editor) {
  const SnapshotPtr snapshot = editor.snapshot();
  Scene scene{.view = {editor.view().slice_centre(), editor.view().height}};
  scene.world.constants = snapshot->world.constants;
  add_charges(snapshot->world, editor.selection().charges, {0, 0, 0}, scene.world);
  World present = snapshot->world;
  for (const BodyId id : editor.selection().bodies)
    present.edit_body(id) = with_present_charge(*snapshot, *snapshot->world.find_body(id));
  add_bodies(present, editor.selection().bodies, {0, 0, 0}, scene.world);
  if (const auto index = editor.selection().instrument) {
    scene.instruments = {editor.placed_instruments()[*index]};
    scene.instruments[0].anchors = {};
  }
  std::string text;
  write_scene(scene, [&](std::string_view part) { text += part; });
  return text;
}

void paste(Editor& editor, const FigureSpec& spec, const std::string& text, std::optional<Point> at) {
  if (text.find('{') == std::string::npos) throw InputError("The clipboard holds no charges.");
  Scene scene = parse_scene(text, "The clipboard").scene;
  const View& view = spec.viewport.view;
  const double z = view.slice_centre().z;
  const glm::dvec3 anchor = scene.world.empty() && !scene.instruments.empty()
                                ? scene.instruments[0].ends(z)[0]
                                : bounds_of(scene.world).centre();
  // The copy keeps its distance from the slice.
  const Point pixel = at.value_or(spec.viewport.to_pixel(anchor) + 36 * spec.style.scale);
  const glm::dvec3 shift =
      snapped_in_slice(spec.viewport.to_plane(pixel, anchor, view.slice.axes().towards), spec) - anchor;
  if (scene.world.empty()) {
    for (Instrument& instrument : scene.instruments) instrument.shift(shift, z);
    return add_instruments(editor, "Paste", scene.instruments);
  }
  Selection pasted;
  editor.edit("Paste", [&](World& world) {
    pasted.charges = add_charges(scene.world, all_ids(scene.world), shift, world);
    pasted.bodies = add_bodies(scene.world, all_body_ids(scene.world), shift, world);
  });
  editor.select(std::move(pasted));
}

}  // namespace efield
