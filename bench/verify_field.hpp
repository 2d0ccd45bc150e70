#pragma once

#include <fmt/core.h>

#include <stdexcept>

#include "tests/support/field_check.hpp"

namespace efield::bench {

/// Throws unless about 300 pixels, at any distance from a charge, are within `tolerance` of the reference.
inline void verify_field(const std::vector<float>& planes, const World& world, const Viewport& viewport,
                         double tolerance) {
  const double error = test::worst_error(planes, world, viewport, planes.size() / 3 / 300 | 1U, 0);
  if (!(error <= tolerance)) throw std::runtime_error(fmt::format("the field is wrong by {:.2g}", error));
}

}  // namespace efield::bench
