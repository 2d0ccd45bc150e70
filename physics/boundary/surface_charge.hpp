// The surface charge on bodies in the viewing plane, for drawing it and for seeding field lines.
#pragma once

#include "physics/solved_world.hpp"

namespace efield {

struct Patch {
  Side side;  ///< The outward normal points to the right of this side.
  /// The patch's charge as a strength (line law), or proportional to its density (point law).
  double strength;
};

/// One side of a body's surface, as a closed loop of patches. For a segment, the loop runs along one side and
/// back along the other.
struct Face {
  std::optional<std::size_t> body;
  std::vector<Patch> patches;
  double thickness = 0;  ///< How far the real surface lies beyond the patches.
  bool inner = false;

  /// The larger of the total positive and the total negative strength, as a magnitude.
  [[nodiscard]] double strength() const;
};

std::vector<Face> conductor_faces(const SolvedWorld& solved, double z);
/// The faces of the charged bodies. A segment's or a ring's charge is split between its two sides in
/// proportion to the flux that leaves each.
std::vector<Face> insulator_faces(const SolvedWorld& solved, double z);

/// Builds a face from a circle. Each patch's strength is the flux through it over 4π. Under the point law,
/// that is the flux through a band 2 × `depth` deep.
Face face_of_circle(const Sources& sources, glm::dvec3 centre, double radius, bool looks_inwards,
                    double depth, int patches);

struct FacePoint {
  glm::dvec2 at, normal;
  bool positive;
  double thickness;
};

/// Spreads points over a face, with a strength of `each` between neighbours. If the charge changes sign,
/// points appear and vanish in pairs at the ends of each stretch of one sign, so that the others keep still
/// during a drag. A face of one sign gets floor(total / each + rounding) points.
std::vector<FacePoint> spread_over(const Face& face, double each, double rounding = 0.5);

}  // namespace efield
