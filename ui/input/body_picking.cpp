#include "ui/input/body_picking.hpp"

#include "figure/layers/body_layer.hpp"
#include "figure/layers/body_sections.hpp"
#include "physics/space/surfaces/triangle_mesh.hpp"

namespace efield {
namespace {

double distance_to_section(const Shape& shape, glm::dvec2 point, double z) {
  double least = HUGE_VAL;
  for (const Outline& section : shape.sections(z, {point, 1})) {
    for (const Circle& circle : section.circles)
      least = std::min(least, std::abs(glm::distance(point, circle.centre) - circle.radius));
    for (const Side& side : section.sides())
      least = std::min(least, glm::distance(point, side.nearest(point)));
    if (section.corners.size() == 1) least = std::min(least, glm::distance(point, section.corners[0]));
  }
  return least;
}

/// How the pointer lies to a body.
struct BodyHit {
  double distance = HUGE_VAL;  ///< From its outline, in pixels.
  bool is_inside = false;
  double depth = -HUGE_VAL;  ///< In the 3D view, of its nearest surface there, towards the viewer.
};

BodyHit hit_in_slice(const Body& body, const World& world, const Projection& projection, Point at) {
  const Viewport& viewport = projection.viewport();
  const glm::dvec3 point = world.constants.project_for_law(projection.to_world(at));
  BodyHit hit{.is_inside = !body.is_region() && body.contains(point, world.constants.law)};
  if (viewport.view.slice != Orientation{}) {
    const glm::dvec2 local = projection.slice_axes().to_local(point);
    for (const auto& path : sections_in_slice(body, world.constants.law, viewport.view)) {
      for (const Side& side : Outline{path}.sides())
        hit.distance = std::min(hit.distance, glm::distance(local, side.nearest(local)));
    }
  } else if (body.is_region()) {
    hit.distance = glm::length(body.shape.offset_to({point.x, point.y, 0}));
  } else {
    // A body that the plane misses is drawn all the same.
    const Bounds box = body.shape.bounds();
    const bool is_cut = body.shape.is<Plane>() || (point.z > box.low.z && point.z < box.high.z);
    hit.distance = distance_to_section(body.shape, point, is_cut ? point.z : box.centre().z);
  }
  hit.distance /= viewport.pixel_size();
  return hit;
}

BodyHit hit_in_space(const Body& body, const FigureSpec& spec, const Projection& projection, Point at,
                     double reach) {
  const Constants& constants = spec.snapshot->world.constants;
  const Bounds box = body.shape.bounds();
  const bool is_bounded = constants.law == ForceLaw::point && !body.is_region() && !body.shape.is<Plane>();
  if (is_bounded && glm::distance(projection.to_pixel(box.centre()), at) >
                        0.5 * glm::length(box.size()) / spec.viewport.pixel_size() + 2 * reach)
    return {};
  const TriangleMesh mesh = mesh_of(grids_of(body, constants, spec.region()));
  std::vector<Point> pixels;
  pixels.reserve(mesh.vertices.size());
  for (const SurfaceGrid::Node& vertex : mesh.vertices) pixels.push_back(projection.to_pixel(vertex.at) - at);
  BodyHit hit;
  for (const auto& [a, b] : mesh.borders)
    hit.distance = std::min(hit.distance, glm::length(Side{pixels[a], pixels[b]}.nearest({0, 0})));
  for (const auto& [a, b, c] : mesh.triangles) {
    const double first = cross(pixels[a], pixels[b]), second = cross(pixels[b], pixels[c]),
                 third = cross(pixels[c], pixels[a]);
    if (first * second >= 0 && second * third >= 0 && third * first >= 0 && first + second + third != 0) {
      hit.is_inside = true;
      hit.depth = std::max(hit.depth, glm::dot(mesh.vertices[a].at, projection.axes().towards));
    }
    // A rod or a ring is a tube only a few pixels wide.
    if (constants.law == ForceLaw::point && body.list_name() != "bodies" && body.is_charged())
      hit.distance = std::min(hit.distance, glm::length(pixels[a]));
  }
  return hit;
}

}  // namespace

std::optional<BodyId> body_at(const World& world, const FigureSpec& spec, const Projection& projection,
                              Point at, double reach) {
  if (!spec.display.layers.has(Layer::charges)) return std::nullopt;
  const View& view = spec.viewport.view;
  std::optional<BodyId> nearest;
  const Body* solid = nullptr;
  double least = reach, front = -HUGE_VAL;
  const bool in_space = view.camera.mode == ViewMode::space;
  // A body that holds another is see-through.
  const auto holds = [](const Body& outer, const Body& inner) {
    return inner.size() < outer.size() && outer.shape.encloses(inner.shape.bounds().centre());
  };
  for (const Bodies* list : {&world.bodies, &world.regions}) {
    for (const Body& body : *list) {
      if (spec.concealed.hidden.has(Thing::body(body.id))) continue;
      const auto [distance, is_inside, depth] = in_space ? hit_in_space(body, spec, projection, at, reach)
                                                         : hit_in_slice(body, world, projection, at);
      if (body.is_region() ? distance < least : distance <= least) least = distance, nearest = body.id;
      // What fills the view is picked only by its outline, so that dragging inside it still moves the view.
      // So is a region, which is mostly a place for other things.
      if (!is_inside || body.is_region() || body.shape.is<Plane>() ||
          body.shape.bounds().size().y >= 2 * view.height)
        continue;
      if (solid == nullptr || (in_space ? holds(*solid, body) || (depth > front && !holds(body, *solid))
                                        : body.size() <= solid->size()))
        solid = &body, front = depth;
    }
  }
  for (const Wire wire : world.wires) {
    const auto [from, to] = course_of(wire, world);
    if (!nearest &&
        glm::distance(Side{projection.to_pixel(from), projection.to_pixel(to)}.nearest(at), at) < least)
      nearest = wire.from;
  }
  if (solid == nullptr || (nearest && !in_space)) return nearest;
  // In space an outline may be hidden.
  return nearest && !world.find_body(*nearest)->is_region() && holds(*solid, *world.find_body(*nearest))
             ? nearest
             : solid->id;
}

}  // namespace efield
