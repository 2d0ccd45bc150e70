#include "physics/measure/gauss/extended_flux.hpp"

#include <algorithm>
#include <complex>
#include <numbers>
#include <tuple>
#include <type_traits>
#include <vector>

#include "physics/measure/gauss/enclosed_share.hpp"
#include "physics/measure/gauss/shell_flux.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

using std::numbers::pi;

/// As a fraction of the sum of the sources' |flux|. A conductor's flux is a sum of parts that largely cancel.
constexpr double kFluxTolerance = 3e-8;

/// The radius of a thin wire, as a fraction of the Gauss surface's size. Sheets see a surface that is larger
/// by twice as much.
constexpr double kThinRadius = 1e-9;

/// The share of a curve's charge from its start up to `along`, plus a constant. A tube's density is Poisson's
/// kernel about its pole, and that of the others is even.
double charge_up_to(const ExtendedSource& source, double along) {
  if (source.kind != ExtendedSource::Kind::tube) return along;
  const std::complex<double> pole(source.arm.x, source.arm.y);
  return along - std::arg(1.0 - std::conj(pole) * std::polar(1 / source.radius, 2 * pi * along)) / pi;
}

/// Integrates along a curve the flux of each of its points, and the share of that point that is inside. Both
/// are smooth between the places where the curve meets the surface, so a two-point Gauss rule serves there.
template <class Form>
SourceReading read_curve(const ExtendedSource& source, const GaussSurface& surface) {
  const glm::dvec3 middle = to_glm(source.centre) - surface.centre;
  const auto place = [&](double share) { return middle + to_glm(Form::at(source, share)); };
  const std::vector<double> cuts = std::is_base_of_v<CircularCurve, Form>
                                       ? surface.cuts_of_circle(middle, source.radius)
                                       : surface.cuts_of_line(place(0), place(1));
  const double thin = kThinRadius * surface.size();
  const GaussSurface seen = surface.grown(Form::kIsWire ? 0 : 2 * thin);
  SourceReading sum;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const double half = 0.5 * (cuts[i] - cuts[i - 1]);
    const double strength =
        0.5 * source.strength * (charge_up_to(source, cuts[i]) - charge_up_to(source, cuts[i - 1]));
    for (const double node : {1 - std::numbers::inv_sqrt3, 1 + std::numbers::inv_sqrt3}) {
      const UnitReading unit = seen.reading_of(place(cuts[i - 1] + node * half), thin);
      sum = {sum.flux + strength * unit.flux, sum.strength + strength * unit.share};
    }
  }
  return sum;
}

double gross_strength(std::span<const ExtendedSource> sources) {
  double gross = 0;
  for (const ExtendedSource& source : sources) gross += std::abs(source.strength);
  return gross;
}

/// A hollow one is a whole ball less a smaller one.
SourceReading read_solid_round(const ExtendedSource& source, const GaussSurface& surface) {
  const glm::dvec3 middle = to_glm(source.centre) - surface.centre;
  const double cavity = std::pow(source.inner_radius / source.radius, surface.law == ForceLaw::line ? 2 : 3);
  const UnitReading whole = surface.reading_of(middle, source.radius);
  const UnitReading inner = cavity > 0 ? surface.reading_of(middle, source.inner_radius) : UnitReading{0, 0};
  const double scale = source.strength / (1 - cavity);
  return {scale * (whole.flux - cavity * inner.flux), scale * (whole.share - cavity * inner.share)};
}

/// Each point of a source that is inside has the same flux, and the others have none.
SourceReading read_by_share(const ExtendedSource& source, const GaussSurface& surface) {
  const GaussSurface seen = surface.grown(2 * kThinRadius * surface.size());
  const double inside =
      source.kind == ExtendedSource::Kind::sheet
          ? integral_inside(source, seen,
                            1e-9 * surface.size() * (surface.law == ForceLaw::line ? 1 : surface.size()),
                            [](Double3 /*at*/) { return 1.0; })
          : share_inside(source, seen);
  return {4 * pi * source.strength * inside, source.strength * inside};
}

SourceReading read_group(std::span<const ExtendedSource> group, const GaussSurface& surface) {
  const double tolerance = kFluxTolerance * gross_strength(group);
  if (tolerance == 0) return {};
  return with_form(group[0], [&]<class Form>(Form /*form*/) {
    if constexpr (std::is_same_v<Form, ShellForm>) {
      const GaussSurface seen = surface.grown(2 * kThinRadius * surface.size());
      const double inside = enclosed_strength_of_shells(group, seen, tolerance);
      return SourceReading{surface.form ? 4 * pi * inside : flux_of_shells(group, seen, 4 * pi * tolerance),
                           inside};
    } else if constexpr (std::is_base_of_v<SolidRound, Form>) {
      return read_solid_round(group[0], surface);
    } else if constexpr (std::is_base_of_v<CircularCurve, Form> || std::is_base_of_v<StraightCurve, Form>) {
      return group[0].axis.z == 1 ? read_curve<Form>(group[0], surface) : read_by_share(group[0], surface);
    } else {
      return read_by_share(group[0], surface);
    }
  });
}

/// Sorts the sources, and divides them into single curves and the shells of each sphere.
std::vector<std::span<const ExtendedSource>> sort_into_groups(std::vector<ExtendedSource>& sources) {
  const auto place = [](const ExtendedSource& of) {
    return std::tuple(of.kind, of.radius, of.centre.x, of.centre.y, of.centre.z);
  };
  std::ranges::stable_sort(sources, {}, place);
  std::vector<std::span<const ExtendedSource>> groups;
  for (std::span<const ExtendedSource> rest = sources; !rest.empty();
       rest = rest.subspan(groups.back().size())) {
    const bool shell = rest[0].kind == ExtendedSource::Kind::shell;
    groups.push_back(
        rest.first(shell ? std::ranges::equal_range(rest, place(rest[0]), {}, place).size() : 1));
  }
  return groups;
}

}  // namespace

SourceReading read_extended(std::span<const ExtendedSource> sources, const GaussSurface& surface,
                            const Progress& progress) {
  if (surface.size() == 0) return {};
  std::vector<ExtendedSource> sorted(sources.begin(), sources.end());
  const auto groups = sort_into_groups(sorted);
  std::vector<SourceReading> parts(groups.size());
  parallel_for(groups.size(), [&](std::size_t i) { parts[i] = read_group(groups[i], surface); },
               {.uneven = true, .progress = progress});
  SourceReading sum;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool is_sheet = groups[i][0].kind == ExtendedSource::Kind::sheet;
    sum.flux += parts[i].flux, sum.strength += parts[i].strength;
    sum.noise +=
        10 * kFluxTolerance * 4 * pi * (is_sheet ? std::abs(parts[i].strength) : gross_strength(groups[i]));
  }
  return sum;
}

}  // namespace efield
