// The surface charge on bodies in the viewing plane, for drawing it and for starting field lines.
#pragma once

#include "physics/boundary/faces/face.hpp"
#include "physics/solved_world.hpp"

namespace efield {

/// A circle around the view, and the height of the view's plane. Faces are finely divided within it, however
/// large their bodies are.
struct ViewRegion {
  Circle circle;
  double z = 0;

  /// The circle moves and grows in steps, so that what is derived from it holds still while the view pans.
  /// The steps count from the middle of the bodies, which keeps a symmetric view of them symmetric.
  static ViewRegion of(const World& world, const Viewport& viewport);
  bool operator==(const ViewRegion& other) const {
    return circle.centre == other.circle.centre && circle.radius == other.circle.radius && z == other.z;
  }
};

/// Under the point law, a patch of a sphere has the flux through a band as deep as the sphere, and one of
/// a plane that through a band of one metre.
std::vector<Face> conductor_faces(const SolvedWorld& solved, const ViewRegion& view);

/// The bound charge on each dielectric's section, as faces that look out of it.
std::vector<Face> bound_charge_faces(const SolvedWorld& solved, const ViewRegion& view);

/// Whether the faces of a charged body include the flux of a stronger field that passes through it. If so,
/// one of them may have the opposite sign to the body.
enum class PassingFlux { included, left_out };
std::vector<Face> insulator_faces(const SolvedWorld& solved, const ViewRegion& view, PassingFlux passing);

}  // namespace efield
