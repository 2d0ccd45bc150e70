#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "kernels/maths.hpp"

namespace efield {

/// A link between two members of a linkage.
struct Bar {
  std::size_t a = 0, b = 0;
  double length2 = 0;
  Double3 span;  ///< From b to a.
};

/// The matrix G W Gᵀ that turns impulses along the bars into the rates at which they stretch. G holds the
/// bars' spans, and W the members' inverse masses. Its sparse factorisation takes time in proportion to the
/// number of bars for any chain, ring or tree.
///
/// Redundant bars make the matrix singular, so its diagonal is raised slightly. Callers therefore iterate on
/// the residual.
class LinkMatrix {
 public:
  LinkMatrix(std::span<const Bar> bars, std::size_t members);
  ~LinkMatrix();
  LinkMatrix(const LinkMatrix&) = delete;
  LinkMatrix& operator=(const LinkMatrix&) = delete;

  /// `mobilities` has each member's inverse mass along each axis. Costs little if nothing has changed.
  void factorise(std::span<const Bar> bars, std::span<const Double3> mobilities);
  /// Replaces each bar's rate, span · relative velocity, by the multiple of its span that is the impulse for
  /// it.
  void solve(std::span<double> rates);

 private:
  struct Sparse;
  std::unique_ptr<Sparse> sparse_;  ///< Null for a single bar.
  double single_inverse_ = 0;
};

}  // namespace efield
