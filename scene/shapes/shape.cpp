#include "scene/shapes/shape.hpp"

#include <stdexcept>

namespace efield {
namespace {

template <class Typed>
concept HasProfile = requires(const Typed& typed) { typed.profile(); };
template <class Typed>
concept HasExtrusion = requires(const Typed& typed) { typed.extrusion(); };

/// Calls `work` with the shape, if it compiles for that type, and else returns `otherwise`.
template <class Variant, class Result, class Work>
Result visit_or(Variant& variant, Result otherwise, const Work& work) {
  return std::visit(
      [&](auto& typed) -> Result {
        if constexpr (requires { work(typed); }) {
          return work(typed);
        } else {
          return std::move(otherwise);
        }
      },
      variant);
}

}  // namespace

bool ShapeKeys::allows(Role role) const {
  switch (role) {
    case Role::charged:
      return charged;
    case Role::dielectric:
      return dielectric;
    case Role::conductor:
      return conductor;
    case Role::region:
      return region;
  }
  return false;
}

ExtendedSource round_source(ExtendedSource::Kind kind, glm::dvec3 centre, double radius, double strength,
                            glm::dvec3 axis) {
  return {kind, false, plain(centre), {}, radius, strength, plain(axis)};
}

std::vector<Shape> Shape::all_types() {
  return []<class... Typed>(const std::variant<Typed...>& /*any*/) {
    return std::vector<Shape>{Typed{}...};
  }(Variant{});
}

ShapeKeys Shape::keys() const {
  return std::visit([&](const auto& typed) { return typed.kKeys; }, typed_);
}

std::string_view Shape::name(Role role, ForceLaw law) const {
  if (role == Role::region) return "field region";
  return std::visit([&](const auto& typed) { return typed.name(role, law); }, typed_);
}

std::optional<Extrusion> Shape::extrusion() const {
  return visit_or(typed_, std::optional<Extrusion>(),
                  [](const HasExtrusion auto& typed) { return typed.extrusion(); });
}

std::optional<AxialProfile> Shape::profile() const {
  return visit_or(typed_, std::optional<AxialProfile>(),
                  [](const HasProfile auto& typed) { return typed.profile(); });
}

bool Shape::is_flat() const {
  Shape flattened = *this;
  flattened.flatten();
  return !keys().needs_point_law && flattened == *this;
}

bool Shape::is_symmetric_about(double z) const {
  if (const auto* plane = as<Plane>()) return plane->axis.z == 0;
  if (const auto* ball = as<Ball>()) return ball->centre.z == z;
  const auto about_axis = profile();
  if (!about_axis) return z == 0;
  const bool faces_z = about_axis->axis.x == 0 && about_axis->axis.y == 0;
  return about_axis->centre.z == z && (about_axis->axis.z == 0 || (faces_z && !is<Revolution>()));
}

Bounds Shape::bounds() const {
  return std::visit(
      []<class Typed>(const Typed& typed) {
        if constexpr (HasProfile<Typed>) {
          return typed.profile().bounds();
        } else {
          return typed.bounds();
        }
      },
      typed_);
}

double Shape::reach_along(glm::dvec3 direction) const {
  if (const auto* ball = as<Ball>()) return glm::dot(ball->centre, direction) + ball->radius;
  if (const auto* plane = as<Plane>())
    return glm::length(glm::cross(plane->axis, direction)) < 1e-12 ? glm::dot(plane->centre, direction)
                                                                   : HUGE_VAL;
  const auto about_axis = profile();
  return about_axis ? about_axis->reach_along(direction) : extrusion().value().reach_along(direction);
}

Outline Shape::outline(double z) const {
  return std::visit(
      [&]<class Typed>(const Typed& typed) -> Outline {
        if constexpr (HasProfile<Typed>) {
          const AxialProfile about_axis = typed.profile();
          const std::vector<Outline> cuts = about_axis.sections(bounds().centre().z);
          if (cuts.empty()) return {.corners = {typed.centre}};
          // A ring that is seen edge on stands for its diameter.
          return about_axis.points.size() == 1 && cuts.size() == 2
                     ? Outline{{cuts[0].corners[0], cuts[1].corners[0]}}
                     : cuts[0];
        } else if constexpr (HasExtrusion<Typed>) {
          return typed.extrusion().outline;
        } else {
          return typed.outline(z);
        }
      },
      typed_);
}

std::vector<Outline> Shape::sections(double z, const Circle& around) const {
  if (const auto* plane = as<Plane>()) {
    const auto line = plane->section(z, around);
    return line ? std::vector{Outline{{line->from, line->to}}} : std::vector<Outline>();
  }
  if (const auto about_axis = profile(); about_axis && !is_flat()) return about_axis->sections(z);
  const Bounds box = bounds();
  return box.size().z > 0 && (z < box.low.z || z > box.high.z) ? std::vector<Outline>()
                                                               : std::vector{outline(z)};
}

glm::dvec3 Shape::offset_to(glm::dvec3 point) const {
  return std::visit(
      [&]<class Typed>(const Typed& typed) {
        if constexpr (HasProfile<Typed>) {
          return typed.profile().offset_to(point);
        } else {
          return typed.offset_to(point);
        }
      },
      typed_);
}

bool Shape::encloses(glm::dvec3 point) const {
  if (const auto about_axis = profile()) return about_axis->encloses(point);
  return visit_or(typed_, false, [&](const auto& typed) -> decltype(typed.encloses(point)) {
    return typed.encloses(point);
  });
}

bool Shape::fills(glm::dvec3 point) const {
  const auto* ball = as<Ball>();
  return encloses(point) && (ball == nullptr || glm::distance(point, ball->centre) >= ball->inner_radius);
}

Content Shape::content(ForceLaw law) const {
  return visit_or(typed_, Content{0, 0},
                  [&](const auto& typed) -> decltype(typed.content(law)) { return typed.content(law); });
}

std::vector<ExtendedSource> Shape::sources(ForceLaw law, double strength) const {
  if (!keys().charged) throw std::logic_error("this shape cannot be charged");
  return visit_or(typed_, std::vector<ExtendedSource>(),
                  [&](const auto& typed) -> decltype(typed.sources(law, strength)) {
                    return typed.sources(law, strength);
                  });
}

void Shape::move(const RigidMotion& motion) {
  std::visit(
      [&]<class Typed>(Typed& typed) {
        if constexpr (HasProfile<Typed>) {
          typed.centre = motion.moved(typed.centre), typed.axis = motion.turned(typed.axis);
        } else {
          typed.move(motion);
        }
      },
      typed_);
}

void Shape::flatten() {
  if (keys().needs_point_law) return;
  for (const ShapeParameter& parameter : parameters()) {
    if (parameter.presence == Presence::along_z) *parameter.value = 0;
  }
  if (auto* ring = as<Ring>()) ring->axis = Ring{}.axis;
  if (auto* plane = as<Plane>(); plane != nullptr && plane->axis.z != 0) {
    const glm::dvec3 level(plane->axis.x, plane->axis.y, 0);
    plane->axis = level == glm::dvec3(0) ? Plane{}.axis : glm::normalize(level);
  }
}

std::vector<ShapeHandle> Shape::handles(double least_side) const {
  return visit_or(
      typed_, std::vector<ShapeHandle>(),
      [&](const auto& typed) -> decltype(typed.handles(least_side)) { return typed.handles(least_side); });
}

void Shape::drag_handle(std::size_t id, const Drag& drag) {
  std::visit(
      [&](auto& typed) {
        if constexpr (requires { typed.drag_handle(id, drag); }) typed.drag_handle(id, drag);
      },
      typed_);
}

void Shape::span(const Drag& drag) {
  std::visit([&](auto& typed) { return typed.span(drag); }, typed_);
}

std::vector<ShapeParameter> Shape::parameters() {
  return std::visit([](auto& typed) { return typed.parameters(); }, typed_);
}

std::optional<PointList> Shape::point_list() {
  return visit_or(typed_, std::optional<PointList>(),
                  [](auto& typed) -> decltype(typed.point_list()) { return typed.point_list(); });
}

glm::dvec3* Shape::axis() {
  return visit_or(typed_, static_cast<glm::dvec3*>(nullptr),
                  [](auto& typed) -> decltype(&typed.axis) { return &typed.axis; });
}

std::optional<ParameterFault> Shape::parameter_fault(Role role) const {
  return visit_or(typed_, std::optional<ParameterFault>(),
                  [&](const auto& typed) -> decltype(typed.parameter_fault(role)) {
                    return typed.parameter_fault(role);
                  });
}

}  // namespace efield
