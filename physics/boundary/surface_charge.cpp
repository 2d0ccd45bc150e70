#include "physics/boundary/surface_charge.hpp"

#include <algorithm>
#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

using std::numbers::pi;

constexpr int kFewestPatches = 24;

/// How many patches each of `faces` faces can afford, given that each patch costs a sum over all sources.
int affordable_patches(const SolvedWorld& solved, std::size_t faces) {
  constexpr std::size_t kMostPairs = 2'000'000, kMostPatches = 192;
  return static_cast<int>(std::clamp<std::size_t>(kMostPairs / (faces * solved.field.cost()), kFewestPatches,
                                                  kMostPatches)) /
         4 * 4;
}

Side ends_of(const ExtendedSource& straight) {
  const glm::dvec2 centre(straight.centre.x, straight.centre.y),
      half = straight.radius * glm::dvec2(straight.arm.x, straight.arm.y);
  return {centre - half, centre + half};
}

Side reversed(const Side& side) { return {side.to, side.from}; }

std::vector<Side> circle_sides(glm::dvec2 centre, double radius, int count) {
  const auto corner = [&](int i) {
    return centre + radius * glm::dvec2(std::cos(2 * pi * i / count), std::sin(2 * pi * i / count));
  };
  std::vector<Side> sides(count);
  for (int i = 0; i < count; ++i) sides[i] = {corner(i), corner(i + 1)};
  return sides;
}

std::vector<Side> equal_parts(const Side& whole, int count) {
  std::vector<Side> sides(count);
  for (int i = 0; i < count; ++i) sides[i] = {whole.at(1.0 * i / count), whole.at((i + 1.0) / count)};
  return sides;
}

double field_along(const Sources& sources, glm::dvec3 point, glm::dvec2 direction) {
  return glm::dot(
      glm::dvec2(to_glm(exact_field(sources, plain(point), SIZE_MAX, Wanted::field).sample.field)),
      direction);
}

/// The component of E along the side's normal, at `depth` to the right of its midpoint.
double field_leaving(const Sources& sources, const Side& side, double depth, double z) {
  return field_along(sources, {side.at(0.5) + depth * side.normal(), z}, side.normal());
}

/// Adds the right and left faces of a curve. `whole` has each patch's total strength, and `right` has the
/// part of it on the right face.
void add_faces(std::size_t body, bool closed, std::vector<Patch> whole, const std::vector<double>& right,
               std::vector<Face>& faces) {
  std::vector<Patch> left;
  for (std::size_t i = whole.size(); i-- > 0;) {
    left.push_back({reversed(whole[i].side), whole[i].strength - right[i]});
    whole[i].strength = right[i];
  }
  if (!closed) {
    // Starting the loop at the middle of a side keeps the points from spread_over() symmetric.
    whole.insert(whole.end(), left.begin(), left.end());
    std::ranges::rotate(whole, whole.begin() + std::ssize(left) / 2);
  }
  faces.push_back({body, std::move(whole)});
  if (closed) faces.push_back({body, std::move(left), 0, true});
}

void add_curve_faces(const SolvedWorld& solved, const Surface& surface, std::vector<Face>& faces) {
  const std::size_t first = solved.boundary.first_conductor();
  const Outline outline = solved.world.bodies[surface.body].shape.outline();
  const bool closed = outline.closed;
  const bool one_face = closed && (outline.inner_radius() > 0 ||
                                   solved.boundary.conductors[surface.body - first].cavity_is_field_free);
  std::vector<Patch> whole;
  for (const ExtendedSource& element :
       solved.field.extended_list().subspan(first + surface.first, surface.count))
    whole.push_back({ends_of(element), element.strength});
  std::vector<double> right(whole.size());
  if (!surface.inner) std::ranges::transform(whole, right.begin(), &Patch::strength);
  parallel_for(one_face ? 0 : whole.size(),
               [&](std::size_t i) {
                 const Side& side = whole[i].side;
                 // The ripple from the joints between elements has faded at half an element's length.
                 const double depth = side.length() * (closed ? 0.5 : 1e-3), area = side.length() / (4 * pi);
                 const double on_right = area * field_leaving(solved.field, side, depth, 0);
                 const double on_left = area * field_leaving(solved.field, reversed(side), depth, 0);
                 right[i] = std::abs(on_right) < std::abs(on_left) ? on_right : whole[i].strength - on_left;
               },
               {.uneven = true});
  add_faces(surface.body, closed, std::move(whole), right, faces);
}

void add_sphere_face(const SolvedWorld& solved, const Surface& surface, double z, std::vector<Face>& faces) {
  const auto [centre, radius] =
      solved.world.bodies[surface.body].shape.outline().circles[surface.inner ? 1 : 0];
  if (std::abs(z) >= 0.999 * radius) return;
  const double section = std::sqrt(radius * radius - z * z) * (surface.inner ? 1 - 1e-6 : 1 + 1e-6);
  const int patches = affordable_patches(solved, solved.problem->solver()->basis().surfaces.size());
  faces.push_back(face_of_circle(solved.field, {centre, z}, section, surface.inner, radius, patches));
  faces.back().body = surface.body;
  faces.back().inner = surface.inner;
  faces.back().thickness = surface.inner ? 0 : section * (1 - std::cos(pi / patches));
}

}  // namespace

double Face::strength() const {
  double positive = 0, negative = 0;
  for (const Patch& patch : patches) (patch.strength > 0 ? positive : negative) += std::abs(patch.strength);
  return std::max(positive, negative);
}

Face face_of_circle(const Sources& sources, glm::dvec3 centre, double radius, bool looks_inwards,
                    double depth, int patches) {
  const std::vector<Side> sides = circle_sides(centre, radius, patches);
  Face face{std::nullopt, std::vector<Patch>(patches)};
  const double area = radius / patches * (sources.law == ForceLaw::line ? 0.5 : depth);
  parallel_for(sides.size(),
               [&](std::size_t i) {
                 const glm::dvec2 out = sides[i].normal();
                 const double strength =
                     area * field_along(sources, centre + glm::dvec3(radius * out, 0), out);
                 if (looks_inwards) {
                   face.patches[sides.size() - 1 - i] = {reversed(sides[i]), -strength};
                 } else {
                   face.patches[i] = {sides[i], strength};
                 }
               },
               {.uneven = true});
  return face;
}

std::vector<Face> conductor_faces(const SolvedWorld& solved, double z) {
  std::vector<Face> faces;
  if (solved.boundary.conductors.empty()) return faces;
  for (const Surface& surface : solved.problem->solver()->basis().surfaces)
    solved.field.law == ForceLaw::line ? add_curve_faces(solved, surface, faces)
                                       : add_sphere_face(solved, surface, z, faces);
  return faces;
}

std::vector<Face> insulator_faces(const SolvedWorld& solved, double z) {
  std::vector<Face> faces;
  const std::size_t count = solved.field.extended ? solved.boundary.first_conductor() : 0;
  for (std::size_t index = 0; index < count; ++index) {
    const Outline outline = solved.world.bodies[index].shape.outline();
    const ExtendedSource& source = solved.field.extended_list()[index];
    const int parts = affordable_patches(solved, 2 * count);
    const std::vector<Side> sides = outline.closed ? circle_sides(outline.origin(), outline.radius(), parts)
                                                   : equal_parts(outline.sides()[0], parts);
    std::vector<Patch> whole;
    std::vector<double> right;
    for (const Side& side : sides) {
      const double strength = source.strength / parts;
      const double depth = std::max(0.05 * side.length(), is_wire(source) ? solved.field.radius : 0);
      double share = source.kind == ExtendedSource::Kind::tube ? 1 : 0.5;
      if (parts > kFewestPatches) {
        const double on_right = field_leaving(solved.field, side, depth, z);
        const double both = on_right + field_leaving(solved.field, reversed(side), depth, z);
        if (both * strength > 0) share = std::clamp(on_right / both, 0.0, 1.0);
      }
      whole.push_back({side, strength});
      right.push_back(share * strength);
    }
    add_faces(index, outline.closed, std::move(whole), right, faces);
  }
  for (Face& face : faces) {
    const Side& side = face.patches[0].side;
    const double radius = solved.world.bodies[*face.body].shape.outline().radius();
    const double sag = radius > 0 ? side.length() * side.length() / (8 * radius) : 0;
    face.thickness = sag + (solved.field.law == ForceLaw::point ? solved.field.radius : 0);
  }
  return faces;
}

std::vector<FacePoint> spread_over(const Face& face, double each, double rounding) {
  const std::size_t count = face.patches.size();
  const auto patch = [&](std::size_t i) -> const Patch& { return face.patches[i % count]; };
  const auto sign = [&](std::size_t i) {
    return (patch(i).strength > 0 ? 1 : 0) - (patch(i).strength < 0 ? 1 : 0);
  };
  std::size_t start = 0;
  while (start < count && sign(start) == sign(start + count - 1)) ++start;
  const bool one_sign = start == count;
  std::vector<FacePoint> points;
  for (std::size_t first = start, end = start; first < start + count; first = end) {
    double total = 0;
    for (; end < start + count && sign(end) == sign(first); ++end) total += std::abs(patch(end).strength);
    const double wanted = one_sign ? std::floor(total / each + rounding) : 2 * std::round(0.5 * total / each);
    if (wanted == 0) continue;
    const double spacing = one_sign ? total / wanted : each;
    double ahead = 0.5 * (total - (wanted - 1) * spacing);
    for (std::size_t i = first; i < end; ++i) {
      const double strength = std::abs(patch(i).strength);
      for (; ahead < strength; ahead += spacing)
        points.push_back(
            {patch(i).side.at(ahead / strength), patch(i).side.normal(), sign(first) > 0, face.thickness});
      ahead -= strength;
    }
  }
  return points;
}

}  // namespace efield
