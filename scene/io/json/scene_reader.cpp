#include <fmt/core.h>

#include <exception>
#include <glm/common.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "platform/text_encoding.hpp"
#include "scene/defaults.hpp"
#include "scene/generators.hpp"
#include "scene/io/encoding_warning.hpp"
#include "scene/io/json/body_file.hpp"
#include "scene/io/json/camera_file.hpp"
#include "scene/io/json/display_file.hpp"
#include "scene/io/json/instrument_file.hpp"
#include "scene/io/json/json_document.hpp"
#include "scene/io/json/json_fields.hpp"
#include "scene/io/json/json_text.hpp"
#include "scene/io/json/lesson_file.hpp"
#include "scene/io/json/scene_file.hpp"
#include "scene/io/plain_text.hpp"
#include "scene/units/quantity_parse.hpp"

namespace efield {
namespace {

using nlohmann::json;

constexpr Measure kMass{Dimension::mass, Sign::positive};

Measure under(ForceLaw law, Measure measure) { return {under(law, measure.dimension), measure.sign}; }

glm::dvec3 read_velocity(JsonFields& fields, double mass) {
  const auto speed = [&](std::string_view key) {
    return fields.quantity(key, {Dimension::speed, Sign::any, mass}).value_or(0);
  };
  return {speed("vx"), speed("vy"), speed("vz")};
}

Charge read_charge(JsonFields fields, ForceLaw law) {
  Charge charge;
  charge.position = {fields.required("x", kCoordinate), fields.required("y", kCoordinate),
                     fields.quantity("z", kCoordinate).value_or(0)};
  if (fields.flag("pivot").value_or(false))
    return {.fixed = true,
            .pivot = true,
            .position = charge.position,
            .label = fields.text("label").value_or("")};
  charge.q = fields.required("q", {under(law, Dimension::charge)});
  charge.mass = fields.quantity("mass", under(law, kMass)).value_or(charge.mass);
  charge.velocity = read_velocity(fields, charge.mass);
  charge.fixed = fields.flag("fixed").value_or(false);
  charge.test = fields.flag("test").value_or(false);
  charge.label = fields.text("label").value_or("");
  charge.shows = fields.choice<Shows>("show", kShowsNames).value_or(Shows::label);
  charge.atom_radius = fields.quantity("atom_radius", kSize).value_or(0);
  return charge;
}

void check_version(JsonFields& root) {
  const auto version = root.quantity("version", {});
  if (version > kFormatVersion) {
    throw root.fault("version",
                     fmt::format("the file has version {} and this efield reads up to {}; update efield",
                                 *version, kFormatVersion));
  }
  root.integer("version", 1, kFormatVersion);
}

/// Zero is zero in any unit, but the unit must exist.
bool is_zero_with_a_unit(std::string_view text) {
  return take(text, "0 ") && std::ranges::any_of(kUnits, [&](const Unit& unit) {
           return unit_of(trimmed(text), unit.dimension).has_value();
         });
}

Uniform read_uniform(JsonFields fields) {
  const auto value = [&](std::string_view key, Dimension dimension) {
    const json* member = fields.find(key);
    const bool zero = member != nullptr && member->is_string() &&
                      is_zero_with_a_unit(member->get_ref<const std::string&>());
    return zero ? 0 : fields.quantity(key, {dimension}).value_or(0);
  };
  return {{value("ex", Dimension::field), value("ey", Dimension::field)},
          value("bz", Dimension::magnetic_field),
          value("gravity", Dimension::acceleration)};
}

void read_link(JsonFields fields, World& world) {
  const auto end = [&](std::string_view key) -> const Charge& {
    if (world.charges.empty()) throw fields.fault(key, "there are no charges to link");
    const auto index = fields.integer(key, 0, static_cast<int>(world.charges.size()) - 1);
    if (!index) throw fields.fault(key, "is missing");
    return world.charges[*index];
  };
  const Link link{end("from").id, end("to").id};
  fields.with_key_context("to", [&] { world.add_link(link); });
}

Constants read_constants(JsonFields fields, const World& world, const View& view,
                         std::optional<double> generated_spacing) {
  Constants constants = world.constants;
  constants.k = fields.quantity("k", {Dimension::coulomb_constant, Sign::positive}).value_or(constants.k);
  constants.permittivity = fields.quantity("permittivity", {Dimension::none, Sign::positive}).value_or(1);
  const auto radius = fields.quantity("radius", kSize);
  if (radius) {
    constants.radius = *radius;
  } else {
    constants.radius =
        generated_spacing ? std::max(*generated_spacing / 2, kSmallestPositive) : default_radius(world, view);
  }
  return constants;
}

Walls read_walls(JsonFields fields) {
  const glm::dvec2 a = fields.point("x1", "y1");
  const glm::dvec2 b = fields.point("x2", "y2");
  if (a.x == b.x || a.y == b.y) throw fields.fault(a.x == b.x ? "x2" : "y2", "the walls enclose nothing");
  return {glm::min(a, b), glm::max(a, b)};
}

Motion read_motion(JsonFields fields) {
  Motion motion;
  motion.damping = fields.quantity("damping", {Dimension::rate, Sign::non_negative}).value_or(0);
  motion.time_step = fields.quantity("time_step", {Dimension::time, Sign::positive});
  if (fields.find("walls") != nullptr) motion.walls = read_walls(fields.object("walls"));
  return motion;
}

/// Adds the generators' charges. Returns the least spacing among the generators that want a soft radius.
std::optional<double> run_generators(JsonFields& root, World& world, int most_each) {
  std::optional<double> spacing;
  for (std::size_t i = 0; i < root.list("generators").size(); ++i) {
    JsonFields fields = root.element("generators", i);
    Generator generator;
    generator.pattern = fields.choice<Pattern>("pattern", kPatternNames).value_or(generator.pattern);
    generator.count = fields.integer("count", 1, kMaxCharges).value_or(generator.count);
    generator.centre = {fields.quantity("x", kCoordinate).value_or(0),
                        fields.quantity("y", kCoordinate).value_or(0), 0};
    generator.size = fields.quantity("size", kSize).value_or(generator.size);
    fields.with_key_context("size", [&] {
      checked(std::max(std::abs(generator.centre.x), std::abs(generator.centre.y)) + generator.size / 2, {});
    });
    generator.width = fields.quantity("width", kSize);
    fields.with_key_context(
        "width", [&] { checked(std::abs(generator.centre.y) + generator.width.value_or(0) / 2, {}); });
    generator.q = fields.required("q", {under(world.constants.law, Dimension::charge)});
    generator.mass = fields.quantity("mass", under(world.constants.law, kMass)).value_or(generator.mass);
    generator.velocity = read_velocity(fields, generator.mass);
    generator.alternate = fields.flag("alternate").value_or(false);
    generator.fixed = fields.flag("fixed").value_or(false);
    generator.seed = fields.integer("seed", 0, std::numeric_limits<int>::max()).value_or(generator.seed);
    if (generator.count > most_each) {
      // Fewer, larger charges make about the same field: the same net charge, or the same random surplus.
      const double ratio = 1.0 * generator.count / most_each;
      generator.q *= generator.alternate ? std::sqrt(ratio) : ratio;
      generator.count = most_each;
    }
    fields.with_key_context("count", [&] { generate(generator, world); });
    if (generator.wants_soft_radius()) spacing = std::min(generator.spacing(), spacing.value_or(HUGE_VAL));
  }
  return spacing;
}

LoadedScene read_scene(const std::string& text, UnknownKeys& unknown, int most_generated) {
  Scene scene;
  // The version and the law may follow the charges in the file, so an error in a charge is deferred until
  // both are known. The line law accepts every unit that the point law does.
  std::map<ForceLaw, std::exception_ptr> faults;
  const json document = parse_json(text, "charges", [&](const json& element) {
    for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
      if (faults[law]) continue;
      try {
        scene.world.add(
            read_charge({element, fmt::format("charges[{}]", scene.world.charges.size()), unknown}, law));
        return;
      } catch (const InputError&) {
        faults[law] = std::current_exception();
      }
    }
  });

  JsonFields root(document, "", unknown);
  check_version(root);
  scene.world.constants.law = root.choice<ForceLaw>("law", kLawNames).value_or(ForceLaw::point);
  if (const auto fault = faults[scene.world.constants.law]) std::rethrow_exception(fault);
  root.list("charges");
  const auto generated_spacing = run_generators(root, scene.world, most_generated);
  read_bodies(root, scene.world);
  for (std::size_t i = 0; i < root.list("links").size(); ++i)
    read_link(root.element("links", i), scene.world);
  scene.world.uniform = read_uniform(root.object("uniform"));
  scene.title = root.text("title").value_or("");
  scene.notes = root.text("notes").value_or("");
  scene.view = read_view(root, scene.world.constants.law, fitted_view(scene.world));
  scene.world.constants =
      read_constants(root.object("constants"), scene.world, scene.view, generated_spacing);
  scene.world.motion = read_motion(root.object("motion"));
  scene.display = read_display(root.object("display"));
  read_instruments(root, scene);
  scene.lesson = read_lesson(root, scene);
  return {.scene = std::move(scene), .view_is_default = !document.contains("view")};
}

}  // namespace

LoadedScene parse_scene(std::string bytes, std::string_view name, int most_generated) {
  std::string text;
  try {
    bool is_windows_1252 = false;
    text = to_utf8(std::move(bytes), &is_windows_1252);
    const bool had_comments = make_strict_json(text);
    UnknownKeys unknown;
    LoadedScene loaded = read_scene(text, unknown, most_generated);
    for (const std::string& warning : unknown.warnings())
      loaded.warnings.push_back(fmt::format("{}: {}", name, warning));
    loaded.has_extras = had_comments || !loaded.warnings.empty();
    if (is_windows_1252) warn_of_windows_1252(loaded, name);
    return loaded;
  } catch (const JsonFault& fault) {
    throw InputError(fmt::format("{}: line {}: {}", name, line_of_path(text, fault.path), fault.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace efield
