#include "scene/shapes/shape.hpp"

#include <stdexcept>

namespace efield {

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

Bounds Shape::bounds() const {
  return std::visit([&](const auto& typed) { return typed.bounds(); }, typed_);
}

Outline Shape::outline(double z) const {
  return std::visit([&](const auto& typed) { return typed.outline(z); }, typed_);
}

glm::dvec3 Shape::offset_to(glm::dvec3 point) const {
  return std::visit([&](const auto& typed) { return typed.offset_to(point); }, typed_);
}

bool Shape::encloses(glm::dvec3 point) const {
  return std::visit(
      [&](const auto& typed) -> bool {
        if constexpr (requires { typed.encloses(point); }) {
          return typed.encloses(point);
        } else {
          return false;
        }
      },
      typed_);
}

bool Shape::is_solid(ForceLaw law) const {
  return std::visit(
      [&](const auto& typed) -> bool {
        if constexpr (requires { typed.is_solid(law); }) {
          return typed.is_solid(law);
        } else {
          return false;
        }
      },
      typed_);
}

bool Shape::contains(glm::dvec3 point, ForceLaw law) const {
  return std::visit(
      [&](const auto& typed) -> bool {
        if constexpr (requires { typed.is_solid(law); }) {
          return typed.is_solid(law) && typed.encloses(point) && !typed.is_hollow_at(point);
        } else {
          return false;
        }
      },
      typed_);
}

ExtendedSource Shape::source(ForceLaw law, double strength) const {
  return std::visit(
      [&]<class Typed>(const Typed& typed) -> ExtendedSource {
        if constexpr (Typed::kKeys.charged.empty()) {
          throw std::logic_error("this shape cannot be charged");
        } else {
          return typed.source(law, strength);
        }
      },
      typed_);
}

void Shape::shift(glm::dvec2 by) {
  std::visit([&](auto& typed) { return typed.shift(by); }, typed_);
}

std::vector<ShapeHandle> Shape::handles(double least_side) const {
  return std::visit([&](const auto& typed) { return typed.handles(least_side); }, typed_);
}

void Shape::drag_handle(std::size_t id, const Drag& drag) {
  std::visit([&](auto& typed) { return typed.drag_handle(id, drag); }, typed_);
}

void Shape::span(const Drag& drag) {
  std::visit([&](auto& typed) { return typed.span(drag); }, typed_);
}

std::vector<ShapeParameter> Shape::parameters() {
  return std::visit(
      [&](auto& typed) -> std::vector<ShapeParameter> {
        if constexpr (requires { typed.parameters(); }) {
          return typed.parameters();
        } else {
          return {};
        }
      },
      typed_);
}

std::optional<ParameterFault> Shape::parameter_fault() const {
  return std::visit(
      [&](const auto& typed) -> std::optional<ParameterFault> {
        if constexpr (requires { typed.parameter_fault(); }) {
          return typed.parameter_fault();
        } else {
          return std::nullopt;
        }
      },
      typed_);
}

}  // namespace efield
