#include "ui/edit_commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>

#include "physics/energy.hpp"
#include "platform/errors.hpp"
#include "scene/defaults.hpp"
#include "scene/quantity.hpp"
#include "ui/picking.hpp"

namespace efield {
namespace {

Instrument make_instrument(InstrumentKind kind, const FigureSpec& spec, Point at) {
  const auto point = [&](double x, double y) {
    return snapped(spec.viewport.to_world(at + spec.style.scale * Point(x, y)), spec);
  };
  Instrument instrument{kind};
  if (instrument.point_count() == 1) instrument.a = point(0, 0);
  if (instrument.point_count() == 2) {
    const double half_width =
        kind == InstrumentKind::line_plot ? 220 : (kind == InstrumentKind::gate ? 0 : 90);
    const double half_height = kind == InstrumentKind::gate || kind == InstrumentKind::gauss_box ? 75 : 0;
    instrument.a = point(-half_width, -half_height);
    instrument.b = point(half_width, half_height);
  }
  if (kind == InstrumentKind::gauss_sphere)
    instrument.radius = 100 * spec.style.scale * spec.viewport.pixel_size();
  if (instrument.has_card()) {
    const auto cards = std::ranges::count_if(spec.instruments, &Instrument::has_card);
    instrument.card = {1, cards % 2 == 0 ? 1 : 0};
  }
  if (kind == InstrumentKind::energy_plot) {
    const auto& charges = spec.snapshot->world.charges;
    instrument.electronvolts = !charges.empty() && is_particle_charge(charges[0].q);
  }
  return instrument;
}

void add_instruments(Lab& lab, const std::string& name, const Instruments& added) {
  if (added.empty()) return;
  if (lab.instruments().size() + added.size() > kMaxInstruments)
    throw InputError(fmt::format("A scene holds at most {} instruments.", kMaxInstruments));
  lab.annotate(name, [&](Annotations& annotations) {
    annotations.instruments.insert(annotations.instruments.end(), added.begin(), added.end());
  });
  lab.select({.instrument = lab.instruments().size() - 1});
}

/// Copies these charges, and the links among them, and returns their new ids.
std::vector<ChargeId> add_charges(const World& from, std::span<const ChargeId> sorted_ids, glm::dvec2 shift,
                                  World& to) {
  std::vector<ChargeId> added;
  for (const ChargeId id : sorted_ids) {
    Charge charge = *from.find(id);
    charge.position += glm::dvec3(shift, 0);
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

std::vector<ChargeId> all_ids(const World& world) {
  std::vector<ChargeId> ids;
  for (const Charge& charge : world.charges) ids.push_back(charge.id);
  return ids;
}

}  // namespace

std::string name_of(Tool tool) {
  constexpr std::array kParticles{"positive charge", "negative charge", "electron",
                                  "proton",          "alpha particle",  "test charge"};
  constexpr std::array kInstruments{"probe",     "voltmeter",   "ruler", "Gauss sphere", "Gauss box",
                                    "line plot", "energy plot", "gate",  "field line",   "equipotential"};
  constexpr std::array kPieces{"charged rod", "charged ring", "metal ball",
                               "hollow ball", "metal plate",  "metal box"};
  if (const auto* piece = std::get_if<Piece>(&tool)) return kPieces[static_cast<std::size_t>(*piece)];
  if (const auto* particle = std::get_if<Particle>(&tool))
    return kParticles[static_cast<std::size_t>(*particle)];
  return kInstruments[static_cast<std::size_t>(std::get<InstrumentKind>(tool))];
}

std::string placing_name(Tool tool) { return "Add " + name_of(tool); }

void place(Lab& lab, const FigureSpec& spec, Tool tool, Point at) {
  lab.end_gesture();
  if (const auto* kind = std::get_if<InstrumentKind>(&tool))
    return add_instruments(lab, placing_name(tool), {make_instrument(*kind, spec, at)});
  Selection placed;
  lab.edit(placing_name(tool), [&](World& world) {
    // In an empty scene the old radius means nothing, and the scale may be another altogether.
    if (world.charges.empty() && world.fixtures.empty())
      world.constants.radius = default_radius(world, spec.viewport.view);
    const glm::dvec2 point = snapped(spec.viewport.to_world(at), spec);
    if (const auto* piece = std::get_if<Piece>(&tool)) {
      Fixture fixture =
          make_piece(*piece, world, round_down_125(130 * spec.style.scale * spec.viewport.pixel_size()));
      fixture.shift(point);
      placed.fixture = world.add_fixture(fixture);
      return;
    }
    Charge charge = make_particle(std::get<Particle>(tool), world);
    charge.position = {point, spec.viewport.view.centre.z};
    placed.charges = {world.add(std::move(charge))};
  });
  lab.display().layers.set(Layer::charges, true);
  lab.select(std::move(placed));
}

void delete_selection(Lab& lab) {
  const Selection selection = lab.selection();
  if (selection.instrument) {
    const auto index = static_cast<std::ptrdiff_t>(*selection.instrument);
    lab.annotate("Delete", [&](Annotations& annotations) {
      annotations.instruments.erase(annotations.instruments.begin() + index);
    });
  } else {
    lab.edit("Delete", [&](World& world) {
      selection.fixture ? world.remove_fixture(*selection.fixture) : world.remove_charges(selection.charges);
    });
  }
  lab.select({});
}

void select_all(Lab& lab) { lab.select({all_ids(lab.snapshot()->world)}); }

void select_next(Lab& lab, int direction) {
  const SnapshotPtr snapshot = lab.snapshot();
  const std::size_t charges = snapshot->world.charges.size();
  const std::size_t in_world = charges + snapshot->world.fixtures.size();
  const std::size_t total = in_world + lab.instruments().size();
  if (total == 0) return;
  const Selection& selection = lab.selection();
  std::size_t place = direction > 0 ? total - 1 : 0;
  if (selection.instrument) place = in_world + *selection.instrument;
  if (selection.fixture) place = charges + *selection.fixture;
  if (!selection.charges.empty()) place = snapshot->world.index_of(selection.charges.back()).value_or(0);
  place = (place + total + direction) % total;
  if (place < charges) return lab.select({{snapshot->world.charges[place].id}});
  lab.select(place < in_world ? Selection{.fixture = place - charges}
                              : Selection{.instrument = place - in_world});
}

void nudge(Lab& lab, const FigureSpec& spec, glm::dvec2 steps) {
  const double square = grid_spacing(spec.viewport, spec.style.scale);
  if (lab.selection().empty()) {
    lab.view().centre += glm::dvec3(steps * square / 2.0, 0);
    return;
  }
  const glm::dvec2 shift = steps * square / (spec.display.snap ? 5.0 : 10.0);
  if (const auto index = lab.selection().instrument) {
    lab.annotate("Nudge", [&](Annotations& annotations) { annotations.instruments[*index].shift(shift); });
  } else if (const auto fixture = lab.selection().fixture) {
    lab.edit("Nudge", [&](World& world) { world.fixtures.edit(*fixture).shift(shift); });
  } else {
    lab.edit_selected("Nudge", [&](Charge& charge) { charge.position += glm::dvec3(shift, 0); });
  }
}

void put_in_orbit(Lab& lab) {
  lab.edit("Put in orbit", [&](World& world) {
    const std::size_t index = world.index_of(lab.selection().single().value()).value();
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
    const glm::dvec3 offset = world.constants.felt(satellite.position - partner.position);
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

std::string copy_selection(Lab& lab) {
  const SnapshotPtr snapshot = lab.snapshot();
  Scene scene{.view = lab.view()};
  scene.world.constants = snapshot->world.constants;
  add_charges(snapshot->world, lab.selection().charges, {0, 0}, scene.world);
  if (const auto index = lab.selection().fixture) scene.world.add_fixture(snapshot->world.fixtures[*index]);
  if (const auto index = lab.selection().instrument) scene.instruments = {lab.instruments()[*index]};
  std::string text;
  write_scene(scene, [&](std::string_view part) { text += part; });
  return text;
}

void paste(Lab& lab, const FigureSpec& spec, const std::string& text, std::optional<Point> at) {
  if (text.find('{') == std::string::npos) throw InputError("The clipboard holds no charges.");
  Scene scene = parse_scene(text, "The clipboard").scene;
  const glm::dvec2 anchor = scene.world.empty() && !scene.instruments.empty()
                                ? scene.instruments[0].a
                                : glm::dvec2(bounds_of(scene.world).centre());
  const Point target = at.value_or(spec.viewport.to_pixel(anchor) + 36 * spec.style.scale);
  const glm::dvec2 shift = snapped(spec.viewport.to_world(target), spec) - anchor;
  if (scene.world.empty()) {
    for (Instrument& instrument : scene.instruments) instrument.shift(shift);
    return add_instruments(lab, "Paste", scene.instruments);
  }
  Selection pasted;
  lab.edit("Paste", [&](World& world) {
    pasted.charges = add_charges(scene.world, all_ids(scene.world), shift, world);
    for (Fixture fixture : scene.world.fixtures) {
      fixture.shift(shift);
      const std::size_t index = world.add_fixture(fixture);
      if (pasted.charges.empty()) pasted.fixture = index;
    }
  });
  lab.select(std::move(pasted));
}

View view_of_everything(const World& world, const FigureSpec& spec) {
  if (world.charges.empty() && world.fixtures.empty()) return {};
  Bounds box = bounds_of(world);
  // A pair is likely to orbit, and needs room all round.
  const glm::dvec2 least_size(world.charges.size() == 2 && world.fixtures.empty() ? 1.6 * box.extent() : 0);
  const auto include = [&](glm::dvec2 point) { box.include({point, box.low.z}); };
  if (const auto& walls = world.motion.walls) include(walls->low), include(walls->high);
  for (const Instrument& instrument : spec.instruments) {
    if (instrument.point_count() > 0)
      include(instrument.a - instrument.radius), include(instrument.a + instrument.radius);
    if (instrument.point_count() > 1) include(instrument.b);
  }
  const Point picture = spec.viewport.size();
  const Point room(spec.style.panel ? std::max(spec.style.panel->low.x, 0.3 * picture.x) : picture.x,
                   picture.y);
  const glm::dvec2 per_pixel = 1.5 * glm::max(glm::dvec2(box.size()), least_size) / room;
  constexpr double kRadiiAroundALoneCharge = 400;
  const double pixel = per_pixel == glm::dvec2(0)
                           ? kRadiiAroundALoneCharge * world.constants.radius / picture.y
                           : std::max(per_pixel.x, per_pixel.y);
  return {{box.centre().x + 0.5 * (picture.x - room.x) * pixel, box.centre().y, spec.viewport.view.centre.z},
          pixel * picture.y};
}

void settle_default_view(Lab& lab, glm::ivec2 size, const Style& style) {
  if (!lab.take_default_view()) return;
  const SnapshotPtr snapshot = lab.snapshot();
  const FigureSpec spec{
      .viewport = {lab.view(), size.x, size.y}, .style = style, .instruments = lab.instruments()};
  const double margin = 40 * style.scale, edge = style.panel ? style.panel->low.x : size.x;
  if (spec.viewport.to_pixel(bounds_of(snapshot->world).high).x + margin > edge)
    lab.view() = view_of_everything(snapshot->world, spec);
}

}  // namespace efield
