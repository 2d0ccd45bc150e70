// Sources as stacks of straight chords, for integrating over them.
#pragma once

#include <functional>
#include <glm/vec2.hpp>

#include "kernels/shapes/closed_forms.hpp"

namespace efield {

/// A disc, a cylinder, or a source on a trapezoid, in coordinates about its centre in which its chords run
/// along x.
class SourceSlices {
 public:
  explicit SourceSlices(const ExtendedSource& source);

  [[nodiscard]] Double3 to_space(Double3 local) const { return frame_.centre + from_local(frame_, local); }
  [[nodiscard]] Double3 from_space(Double3 point) const { return to_local(frame_, point - frame_.centre); }
  /// It spans z = ±half_length(), which is zero for what is flat.
  [[nodiscard]] double half_length() const { return frame_.half_length; }
  [[nodiscard]] glm::dvec2 y_range() const;
  [[nodiscard]] glm::dvec2 x_range(double y) const;
  /// That of its section across z.
  [[nodiscard]] double area() const;

 private:
  ExtendedSource frame_;
  bool is_round_;
};

/// The mean of a smooth function over a source, by Gauss's rule. Not for a sheet, or what acts_as_point().
Double3 mean_over_source(const ExtendedSource& source, const std::function<Double3(Double3)>& function);

}  // namespace efield
