#include "physics/measure/extended_flux.hpp"

#include <algorithm>
#include <numbers>

#include "kernels/field/cpu/extended_field.hpp"
#include "physics/quadrature.hpp"

namespace efield {
namespace {

using std::numbers::pi;

/// Tolerances as fractions of the sum of all sources' |flux|. A conductor's flux is a sum of parts that
/// largely cancel.
constexpr double kLineTolerance = 1e-8, kSurfaceTolerance = 3e-8;

/// A Gauss surface is enlarged by this fraction, so that charge lying exactly on it counts as inside.
constexpr double kSurfaceMargin = 1e-9;

GaussSurface scaled(const GaussSurface& surface, double factor) {
  return {surface.centre, factor * surface.radius, factor * surface.half_size};
}

/// A signed distance from the surface, negative inside. It changes no faster than the point moves.
double height_above(const GaussSurface& surface, glm::dvec3 point) {
  if (surface.radius > 0) return glm::distance(point, surface.centre) - surface.radius;
  const glm::dvec3 beyond = glm::abs(point - surface.centre) - surface.half_size;
  return std::max({beyond.x, beyond.y, beyond.z});
}

/// Calls `visit(from, to)` for each parameter range over which a curve lies inside the surface. `place` maps
/// a parameter from 0 to 1 to a point of the curve, whose length is `length`.
template <class Place, class Visit>
void for_each_part_inside(const GaussSurface& surface, double length, const Place& place,
                          const Visit& visit) {
  struct Range {
    double from, to;
  };
  std::vector<Range> open{{0, 1}}, inside;
  // Without a limit, a curve that runs along the surface would be bisected without end.
  constexpr std::size_t kMostOpen = 512;
  for (int depth = 0; !open.empty(); ++depth) {
    const bool last = depth == 34 || open.size() > kMostOpen;
    for (const Range range : std::exchange(open, {})) {
      const double middle = 0.5 * (range.from + range.to), height = height_above(surface, place(middle));
      if (!last && std::abs(height) < length * (range.to - middle)) {
        open.insert(open.end(), {{range.from, middle}, {middle, range.to}});
      } else if (height < 0) {
        inside.push_back(range);
      }
    }
  }
  std::ranges::sort(inside, {}, &Range::from);
  for (std::size_t i = 0; i < inside.size(); ++i) {
    const double from = inside[i].from;
    while (i + 1 < inside.size() && inside[i + 1].from == inside[i].to) ++i;
    visit(from, inside[i].to);
  }
}

glm::dvec3 on_circle(double radius, double share, double z = 0) {
  return {radius * std::cos(2 * pi * share), radius * std::sin(2 * pi * share), z};
}

/// The share of a curve's charge that is inside.
template <class Form>
double share_of_curve(const ExtendedSource& source, const GaussSurface& surface) {
  double share = 0;
  for_each_part_inside(
      surface, Form::length(source),
      [&](double along) { return to_glm(source.centre + Form::at(source, along)); },
      [&](double from, double to) { share += to - from; });
  return share;
}

/// The strength inside the surface of shells that all lie on one sphere. Their density is integrated around
/// each circle of latitude.
double strength_of_shells(std::span<const ExtendedSource> shells, const GaussSurface& surface,
                          double tolerance) {
  const glm::dvec3 centre = to_glm(shells[0].centre);
  const double radius = shells[0].radius, height = height_above(surface, centre);
  double whole = 0;
  for (const ExtendedSource& shell : shells) whole += shell.strength;
  if (std::abs(height) > radius) return height < 0 ? whole : 0;
  const auto density = [&](glm::dvec3 at) {
    double sum = 0;
    for (const ExtendedSource& shell : shells) {
      const Double3 offset = plain(at) - shell.arm;
      sum += shell.strength * (radius * radius - dot(shell.arm, shell.arm)) *
             PointLaw::outside(dot(offset, offset)).field;
    }
    return 0.5 * sum;
  };
  return integrate_adaptively(-0.5 * pi, 0.5 * pi, 8, tolerance, [&](double latitude) {
    const double across = radius * std::cos(latitude);
    const auto place = [&](double share) { return on_circle(across, share, radius * std::sin(latitude)); };
    double sum = 0;
    for_each_part_inside(
        surface, 2 * pi * across, [&](double share) { return centre + place(share); },
        [&](double from, double to) {
          sum += integrate_adaptively(from, to, 2, 0.1 * tolerance,
                                      [&](double share) { return across * density(place(share)); });
        });
    return sum;
  });
}

double strength_inside(std::span<const ExtendedSource> list, const GaussSurface& surface, double tolerance) {
  double sum = 0;
  std::vector<ExtendedSource> shells;
  for (const ExtendedSource& source : list) {
    with_form(source, [&]<class Form>(Form /*form*/) {
      if constexpr (std::is_same_v<Form, ShellForm>) {
        shells.push_back(source);
      } else {
        double share = share_of_curve<Form>(source, surface);
        // A surface that runs along a wire cuts it in half.
        if (Form::kIsWire)
          share = 0.5 * (share + share_of_curve<Form>(source, scaled(surface, 1 - 2 * kSurfaceMargin)));
        sum += source.strength * share;
      }
    });
  }
  const auto sphere = [](const ExtendedSource& of) {
    return std::tuple(of.radius, of.centre.x, of.centre.y, of.centre.z);
  };
  std::ranges::stable_sort(shells, {}, sphere);
  for (std::span rest(shells); !rest.empty();) {
    const auto same = std::ranges::equal_range(rest, sphere(rest[0]), {}, sphere);
    sum += strength_of_shells(rest.first(same.size()), surface, tolerance);
    rest = rest.subspan(same.size());
  }
  return sum;
}

class FluxIntegral {
 public:
  FluxIntegral(const Sources& sources, const GaussSurface& surface, double gross_flux)
      : field_({sources.extended_list().begin(), sources.extended_list().end()}, {}),
        thickness_(sources.radius),
        line_(sources.law == ForceLaw::line),
        surface_(surface),
        tolerance_(gross_flux * (line_ ? kLineTolerance : kSurfaceTolerance)) {}

  [[nodiscard]] double total() const {
    if (surface_.radius > 0) return through_sphere();
    double sum = 0;
    for (int normal = 0; normal < (line_ ? 2 : 3); ++normal)
      sum += through_face(normal, -1) + through_face(normal, 1);
    return sum;
  }

 private:
  [[nodiscard]] double outwards(glm::dvec3 offset, glm::dvec3 normal) const {
    ExactField sum;
    add_extended(field_, thickness_, plain(surface_.centre + offset), Wanted::field, sum);
    return glm::dot(to_glm(sum.sample.field), normal);
  }

  /// Integrates `row(at, tolerance)`, the integral along one row, over the rows. Under the line law there is
  /// only the row at 0.
  template <class Row>
  [[nodiscard]] double over_rows(double half_range, const Row& row) const {
    if (line_) return row(0, tolerance_);
    return integrate_adaptively(-half_range, half_range, 4, tolerance_,
                                [&](double at) { return row(at, 0.2 * tolerance_ / half_range); });
  }

  [[nodiscard]] double through_sphere() const {
    const double radius = surface_.radius;
    return over_rows(0.5 * pi, [&](double latitude, double tolerance) {
      const double weight = 2 * pi * radius * (line_ ? 1 : radius * std::cos(latitude));
      return integrate_adaptively(0, 1, line_ ? 32 : 8, tolerance, [&](double share) {
        const glm::dvec3 normal = on_circle(std::cos(latitude), share, std::sin(latitude));
        return weight * outwards(radius * normal, normal);
      });
    });
  }

  [[nodiscard]] double through_face(int axis, double side) const {
    const int along = axis == 0 ? 1 : 0, up = 3 - axis - along;
    const glm::dvec3 half = surface_.half_size;
    glm::dvec3 normal{0};
    normal[axis] = side;
    return over_rows(half[up], [&](double height, double tolerance) {
      return integrate_adaptively(-half[along], half[along], line_ ? 16 : 4, tolerance, [&](double place) {
        glm::dvec3 offset = normal * half[axis];
        offset[along] = place, offset[up] = height;
        return outwards(offset, normal);
      });
    });
  }

  ExtendedSources field_;  ///< Without the uniform field, which adds nothing but rounding.
  double thickness_;
  bool line_;
  GaussSurface surface_;
  double tolerance_;
};

}  // namespace

void add_extended_flux(const Sources& sources, double coupling, GaussSurface surface, GaussReading& reading) {
  double gross = 0;
  for (const ExtendedSource& source : sources.extended_list()) gross += std::abs(source.strength);
  if (gross == 0 || (surface.radius == 0 && surface.half_size.z == 0)) return;
  surface.centre.z = project_for_law(sources.law, plain(surface.centre)).z;
  surface = scaled(surface, 1 + kSurfaceMargin);
  reading.flux += FluxIntegral(sources, surface, 4 * pi * gross).total();
  reading.enclosed_charge +=
      strength_inside(sources.extended_list(), surface, kSurfaceTolerance * gross) / coupling;
  reading.noise += 10 * (sources.law == ForceLaw::line ? kLineTolerance : kSurfaceTolerance) * 4 * pi * gross;
}

}  // namespace efield
