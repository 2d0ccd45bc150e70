#include "scene/io/json/thing_file.hpp"

#include <nlohmann/json.hpp>

#include <charconv>
#include <map>

#include "scene/io/json/json_writer.hpp"

namespace efield {
namespace {

/// Every body and instrument with its list's key, in the order of the file.
std::vector<std::pair<std::string_view, Thing>> listed_things(const Scene& scene) {
  std::vector<std::pair<std::string_view, Thing>> things;
  for (const Bodies* list : {&scene.world.bodies, &scene.world.regions}) {
    for (const Body& body : *list) things.emplace_back(body.list_name(), Thing::body(body.id));
  }
  for (std::size_t i = 0; i < scene.instruments.size(); ++i)
    things.emplace_back(list_name(scene.instruments[i]), Thing::instrument(i));
  return things;
}

std::optional<Thing> thing_at(std::string_view path, const Scene& scene) {
  if (path == "uniform") return kUniformFields;
  if (path == "field") return kTheField;
  const std::size_t bracket = path.find('[');
  if (bracket == std::string_view::npos || !path.ends_with(']')) return std::nullopt;
  std::size_t index = SIZE_MAX;
  if (std::from_chars(&path[bracket + 1], &path.back(), index).ptr != &path.back()) return std::nullopt;
  const std::string_view wanted = path.substr(0, bracket);
  if (wanted == "charges" && index < scene.world.charges.size())
    return Thing::charge(scene.world.charges[index].id);
  for (const auto& [list, thing] : listed_things(scene)) {
    if (list == wanted && index-- == 0) return thing;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> path_of(Thing thing, const Scene& scene) {
  if (thing == kUniformFields) return "uniform";
  if (thing == kTheField) return "field";
  if (thing.kind == Thing::Kind::charge) {
    const auto index = scene.world.index_of(thing.id);
    return index ? std::optional(fmt::format("charges[{}]", *index)) : std::nullopt;
  }
  std::map<std::string_view, std::size_t> counts;
  for (const auto& [list, listed] : listed_things(scene)) {
    if (listed == thing) return fmt::format("{}[{}]", list, counts[list]);
    ++counts[list];
  }
  return std::nullopt;
}

Thing read_thing(const JsonFields& fields, std::string_view key, const nlohmann::json& value,
                 const Scene& scene) {
  if (const auto thing = value.is_string() ? thing_at(value.get<std::string>(), scene) : std::nullopt)
    return *thing;
  throw fields.fault(key,
                     fmt::format(R"({} names nothing in this scene; expected a name such as "charges[0]")",
                                 value.is_primitive() ? excerpt(value.dump()) : "that"));
}

std::optional<ThingSet> read_things(JsonFields& fields, std::string_view key, const Scene& scene) {
  if (fields.find(key) == nullptr) return std::nullopt;
  if (fields.list(key).size() > ThingSet::kMost)
    throw fields.fault(key, fmt::format("lists at most {} things", ThingSet::kMost));
  ThingSet things;
  for (const nlohmann::json& name : fields.list(key)) things.set(read_thing(fields, key, name, scene), true);
  return things;
}

std::string things_json(const ThingSet& things, const Scene& scene) {
  std::vector<std::string> paths;
  for (const Thing thing : things) {
    if (auto path = path_of(thing, scene)) paths.push_back(std::move(*path));
  }
  return json_list(paths, json_string);
}

std::string read_short_text(JsonFields& fields, std::string_view key) {
  std::string text = fields.text(key).value_or("");
  if (text.size() > kLongestText)
    throw fields.fault(key, fmt::format("is longer than {} bytes", kLongestText));
  return text;
}

}  // namespace efield
