#pragma once

#include <memory>
#include <optional>
#include <stdexcept>

#include "ui/window.hpp"

namespace efield {

class NoDisplay : public std::runtime_error {
 public:
  NoDisplay() : std::runtime_error("there is no display to open a window on") {}
};

/// The window's size at a scale factor of 1, if the screen is large enough.
inline constexpr glm::ivec2 kDefaultWindowSize{1400, 840};

std::unique_ptr<Window> open_glfw_window(std::optional<glm::ivec2> size);

/// freeglut has no file drop, no system clipboard and no way to refuse closing, and must poll for events.
std::unique_ptr<Window> open_glut_window(std::optional<glm::ivec2> size);

}  // namespace efield
