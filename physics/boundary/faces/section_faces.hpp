// The faces of bodies that the viewing plane cuts, from the field just off their sections.
#pragma once

#include "physics/boundary/faces/surface_charge.hpp"

namespace efield {

/// For a conductor that is made of panels.
void add_panel_faces(const SolvedWorld& solved, const Surface& surface, const ViewRegion& view,
                     std::vector<Face>& faces);

/// For a plane, conducting or charged. Its faces reach far beyond the view.
void add_plane_faces(const SolvedWorld& solved, std::size_t body, const ViewRegion& view,
                     std::vector<Face>& faces);

/// For any other charged body. Its faces share its whole strength.
void add_charged_faces(const SolvedWorld& solved, std::size_t body, const ViewRegion& view,
                       PassingFlux passing, std::vector<Face>& faces);

}  // namespace efield
