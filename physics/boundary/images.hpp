// The method of images: the charge that a source induces on grounded or dielectric spheres or cylinders, in
// closed form. Galerkin's equations correct whatever these functions leave out, so they may stop short.
#pragma once

#include <span>
#include <vector>

#include "physics/boundary/round_surfaces.hpp"

namespace efield {

/// An image charge, and the index of the body that carries it among the bodies.
struct ImageCharge {
  ExtendedSource source;
  std::size_t body;
};

/// With Refinement::many_charges, a charge gets no image whose pole is within this fraction of the radius.
inline constexpr double kDeepPole = 0.5;

struct ImageLimits {
  std::size_t reflections;  ///< The most images of images, for each pair of surfaces.
  bool skips_deep = false;  ///< Whether to leave out the images within kDeepPole.
};

/// Appends a charge's image in each surface that borders its region, and the reflections of those images in
/// close neighbours. A charge within half its `radius` of a surface is treated as being at that distance.
void add_images_of(const PointSource& charge, double radius, const RoundSurfaces& surfaces,
                   ImageLimits limits, std::vector<ImageCharge>& images);

/// Appends the images of a uniform field: on each outermost surface, four that form a dipole to within 1e-5.
void add_images_of(Double3 uniform_field, const RoundSurfaces& surfaces, std::vector<ImageCharge>& images);

/// Whether add_images_of() gives this charged body images in this surface.
bool is_imaged(const ExtendedSource& body, const RoundSurface& surface);

/// Appends the images of the rods and rings that come close to a sphere, as those of points along them.
void add_images_of(std::span<const ExtendedSource> bodies, const RoundSurfaces& surfaces,
                   std::vector<ImageCharge>& images);

}  // namespace efield
