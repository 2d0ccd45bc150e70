#include "figure/scales.hpp"

#include <algorithm>
#include <cmath>

#include <iterator>
#include "figure/draw/display_list.hpp"
#include "physics/measure/energy.hpp"
#include "physics/space/region.hpp"
#include "scene/defaults.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr int kContoursEachSide = 8;

class Distribution {
 public:
  explicit Distribution(std::vector<double> values) : values_(std::move(values)) {
    std::ranges::sort(values_);
  }
  [[nodiscard]] double at(double share) const {
    return values_[static_cast<std::size_t>(share * static_cast<double>(values_.size() - 1))];
  }

 private:
  std::vector<double> values_;
};

/// Sample points from a low-discrepancy sequence. A regular grid could line up with a lattice of charges.
std::vector<Double3> sample_points(const Viewport& viewport, std::size_t count) {
  std::vector<Double3> points;
  for (std::size_t i = 1; i <= count; ++i) {
    const auto n = static_cast<double>(i);
    points.push_back(plain(viewport.to_world(
        viewport.size() * Point(std::fmod(n * 0.7548776662, 1.0), std::fmod(n * 0.5698402910, 1.0)))));
  }
  return points;
}

std::vector<Double3> sample_points(const Bounds& box, ForceLaw law, std::size_t count) {
  std::vector<Double3> points;
  for (std::size_t i = 0; i < count; ++i) {
    const glm::dvec3 share(even_sequence(i, 0.8191725134), even_sequence(i, 0.6710436067),
                           even_sequence(i, 0.5497004779));
    points.push_back(project_for_law(law, plain(box.low + share * box.size())));
  }
  return points;
}

std::size_t sample_count(const Sources& sources) {
  return std::clamp<std::size_t>(8'000'000 / sources.cost(), 100, 1500);
}

double typical_force(const SolvedWorld& solved) {
  const World& world = solved.world;
  if (world.charges.empty() || solved.fault) return 0;
  const std::size_t samples = std::clamp<std::size_t>(200'000 / world.charges.size(), 1, 32);
  std::vector<double> forces;
  for (std::size_t i = 0; i < world.charges.size(); i += world.charges.size() / samples + 1) {
    forces.push_back(glm::length(interaction_of(solved, i).force));
  }
  // The scale has a floor, or the rounding noise on charges in equilibrium would be magnified into arrows.
  const double one_pair = glm::length(
      pair_interaction(world.constants, world.charges[world.charges.size() - 1], world.charges[0]).force);
  const Charge& first = world.charges[0];
  const double outside =
      std::abs(first.q) * glm::length(world.uniform.field) + first.mass * std::abs(world.uniform.gravity);
  return std::max({Distribution(forces).at(0.8), 0.1 * one_pair, 0.5 * outside});
}

// Shaders work in float.
double within_float(double value) { return std::clamp(value, 1e-30, 1e36); }

/// Moves the middle of the colour map to one end of the potentials in view, if they would otherwise all get
/// about the same colour. The hue stays that of the charge that causes the offset.
void centre_potential(const Distribution& potentials, const SolvedWorld& solved, Scales& scales) {
  const double low = potentials.at(0.005), high = potentials.at(0.995), size = std::max(-low, high);
  // Under the line law V has no natural zero, and a net positive charge makes it negative far away.
  const double net = solved.field.law == ForceLaw::line ? solved.net_charge() : 0;
  const bool positive = (net != 0 ? net : high) > 0;
  const bool wrong_hue = positive ? high < 0 : low > 0;
  if (!(high > low) || (high - low > 0.5 * size && !wrong_hue)) return;
  constexpr double kFinestShare = 1e-4;  // the field is drawn in single precision
  const double spread = std::max(high - low, kFinestShare * size), step = round_down_125(0.1 * spread);
  scales.potential_centre = step * (positive ? std::floor(low / step) : std::ceil(high / step));
  scales.potential = round_up_125(within_float(spread));
  scales.linear_share = 0.5;
}

/// The ground lies below everything in view.
double fit_ground(const World& world, const View& view) {
  const double lowest = world.has_objects() ? (bounds_of(world).low.y - view.centre.y) / view.height : 0;
  return std::clamp(std::floor(20 * lowest - 1) / 20, -0.5, -0.3);
}

/// Chooses equal steps, such that the innermost surfaces hold about a two-hundredth of the region each.
void fit_surfaces(const Snapshot& snapshot, const Bounds& region, FieldEvaluator& evaluator, Scales& scales) {
  std::vector<double> potentials;
  for (const FieldSample& sample : evaluator.evaluate(
           snapshot.field, sample_points(region, snapshot.field.law, 2 * sample_count(snapshot.field))))
    potentials.push_back(sample.potential);
  const Distribution potential(potentials);
  const double low = potential.at(0.004), high = potential.at(0.996);
  if (!(high - low > 1e-3 * scales.contour_step)) return;
  const bool has_one_sign = low * high > 0;
  scales.contour_step = round_up_125((high - low) / (has_one_sign ? 8 : 11));
  scales.contour_centre = scales.contour_step * std::round(0.5 * (low + high) / scales.contour_step);
  // Round a net charge, the outermost surfaces would show only in the region's corners.
  scales.surface_low = has_one_sign && low > 0 ? potential.at(0.45) : low;
  scales.surface_high = has_one_sign && low < 0 ? potential.at(0.55) : high;
}

bool within_factor(double a, double b, double factor) { return a <= b * factor && b <= a * factor; }

/// Whether the field crosses a plane at right angles at all these points of it, as it does midway between
/// opposite charges.
bool is_equipotential(std::span<const FieldSample> samples, glm::dvec3 normal, double size) {
  double across = 0;
  for (const FieldSample& sample : samples)
    across += std::abs(glm::dot(to_glm(sample.field), normal)) / static_cast<double>(samples.size());
  const auto [lowest, highest] = std::ranges::minmax(samples, {}, &FieldSample::potential);
  return highest.potential - lowest.potential < 1e-3 * across * size;
}

Scales fit_to_slice(const Snapshot& snapshot, const Viewport& viewport, FieldEvaluator& evaluator) {
  const Sources& sources = snapshot.field;
  Scales scales;
  if (const double force = typical_force(snapshot); force > 1e-250) scales.force = round_up_125(0.7 * force);
  if (sources.empty()) return scales;
  std::vector<Double3> points = sample_points(viewport, sample_count(sources));
  const Axes axes = viewport.view.slice.axes();
  std::vector<FieldSample> samples = evaluator.evaluate(sources, points);
  // All that such a slice has of V or E is rounding error, so the scales come from the space round it.
  scales.slice_is_level = is_equipotential(samples, axes.towards, viewport.view.height);
  if (scales.slice_is_level) {
    points = sample_points(region_of(viewport.view, glm::dvec3(0.5)), sources.law, points.size());
    samples = evaluator.evaluate(sources, points);
  }
  std::vector<double> signed_potentials, potentials, strengths, fluxes;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    // The field in a shielded region is only the solver's error.
    if (snapshot.boundary.shielded_potential(to_glm(points[i]))) continue;
    signed_potentials.push_back(samples[i].potential);
    potentials.push_back(std::abs(samples[i].potential));
    const glm::dvec3 field = axes.to_local(to_glm(samples[i].field));
    strengths.push_back(std::hypot(field.x, field.y));
    fluxes.push_back(strengths.back() * snapshot.boundary.media.at(to_glm(points[i])));
  }
  if (strengths.empty()) {
    // The sources' own potential keeps the range clear of the solver's error, where every conductor is
    // grounded.
    double largest = 0.01 * sources.extended->largest_strength() /
                     (sources.law == ForceLaw::line ? 1 : viewport.view.height);
    for (const ConductorState& conductor : snapshot.boundary.conductors)
      largest = std::max(largest, std::abs(conductor.potential));
    scales.potential = scales.contour_step = round_up_125(within_float(2 * largest));
    scales.field_low = round_up_125(within_float(
        std::max(1e4 * std::hypot(samples[0].field.x, samples[0].field.y), largest / viewport.view.height)));
    scales.field_high = 100 * scales.field_low;
    return scales;
  }
  const Distribution potential(potentials), signed_potential(signed_potentials), strength(strengths);
  scales.potential = round_up_125(within_float(1.15 * potential.at(0.995)));
  // Around a net charge V is nowhere small, so the linear range is widened to keep the whole picture from
  // being tinted.
  scales.linear_share = std::clamp(round_down_125(3 * potential.at(0.5) / scales.potential + 0.05), 0.1, 0.5);
  centre_potential(signed_potential, snapshot, scales);
  scales.field_high = round_up_125(within_float(1.5 * strength.at(0.995)));
  scales.field_low = round_down_125(std::clamp(
      0.4 * strength.at(0.02), scales.field_high * (snapshot.boundary.conductors.empty() ? 1e-5 : 1e-3),
      scales.field_high / 50));
  if (strength.at(0.995) > 0)
    scales.flux_ratio = round_down_125(Distribution(fluxes).at(0.995) / strength.at(0.995));
  const double spread = signed_potential.at(0.95) - signed_potential.at(0.05);
  scales.contour_step =
      round_up_125(std::max(spread / 9, 1e-7 * (scales.potential + std::abs(scales.potential_centre))));
  scales.contour_centre = scales.contour_step * std::round(signed_potential.at(0.5) / scales.contour_step);
  return scales;
}

}  // namespace

double round_up_125(double value) { return 1 / round_down_125(1 / value); }

double thermal_level(const Constants& constants) {
  constexpr double kThermalVoltage = 0.025693, kWater = 78.4;
  return kThermalVoltage * (constants.permittivity == 1 ? kWater : 1);
}

Scales fit_scales(const Snapshot& snapshot, const Viewport& viewport, FieldEvaluator& evaluator) {
  const View& view = viewport.view;
  Scales scales = fit_to_slice(snapshot, {view.face_on(), viewport.width, viewport.height}, evaluator);
  if (view.is_flat()) return scales;
  scales.reach = fit_reach(snapshot.world, view);
  scales.ground = fit_ground(snapshot.world, view);
  if (view.camera.mode == ViewMode::space && !snapshot.field.empty())
    fit_surfaces(snapshot, region_of(view, scales.reach), evaluator, scales);
  return scales;
}

Scales Scales::overridden(const Display& display) const {
  Scales scales = *this;
  scales.potential = within_float(display.potential_range.value_or(potential));
  if (display.potential_range) scales.potential_centre = 0;
  scales.field_high = within_float(display.field_range.value_or(field_high));
  if (display.field_range) scales.field_low = scales.field_high / 1000;
  scales.contour_step = display.contour_step.value_or(contour_step);
  return scales;
}

std::vector<double> Scales::contour_levels() const {
  std::vector<double> levels;
  const double middle = std::round(contour_centre / contour_step);
  for (int i = -kContoursEachSide; i <= kContoursEachSide; ++i) levels.push_back((middle + i) * contour_step);
  return levels;
}

std::vector<double> Scales::surface_levels(const World& world) const {
  if (world.is_molecule()) return {-thermal_level(world.constants), thermal_level(world.constants)};
  // Where V tends to zero far away, that level is an endless sheet which hides the others.
  const bool zero_is_special = world.constants.law == ForceLaw::point && world.uniform.field == glm::dvec2(0);
  std::vector<double> levels = contour_levels();
  std::erase_if(levels, [&](double level) {
    return level <= surface_low || level >= surface_high || (level == 0 && zero_is_special);
  });
  constexpr std::size_t kMost = 6;
  while (levels.size() > kMost)
    levels.erase(std::abs(levels.front()) > std::abs(levels.back()) ? levels.begin() : levels.end() - 1);
  return levels;
}

bool Scales::close_to(const Scales& fitted) const {
  constexpr double kFactor = 2.6;  // one step of the 1-2-5 series
  return slice_is_level == fitted.slice_is_level && reach == fitted.reach && ground == fitted.ground &&
         (surface_high > surface_low) == (fitted.surface_high > fitted.surface_low) &&
         std::abs(surface_low - fitted.surface_low) <= contour_step &&
         std::abs(surface_high - fitted.surface_high) <= contour_step &&
         within_factor(potential, fitted.potential, kFactor) &&
         std::abs(potential_centre - fitted.potential_centre) <= 0.3 * potential &&
         within_factor(field_high, fitted.field_high, kFactor) &&
         within_factor(field_low, fitted.field_low, kFactor * kFactor) &&
         within_factor(flux_ratio, fitted.flux_ratio, kFactor) &&
         within_factor(contour_step, fitted.contour_step, kFactor) &&
         std::abs(contour_centre - fitted.contour_centre) <= 3 * contour_step &&
         within_factor(force, fitted.force, kFactor * kFactor);
}

double FieldImage::share(double value) const {
  if (shading == Shading::potential)
    return 0.5 + 0.5 * std::asinh((value - centre) / low) / std::asinh(high / low);
  return std::log(value / low) / std::log(high / low);
}

}  // namespace efield
