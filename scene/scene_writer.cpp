#include <fmt/core.h>

#include "platform/errors.hpp"
#include "platform/files.hpp"
#include "scene/json_writer.hpp"
#include "scene/quantity.hpp"
#include "scene/scene_file.hpp"

namespace efield {
namespace {

// Motion can carry a charge past what the reader accepts, and such a file must not replace a good one.
double readable(double value) {
  try {
    return checked(value, {});
  } catch (const InputError& error) {
    throw InputError(fmt::format("the scene cannot be saved: {}", error.what()));
  }
}

std::string charge_json(const Charge& charge) {
  JsonObject object;
  object.number("x", readable(charge.position.x)).number("y", readable(charge.position.y));
  if (charge.position.z != 0) object.number("z", readable(charge.position.z));
  object.number("q", charge.q).number("mass", charge.mass);
  object.number("vx", readable(charge.velocity.x)).number("vy", readable(charge.velocity.y));
  if (charge.velocity.z != 0) object.number("vz", readable(charge.velocity.z));
  if (charge.fixed) object.flag("fixed", true);
  if (charge.test) object.flag("test", true);
  if (!charge.label.empty()) object.text("label", charge.label);
  return object.str();
}

std::string constants_json(const Constants& constants) {
  return JsonObject()
      .number("k", constants.k)
      .number("permittivity", constants.permittivity)
      .number("radius", constants.radius)
      .str();
}

std::string view_json(const View& view) {
  return JsonObject()
      .number("x", readable(view.centre.x))
      .number("y", readable(view.centre.y))
      .number("z", readable(view.centre.z))
      .number("height", readable(view.height))
      .str();
}

JsonObject& add_ends(JsonObject& object, glm::dvec2 a, glm::dvec2 b) {
  return object.number("x1", readable(a.x))
      .number("y1", readable(a.y))
      .number("x2", readable(b.x))
      .number("y2", readable(b.y));
}

std::string instrument_json(const Instrument& instrument) {
  JsonObject object;
  object.text("type", kInstrumentNames[static_cast<std::size_t>(instrument.kind)]);
  if (instrument.point_count() == 1)
    object.number("x", readable(instrument.a.x)).number("y", readable(instrument.a.y));
  if (instrument.point_count() == 2) add_ends(object, instrument.a, instrument.b);
  if (instrument.kind == InstrumentKind::gauss_sphere) object.number("r", instrument.radius);
  if (instrument.electronvolts) object.flag("electronvolts", true);
  if (instrument.has_card()) object.number("card_x", instrument.card.x).number("card_y", instrument.card.y);
  return "\n    " + object.str();
}

std::string motion_json(const Motion& motion) {
  JsonObject object;
  object.number("damping", motion.damping);
  if (motion.time_step) object.number("time_step", *motion.time_step);
  if (motion.walls) {
    JsonObject walls;
    object.raw("walls", add_ends(walls, motion.walls->low, motion.walls->high).str());
  }
  return object.str();
}

std::string display_json(const Display& display) {
  std::vector<std::string_view> layers;
  for (std::size_t i = 0; i < kLayerNames.size(); ++i) {
    if (display.layers.has(static_cast<Layer>(i))) layers.push_back(kLayerNames[i]);
  }
  JsonObject object;
  object.raw("layers", json_list(layers, json_string));
  object.text("theme", kThemeNames[static_cast<std::size_t>(display.theme)]);
  if (display.palette != Palette::standard)
    object.text("palette", kPaletteNames[static_cast<std::size_t>(display.palette)]);
  if (display.snap) object.flag("snap", true);
  if (display.potential_range) object.number("potential_range", *display.potential_range);
  if (display.field_range) object.number("field_range", *display.field_range);
  if (display.contour_step) object.number("contour_step", *display.contour_step);
  if (display.line_count) object.number("line_count", *display.line_count);
  if (display.playback_speed) object.number("playback_speed", *display.playback_speed);
  return object.str();
}

}  // namespace

void write_scene(const Scene& scene, const std::function<void(std::string_view)>& write) {
  const auto member = [&](std::string_view key, std::string_view value) {
    write(fmt::format("  \"{}\": {},\n", key, value));
  };
  write("{\n");
  member("version", json_number(kFormatVersion));
  if (!scene.title.empty()) member("title", json_string(scene.title));
  if (!scene.notes.empty()) member("notes", json_string(scene.notes));
  member("law", json_string(kLawNames[static_cast<std::size_t>(scene.world.constants.law)]));
  member("constants", constants_json(scene.world.constants));
  member("view", view_json(scene.view));
  member("motion", motion_json(scene.world.motion));
  member("display", display_json(scene.display));
  if (!scene.instruments.empty()) member("instruments", json_list(scene.instruments, instrument_json, ","));
  write("  \"charges\": [");
  const char* separator = "\n    ";
  for (const Charge& charge : scene.world.charges) {
    write(separator + charge_json(charge));
    separator = ",\n    ";
  }
  write("\n  ]\n}\n");
}

void save_scene(const Scene& scene, const std::filesystem::path& path) {
  AtomicFile file(path);
  write_scene(scene, [&](std::string_view text) { file.write(text); });
  file.commit();
}

}  // namespace efield
