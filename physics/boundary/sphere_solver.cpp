#include <numbers>

#include "physics/boundary/boundary_solver.hpp"
#include "physics/boundary/spheres.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

/// The potential of one shell, averaged over the other.
double between_shells(const ExtendedSource& a, const ExtendedSource& b) {
  // The larger shell's potential is harmonic inside the smaller shell, so its mean over the smaller equals
  // its value at the smaller's pole.
  if (a.radius < b.radius) return between_shells(b, a);
  return b.strength * ShellForm::field(a, b.centre - a.centre + b.arm).potential;
}

/// The mean of a charged body's potential over a shell of unit strength.
double mean_over(const ExtendedSource& shell, const ExtendedSource& body, double wire_radius) {
  const auto potential = [&](Double3 offset) {
    return field_of(body, shell.centre - body.centre + offset, wire_radius).potential;
  };
  const Double3 gap = offset_from(body, shell.centre);
  const double radius2 = shell.radius * shell.radius, arm2 = dot(shell.arm, shell.arm);
  if (dot(gap, gap) > radius2) return potential(shell.arm);
  // Seen from inside, a shell acts like a point charge at the Kelvin image of its pole.
  return arm2 == 0 ? body.strength / shell.radius
                   : std::sqrt(radius2 / arm2) * potential(radius2 / arm2 * shell.arm);
}

class SphereSolver final : public BoundarySolver {
 public:
  SphereSolver(const Bodies& bodies, std::size_t first_conductor, ConductorBasis shells)
      : first_conductor_(first_conductor),
        conductors_(bodies.size() - first_conductor),
        spheres_(bodies),
        system_(std::move(shells), first_conductor, ForceLaw::point, between_shells) {}

  [[nodiscard]] const ConductorSystem& system() const override { return system_; }

  [[nodiscard]] std::optional<Fault> fault_with(const World& world, std::size_t sources) const override {
    const std::size_t most = kMostSourcesWithConductors / conductors_;  // each charge has an image per sphere
    return sources <= most ? spheres_.narrow_gap_fault(world) : too_many_sources(most);
  }

  [[nodiscard]] BoundaryLoad load_of(std::span<const ExtendedSource> charged, double radius,
                                     const AppliedFields& applied) const override {
    BoundaryLoad load{.imposed = std::vector<double>(basis().elements.size()),
                      .image_strengths = std::vector<double>(conductors_)};
    const auto impose = [&](std::size_t i) {
      const ExtendedSource& shell = basis().elements[i];
      load.imposed[i] = applied.at(shell.centre + shell.arm).electric.potential;
      for (const ExtendedSource& body : charged) load.imposed[i] += mean_over(shell, body, radius);
    };
    parallel_for(load.imposed.size(), impose, {.threaded = charged.size() > 4});
    for (const ExtendedSource& body : charged) load.strength += body.strength;
    for (const Sphere& sphere : spheres_.all()) {
      std::vector<ExtendedSource> images;
      if (sphere.region == Sphere::kOutside)
        Spheres::add_images_of(applied.at(sphere.centre).electric.field, sphere, images);
      for (const ExtendedSource& image : images) add_image(image, sphere, load);
    }
    return load;
  }

  // Each sphere that borders the charge's region gets an exact Kelvin image, however close the charge is. The
  // shells account for the rest of the induced charge.
  void add_charge(const PointSource& charge, double radius, BoundaryLoad& load) const override {
    load.strength += charge.strength;
    const std::vector<ExtendedSource>& shells = basis().elements;
    for (std::size_t i = 0; i < shells.size(); ++i)
      load.imposed[i] +=
          charge.strength * ShellForm::field(shells[i], charge.position - shells[i].centre).potential;
    const int region = spheres_.innermost(charge.position);
    for (const Sphere& sphere : spheres_.all()) {
      if (sphere.region == region) add_image(Spheres::image_of(charge, radius, sphere), sphere, load);
    }
  }

  [[nodiscard]] ExtendedSource screen_of(const PointSource& charge, double radius) const override {
    return {ExtendedSource::Kind::shell, true, charge.position, {}, radius, -charge.strength};
  }

  // A Fibonacci lattice, which covers a sphere evenly.
  [[nodiscard]] std::vector<Double3> check_points(const Surface& surface) const override {
    const ExtendedSource& shell = basis().elements[surface.first];
    constexpr int kCount = 256;
    std::vector<Double3> points(kCount);
    for (int i = 0; i < kCount; ++i) {
      const double z = (2.0 * i + 1) / kCount - 1, across = std::sqrt(1 - z * z);
      const double angle = 2 * std::numbers::pi * std::numbers::phi * i;
      points[i] =
          shell.centre + shell.radius * Double3{across * std::cos(angle), across * std::sin(angle), z};
    }
    return points;
  }

 private:
  void add_image(const ExtendedSource& image, const Sphere& sphere, BoundaryLoad& load) const {
    const std::vector<ExtendedSource>& shells = basis().elements;
    for (std::size_t i = 0; i < shells.size(); ++i) load.imposed[i] += between_shells(shells[i], image);
    load.images.push_back(image);
    load.image_strengths[sphere.body - first_conductor_] += image.strength;
  }

  std::size_t first_conductor_, conductors_;
  Spheres spheres_;
  ConductorSystem system_;
};

}  // namespace

BoundarySolver::Ptr make_sphere_solver(const Bodies& bodies, std::size_t first_conductor) {
  auto shells = choose_shells(bodies);
  if (!shells) return nullptr;
  return std::make_shared<const SphereSolver>(bodies, first_conductor, std::move(*shells));
}

}  // namespace efield
