#include <complex>

#include "kernels/field/cpu/extended_field.hpp"
#include "physics/boundary/boundary_solver.hpp"
#include "physics/conversions.hpp"
#include "physics/quadrature.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

using Complex = std::complex<double>;

/// The mean of ln |z - w| over two segments with complex half-lengths u and v, in units of the offset between
/// their centres. In those units no difference z - w lies on the logarithm's branch cut.
double mean_logarithm(Complex u, Complex v) {
  if (std::norm(u) + std::norm(v) < 2.5e-3) {
    const Complex u2 = u * u, v2 = v * v;
    return -((u2 + v2) / 6.0 + (u2 * u2 + v2 * v2) / 20.0 + u2 * v2 / 6.0).real();
  }
  const auto twice_integrated = [](Complex z) {
    return std::norm(z) < 1e-30 ? 0 : z * z * (0.5 * std::log(z) - 0.75);
  };
  const Complex sum = twice_integrated(1.0 + u + v) - twice_integrated(1.0 + u - v) -
                      twice_integrated(1.0 - u + v) + twice_integrated(1.0 - u - v);
  return (sum / (4.0 * u * v)).real();
}

/// The potential of one strip of unit strength, averaged over the other. The strips must not cross.
double between_strips(const ExtendedSource& a, const ExtendedSource& b) {
  const Complex offset(a.centre.x - b.centre.x, a.centre.y - b.centre.y);
  const double distance2 = std::norm(offset);
  if (distance2 == 0) return 3 - 2 * std::log(2 * a.radius);
  // A strip beside a far longer one is treated as a point, since the closed form would lose precision.
  if (a.radius < 1e-6 * b.radius) return StripForm::field(b, a.centre - b.centre).potential / b.strength;
  if (b.radius < 1e-6 * a.radius) return between_strips(b, a);
  const auto half = [&](const ExtendedSource& strip) {
    return strip.radius / distance2 * Complex(strip.arm.x, strip.arm.y) * std::conj(offset);
  };
  return -std::log(distance2) - 2 * mean_logarithm(half(a), half(b));
}

class StripSolver final : public BoundarySolver {
 public:
  using System = std::shared_ptr<const ConductorSystem>;

  StripSolver(Bodies bodies, std::size_t first_conductor, System unrefined, System system,
              std::vector<LocalRefinement> refinements)
      : bodies_(std::move(bodies)),
        first_conductor_(first_conductor),
        unrefined_(std::move(unrefined)),
        system_(std::move(system)),
        refinements_(std::move(refinements)),
        strips_(system_->basis().elements) {}

  /// Null if the mesh would be too large.
  static System factorise(const Bodies& bodies, std::size_t first_conductor,
                          std::span<const LocalRefinement> refinements) {
    auto basis = mesh_boundaries(bodies, refinements);
    if (!basis) return nullptr;
    return std::make_shared<const ConductorSystem>(std::move(*basis), first_conductor, ForceLaw::line,
                                                   between_strips);
  }

  [[nodiscard]] const ConductorSystem& system() const override { return *system_; }

  [[nodiscard]] std::optional<Fault> fault_with(const World& /*world*/, std::size_t sources) const override {
    if (sources <= kMostSourcesWithConductors) return std::nullopt;
    return too_many_sources(kMostSourcesWithConductors);
  }

  [[nodiscard]] Ptr refined_near(std::span<const PointSource> charges, double radius) const override {
    std::vector<LocalRefinement> wanted = find_refinements(unrefined_->basis().elements, charges, radius);
    if (wanted == refinements_) return shared_from_this();
    const System finer = wanted.empty() ? nullptr : factorise(bodies_, first_conductor_, wanted);
    return std::make_shared<const StripSolver>(bodies_, first_conductor_, unrefined_,
                                               finer && finer->is_factorised() ? finer : unrefined_,
                                               std::move(wanted));
  }

  [[nodiscard]] BoundaryLoad load_of(std::span<const ExtendedSource> charged, double radius,
                                     const AppliedFields& applied) const override {
    BoundaryLoad load{.imposed = std::vector<double>(strips_.x.size()),
                      .image_strengths = std::vector<double>(bodies_.size() - first_conductor_)};
    const auto impose = [&](std::size_t i) {
      const ExtendedSource& strip = basis().elements[i];
      load.imposed[i] = applied.at(strip.centre).electric.potential;
      for (const ExtendedSource& body : charged) {
        load.imposed[i] +=
            0.5 * integrate(-1, 1, 1, [&](double share) {
              return field_of(body, strip.centre - body.centre + share * strip.radius * strip.arm, radius)
                  .potential;
            });
      }
    };
    parallel_for(basis().elements.size(), impose, {.threaded = charged.size() > 4});
    for (const ExtendedSource& body : charged) load.strength += body.strength;
    return load;
  }

  void add_charge(const PointSource& charge, double /*radius*/, BoundaryLoad& load) const override {
    load.strength += charge.strength;
    add_strip_potentials(strips_, charge.position, charge.strength, load.imposed.data());
  }

  [[nodiscard]] ExtendedSource screen_of(const PointSource& charge, double radius) const override {
    return {ExtendedSource::Kind::tube, true, charge.position, {}, radius, -charge.strength};
  }

  // The error is largest at the ends and the middles of the strips. Those points are projected onto the true
  // outline, because a circle's strips lie slightly off it.
  [[nodiscard]] std::vector<Double3> check_points(const Surface& surface) const override {
    std::vector<Double3> points;
    for (const ExtendedSource& strip : std::span(basis().elements).subspan(surface.first, surface.count)) {
      for (const Double3 near : {strip.centre, strip.centre + strip.radius * strip.arm})
        points.push_back(near - plain(bodies_[surface.body].shape.offset_to(to_glm(near))));
    }
    return points;
  }

 private:
  Bodies bodies_;
  std::size_t first_conductor_;
  System unrefined_, system_;
  std::vector<LocalRefinement> refinements_;
  StripColumns strips_;
};

}  // namespace

BoundarySolver::Ptr make_strip_solver(const Bodies& bodies, std::size_t first_conductor) {
  const StripSolver::System system = StripSolver::factorise(bodies, first_conductor, {});
  if (!system) return nullptr;
  return std::make_shared<const StripSolver>(bodies, first_conductor, system, system,
                                             std::vector<LocalRefinement>());
}

}  // namespace efield
