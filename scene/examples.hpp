// The built-in scenes, which are the files in assets/scenes. A file's name is its chapter's digit, its
// place in the chapter, a hyphen, and the scene's name.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

inline constexpr std::array kChapters{"Charges and forces",
                                      "Field and field lines",
                                      "Continuous charge and Gauss's law",
                                      "Potential and energy",
                                      "Conductors",
                                      "Capacitors and dielectrics",
                                      "Charges in motion",
                                      "Many charges",
                                      "Homework and games"};

/// An index into kChapters.
std::size_t chapter_of(std::string_view name);

/// In the order of the course.
std::vector<std::string_view> example_names();

std::optional<std::string_view> example_text(std::string_view name);

/// Loads a built-in scene for a list or a thumbnail. Each generator's count is capped at a few thousand.
Scene example_preview(std::string_view name);

}  // namespace efield
