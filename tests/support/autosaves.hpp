#pragma once

#include <cmath>
#include <set>

#include "scene/io/json/scene_file.hpp"
#include "tests/support/program.hpp"

namespace efield::test {

inline constexpr const char* kState = ".local/state/efield";

/// The y of the second charge in each autosaved copy.
inline std::multiset<double> autosaved(const Sandbox& sandbox) {
  std::multiset<double> found;
  for (const std::string& folder : sandbox.list(kState)) {
    for (const std::string& name : sandbox.list(kState + ("/" + folder))) {
      if (!name.ends_with(".json")) continue;
      try {
        const Scene scene = open_scene((sandbox / kState / folder / name).string()).scene;
        found.insert(std::round(10 * scene.world.charges[1].position.y) / 10);
      } catch (const std::exception&) {
        continue;  // the autosave replaced the file meanwhile
      }
    }
  }
  return found;
}

}  // namespace efield::test
