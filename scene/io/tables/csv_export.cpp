#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "platform/files.hpp"
#include "scene/io/formats.hpp"
#include "scene/io/json/json_document.hpp"
#include "scene/io/plain_text.hpp"
#include "scene/io/tables/csv_header.hpp"
#include "scene/io/tables/csv_text.hpp"

namespace efield {
namespace {

using nlohmann::json;

std::string label_cell(std::string_view label) {
  if (label.empty()) return {};
  std::string text = guarded_text(label);
  replace_all(text, "\"", "\"\"");
  return '"' + text + '"';
}

std::string header_row(const World& world) {
  std::vector<std::string> names(kColumnNames.begin(), kColumnNames.end());
  if (world.constants.law == ForceLaw::line) {
    names[static_cast<std::size_t>(ColumnRole::q)] += " (C/m)";
    names[static_cast<std::size_t>(ColumnRole::mass)] += " (kg/m)";
  }
  // Without a byte order mark, Excel reads UTF-8 as Windows-1252. The mark troubles scripts, so it is written
  // only if a label is not ASCII.
  const bool accents = std::ranges::any_of(world.charges, [](const Charge& charge) {
    return std::ranges::any_of(charge.label, [](unsigned char c) { return c >= 0x80; });
  });
  return fmt::format("{}{}\n", accents ? "\uFEFF" : "", fmt::join(names, ","));
}

/// The scene's JSON, without the charges.
json outline(const Scene& scene) {
  std::string text;
  write_scene(scene, [&](std::string_view part) { text += part; });
  return parse_json(text, "charges", [](const json& /*charge*/) {});
}

// The keys whose values a CSV file loses. They are found by comparing JSON, so new keys are covered too.
std::vector<std::string> lost_keys(Scene scene) {
  World plain;
  plain.constants.law = scene.world.constants.law;
  plain.charges = scene.world.charges;
  Scene kept = scene_from_world(plain);
  kept.world.charges = {};
  // Many charges are slow to write, so they are dropped unless something else in the world may refer to them.
  plain.constants = scene.world.constants;
  plain.motion = scene.world.motion;
  const bool has_references =
      scene.lesson != Lesson{} || std::ranges::any_of(scene.instruments, &Instrument::is_anchored);
  if (plain == scene.world && !has_references) scene.world.charges = {};

  const json whole = outline(scene), left = outline(kept);
  std::vector<std::string> keys;
  if (plain.is_molecule()) keys.emplace_back("atom_radius");
  if (std::ranges::any_of(plain.charges, &Charge::pivot)) keys.emplace_back("pivot");
  if (std::ranges::any_of(plain.charges, [](const Charge& charge) { return charge.shows != Shows::label; }))
    keys.emplace_back("show");
  for (const auto& [key, value] : whole.items()) {
    if (left.value(key, json()) == value) continue;
    if (key != "constants") {
      keys.push_back(key);
      continue;
    }
    for (const auto& [name, constant] : value.items()) {
      if (left[key].value(name, json()) != constant) keys.push_back(fmt::format("{}.{}", key, name));
    }
  }
  return keys;
}

}  // namespace

void write_charges_as_csv(const World& world, const std::function<void(std::string_view)>& write) {
  write(header_row(world));
  for (const Charge& c : world.charges) {
    write(fmt::format("{},{},{},{},{},{},{},{},{},{},{}\n", c.position.x, c.position.y, c.position.z, c.q,
                      c.mass, c.velocity.x, c.velocity.y, c.velocity.z, c.fixed, c.test,
                      label_cell(c.label)));
  }
}

std::vector<std::string> save_charges_as_csv(const Scene& scene, const std::filesystem::path& path) {
  AtomicFile file(path);
  write_charges_as_csv(scene.world, [&](std::string_view text) { file.write(text); });
  std::vector<std::string> lost = lost_keys(scene);
  file.commit();
  return lost;
}

}  // namespace efield
