// The charge on bodies as it shows in the viewing plane, face by face.
#pragma once

#include "physics/solved_world.hpp"

namespace efield {

struct Patch {
  Side side;        ///< The face looks to its right.
  double strength;  ///< Under the line law, of its charge. Under the point law, in proportion to the density.
};

/// A closed loop of patches. That of a segment goes along one side and back along the other.
struct Face {
  std::optional<std::size_t> body;
  std::vector<Patch> patches;
  double thickness = 0;  ///< How far the real surface lies beyond the patches.
  bool inner = false;

  /// The larger of its positive and its negative strength.
  [[nodiscard]] double strength() const;
};

std::vector<Face> conductor_faces(const SolvedWorld& solved, double z);
/// A segment's or a ring's charge is shared between its faces as its flux is.
std::vector<Face> insulator_faces(const SolvedWorld& solved, double z);

/// A circle as a face. Each patch has the strength of the flux through it, or under the point law of that
/// through a band which is 2 × `depth` deep.
Face face_of_circle(const Sources& sources, glm::dvec3 centre, double radius, bool looks_inwards,
                    double depth, int patches);

struct FacePoint {
  glm::dvec2 at, normal;
  bool positive;
  double thickness;
};

/// Points with `each` of strength between them. Where the sign changes, they come and go in pairs at the ends
/// of a stretch, so that the others keep still during a drag. A face of one sign has its count rounded up
/// by `rounding`.
std::vector<FacePoint> spread_over(const Face& face, double each, double rounding = 0.5);

}  // namespace efield
