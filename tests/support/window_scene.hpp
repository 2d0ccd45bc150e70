// The scene that most window tests start from, and where its charges are in the picture.
#pragma once

#include <gmock/gmock.h>

#include "figure/draw/colour.hpp"
#include "scene/scene.hpp"

namespace efield::test {

/// A position in the window, in pixels.
using Spot = glm::ivec2;

/// +2 nC at (-1, 0) and -1 nC at (1, 0). The window is 1200×800, so a metre is 200 pixels.
inline constexpr const char* kPair = R"({"view": {"x": 0, "y": 0, "height": 4},
  "charges": [{"x": -1, "y": 0, "q": "2 nC"}, {"x": 1, "y": 0, "q": "-1 nC"}]})";
inline constexpr Spot kPositive{400, 400}, kNegative{800, 400}, kEmpty{300, 150};
inline constexpr Spot kWindowSize{1200, 800};

inline bool is_red(Colour colour) { return colour.r > colour.b + 40; }
inline bool is_blue(Colour colour) { return colour.b > colour.r + 40; }

MATCHER_P2(IsAt, x, y, "") { return glm::distance(glm::dvec2(arg.position), glm::dvec2(x, y)) < 1e-9; }

}  // namespace efield::test
