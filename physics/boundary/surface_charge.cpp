#include "physics/boundary/surface_charge.hpp"

#include <algorithm>
#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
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

Side reversed(const Side& side) { return {side.to, side.from}; }

std::vector<Side> equal_parts(const Side& whole, int count) {
  std::vector<Side> sides(count);
  for (int i = 0; i < count; ++i) sides[i] = {whole.at(1.0 * i / count), whole.at((i + 1.0) / count)};
  return sides;
}

/// Halves the parts of a body's outline where they are long for the view, or for what is near them.
class Subdivider {
 public:
  /// With `for_neighbours`, parts are also shortened near charges and other bodies, if those are few.
  Subdivider(const SolvedWorld& solved, std::size_t body, const ViewRegion& view, bool for_neighbours)
      : solved_(solved), body_(body), view_(view) {
    constexpr std::size_t kMostNeighbours = 48;
    for_neighbours_ =
        for_neighbours && solved.field.points.size() + solved.world.bodies.size() <= kMostNeighbours;
  }

  /// The parts are chords if there is a `circle`.
  [[nodiscard]] std::vector<Side> divide(std::span<const Side> parts,
                                         std::optional<Circle> circle = {}) const {
    std::vector<Side> divided;
    for (const Side& part : parts) halve(part, circle, 0, divided);
    return divided;
  }

 private:
  void halve(const Side& part, const std::optional<Circle>& circle, int depth,
             std::vector<Side>& divided) const {
    glm::dvec2 middle = part.at(0.5);
    if (circle) middle = circle->centre + circle->radius * glm::normalize(middle - circle->centre);
    constexpr int kDeepest = 36;
    if (depth == kDeepest || part.length() <= longest_at(middle)) return divided.push_back(part);
    halve({part.from, middle}, circle, depth + 1, divided);
    halve({middle, part.to}, circle, depth + 1, divided);
  }

  [[nodiscard]] double longest_at(glm::dvec2 point) const {
    const double beyond = glm::distance(point, view_.circle.centre) - view_.circle.radius;
    double longest = view_.circle.radius / 48 + 0.3 * std::max(beyond, 0.0);
    if (!for_neighbours_) return longest;
    const glm::dvec3 at(point, view_.z);
    const Sources& field = solved_.field;
    for (std::size_t i = 0; i < field.points.size(); ++i)
      longest = std::min(longest,
                         0.15 * std::max(glm::distance(at, to_glm(field.points[i].position)), field.radius));
    const Bodies& bodies = solved_.world.bodies;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (i == body_) continue;
      // Across a narrow gap, the flux changes over about sqrt(gap * size).
      const double size = std::min(bodies[i].diagonal().length(), bodies[body_].diagonal().length());
      const double gap = std::max(glm::length(bodies[i].shape.offset_to(at)), 1e-3 * size);
      longest = std::min(longest, 0.15 * std::sqrt(gap * (gap + 0.5 * size)));
    }
    return longest;
  }

  const SolvedWorld& solved_;
  std::size_t body_;
  ViewRegion view_;
  bool for_neighbours_;
};

/// The component of E along a normal, at `depth` along it.
double field_leaving(const Sources& sources, glm::dvec2 at, glm::dvec2 normal, double depth, double z) {
  const Double3 point = plain({at + depth * normal, z});
  return glm::dot(glm::dvec2(to_glm(exact_field(sources, point, SIZE_MAX, Wanted::field).sample.field)),
                  normal);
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
  const std::span strips = solved.field.extended_list().subspan(first + surface.first, surface.count);
  std::vector<double> on_right(strips.size());
  const auto split = [&](std::size_t i) {
    on_right[i] = strips[i].strength;
    if (one_face) return;
    const Side side = ends_of(strips[i]);
    // The ripple from the joints between strips has faded at half a strip's length.
    const double depth = side.length() * (closed ? 0.5 : 1e-3), area = side.length() / (4 * std::numbers::pi);
    const double right = area * field_leaving(solved.field, side.at(0.5), side.normal(), depth, 0);
    const double left = area * field_leaving(solved.field, side.at(0.5), -side.normal(), depth, 0);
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
  if (std::abs(view.z) >= 0.999 * surface.radius) return;
  const Circle section{to_glm(surface.centre), std::sqrt(surface.radius * surface.radius - view.z * view.z)};
  const int count = affordable_patches(solved, solved.problem->solver()->round_surfaces().all().size());
  const std::vector<Side> chords =
      Subdivider(solved, surface.body, view, true).divide(equal_chords(section, count), section);
  Face face = face_of_circle(solved.field, section, view.z, chords, surface.inner, surface.radius);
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
  const ExtendedSource& source = solved.field.extended_list()[body];
  const int count = affordable_patches(solved, 2 * solved.boundary.first_conductor());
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
    const double out = field_leaving(solved.field, middle.at, middle.normal, depth, view.z);
    const double in = field_leaving(solved.field, middle.at, -middle.normal, depth, view.z);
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
    if (solver.basis().elements[surface.first].kind == ExtendedSource::Kind::strip)
      add_strip_faces(solved, surface, view, faces);
  }
  for (const RoundSurface& surface : solver.round_surfaces().all())
    add_round_face(solved, surface, view, faces);
  return faces;
}

std::vector<Face> insulator_faces(const SolvedWorld& solved, const ViewRegion& view, PassingFlux passing) {
  std::vector<Face> faces;
  const std::size_t count = solved.field.extended ? solved.boundary.first_conductor() : 0;
  for (std::size_t body = 0; body < count; ++body) add_insulator_faces(solved, body, view, passing, faces);
  return faces;
}

}  // namespace efield
