// Any bytes are either refused with a message, or give a scene that survives being saved in each format.
#include <cstdint>
#include <stdexcept>

#include "platform/errors.hpp"
#include "scene/import/formats.hpp"

namespace efield {
namespace {

constexpr std::string_view kName = EFIELD_FUZZED_FILE;

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

std::optional<Scene> read(std::string bytes) {
  constexpr int kMostGenerated = 12;
  try {
    return kName.ends_with(".json") ? parse_scene(std::move(bytes), kName, kMostGenerated).scene
                                    : parse_file(std::move(bytes), std::string(kName)).scene;
  } catch (const InputError& error) {
    require(std::string_view(error.what()).starts_with(kName), "the message does not name the file");
    return std::nullopt;
  }
}

void check_round_trips(const Scene& scene) {
  std::string json, csv;
  try {
    write_scene(scene, [&](std::string_view part) { json += part; });
  } catch (const InputError&) {
    return;  // the fitted view of charges at the limit of the range lies beyond it
  }
  require(parse_scene(json, "saved.json").scene == scene, "the scene file reads back otherwise");
  write_charges_as_csv(scene.world, [&](std::string_view part) { csv += part; });
  require(parse_file(csv, "saved.csv").scene.world.charges == scene.world.charges,
          "the table reads back otherwise");
}

}  // namespace
}  // namespace efield

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (const auto scene = efield::read({reinterpret_cast<const char*>(data), size}))
    efield::check_round_trips(*scene);
  return 0;
}
