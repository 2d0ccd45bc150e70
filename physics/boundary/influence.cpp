#include "physics/boundary/influence.hpp"

#include <algorithm>
#include <numbers>

#include "kernels/field/cpu/panel_field.hpp"
#include "physics/boundary/element_means.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

/// A loop over this many means is worth threads.
constexpr std::size_t kMeansWorthThreads = 5000;

double free_strength_from(const ExtendedSource& flat, Sides sides, Double3 mean) {
  return sides.jump() * area_of(flat) * dot(normal_of(flat), mean) / (4 * std::numbers::pi);
}

}  // namespace

InfluenceFinder::InfluenceFinder(const BoundaryBasis& basis, const HalfSpace& mirror, ForceLaw law,
                                 bool has_dielectrics, std::size_t first_conductor)
    : basis_(basis),
      mirror_(mirror),
      law_(law),
      has_dielectrics_(has_dielectrics),
      strips_(basis.elements),
      panels_(basis.elements),
      flat_count_(std::ranges::count_if(basis.elements, is_flat)),
      shares_(neighbour_shares(basis, first_conductor)) {}

Influence InfluenceFinder::none() const {
  const std::size_t count = basis_.elements.size();
  return {std::vector<double>(count + StripColumns::kPadding),
          std::vector<double>(has_dielectrics_ ? count : 0)};
}

void InfluenceFinder::add_to_element(std::size_t index, const ExtendedSource& source, double wire_radius,
                                     Influence& sum) const {
  const ExtendedSource& element = basis_.elements[index];
  const Sides sides = basis_.sides[index];
  sum.potential[index] += mean_potential(element, source, wire_radius);
  if (!has_dielectrics_) return;
  if (index >= flat_count_) {
    const auto [outside, inside] = flux_through_round(element, source, wire_radius);
    sum.free[index] += sides.front * outside - sides.back * inside;
  } else if (sides.jump() != 0) {
    sum.free[index] += free_strength_from(element, sides, mean_field(element, source, wire_radius));
  }
}

// By reciprocity, the means over an element follow from its own field at the charge.
void InfluenceFinder::add_to_flat(std::span<const PointSource> charges, Influence& sum) const {
  PanelSamples samples(panels_);
  const auto add = [&](Double3 at, double strength) {
    if (law_ == ForceLaw::point) return add_each_panel(panels_, at, strength, samples);
    // The padding of the columns has no strength, so it adds nothing to the elements after the strips.
    add_strip_potentials(strips_, at, strength, sum.potential.data());
    for (std::size_t i = 0; i < flat_count_ && has_dielectrics_; ++i) {
      const ExtendedSource& strip = basis_.elements[i];
      if (basis_.sides[i].jump() != 0)
        sum.free[i] -= strength * free_strength_from(strip, basis_.sides[i],
                                                     StripForm::field(strip, at - strip.centre).field);
    }
  };
  for (const PointSource& charge : charges) {
    add(charge.position, charge.strength);
    if (mirror_.exists()) add(mirror_.reflected(charge.position), -charge.strength);
  }
  for (std::size_t i = 0; i < panels_.count(); ++i) {
    sum.potential[i] += samples.potential[i];
    if (has_dielectrics_)
      sum.free[i] -= free_strength_from(basis_.elements[i], basis_.sides[i], samples[i].field);
  }
}

// Gauss's law fixes the total. Panels miss it slightly, and a high permittivity would magnify that, so the
// panels with the most flux make up the difference.
void InfluenceFinder::conserve_flux(double missing, std::vector<double>& free) const {
  // A dielectric that stands on the plane has no elements there, so the total is not known.
  if (panels_.count() == 0 || !has_dielectrics_ || mirror_.exists()) return;
  for (const Surface& surface : basis_.surfaces)
    missing -= surface.first >= flat_count_ ? free[surface.first] : 0;
  double gross = 0;
  for (std::size_t i = 0; i < flat_count_; ++i)
    missing -= free[i], gross += basis_.sides[i].jump() != 0 ? std::abs(free[i]) : 0;
  for (std::size_t i = 0; i < flat_count_ && gross > 0; ++i)
    free[i] += basis_.sides[i].jump() != 0 ? missing * std::abs(free[i]) / gross : 0;
}

void InfluenceFinder::add_conserving(Influence part, double bound_strength, Influence& sum) const {
  conserve_flux(bound_strength, part.free);
  std::ranges::transform(part.potential, sum.potential, sum.potential.begin(), std::plus());
  std::ranges::transform(part.free, sum.free, sum.free.begin(), std::plus());
}

Influence InfluenceFinder::of_element(std::size_t index) const {
  const ExtendedSource& own = basis_.elements[index];
  Influence influence = none();
  std::size_t first = is_symmetric() ? index : 0;
  if (own.kind == ExtendedSource::Kind::panel)
    add_to_flat(nodes_of_panel(own), influence), first = flat_count_;
  const ExtendedSource image = mirror_.image_of(own);
  for (std::size_t i = first; i < basis_.elements.size(); ++i) {
    add_to_element(i, own, 0, influence);
    if (mirror_.exists()) add_to_element(i, image, 0, influence);
  }
  if (has_dielectrics_ && index < flat_count_) influence.free[index] += basis_.sides[index].mean();
  for (const auto [neighbour, share] : shares_[index]) {
    const double moved = 0.5 * std::abs(basis_.sides[index].jump()) * share;
    influence.free[neighbour] += moved, influence.free[index] -= moved;
  }
  conserve_flux(1, influence.free);
  return influence;
}

void InfluenceFinder::add_sources(std::span<const ExtendedSource> sources, double free_strength,
                                  double wire_radius, Influence& sum) const {
  Influence part = none();
  const auto add = [&](std::size_t i) {
    for (const ExtendedSource& source : sources) {
      add_to_element(i, source, wire_radius, part);
      if (mirror_.exists()) add_to_element(i, mirror_.image_of(source), wire_radius, part);
    }
  };
  parallel_for(basis_.elements.size(), add,
               {.threaded = basis_.elements.size() * sources.size() > kMeansWorthThreads});
  for (const ExtendedSource& source : sources) free_strength -= source.strength;
  add_conserving(std::move(part), -free_strength, sum);
}

void InfluenceFinder::add_charges(std::span<const PointSource> charges, double free_strength,
                                  Influence& sum) const {
  Influence part = none();
  if (flat_count_ > 0) add_to_flat(charges, part);
  const auto add = [&](std::size_t round) {
    const std::size_t i = flat_count_ + round;
    const ExtendedSource& element = basis_.elements[i];
    const auto add_one = [&](const PointSource& charge) {
      if (has_dielectrics_) return add_to_element(i, as_source(charge, law_), 0, part);
      part.potential[i] += charge.strength * field_of(element, charge.position - element.centre, 0).potential;
    };
    for (const PointSource& charge : charges) {
      add_one(charge);
      if (mirror_.exists()) add_one({mirror_.reflected(charge.position), -charge.strength});
    }
  };
  const std::size_t round = basis_.elements.size() - flat_count_;
  parallel_for(round, add, {.threaded = round * charges.size() > kMeansWorthThreads});
  for (const PointSource& charge : charges) free_strength -= charge.strength;
  add_conserving(std::move(part), -free_strength, sum);
}

}  // namespace efield
