#include "physics/boundary/boundary_solver.hpp"

#include <algorithm>

#include "physics/boundary/element_means.hpp"

namespace efield {
namespace {

/// About how many images of images the charges may have in all. Each is one more source for every pixel.
constexpr std::size_t kMostReflections = 6000;

}  // namespace

BoundarySolver::Ptr BoundarySolver::make(const Bodies& bodies, const BodyTopology& topology,
                                         const Media& media, ForceLaw law, Refinement refinement) {
  RoundSurfaces round(bodies, media, law);
  // Flat elements leave this many for each round surface, but take at least half of all.
  constexpr std::size_t kKeptPerRoundSurface = 24;
  const std::size_t most = most_elements(law),
                    kept = std::min(kKeptPerRoundSurface * round.all().size(), most / 2);
  auto basis = (law == ForceLaw::line ? mesh_strips : mesh_panels)(bodies, media, refinement, most - kept);
  if (!basis) return nullptr;
  add_round_elements(bodies, round, refinement, *basis);
  return std::make_shared<const BoundarySolver>(topology, law, std::move(refinement), std::move(round),
                                                std::move(*basis), !media.is_uniform());
}

BoundarySolver::BoundarySolver(const BodyTopology& topology, ForceLaw law, Refinement refinement,
                               RoundSurfaces round, BoundaryBasis basis, bool has_dielectrics)
    : refinement_(std::move(refinement)),
      round_(std::move(round)),
      basis_(std::move(basis)),
      finder_(basis_, round_.mirror(), law, has_dielectrics, topology.first_conductor()),
      system_(basis_, finder_, topology, law,
              topology.plane() ? std::optional(topology.group_of(*topology.plane())) : std::nullopt) {}

Refinement BoundarySolver::refinement_for(std::span<const PointSource> charges, double radius) const {
  // Distant charges take some dozens of elements on each surface. That pays on a few surfaces, if there are
  // hundreds of charges, and on many only when the images get out of hand.
  const std::size_t surfaces = std::ranges::count(round_.all(), false, &RoundSurface::inner);
  const bool few_surfaces = surfaces > 0 && surfaces <= 8;
  return {.near_charges = find_refinements(basis().elements, charges, radius),
          .many_charges = few_surfaces ? charges.size() > 400 : charges.size() * surfaces > 20'000};
}

BoundaryLoad BoundarySolver::load_of(std::span<const ExtendedSource> charged, double free_strength,
                                     double radius, const AppliedFields& applied) const {
  BoundaryLoad load{finder_.none()};
  const Double3 uniform = applied.at({}).electric.field;
  for (std::size_t i = 0; i < basis_.elements.size(); ++i) {
    const ExtendedSource& element = basis_.elements[i];
    load.imposed.potential[i] =
        applied.at(element.centre + (is_flat(element) ? Double3{} : element.arm)).electric.potential;
    if (finder_.has_dielectrics())
      load.imposed.free[i] = basis_.sides[i].jump() * flux_of_uniform_field(element, uniform);
  }
  finder_.add_sources(charged, free_strength, radius, load.imposed);
  for (const ExtendedSource& source : charged)
    load.strength += source.kind == ExtendedSource::Kind::sheet ? 0 : source.strength;
  add_images_of(uniform, round_, load.images);
  add_images_of(charged, round_, load.images);
  impose_images(0, load);
  return load;
}

void BoundarySolver::add_charges(std::span<const PointSource> charges, double free_strength, double radius,
                                 BoundaryLoad& load) const {
  const ImageLimits limits{kMostReflections / std::max<std::size_t>(2 * charges.size(), 1),
                           refinement_.many_charges};
  const std::size_t first_image = load.images.size();
  const HalfSpace& mirror = round_.mirror();
  for (const PointSource& charge : charges) {
    load.strength += charge.strength;
    add_images_of(charge, radius, round_, limits, load.images);
    if (mirror.exists() && round_.innermost(charge.position) == RoundSurface::kOutside)
      add_images_of({mirror.reflected(charge.position), -charge.strength}, radius, round_, limits,
                    load.images);
  }
  finder_.add_charges(charges, free_strength, load.imposed);
  impose_images(first_image, load);
}

void BoundarySolver::impose_images(std::size_t first, BoundaryLoad& load) const {
  std::vector<ExtendedSource> sources;
  for (const ImageCharge& image : std::span(load.images).subspan(first))
    load.strength += sources.emplace_back(image.source).strength;
  if (!sources.empty()) finder_.add_sources(sources, 0, 0, load.imposed);
}

}  // namespace efield
