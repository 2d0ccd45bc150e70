// Chooses the shells (basis functions) of each sphere. The charge that neighbours induce on a sphere is a sum
// of shells whose poles are the Kelvin images of points on those neighbours. A pivoted Cholesky factorisation
// of the candidates' mutual energy matrix picks a small subset that spans them all.
#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <numbers>

#include "physics/boundary/conductor_basis.hpp"
#include "physics/boundary/spheres.hpp"
#include "physics/conversions.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

using std::numbers::pi;

constexpr std::size_t kMostPerSphere = 400;
/// Tolerances on the squared error, tried in order from the preferred to the loosest accepted.
constexpr std::array kTolerances{1e-9, 1e-8, 1e-7, 1e-6};

struct Candidate {
  Double3 pole;   ///< The offset from the sphere's centre, in radii.
  double weight;  ///< Scales the squared error. Low for poles that only a nearly touching charge needs.
  std::size_t mirror;
};

class Candidates {
 public:
  explicit Candidates(const Sphere& own) : own_(own) {}

  /// The first candidate has its pole at the centre.
  [[nodiscard]] const std::vector<Candidate>& list() const { return list_; }

  /// Adds the images of points on another sphere. `alone` means that no third source is near the two.
  void add_sphere(const Sphere& other, bool alone) {
    add_repeated_images(other);
    if (alone) return;
    const Double3 offset = other.centre - own_.centre;
    const double apparent2 = other.radius * other.radius / dot(offset, offset);
    const int count = static_cast<int>(std::clamp(500 * apparent2, 5.0, 120.0));
    constexpr double kDeep = 0.6;
    for (int i = 0; i < count; ++i) {
      const double z = (i + 0.5) / count, turn = 2 * pi * std::numbers::phi * i,
                   across = std::sqrt(1 - z * z);
      const Double3 out = other.radius * Double3{across * std::cos(turn), across * std::sin(turn), z};
      add_point(other.centre + out, 1e-3);
      add_point(other.centre + (other.inner ? 1 / kDeep : kDeep) * out, 1);
    }
  }

  /// Adds the images of `count` + 1 points on a wire, spaced most densely where it is nearest to the sphere.
  void add_wire(const Body& wire, int count) {
    const glm::dvec2 centre(own_.centre.x, own_.centre.y);
    const glm::dvec2 nearest = centre - glm::dvec2(wire.shape.offset_to({centre, 0}));
    const double reach = std::max(glm::distance(nearest, centre), own_.radius);
    const Outline curve = wire.shape.outline();
    for (int i = 0; i <= count; ++i) {
      const double share = 1.0 * i / count;
      glm::dvec2 point;
      if (!curve.circles.empty()) {
        const glm::dvec2 towards = nearest - curve.origin();
        const double angle =
            std::atan2(towards.y, towards.x) +
            2 * std::atan(std::min(1.0, reach / curve.radius()) * std::tan(0.999 * pi * (share - 0.5)));
        point = curve.origin() + curve.radius() * glm::dvec2(std::cos(angle), std::sin(angle));
      } else {
        const double back = -std::atan(glm::distance(nearest, curve.origin()) / reach);
        const double ahead = std::atan(glm::distance(nearest, curve.corners[1]) / reach);
        point = nearest + reach * std::tan(std::lerp(back, ahead, share)) *
                              glm::normalize(curve.corners[1] - curve.origin());
      }
      add_point({point.x, point.y, 0}, 0.1);
    }
  }

 private:
  void add_pole(Double3 pole, double weight) {
    pole = 1 / own_.radius * pole;
    if (!(dot(pole, pole) < 1 - 1e-9)) return;
    const std::size_t index = list_.size();
    list_.push_back({pole, weight, pole.z == 0 ? index : index + 1});
    if (pole.z != 0) list_.push_back({{pole.x, pole.y, -pole.z}, weight, index});
  }

  void add_point(Double3 point, double weight) { add_pole(own_.pole_for(point), weight); }

  /// Adds the images of both centres, reflected back and forth between the two spheres. These suffice for an
  /// isolated pair.
  void add_repeated_images(const Sphere& other) {
    const auto reflected = [](const Sphere& from, Double3 pole, const Sphere& in) {
      // Seen from inside a cavity, a uniform shell acts like a charge at infinity, whose image is the centre.
      if (from.inner && dot(pole, pole) == 0) return Double3{};
      return in.pole_for(from.centre + (from.inner ? from.inverted(pole) : pole));
    };
    for (Double3 pole : {Double3{}, reflected(other, {}, own_)}) {
      for (int round = 0; round < 400; ++round) {
        add_pole(pole, 1);
        const Double3 change = reflected(other, reflected(own_, pole, other), own_) - pole;
        if (!(dot(change, change) > 1e-12 * own_.radius * own_.radius)) break;
        pole = pole + change;
      }
    }
  }

  const Sphere& own_;
  std::vector<Candidate> list_{{{}, 1, 0}};
};

struct Choice {
  Double3 pole;
  double error;  ///< The worst squared error if this shell and all later ones are left out.
};

std::vector<Choice> in_order_of_need(const std::vector<Candidate>& candidates) {
  const ExtendedSource unit{ExtendedSource::Kind::shell, true, {}, {}, 1, 1};
  const auto energy = [&](std::size_t i, std::size_t j) {
    ExtendedSource shell = unit;
    shell.arm = candidates[i].pole;
    return ShellForm::field(shell, candidates[j].pole).potential;
  };
  std::vector<double> left(candidates.size());
  for (std::size_t i = 0; i < left.size(); ++i) left[i] = energy(i, i);
  std::vector<std::vector<double>> factors;
  std::vector<Choice> chosen;
  const auto take = [&](std::size_t pivot, double error) {
    std::vector<double> column(left.size());
    for (std::size_t i = 0; i < column.size(); ++i) column[i] = energy(pivot, i);
    for (const std::vector<double>& earlier : factors) {
      for (std::size_t i = 0; i < column.size(); ++i) column[i] -= earlier[pivot] * earlier[i];
    }
    const double scale = 1 / std::sqrt(left[pivot]);
    for (std::size_t i = 0; i < column.size(); ++i) column[i] *= scale, left[i] -= column[i] * column[i];
    factors.push_back(std::move(column));
    chosen.push_back({candidates[pivot].pole, error});
  };
  take(0, HUGE_VAL);
  while (chosen.size() <= kMostPerSphere) {
    std::size_t worst = 0;
    for (std::size_t i = 1; i < left.size(); ++i) {
      if (left[i] * candidates[i].weight > left[worst] * candidates[worst].weight) worst = i;
    }
    const double error = left[worst] * candidates[worst].weight;
    if (error <= kTolerances[0]) break;
    take(worst, error);
    // Poles are taken in pairs mirrored in z = 0, unless the second adds no more than rounding error.
    if (left[candidates[worst].mirror] > 0.01 * kTolerances[0]) take(candidates[worst].mirror, error);
  }
  return chosen;
}

std::vector<Choice> choose_for(const Sphere& own, const Spheres& spheres, const Bodies& bodies) {
  Candidates candidates(own);
  for (const Sphere& other : spheres.all()) {
    if (&other != &own && other.region == own.region)
      candidates.add_sphere(other, spheres.is_narrow(own.region));
  }
  const auto points_per_wire = static_cast<int>(std::clamp<std::size_t>(3000 / bodies.size(), 2, 100));
  for (const Body& wire : bodies) {
    if (!wire.is_conductor() && spheres.innermost(plain({wire.shape.outline().any_point(), 0})) == own.region)
      candidates.add_wire(wire, points_per_wire);
  }
  return in_order_of_need(candidates.list());
}

}  // namespace

std::optional<ConductorBasis> choose_shells(const Bodies& bodies) {
  const Spheres spheres(bodies);
  std::vector<std::vector<Choice>> choices(spheres.all().size());
  parallel_for(choices.size(),
               [&](std::size_t i) { choices[i] = choose_for(spheres.all()[i], spheres, bodies); },
               {.uneven = true});
  for (const double tolerance : kTolerances) {
    ConductorBasis basis;
    bool met = true;
    for (std::size_t i = 0; i < choices.size(); ++i) {
      const Sphere& sphere = spheres.all()[i];
      const std::size_t first = basis.elements.size();
      for (const Choice& choice : choices[i]) {
        if (choice.error > tolerance) basis.elements.push_back(sphere.shell(sphere.radius * choice.pole, 1));
      }
      basis.surfaces.push_back({sphere.body, sphere.inner, first, basis.elements.size() - first});
      met = met && basis.surfaces.back().count <= kMostPerSphere;
    }
    constexpr std::size_t kPreferredMaxElements = 500;
    if (met && basis.elements.size() <= (tolerance > kTolerances[1] ? kMaxElements : kPreferredMaxElements))
      return basis;
  }
  return std::nullopt;
}

}  // namespace efield
