#include "scene/io/json/display_file.hpp"

#include <nlohmann/json.hpp>

#include "scene/io/json/json_writer.hpp"

namespace efield {

std::optional<LayerSet> read_layers(JsonFields& fields) {
  if (fields.find("layers") == nullptr) return std::nullopt;
  LayerSet layers;
  for (const nlohmann::json& name : fields.list("layers")) {
    const auto layer = name.is_string() ? named<Layer>(kLayerNames, name.get<std::string>()) : std::nullopt;
    if (!layer)
      throw fields.fault(
          "layers", fmt::format("{} is not one of {}", excerpt(name.dump()), fmt::join(kLayerNames, ", ")));
    layers.set(*layer, true);
  }
  return layers;
}

std::string layers_json(const LayerSet& layers) {
  std::vector<std::string_view> names;
  for (const LayerType& type : kLayerTypes) {
    if (layers.has(type.kind)) names.push_back(type.key);
  }
  return json_list(names, json_string);
}

Display read_display(JsonFields fields) {
  Display display;
  display.layers = read_layers(fields).value_or(display.layers);
  display.theme = fields.choice<ThemeKind>("theme", kThemeNames).value_or(display.theme);
  display.palette = fields.choice<Palette>("palette", kPaletteNames).value_or(display.palette);
  display.quantity = fields.choice<FieldQuantity>("quantity", kQuantityNames).value_or(display.quantity);
  display.snap = fields.flag("snap").value_or(false);
  display.own_field = fields.flag("own_field").value_or(true);
  display.potential_range = fields.quantity("potential_range", {Dimension::voltage, Sign::positive});
  display.field_range = fields.quantity("field_range", {Dimension::field, Sign::positive});
  display.contour_step = fields.quantity("contour_step", {Dimension::voltage, Sign::positive});
  display.line_count = fields.integer("line_count", 1, kMaxLineCount);
  display.playback_speed = fields.quantity("playback_speed", {Dimension::time, Sign::positive});
  display.depth = fields.quantity("depth", kSize);
  return display;
}

std::string display_json(const Display& display) {
  JsonObject object;
  object.raw("layers", layers_json(display.layers));
  object.text("theme", kThemeNames[static_cast<std::size_t>(display.theme)]);
  if (display.palette != Palette::standard)
    object.text("palette", kPaletteNames[static_cast<std::size_t>(display.palette)]);
  if (display.quantity != FieldQuantity::electric)
    object.text("quantity", kQuantityNames[static_cast<std::size_t>(display.quantity)]);
  if (display.snap) object.flag("snap", true);
  if (!display.own_field) object.flag("own_field", false);
  if (display.potential_range) object.number("potential_range", *display.potential_range);
  if (display.field_range) object.number("field_range", *display.field_range);
  if (display.contour_step) object.number("contour_step", *display.contour_step);
  if (display.line_count) object.number("line_count", *display.line_count);
  if (display.playback_speed) object.number("playback_speed", *display.playback_speed);
  if (display.depth) object.number("depth", *display.depth);
  return object.str();
}

}  // namespace efield
