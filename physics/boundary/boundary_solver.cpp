#include "physics/boundary/boundary_solver.hpp"

#include <algorithm>

#include "kernels/field/cpu/extended_field.hpp"
#include "physics/boundary/mutual_potential.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

/// About how many images of images the charges may have in all. Each is one more source for every pixel.
constexpr std::size_t kMostReflections = 6000;
/// A loop over this many mutual potentials is worth threads.
constexpr std::size_t kMeansWorthThreads = 5000;

}  // namespace

BoundarySolver::Ptr BoundarySolver::make(const Bodies& bodies, const BodyTopology& topology, ForceLaw law,
                                         Refinement refinement) {
  // Strips leave this many elements for each round surface, but take at least half of all.
  constexpr std::size_t kKeptPerRoundSurface = 24;
  std::size_t kept = 0;
  for (std::size_t i = topology.first_conductor(); i < bodies.size(); ++i)
    kept += kKeptPerRoundSurface * bodies[i].shape.outline().circles.size();
  auto basis = mesh_sides(bodies, refinement, kMaxElements - std::min(kept, kMaxElements / 2));
  if (!basis) return nullptr;
  add_round_elements(bodies, law, refinement, *basis);
  return std::make_shared<const BoundarySolver>(bodies, topology, law, std::move(refinement),
                                                std::move(*basis));
}

BoundarySolver::BoundarySolver(const Bodies& bodies, const BodyTopology& topology, ForceLaw law,
                               Refinement refinement, ConductorBasis basis)
    : refinement_(std::move(refinement)),
      round_(bodies, law),
      system_(std::move(basis), topology, law),
      strips_(system_.basis().elements) {}

Refinement BoundarySolver::refinement_for(std::span<const PointSource> charges, double radius) const {
  // Distant charges take some dozens of elements on each surface. That pays on a few surfaces, if there are
  // hundreds of charges, and on many only when the images get out of hand.
  const std::size_t surfaces = std::ranges::count(round_.all(), false, &RoundSurface::inner);
  const bool few_surfaces = surfaces > 0 && surfaces <= 8;
  return {.near_charges = find_refinements(basis().elements, charges, radius),
          .many_charges = few_surfaces ? charges.size() > 400 : charges.size() * surfaces > 20'000};
}

BoundaryLoad BoundarySolver::load_of(std::span<const ExtendedSource> charged, double radius,
                                     const AppliedFields& applied) const {
  const std::vector<ExtendedSource>& elements = basis().elements;
  BoundaryLoad load{std::vector<double>(elements.size() + StripColumns::kPadding)};
  const auto impose = [&](std::size_t i) {
    const ExtendedSource& element = elements[i];
    const bool is_strip = element.kind == ExtendedSource::Kind::strip;
    load.imposed[i] = applied.at(element.centre + (is_strip ? Double3{} : element.arm)).electric.potential;
    for (const ExtendedSource& body : charged) load.imposed[i] += mean_potential(element, body, radius);
  };
  parallel_for(elements.size(), impose, {.threaded = charged.size() > 4});
  for (const ExtendedSource& body : charged) load.strength += body.strength;
  add_images_of(applied.at({}).electric.field, round_, load.images);
  add_images_of(charged, round_, load.images);
  impose_images(0, load);
  return load;
}

void BoundarySolver::add_charges(std::span<const PointSource> charges, double radius,
                                 BoundaryLoad& load) const {
  const std::vector<ExtendedSource>& elements = basis().elements;
  const std::size_t strips = std::ranges::count(elements, ExtendedSource::Kind::strip, &ExtendedSource::kind);
  const ImageLimits limits{kMostReflections / std::max<std::size_t>(2 * charges.size(), 1),
                           refinement_.many_charges};
  const std::size_t first_image = load.images.size();
  for (const PointSource& charge : charges) {
    load.strength += charge.strength;
    // The padding of the columns has no strength, so it adds nothing to the elements after the strips.
    if (strips > 0) add_strip_potentials(strips_, charge.position, charge.strength, load.imposed.data());
    add_images_of(charge, radius, round_, limits, load.images);
  }
  const auto impose = [&](std::size_t index) {
    const ExtendedSource& element = elements[strips + index];
    for (const PointSource& charge : charges)
      load.imposed[strips + index] +=
          charge.strength * field_of(element, charge.position - element.centre, 0).potential;
  };
  const std::size_t round = elements.size() - strips;
  parallel_for(round, impose, {.threaded = round * charges.size() > kMeansWorthThreads});
  impose_images(first_image, load);
}

void BoundarySolver::impose_images(std::size_t first, BoundaryLoad& load) const {
  const std::vector<ExtendedSource>& elements = basis().elements;
  const std::span images = std::span(load.images).subspan(first);
  for (const ImageCharge& image : images) load.strength += image.source.strength;
  const auto impose = [&](std::size_t i) {
    for (const ImageCharge& image : images) load.imposed[i] += mutual_potential(elements[i], image.source);
  };
  parallel_for(elements.size(), impose, {.threaded = elements.size() * images.size() > kMeansWorthThreads});
}

}  // namespace efield
