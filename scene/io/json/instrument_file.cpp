#include "scene/io/json/instrument_file.hpp"

#include <nlohmann/json.hpp>

#include <deque>

#include "scene/io/json/shape_file.hpp"
#include "scene/io/json/thing_file.hpp"
#include "scene/lesson/anchors.hpp"

namespace efield {
namespace {

struct PointKeys {
  std::string_view x, y, z, on;
};

PointKeys keys_of_point(const Instrument& instrument, std::size_t point) {
  constexpr std::array<PointKeys, 4> kKeys{{{"x", "y", "z", "on"},
                                            {"x1", "y1", "z1", "on1"},
                                            {"x2", "y2", "z2", "on2"},
                                            {"x3", "y3", "z3", "on3"}}};
  return kKeys.at(instrument.point_count() == 1 ? 0 : point + 1);
}

bool takes_anchors(const Instrument& instrument) {
  return type_of(instrument.kind).snaps_to != SnapsTo::nothing;
}

void read_instrument_points(JsonFields& fields, Instrument& instrument) {
  std::vector<glm::dvec3> points;
  bool has_z = false;
  const auto read_z = [&](std::string_view key) {
    has_z = has_z || fields.find(key) != nullptr;
    return fields.quantity(key, kCoordinate).value_or(0);
  };
  if (instrument.kind == InstrumentKind::gauss_outline) {
    std::vector<glm::dvec2> corners;
    read_points(fields, {"points", &corners, 3, "x", "y"});
    if (corners.size() > kMaxOutlineCorners)
      throw fields.fault("points", fmt::format("an outline has at most {} corners", kMaxOutlineCorners));
    for (const glm::dvec2 corner : corners) points.emplace_back(corner, read_z("z"));
  }
  for (std::size_t i = points.size(); std::cmp_less(i, instrument.point_count()); ++i) {
    const PointKeys keys = keys_of_point(instrument, i);
    const bool is_anchored = takes_anchors(instrument) && fields.find(keys.on) != nullptr;
    points.emplace_back(is_anchored ? glm::dvec2(0) : fields.point(keys.x, keys.y), read_z(keys.z));
  }
  if (has_z) instrument.heights = glm::dvec2(0);
  instrument.set_points(points, 0);
}

AxisRange read_range(JsonFields& fields, std::string_view low, std::string_view high, Dimension dimension) {
  const AxisRange range{fields.quantity(low, {dimension}), fields.quantity(high, {dimension})};
  if (!range.is_valid()) throw fields.fault(high, fmt::format("must be above {}", low));
  return range;
}

LinePlotOptions read_plot_options(JsonFields& fields) {
  const LinePlotOptions plot{read_range(fields, "v_min", "v_max", Dimension::voltage),
                             read_range(fields, "e_min", "e_max", Dimension::field),
                             fields.flag("log_x").value_or(false), fields.flag("log_y").value_or(false),
                             fields.quantity("cursor", {Dimension::none, Sign::non_negative})};
  if (plot.cursor > 1) throw fields.fault("cursor", "must be from 0, at A, to 1, at B");
  return plot;
}

void read_annotation_text(JsonFields& fields, Instrument& annotation) {
  annotation.label = read_short_text(fields, "text");
  if (annotation.kind == InstrumentKind::dimension)
    annotation.offset = fields.quantity("offset", {}).value_or(annotation.offset);
  annotation.shows_value = fields.flag("value").value_or(true);
  annotation.text_size = fields.quantity("size", {}).value_or(Instrument::kTextSize);
  if (annotation.text_size < Instrument::kLeastTextSize || annotation.text_size > Instrument::kMostTextSize)
    throw fields.fault(
        "size", fmt::format("must be from {} to {}", Instrument::kLeastTextSize, Instrument::kMostTextSize));
}

Instrument read_instrument(JsonFields& fields, std::string_view list) {
  std::vector<std::string_view> names;
  for (const InstrumentType& type : kInstrumentTypes) {
    if (list_name({type.kind}) == list) names.push_back(type.key);
  }
  const auto chosen = fields.choice<std::size_t>("type", names);
  if (!chosen) throw fields.fault("type", "is missing");
  Instrument instrument{named<InstrumentKind>(kInstrumentNames, names[*chosen]).value()};
  read_instrument_points(fields, instrument);
  if (instrument.has_radius()) instrument.radius = fields.required("r", kSize);
  if (instrument.has_depth()) instrument.depth = fields.quantity("depth", kSize);
  if (instrument.kind == InstrumentKind::energy_plot)
    instrument.electronvolts = fields.flag("electronvolts").value_or(false);
  if (instrument.kind == InstrumentKind::line_plot) instrument.plot = read_plot_options(fields);
  if (instrument.has_plot())
    instrument.plot_position = {fields.quantity("card_x", {}).value_or(1),
                                fields.quantity("card_y", {}).value_or(1)};
  if (instrument.is_annotation()) {
    read_annotation_text(fields, instrument);
  } else {
    instrument.label = read_short_text(fields, "label");
  }
  return instrument;
}

/// A thing's name, or an object with that name and more.
std::optional<Anchor> read_anchor(JsonFields& owner, std::string_view key, const Scene& scene) {
  const nlohmann::json* value = owner.find(key);
  if (value == nullptr) return std::nullopt;
  Anchor anchor;
  if (value->is_object()) {
    JsonFields fields = owner.object(key);
    const nlohmann::json* name = fields.find("thing");
    if (name == nullptr) throw fields.fault("thing", "is missing");
    anchor.thing = read_thing(fields, "thing", *name, scene);
    anchor.point = fields.integer("point", 0, kMaxOutlineCorners).value_or(0);
    for (int axis = 0; axis < 3; ++axis)
      anchor.offset[axis] = fields.quantity(std::array{"dx", "dy", "dz"}[axis], kCoordinate).value_or(0);
  } else {
    anchor.thing = read_thing(owner, key, *value, scene);
  }
  if (anchor.point >= anchor_points(anchor.thing, scene.world, scene.instruments, 0).size())
    throw owner.fault(key, "that thing has no such point to follow");
  return anchor;
}

/// None if there is nothing left to follow.
std::optional<std::string> anchor_json(const std::optional<Anchor>& anchor, const Scene& scene) {
  if (!anchor || anchor->point >= anchor_points(anchor->thing, scene.world, scene.instruments, 0).size())
    return std::nullopt;
  std::string name = json_string(path_of(anchor->thing, scene).value());
  if (*anchor == Anchor{anchor->thing}) return name;
  JsonObject object;
  object.raw("thing", name).raw("point", std::to_string(anchor->point)).point("dx", "dy", anchor->offset);
  if (anchor->offset.z != 0) object.number("dz", checked_for_saving(anchor->offset.z));
  return object.str();
}

void write_instrument_points(const Instrument& instrument, const Scene& scene, JsonObject& object) {
  const std::vector<glm::dvec3> points = instrument.points(0);
  if (instrument.kind == InstrumentKind::gauss_outline) {
    object.raw("points", points_json(std::vector<glm::dvec2>(points.begin(), points.end())));
    if (instrument.heights) object.number("z", checked_for_saving(points[0].z));
    return;
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    const PointKeys keys = keys_of_point(instrument, i);
    if (const auto anchor = anchor_json(instrument.anchors.at(i), scene)) {
      object.raw(keys.on, *anchor);
      continue;
    }
    object.point(keys.x, keys.y, points[i]);
    if (instrument.heights) object.number(keys.z, checked_for_saving(points[i].z));
  }
}

std::string instrument_json(const Instrument& instrument, const Scene& scene) {
  JsonObject object;
  object.text("type", type_of(instrument.kind).key);
  write_instrument_points(instrument, scene, object);
  if (instrument.has_radius()) object.number("r", instrument.radius);
  if (instrument.electronvolts) object.flag("electronvolts", true);
  if (instrument.has_plot())
    object.number("card_x", instrument.plot_position.x).number("card_y", instrument.plot_position.y);
  const LinePlotOptions& plot = instrument.plot;
  for (const auto& [key, value] : {std::pair{"depth", instrument.depth},
                                   {"v_min", plot.potential.low},
                                   {"v_max", plot.potential.high},
                                   {"e_min", plot.field.low},
                                   {"e_max", plot.field.high},
                                   {"cursor", plot.cursor}}) {
    if (value) object.number(key, *value);
  }
  if (plot.log_distance) object.flag("log_x", true);
  if (plot.log_values) object.flag("log_y", true);
  if (!instrument.label.empty()) object.text(instrument.is_annotation() ? "text" : "label", instrument.label);
  if (instrument.kind == InstrumentKind::dimension) object.number("offset", instrument.offset);
  if (!instrument.shows_value) object.flag("value", false);
  if (instrument.text_size != Instrument::kTextSize) object.number("size", instrument.text_size);
  return "\n    " + object.str();
}

constexpr std::array<std::string_view, 2> kInstrumentLists{"instruments", "annotations"};

}  // namespace

void read_instruments(JsonFields& root, Scene& scene) {
  // Anchors may name later entries, so they are read once all are known.
  struct Entry {
    JsonFields fields;
    Entry(JsonFields& parent, std::string_view list, std::size_t index)
        : fields(parent.element(list, index)) {}
  };
  std::deque<Entry> entries;
  for (const std::string_view list : kInstrumentLists) {
    if (entries.size() + root.list(list).size() > kMaxInstruments)
      throw root.fault(list,
                       fmt::format("a scene holds at most {} instruments and annotations", kMaxInstruments));
    for (std::size_t i = 0; i < root.list(list).size(); ++i) {
      scene.instruments.push_back(read_instrument(entries.emplace_back(root, list, i).fields, list));
    }
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    Instrument& instrument = scene.instruments[i];
    for (int point = 0; point < instrument.point_count() && takes_anchors(instrument); ++point)
      instrument.anchors.at(point) =
          read_anchor(entries[i].fields, keys_of_point(instrument, point).on, scene);
  }
  scene.instruments =
      following_anchors(std::move(scene.instruments), scene.world, scene.view.slice_centre().z);
}

void write_instruments(const Scene& scene, const MemberWriter& member) {
  for (const std::string_view list : kInstrumentLists) {
    std::vector<std::string> rows;
    for (const Instrument& instrument : scene.instruments) {
      if (list_name(instrument) == list) rows.push_back(instrument_json(instrument, scene));
    }
    if (!rows.empty()) member(list, json_list(rows, std::identity(), ","));
  }
}

bool is_in_version_1(const Instrument& instrument) {
  return type_of(instrument.kind).version == 1 && !instrument.heights && instrument.label.empty() &&
         instrument.plot == LinePlotOptions{};
}

}  // namespace efield
