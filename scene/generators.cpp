#include "scene/generators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "platform/errors.hpp"

namespace efield {
namespace {

/// The value at `index` of `count` evenly spaced values from -1 to 1.
double spread(int index, int count) { return count == 1 ? 0 : (2.0 * index - (count - 1)) / (count - 1); }

// Uses the engine directly, because the standard distributions give different values in different libraries.
glm::dvec3 random_in_unit_ball(std::mt19937_64& random, int dimensions) {
  for (;;) {
    glm::dvec3 at{0};
    for (int axis = 0; axis < dimensions; ++axis)
      at[axis] = static_cast<double>(random() >> 11) * 0x1p-52 - 1;
    if (at.x * at.x + at.y * at.y + at.z * at.z < 1) return at;
  }
}

}  // namespace

std::size_t Generator::total() const {
  const auto side = static_cast<std::size_t>(count);
  return pattern == Pattern::lattice ? side * side : side;
}

double Generator::spacing() const {
  if (pattern == Pattern::ring) return std::numbers::pi * size / count;
  const double aspect = width.value_or(size) / size;
  if (pattern == Pattern::cloud) return 0.5 * size * std::sqrt(std::numbers::pi * aspect / count);
  if (pattern == Pattern::ball) return size * std::cbrt(std::numbers::pi / 6 * aspect * aspect / count);
  return size / std::max(1, count - 1);
}

std::vector<ChargeId> generate(const Generator& generator, World& world) {
  if (generator.total() > kMaxCharges - world.charges.size()) {
    throw InputError(
        fmt::format("{} more charges would pass the limit of {}", generator.total(), kMaxCharges));
  }
  std::mt19937_64 random(generator.seed);
  const int count = generator.count;
  const double width = generator.width.value_or(generator.size);
  const glm::dvec3 half_size = 0.5 * glm::dvec3(generator.size, width, width);
  std::vector<ChargeId> ids;
  for (int i = 0; i < static_cast<int>(generator.total()); ++i) {
    glm::dvec3 at{0};
    int parity = i;
    if (generator.pattern == Pattern::row) at.x = spread(i, count);
    if (generator.pattern == Pattern::cloud) at = random_in_unit_ball(random, 2);
    if (generator.pattern == Pattern::ball) at = random_in_unit_ball(random, 3);
    if (generator.pattern == Pattern::ring) {
      const double angle = 2 * std::numbers::pi * i / count;
      at = {std::cos(angle), std::sin(angle), 0};
    }
    if (generator.pattern == Pattern::lattice) {
      at = {spread(i % count, count), spread(i / count, count), 0};
      parity = i % count + i / count;
    }
    ids.push_back(world.add({.fixed = generator.fixed,
                             .position = generator.centre + half_size * at,
                             .velocity = generator.velocity,
                             .q = generator.alternate && parity % 2 == 1 ? -generator.q : generator.q,
                             .mass = generator.mass}));
  }
  return ids;
}

}  // namespace efield
