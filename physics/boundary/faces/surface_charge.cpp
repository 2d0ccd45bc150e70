#include "physics/boundary/faces/surface_charge.hpp"

#include <algorithm>
#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/boundary/faces/section_faces.hpp"
#include "physics/boundary/faces/subdivider.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

constexpr int kFewestPatches = 24;

/// How many patches each of `faces` faces can afford, given that each patch costs a sum over all sources.
int affordable_patches(const SolvedWorld& solved, std::size_t faces) {
  constexpr std::size_t kMostPairs = 2'000'000, kMostPatches = 192;
  return static_cast<int>(std::clamp<std::size_t>(kMostPairs / (faces * solved.field.cost()), kFewestPatches,
                                                  kMostPatches)) /
         kFewestPatches * kFewestPatches;
}

Side ends_of(const ExtendedSource& straight) {
  const glm::dvec2 centre(straight.centre.x, straight.centre.y),
      half = straight.radius * glm::dvec2(straight.arm.x, straight.arm.y);
  return {centre - half, centre + half};
}

std::vector<Side> equal_parts(const Side& whole, int count) {
  std::vector<Side> sides(count);
  for (int i = 0; i < count; ++i) sides[i] = {whole.at(1.0 * i / count), whole.at((i + 1.0) / count)};
  return sides;
}

/// Adds the right and left faces of a curve. The patches of `whole` have the strength of both, and `right`
/// has the part on the right.
void add_faces(Face whole, bool closed, const std::vector<double>& right, std::vector<Face>& faces) {
  Face left{whole.body, {}, whole.circle, whole.thickness, true};
  for (std::size_t i = whole.patches.size(); i-- > 0;) {
    Patch& patch = whole.patches[i];
    left.patches.push_back({reversed(patch.side), patch.strength - right[i]});
    patch.strength = right[i];
  }
  if (!closed) {
    // Starting the loop at the middle of a side keeps the points from spread_over() symmetric.
    whole.patches.insert(whole.patches.end(), left.patches.begin(), left.patches.end());
    std::ranges::rotate(whole.patches, whole.patches.begin() + std::ssize(left.patches) / 2);
  }
  faces.push_back(std::move(whole));
  if (closed) faces.push_back(std::move(left));
}

void add_strip_faces(const SolvedWorld& solved, const Surface& surface, const ViewRegion& view,
                     std::vector<Face>& faces) {
  const std::size_t first = solved.boundary.first_conductor();
  const bool closed = solved.world.bodies[surface.body].shape.outline().closed;
  const bool one_face = closed && solved.boundary.conductors[surface.body - first].cavity_is_field_free;
  const std::size_t start = solved.boundary.first_element + surface.first;
  const std::span whole_charge = solved.field.extended_list().subspan(start, surface.count);
  std::vector<ExtendedSource> strips(whole_charge.begin(), whole_charge.end());
  for (std::size_t i = 0; i < strips.size() && !solved.boundary.media.is_uniform(); ++i)
    strips[i].strength = solved.boundary.free_strengths[start + i];
  std::vector<double> on_right(strips.size());
  const auto split = [&](std::size_t i) {
    on_right[i] = strips[i].strength;
    if (one_face) return;
    const Side side = ends_of(strips[i]);
    // The ripple from the joints between strips has faded at half a strip's length.
    const double depth = side.length() * (closed ? 0.5 : 1e-3), area = side.length() / (4 * std::numbers::pi);
    const double right = area * flux_density(solved, side.at(0.5), side.normal(), depth, 0);
    const double left = area * flux_density(solved, side.at(0.5), -side.normal(), depth, 0);
    on_right[i] = std::abs(right) < std::abs(left) ? right : strips[i].strength - left;
  };
  parallel_for(strips.size(), split, {.threaded = !one_face});
  const Subdivider subdivider(solved, surface.body, view, false);
  Face whole{surface.body};
  std::vector<double> right;
  for (std::size_t i = 0; i < strips.size(); ++i) {
    for (const Side& part : subdivider.divide(std::array{ends_of(strips[i])})) {
      const double share = part.length() / (2 * strips[i].radius);
      whole.patches.push_back({part, share * strips[i].strength});
      right.push_back(share * on_right[i]);
    }
  }
  add_faces(std::move(whole), closed, right, faces);
}

void add_round_face(const SolvedWorld& solved, const RoundSurface& surface, const ViewRegion& view,
                    std::vector<Face>& faces) {
  const double height = view.z - surface.centre.z;
  if (surface.is_interface || std::abs(height) >= 0.999 * surface.radius) return;
  const Circle section{to_glm(surface.centre), std::sqrt(surface.radius * surface.radius - height * height)};
  const int count = affordable_patches(solved, solved.problem->solver()->round_surfaces().all().size());
  const std::vector<Side> chords =
      Subdivider(solved, surface.body, view, true).divide(equal_chords(section, count), section);
  Face face = face_of_circle(solved.field, solved.boundary.media, section, view.z, chords, surface.inner,
                             surface.radius);
  face.body = surface.body;
  // The field in a shielded region is only the solver's error.
  const FacePoint any = face.point_at(0, 0.5);
  if (solved.boundary.shielded_potential({any.at + 1e-6 * section.radius * any.normal, view.z})) {
    for (Patch& patch : face.patches) patch.strength = 0;
  }
  faces.push_back(std::move(face));
}

void add_insulator_faces(const SolvedWorld& solved, std::size_t body, const ViewRegion& view,
                         PassingFlux passing, std::vector<Face>& faces) {
  const Outline outline = solved.world.bodies[body].shape.outline();
  const std::vector<std::size_t>& owners = solved.boundary.owners;
  ExtendedSource source = solved.field.extended_list()[std::ranges::find(owners, body) - owners.begin()];
  source.strength = solved.world.constants.strength_of(solved.world.bodies[body].q);
  const int count = affordable_patches(solved, 2 * solved.boundary.first_element);
  Face whole{.body = body, .thickness = is_wire(source) ? solved.field.radius : 0};
  if (outline.closed) whole.circle = outline.circles[0];
  std::vector<Side> parts =
      outline.closed ? equal_chords(*whole.circle, count) : equal_parts(outline.sides()[0], count);
  // With very many bodies, the field is not looked at.
  const bool measured = count > kFewestPatches;
  if (measured) parts = Subdivider(solved, body, view, true).divide(parts, whole.circle);
  double length = 0;
  for (const Side& part : parts) length += part.length();
  for (const Side& part : parts) whole.patches.push_back({part, source.strength * part.length() / length});
  std::vector<double> right;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const double strength = whole.patches[i].strength;
    right.push_back((source.kind == ExtendedSource::Kind::tube ? 1 : 0.5) * strength);
    if (!measured) continue;
    const FacePoint middle = whole.point_at(i, 0.5);
    const double depth = std::max(whole.thickness, 1e-4 * parts[i].length());
    const double out = flux_density(solved, middle.at, middle.normal, depth, view.z);
    const double in = flux_density(solved, middle.at, -middle.normal, depth, view.z);
    if (!is_wire(source)) {
      right[i] = 0.5 * strength + (out - in) * parts[i].length() / (8 * std::numbers::pi);
    } else if ((out + in) * strength > 0) {
      // A wire's flux leaves it all round, so the field in the plane only says how to share it.
      constexpr double kMostPassing = 10;
      right[i] = std::clamp(out / (out + in), -kMostPassing, 1 + kMostPassing) * strength;
    }
    if (passing == PassingFlux::left_out)
      right[i] = std::clamp(right[i], std::min(strength, 0.0), std::max(strength, 0.0));
  }
  add_faces(std::move(whole), outline.closed, right, faces);
}

}  // namespace

double flux_density(const SolvedWorld& solved, glm::dvec2 at, glm::dvec2 normal, double depth, double z) {
  const glm::dvec3 point(at + depth * normal, z);
  const glm::dvec2 field =
      to_glm(exact_field(solved.field, plain(point), SIZE_MAX, Wanted::picture).sample.field);
  return solved.boundary.media.at(point) * glm::dot(field, normal);
}

ViewRegion ViewRegion::of(const World& world, const Viewport& viewport) {
  glm::dvec2 middle(0);
  for (const Body& body : world.bodies)
    middle += body.diagonal().at(0.5) / static_cast<double>(world.bodies.size());
  const double reach = 0.5 * glm::length(viewport.size()) * viewport.pixel_size();
  const double step = std::exp2(std::floor(std::log2(reach)) - 1);
  const glm::dvec2 centre = middle + step * glm::round((glm::dvec2(viewport.view.centre) - middle) / step);
  return {{centre, step * (std::ceil(reach / step) + 0.75)},
          world.constants.project_for_law(viewport.view.centre).z};
}

std::vector<Face> conductor_faces(const SolvedWorld& solved, const ViewRegion& view) {
  std::vector<Face> faces;
  if (solved.boundary.conductors.empty()) return faces;
  const BoundarySolver& solver = *solved.problem->solver();
  for (const Surface& surface : solver.basis().surfaces) {
    const ExtendedSource::Kind kind = solver.basis().elements[surface.first].kind;
    if (!solved.world.bodies[surface.body].is_conductor()) continue;
    if (kind == ExtendedSource::Kind::strip) add_strip_faces(solved, surface, view, faces);
    if (kind == ExtendedSource::Kind::panel) add_panel_faces(solved, surface, view, faces);
  }
  if (const auto plane = solved.boundary.topology->plane()) add_plane_faces(solved, *plane, view, faces);
  for (const RoundSurface& surface : solver.round_surfaces().all())
    add_round_face(solved, surface, view, faces);
  return faces;
}

std::vector<Face> insulator_faces(const SolvedWorld& solved, const ViewRegion& view, PassingFlux passing) {
  std::vector<Face> faces;
  const Bodies& bodies = solved.world.bodies;
  for (std::size_t i = 0; solved.field.extended && i < bodies.size() && bodies[i].is_charged(); ++i) {
    if (bodies[i].shape.is<Plane>()) {
      add_plane_faces(solved, i, view, faces);
    } else if (bodies[i].list_name() != "bodies" && bodies[i].shape.is_flat()) {
      add_insulator_faces(solved, i, view, passing, faces);
    } else {
      add_charged_faces(solved, i, view, passing, faces);
    }
  }
  return faces;
}

}  // namespace efield
