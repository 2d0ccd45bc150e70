#include "ui/browser_keys.hpp"

#include <algorithm>

namespace efield {

void adapt_to_browser(std::vector<Action>& actions) {
  const auto shifted = [](char key) { return Chord{key_of(key), {.shift = true}}; };
  // Tab must be able to leave the picture, and Ctrl with + or - is the browser's zoom.
  for (const auto& [id, key] : {std::pair{"new", shifted('C')},
                                {"screenshot", {key_of('S')}},
                                {"larger", shifted('I')},
                                {"smaller", shifted('O')},
                                {"panel", shifted('P')},
                                {"present", shifted('F')}})
    std::ranges::find(actions, id, &Action::id)->keys = {key};
  std::erase_if(actions, [](const Action& action) { return action.id == "quit"; });
}

}  // namespace efield
