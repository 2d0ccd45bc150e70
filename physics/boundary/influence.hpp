#pragma once

#include <span>
#include <vector>

#include "physics/boundary/mesh/neighbours.hpp"

namespace efield {

/// What some sources add to the equation of each boundary element.
struct Influence {
  std::vector<double> potential;  ///< Their mean potential over it.
  /// What they add to its free strength, which is the jump in the flux of εE across it, over 4π. On a round
  /// surface it is weighted by the element's density, so the evenly charged element has the total. Empty
  /// without dielectrics.
  std::vector<double> free;
};

/// Computes the Influence of any source on a basis. With a conducting plane, that includes its mirror image.
class InfluenceFinder {
 public:
  /// `basis` must outlive this object.
  InfluenceFinder(const BoundaryBasis& basis, const HalfSpace& mirror, ForceLaw law, bool has_dielectrics,
                  std::size_t first_conductor);

  [[nodiscard]] Influence none() const;
  /// Whether the mean potentials are symmetric to rounding, and are all that the equations need.
  [[nodiscard]] bool is_symmetric() const { return !has_dielectrics_ && panels_.count() == 0; }
  [[nodiscard]] bool has_dielectrics() const { return has_dielectrics_; }
  [[nodiscard]] const HalfSpace& mirror() const { return mirror_; }

  /// That of one element. If is_symmetric(), the potentials over earlier elements are left out.
  [[nodiscard]] Influence of_element(std::size_t index) const;
  /// `free_strength` is the total of the free charge that the sources stand for, which for images is zero.
  void add_sources(std::span<const ExtendedSource> sources, double free_strength, double wire_radius,
                   Influence& sum) const;
  void add_charges(std::span<const PointSource> charges, double free_strength, Influence& sum) const;

 private:
  void add_to_element(std::size_t index, const ExtendedSource& source, double wire_radius,
                      Influence& sum) const;
  void add_to_flat(std::span<const PointSource> charges, Influence& sum) const;
  void conserve_flux(double missing, std::vector<double>& free) const;
  void add_conserving(Influence part, double bound_strength, Influence& sum) const;

  const BoundaryBasis& basis_;
  HalfSpace mirror_;
  ForceLaw law_;
  bool has_dielectrics_;
  StripColumns strips_;
  PanelColumns<double> panels_;
  std::size_t flat_count_;
  std::vector<std::vector<NeighbourShare>> shares_;
};

}  // namespace efield
