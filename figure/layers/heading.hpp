#pragma once

#include <optional>

#include "figure/draw/canvas.hpp"

namespace efield {

/// What stands at a picture's top left. The caption and the question are typeset.
struct Heading {
  std::string title;
  std::optional<double> time;
  std::string caption, question;
};

/// If there is a caption or a question, takes it out of the canvas's free area and returns its box.
std::optional<Rect> draw_heading(Canvas& canvas, const Heading& heading);

}  // namespace efield
