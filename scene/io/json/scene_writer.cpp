#include <fmt/core.h>

#include <future>

#include "platform/files.hpp"
#include "platform/parallel.hpp"
#include "scene/io/json/body_file.hpp"
#include "scene/io/json/camera_file.hpp"
#include "scene/io/json/display_file.hpp"
#include "scene/io/json/instrument_file.hpp"
#include "scene/io/json/json_writer.hpp"
#include "scene/io/json/lesson_file.hpp"
#include "scene/io/json/scene_file.hpp"

namespace efield {
namespace {

std::string charge_json(const Charge& charge) {
  JsonObject object;
  object.point("x", "y", charge.position);
  if (charge.position.z != 0) object.number("z", checked_for_saving(charge.position.z));
  if (!charge.label.empty()) object.text("label", charge.label);
  if (charge.pivot) return object.flag("pivot", true).str();
  object.number("q", charge.q).number("mass", charge.mass);
  object.number("vx", checked_for_saving(charge.velocity.x))
      .number("vy", checked_for_saving(charge.velocity.y));
  if (charge.velocity.z != 0) object.number("vz", checked_for_saving(charge.velocity.z));
  if (charge.fixed) object.flag("fixed", true);
  if (charge.test) object.flag("test", true);
  if (charge.shows != Shows::label)
    object.text("show", kShowsNames.at(static_cast<std::size_t>(charge.shows)));
  if (charge.atom_radius > 0) object.number("atom_radius", charge.atom_radius);
  return object.str();
}

std::string chunk_json(std::span<const Charge> charges, bool is_first) {
  std::string text;
  for (const Charge& charge : charges)
    text.append(is_first && text.empty() ? "\n    " : ",\n    ").append(charge_json(charge));
  return text;
}

/// Threads format a batch of chunks at a time, which bounds the memory.
void write_charges(const SharedVector<Charge>& charges, const std::function<void(std::string_view)>& write) {
  constexpr std::size_t kBatch = 64;
  for (std::size_t first = 0; first < charges.chunk_count(); first += kBatch) {
    std::vector<std::future<std::string>> texts(std::min(kBatch, charges.chunk_count() - first));
    parallel_for(texts.size(), [&](std::size_t i) {
      std::packaged_task task([&] { return chunk_json(charges.chunk(first + i), first + i == 0); });
      texts[i] = task.get_future();  // which passes on what the task throws
      task();
    });
    for (std::future<std::string>& text : texts) write(text.get());
  }
}

std::string constants_json(const Constants& constants) {
  return JsonObject()
      .number("k", constants.k)
      .number("permittivity", constants.permittivity)
      .number("radius", constants.radius)
      .str();
}

std::string motion_json(const Motion& motion) {
  JsonObject object;
  object.number("damping", motion.damping);
  if (motion.time_step) object.number("time_step", *motion.time_step);
  if (motion.walls) object.raw("walls", JsonObject().ends(motion.walls->low, motion.walls->high).str());
  return object.str();
}

std::string uniform_json(const Uniform& uniform) {
  return JsonObject()
      .point("ex", "ey", uniform.field)
      .number("bz", uniform.bz)
      .number("gravity", uniform.gravity)
      .str();
}

std::string link_json(Link link, const World& world) {
  const auto index = [&](ChargeId id) { return std::to_string(world.index_of(id).value()); };
  return JsonObject().raw("from", index(link.from)).raw("to", index(link.to)).str();
}

int version_for(const Scene& scene) {
  const World& world = scene.world;
  const auto is_old_body = [](const Body& body) {
    return body.list_name() != "bodies" && !body.is_dielectric() && !body.shape.is<Plane>() &&
           body.shape.is_flat();
  };
  const bool suffices = std::ranges::all_of(world.bodies, is_old_body) && world.wires.empty() &&
                        world.regions.empty() && !scene.display.layers.has(Layer::energy) &&
                        scene.display.quantity == FieldQuantity::electric &&
                        !scene.display.layers.has(Layer::images);
  const auto is_old_charge = [](const Charge& charge) {
    return !charge.pivot && charge.shows == Shows::label;
  };
  const bool is_flat = scene.view.is_xy() && !world.is_molecule();
  const bool teaches = scene.lesson != Lesson{} || !scene.display.own_field ||
                       !std::ranges::all_of(scene.instruments, is_in_version_1) ||
                       !std::ranges::all_of(world.charges, is_old_charge);
  return suffices && is_flat && !teaches ? 1 : 2;
}

}  // namespace

void write_scene(const Scene& scene, const std::function<void(std::string_view)>& write) {
  const auto member = [&](std::string_view key, std::string_view value) {
    write(fmt::format("  \"{}\": {},\n", key, value));
  };
  write("{\n");
  member("version", json_number(version_for(scene)));
  if (!scene.title.empty()) member("title", json_string(scene.title));
  if (!scene.notes.empty()) member("notes", json_string(scene.notes));
  member("law", json_string(kLawNames[static_cast<std::size_t>(scene.world.constants.law)]));
  member("constants", constants_json(scene.world.constants));
  write_view(scene.view, member);
  if (scene.world.uniform != Uniform{}) member("uniform", uniform_json(scene.world.uniform));
  member("motion", motion_json(scene.world.motion));
  member("display", display_json(scene.display));
  write_instruments(scene, member);
  write_lesson(scene, member);
  write_bodies(scene.world, member);
  if (!scene.world.links.empty())
    member("links", json_list(scene.world.links, [&](Link link) { return link_json(link, scene.world); }));
  write("  \"charges\": [");
  write_charges(scene.world.charges, write);
  write("\n  ]\n}\n");
}

void save_scene(const Scene& scene, const std::filesystem::path& path) {
  AtomicFile file(path);
  write_scene(scene, [&](std::string_view text) { file.write(text); });
  file.commit();
}

}  // namespace efield
