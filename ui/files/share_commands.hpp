// Passing scenes on from the page. Both throw InputError if there is too much to pass.
#pragma once

#include <string>

#include "scene/scene.hpp"

namespace efield {

struct Application;

/// The text that saving would write.
std::string scene_text(const Scene& scene);

void copy_link(Application& app);
/// The copy has the lecture's scenes. Without a lecture it has the scene that is shown and, in the playlist's
/// order, all others but unedited built-in ones.
void save_as_page(Application& app);

}  // namespace efield
