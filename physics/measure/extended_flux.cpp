#include "physics/measure/extended_flux.hpp"

#include <algorithm>
#include <complex>
#include <numbers>
#include <tuple>
#include <type_traits>
#include <vector>

#include "physics/measure/shell_flux.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

using std::numbers::pi;

/// As a fraction of the sum of the sources' |flux|. A conductor's flux is a sum of parts that largely cancel.
constexpr double kFluxTolerance = 3e-8;

/// The radius of a thin wire, as a fraction of the Gauss surface's size. Sheets see a surface that is larger
/// by twice as much.
constexpr double kThinRadius = 1e-9;

/// A flux, and the strength that is inside the surface.
struct SourceReading {
  double flux = 0, strength = 0;
};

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

SourceReading read_group(std::span<const ExtendedSource> group, const GaussSurface& surface) {
  const double tolerance = kFluxTolerance * gross_strength(group);
  if (tolerance == 0) return {};
  return with_form(group[0], [&]<class Form>(Form /*form*/) {
    if constexpr (std::is_same_v<Form, ShellForm>) {
      const GaussSurface seen = surface.grown(2 * kThinRadius * surface.size());
      return SourceReading{flux_of_shells(group, seen, 4 * pi * tolerance),
                           enclosed_strength_of_shells(group, seen, tolerance)};
    } else {
      return read_curve<Form>(group[0], surface);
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

void add_extended_flux(std::span<const ExtendedSource> sources, double coupling, const GaussSurface& surface,
                       const Progress& progress, GaussReading& reading) {
  if (surface.size() == 0) return;
  std::vector<ExtendedSource> sorted(sources.begin(), sources.end());
  const auto groups = sort_into_groups(sorted);
  std::vector<SourceReading> parts(groups.size());
  parallel_for(groups.size(), [&](std::size_t i) { parts[i] = read_group(groups[i], surface); },
               {.uneven = true, .progress = progress});
  for (const SourceReading& part : parts) {
    reading.flux += part.flux;
    reading.enclosed_charge += part.strength / coupling;
  }
  reading.noise += 10 * kFluxTolerance * 4 * pi * gross_strength(sources);
}

}  // namespace efield
