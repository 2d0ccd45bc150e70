#pragma once

#include <cstddef>
#include <vector>

#include "kernels/maths.hpp"

namespace efield {

/// Point sources as parallel arrays, in SI. `strength` is kq/ε, in V·m.
struct PointSources {
  std::vector<double> x, y, z, strength;

  [[nodiscard]] std::size_t size() const { return x.size(); }
  [[nodiscard]] Double3 position(std::size_t i) const { return {x[i], y[i], z[i]}; }

  void add(Double3 at, double source_strength) {
    x.push_back(at.x);
    y.push_back(at.y);
    z.push_back(at.z);
    strength.push_back(source_strength);
  }
};

/// Everything that makes a field: one typed array for each kind of source.
struct Sources {
  PointSources points;
  double radius = 1;
};

/// The potential in V and the field in V/m at one point.
struct FieldSample {
  double potential = 0;
  Double3 field;
};

}  // namespace efield
