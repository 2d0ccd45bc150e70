#include "physics/boundary/faces/section_faces.hpp"

#include <algorithm>
#include <numbers>

#include "physics/bodies/contact.hpp"
#include "physics/boundary/faces/subdivider.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

using std::numbers::pi;

/// How far from a body's section the field is taken. Panels stray a little from a curved surface.
double clearance_of(const Body& body) {
  return (body.shape.profile() && !body.is_charged() ? 2e-3 : 1.1e-4) * body.size();
}

/// Faces without strengths for a curve: the one that looks out of a solid, or else both.
void add_faces_of(const Body& body, Face outer, bool closed, const SolvedWorld& solved, double z,
                  std::vector<Face>& faces) {
  Face inner{outer.body, {}, outer.circle, outer.thickness, true};
  for (std::size_t i = outer.patches.size(); i-- > 0;)
    inner.patches.push_back({reversed(outer.patches[i].side), 0});
  if (body.is_solid(solved.field.law)) {
    const FacePoint any = outer.point_at(outer.patches.size() / 3, 0.5);
    const bool looks_in = body.shape.fills({any.at + 0.5 * clearance_of(body) * any.normal, z});
    return faces.push_back(std::move(looks_in ? inner : outer));
  }
  if (!closed) {
    outer.patches.insert(outer.patches.end(), inner.patches.begin(), inner.patches.end());
    // Starting the loop at the middle of a side keeps the points from spread_over() symmetric.
    std::ranges::rotate(outer.patches, outer.patches.begin() + std::ssize(inner.patches) / 2);
  }
  faces.push_back(std::move(outer));
  if (closed) faces.push_back(std::move(inner));
}

/// The faces of all of a body's sections, without strengths. Their patches are halved near the view, and also
/// near other sources if `for_neighbours`.
std::vector<Face> faces_of_sections(const SolvedWorld& solved, std::size_t index, const ViewRegion& view,
                                    bool for_neighbours) {
  constexpr double kPlaneReachInViews = 1e5;
  const Body& body = solved.world.bodies[index];
  const Subdivider subdivider(solved, index, view, for_neighbours);
  std::vector<Face> faces;
  const auto add = [&](std::span<const Side> sides, std::optional<Circle> circle, bool closed,
                       double thickness = 0) {
    Face face{index, {}, circle, thickness};
    for (const Side& part : subdivider.divide(sides, circle)) face.patches.push_back({part, 0});
    thickness > 0 ? faces.push_back(std::move(face))
                  : add_faces_of(body, std::move(face), closed, solved, view.z, faces);
  };
  for (const Outline& section :
       body.shape.sections(view.z, {view.circle.centre, kPlaneReachInViews * view.circle.radius})) {
    for (const Circle& circle : section.circles) {
      if (circle.radius > 0) add(equal_chords(circle, 24), circle, true);
    }
    if (section.corners.size() == 1) {
      // A ring crosses the plane here.
      const Circle wire{section.corners[0], 1.01 * solved.field.radius};
      add(equal_chords(wire, 24), wire, true, 0.01 * wire.radius);
    }
    const std::vector<Side> sides = anticlockwise_sides(section);
    std::vector<Side> parts;
    for (const Side& side : sides) {
      const int count = sides.size() > 12 || body.shape.is<Plane>() ? 1 : 16;
      // The charge peaks towards the ends.
      const auto at = [&](int i) { return side.at(0.5 - 0.5 * std::cos(pi * i / count)); };
      for (int i = 0; i < count; ++i) parts.push_back({at(i), at(i + 1)});
    }
    if (!parts.empty()) add(parts, std::nullopt, section.closed);
  }
  return faces;
}

/// Sets each patch's strength to its length times `density` at its middle.
template <class Density>
void measure_faces(const SolvedWorld& solved, std::span<Face> faces, const Density& density) {
  for (Face& face : faces) {
    const auto measure = [&](std::size_t i) {
      face.patches[i].strength = face.patches[i].side.length() * density(face.point_at(i, 0.5));
    };
    parallel_for(face.patches.size(), measure,
                 {.threaded = face.patches.size() * solved.field.cost() > 20'000});
  }
}

/// Appends the faces with the flux through a band of this depth. That in a shielded region is only the
/// solver's error.
void add_measured(const SolvedWorld& solved, std::vector<Face> own, double band, double clearance, double z,
                  std::vector<Face>& faces) {
  measure_faces(solved, own, [&](const FacePoint& point) {
    if (solved.boundary.shielded_potential({point.at + clearance * point.normal, z})) return 0.0;
    return band / (4 * pi) * flux_density(solved, point.at, point.normal, clearance, z);
  });
  std::ranges::move(own, std::back_inserter(faces));
}

double length_of(std::span<const Face> faces) {
  double length = 0;
  for (const Face& face : faces) length += face.length();
  return length;
}

}  // namespace

void add_panel_faces(const SolvedWorld& solved, const Surface& surface, const ViewRegion& view,
                     std::vector<Face>& faces) {
  const Body& body = solved.world.bodies[surface.body];
  double area = 0;
  for (const ExtendedSource& panel :
       std::span(solved.problem->solver()->basis().elements).subspan(surface.first, surface.count))
    area += area_of(panel) * (body.is_solid(ForceLaw::point) ? 1 : 2);
  std::vector<Face> own = faces_of_sections(solved, surface.body, view, false);
  const double band = area / length_of(own);
  add_measured(solved, std::move(own), band, clearance_of(body), view.z, faces);
}

void add_plane_faces(const SolvedWorld& solved, std::size_t body, const ViewRegion& view,
                     std::vector<Face>& faces) {
  std::vector<Face> own = faces_of_sections(solved, body, view, true);
  add_measured(solved, std::move(own), 1, 1e-6 * view.circle.radius, view.z, faces);
}

void add_charged_faces(const SolvedWorld& solved, std::size_t body, const ViewRegion& view,
                       PassingFlux passing, std::vector<Face>& faces) {
  const Body& charged = solved.world.bodies[body];
  const double strength = solved.world.constants.strength_of(charged.q), clearance = clearance_of(charged);
  const std::vector<ExtendedSource> unit = charged.shape.sources(solved.field.law, 1);
  std::vector<Face> own = faces_of_sections(solved, body, view, true), whole = own;
  measure_faces(solved, own, [&](const FacePoint& point) {
    double sum = 0;
    for (const ExtendedSource& source : unit) {
      const Double3 offset = plain({point.at + clearance * point.normal, view.z}) - source.centre;
      sum += dot(field_of(source, offset, solved.field.radius).field, plain({point.normal, 0}));
    }
    return sum;
  });
  measure_faces(solved, whole, [&](const FacePoint& point) {
    return flux_density(solved, point.at, point.normal, clearance, view.z);
  });
  double own_flux = 0, whole_flux = 0;
  for (std::size_t i = 0; i < own.size(); ++i)
    own_flux += own[i].net_strength(), whole_flux += whole[i].net_strength();
  if (!(own_flux > 0)) return;
  // In a slice, other sources' flux in and out does not quite cancel, so the rest is spread like the body's
  // own.
  for (std::size_t i = 0; i < own.size(); ++i) {
    for (std::size_t j = 0; j < own[i].patches.size(); ++j) {
      double& flux = whole[i].patches[j].strength;
      flux = (flux + (strength - whole_flux / own_flux) * own[i].patches[j].strength) / own_flux;
      if (passing == PassingFlux::left_out && flux * strength < 0) flux = 0;
    }
  }
  std::ranges::move(whole, std::back_inserter(faces));
}

std::vector<Face> bound_charge_faces(const SolvedWorld& solved, const ViewRegion& view) {
  const Bodies& bodies = solved.world.bodies;
  const Media& media = solved.boundary.media;
  std::vector<Face> faces;
  for (std::size_t i = 0; i < bodies.size() && !media.is_uniform(); ++i) {
    if (!bodies[i].is_dielectric()) continue;
    // Each shows the charge that it has beyond that of the medium which it is set in.
    double around = solved.world.constants.permittivity, size = HUGE_VAL;
    for (const Body& other : bodies) {
      if (other.is_dielectric() && other.id != bodies[i].id && other.size() < size &&
          lies_within(bodies[i], other) && other.shape.fills(bodies[i].shape.bounds().centre()))
        around = other.permittivity, size = other.size();
    }
    const double share = solved.world.constants.permittivity * (1 / around - 1 / bodies[i].permittivity);
    const double band = solved.field.law == ForceLaw::line ? 1 : 0.6 * bodies[i].size();
    std::vector<Face> own = faces_of_sections(solved, i, view, solved.field.cost() < 1000);
    measure_faces(solved, own, [&](const FacePoint& point) {
      const double depth = -3 * clearance_of(bodies[i]);
      if (solved.boundary.shielded_potential({point.at + depth * point.normal, view.z})) return 0.0;
      return band * share / (4 * pi) * flux_density(solved, point.at, point.normal, depth, view.z);
    });
    std::ranges::move(own, std::back_inserter(faces));
  }
  return faces;
}

}  // namespace efield
