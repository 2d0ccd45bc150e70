// Chooses the elements of each sphere or cylinder. The charge that neighbours induce on it is a sum of the
// images of points on those neighbours. A pivoted Cholesky factorisation of the candidates' mutual energy
// matrix picks a small subset that spans them all.
#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <numbers>

#include "physics/bodies/contact.hpp"
#include "physics/bodies/passage.hpp"
#include "physics/boundary/images.hpp"
#include "physics/boundary/mesh/basis.hpp"
#include "physics/conversions.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

using std::numbers::pi;

constexpr std::size_t kMostPerSurface = 400;
/// Tolerances on the squared error, relative to a neighbour's charge: the usual one, and that for a basis
/// which has been found wanting.
constexpr double kUsualTolerance = 1e-9, kFinestTolerance = 1e-15;
/// A pole that adds less than this to those before it would spoil the factorisation.
constexpr double kLeastPivot = 1e-11;
/// Where conductors touch, the field dies away into the crevice, so no pole need be shallower than this many
/// radii of the smaller one.
constexpr double kLeastDepthAtContact = 0.04;

struct Candidate {
  Double3 pole;   ///< The offset from the centre, in radii.
  double weight;  ///< Scales the squared error. Low for poles that only a nearly touching charge needs.
  std::size_t mirror;
};

/// Directions that cover a circle, or the half of a sphere above z = 0, evenly.
Double3 spread_direction(ForceLaw law, int index, int count) {
  const bool flat = law == ForceLaw::line;
  const double z = flat ? 0 : (index + 0.5) / count, across = std::sqrt(1 - z * z);
  const double turn = 2 * pi * index * (flat ? 1.0 / count : std::numbers::phi);
  return {across * std::cos(turn), across * std::sin(turn), z};
}

bool is_on(const RoundSurface& surface, const LocalRefinement& refinement) {
  return surface.gap_to(plain(refinement.at)) <= refinement.distance;
}

/// Adds candidate poles to a list, for what one face of a conductor sees.
class CandidateFinder {
 public:
  CandidateFinder(const RoundSurface& own, std::vector<Candidate>& list) : own_(own), list_(list) {}

  /// Adds the images of points on another round surface. `alone` means that no third body is near the two.
  void add_round(const RoundSurface& other, bool alone) {
    const double least_gap =
        own_.touches(other) ? kLeastDepthAtContact * std::min(own_.radius, other.radius) : 0;
    add_repeated_images(other, least_gap);
    if (alone && least_gap == 0) return;
    // A far larger body has its images at the centre, too close together to span its nearly uniform field.
    if (least_gap > 0 && own_.radius < 0.1 * other.radius) add_deep_poles();
    // However small a body is, it looks large from where it touches.
    const bool is_small_at_contact = least_gap > 0 && other.radius < 0.1 * own_.radius;
    const double apparent =
        is_small_at_contact ? 0.5 : other.radius / glm::length(to_glm(other.centre - own_.centre));
    const int count = own_.law == ForceLaw::line
                          ? 4 * static_cast<int>(std::clamp(25 * apparent, 1.0, 16.0))
                          : static_cast<int>(std::clamp(500 * apparent * apparent, 5.0, 120.0));
    constexpr double kDeep = 0.6;
    for (int i = 0; i < count; ++i) {
      const Double3 out = other.radius * spread_direction(own_.law, i, count);
      add_point(other.centre + out, 1e-3, least_gap);
      add_point(other.centre + (other.inner ? 1 / kDeep : kDeep) * out, 1, least_gap);
    }
  }

  /// Adds the images of points along an outline, which lie closer where it is nearer, down to `spacing` times
  /// the gap. `least_gap` keeps the poles from the surface, if images already deal with the nearest parts.
  void add_outline(const Outline& outline, double spacing, double least_gap) {
    for (const Side& side : outline.sides()) {
      add_curve([&](double share) { return side.at(share); }, side.length(), 0, 1, spacing, least_gap);
      add_point(plain({side.from, 0}), 0.1, least_gap);
      add_point(plain({side.to, 0}), 0.1, least_gap);
    }
    for (const Circle& circle : outline.circles) {
      const auto place = [&](double share) {
        return circle.centre + circle.radius * glm::dvec2(std::cos(2 * pi * share), std::sin(2 * pi * share));
      };
      for (const double from : {0.0, 0.25, 0.5, 0.75})
        add_curve(place, 2 * pi * circle.radius, from, from + 0.25, spacing, least_gap);
    }
  }

  /// Adds a cluster of poles below a place where the boundary condition was missed.
  void add_refinement(const LocalRefinement& refinement) {
    const glm::dvec3 offset = refinement.at - to_glm(own_.centre);
    const double width = std::min(refinement.distance, 0.2 * own_.radius);
    if (glm::length(offset) == 0) return;
    const glm::dvec3 out = glm::normalize(offset);
    const glm::dvec3 along = out.z * out.z < 0.9 ? glm::normalize(glm::dvec3(-out.y, out.x, 0))
                                                 : glm::normalize(glm::dvec3(out.z, 0, -out.x));
    const glm::dvec3 across = own_.law == ForceLaw::line ? glm::dvec3(0) : glm::cross(out, along);
    // They come last, so that they take no room from the poles that neighbours need.
    constexpr double kSmallResidual = 1e-12;
    for (const double depth : {width, 2 * width, 4 * width}) {
      for (const glm::dvec3 step : {glm::dvec3(0), along, -along, across, -across})
        add_pole(plain((own_.radius - depth) * glm::normalize(own_.radius * out + 0.7 * depth * step)),
                 kSmallResidual);
    }
  }

  /// Adds the images of points all over a body in space, and of more around its nearest one.
  void add_surface(const Shape& shape, double least_gap) {
    const std::vector<glm::dvec3> points = surface_points(shape);
    for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / 150)
      add_point(plain(points[i]), 0.01, least_gap);
    const glm::dvec3 centre = to_glm(own_.centre), nearest = centre - shape.offset_to(centre);
    const double gap = std::max(own_.gap_to(plain(nearest)), least_gap);
    constexpr int kCount = 60;
    for (int i = 0; i < kCount; ++i) {
      const double distance = std::sqrt(gap * (gap + own_.radius)) * 3 * i / kCount;
      const glm::dvec3 beside =
          nearest + distance * to_glm(spread_direction(own_.law, i * 37 % kCount, kCount));
      add_point(plain(beside - shape.offset_to(beside)), 0.01, least_gap);
    }
  }

  /// Adds poles that span the answer to a smooth field, whatever makes it.
  void add_low_orders() {
    for (const auto& [depth, count] : {std::pair{0.02, 8}, {0.15, 16}}) {
      for (int i = 0; i < count; ++i)
        add_pole(depth * own_.radius * spread_direction(own_.law, i, count), 1e3);
    }
  }

  void add_charge(Double3 point) { add_point(point, 1e3); }

  /// Adds poles that span the images of all distant charges.
  void add_deep_poles() {
    constexpr int kCount = 64;
    for (int i = 0; i < kCount; ++i)
      add_pole(kDeepPole * own_.radius * spread_direction(own_.law, i, kCount), 1);
  }

 private:
  void add_pole(Double3 pole, double weight) {
    pole = 1 / own_.radius * pole;
    if (!(dot(pole, pole) < 1 - 1e-9)) return;
    const std::size_t index = list_.size();
    list_.push_back({pole, weight, pole.z == 0 ? index : index + 1});
    if (pole.z != 0) list_.push_back({{pole.x, pole.y, -pole.z}, weight, index});
  }

  void add_point(Double3 point, double weight, double least_gap = 0) {
    const Double3 pole = own_.pole_for(point);
    add_pole(std::min(1.0, (own_.radius - least_gap) / glm::length(to_glm(pole))) * pole, weight);
  }

  template <class Place>
  void add_curve(const Place& place, double length, double from, double to, double spacing,
                 double least_gap) {
    const double middle = 0.5 * (from + to);
    const Double3 point = plain({place(middle), 0});
    add_point(point, 0.1, least_gap);
    const double gap = std::max({own_.gap_to(point), least_gap, 2e-3 * own_.radius});
    if (length * (middle - from) <= spacing * gap) return;
    add_curve(place, length, from, middle, spacing, least_gap);
    add_curve(place, length, middle, to, spacing, least_gap);
  }

  /// Adds the images of both centres, reflected back and forth between the two surfaces. These suffice for an
  /// isolated pair.
  void add_repeated_images(const RoundSurface& other, double least_gap) {
    const auto reflected = [](const RoundSurface& from, Double3 pole, const RoundSurface& in) {
      // Seen from inside a cavity, an even charge acts like one at infinity, whose image is the centre.
      if (from.inner && dot(pole, pole) == 0) return Double3{};
      return in.pole_for(from.centre + (from.inner ? from.inverted(pole) : pole));
    };
    const double smaller = std::min(own_.radius, other.radius);
    for (Double3 pole : {Double3{}, reflected(other, {}, own_)}) {
      for (int round = 0; round < 400 && glm::length(to_glm(pole)) < own_.radius - least_gap; ++round) {
        add_pole(pole, 1);
        const Double3 change = reflected(other, reflected(own_, pole, other), own_) - pole;
        if (!(dot(change, change) > 1e-12 * smaller * smaller)) break;
        pole = pole + change;
      }
    }
  }

  const RoundSurface& own_;
  std::vector<Candidate>& list_;
};

void add_body_candidates(const Body& body, const RoundSurface& own, const Bodies& bodies,
                         CandidateFinder& finder) {
  if (const auto* ball = body.shape.as<Ball>()) {
    // Round conductors and dielectrics are among the surfaces.
    if (body.is_charged()) finder.add_charge(plain(ball->centre));
    return;
  }
  if (body.shape.is<Plane>()) return finder.add_low_orders();
  const bool touches = contact_between(body, bodies[own.body], own.law) != Contact::apart;
  const double at_contact = touches ? kLeastDepthAtContact * std::min(own.radius, 0.5 * body.size()) : 0;
  const bool imaged = body.is_charged() && is_imaged(body.shape.sources(own.law, 1)[0], own);
  if (!body.shape.is_flat()) return finder.add_surface(body.shape, imaged ? 0.2 * own.radius : at_contact);
  // Many bodies span each other's images, so each needs fewer points.
  const double spacing = std::clamp(0.01 * static_cast<double>(bodies.size()), 0.15, 2.0);
  finder.add_outline(body.shape.outline(), spacing, imaged ? 0.2 * own.radius : at_contact);
}

void add_candidates(const RoundSurface& own, const RoundSurfaces& surfaces, const Bodies& bodies,
                    const Refinement& refinement, std::vector<Candidate>& list) {
  CandidateFinder finder(own, list);
  const HalfSpace& mirror = surfaces.mirror();
  for (RoundSurface other : surfaces.all()) {
    if (other.region != own.region) continue;
    // A dielectric lets through the field of what is beyond it.
    const bool is_open = own.is_interface || other.is_interface;
    const bool is_concentric = norm(other.centre - own.centre) == 0;
    if (!is_concentric || other.radius != own.radius) {
      finder.add_round(
          other, is_open ? is_concentric && refinement.at_errors.empty() : surfaces.is_narrow(own.region));
      if (is_open) finder.add_low_orders();
    }
    other.centre = mirror.reflected(other.centre);
    if (mirror.exists() && own.region == RoundSurface::kOutside) finder.add_round(other, false);
  }
  for (const Body& body : bodies) {
    if (surfaces.region_of(body) == own.region) add_body_candidates(body, own, bodies, finder);
  }
  std::vector<LocalRefinement> on_own;
  std::ranges::copy_if(refinement.at_errors, std::back_inserter(on_own),
                       [&](const LocalRefinement& local) { return is_on(own, local); });
  constexpr std::size_t kMostClusters = 40;
  for (std::size_t i = 0; i < on_own.size(); i += 1 + on_own.size() / kMostClusters)
    finder.add_refinement(on_own[i]);
  if (refinement.many_charges) finder.add_deep_poles();
}

struct Choice {
  Double3 pole;
  double error;  ///< The worst squared error if this pole and all later ones are left out.
};

/// The first candidate must be at the centre.
std::vector<Choice> in_order_of_need(const std::vector<Candidate>& candidates, ForceLaw law,
                                     double tolerance) {
  const RoundSurface unit{.law = law, .radius = 1};
  const auto energy = [&](std::size_t i, std::size_t j) {
    // The constant gives the line law's even charge an energy of 1, as the point law's has.
    return field_of(unit.source(candidates[i].pole, 1), candidates[j].pole, 0).potential +
           (law == ForceLaw::line ? 1 : 0);
  };
  std::vector<double> left(candidates.size());
  std::vector<double> least(left.size());
  for (std::size_t i = 0; i < left.size(); ++i) {
    left[i] = energy(i, i);
    // The nearer a pole is to the surface, the more its energy and its rounding errors.
    least[i] = std::min(kLeastPivot * std::pow(left[i], 3), kUsualTolerance);
  }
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
  while (chosen.size() < kMostPerSurface) {
    std::size_t worst = 0;
    double error = 0;
    for (std::size_t i = 1; i < left.size(); ++i) {
      if (left[i] > least[i] && left[i] * candidates[i].weight > error)
        worst = i, error = left[i] * candidates[i].weight;
    }
    if (error <= tolerance) break;
    take(worst, error);
    // Poles are taken in pairs mirrored in z = 0, unless the second adds no more than rounding error.
    if (left[candidates[worst].mirror] > 0.1 * least[worst]) take(candidates[worst].mirror, error);
  }
  return chosen;
}

/// The smallest tolerance, from `finest` up, at which the poles fit into `room`. The usual one is loosened a
/// little further while that keeps the solver quick.
double tolerance_for(const std::vector<std::vector<Choice>>& choices, double finest, std::size_t room) {
  constexpr std::size_t kPreferredMost = 500;
  for (double tolerance = finest;; tolerance *= 10) {
    std::size_t count = 0;
    for (const std::vector<Choice>& poles : choices)
      count += std::ranges::count_if(poles, [&](const Choice& choice) { return choice.error > tolerance; });
    const bool can_be_looser = finest == kUsualTolerance && tolerance < 50 * finest;
    if (count <= (can_be_looser ? std::min(kPreferredMost, room) : room)) return tolerance;
  }
}

}  // namespace

void add_round_elements(const Bodies& bodies, const RoundSurfaces& surfaces, const Refinement& refinement,
                        BoundaryBasis& basis) {
  if (surfaces.all().empty()) return;
  const ForceLaw law = surfaces.all()[0].law;
  // The two faces of a thin cylinder or of an interface share their elements.
  std::vector<std::vector<const RoundSurface*>> sharing;
  for (const RoundSurface& surface : surfaces.all()) {
    if (!surface.inner || surface.radius < sharing.back()[0]->radius) sharing.emplace_back();
    sharing.back().push_back(&surface);
  }
  std::vector<std::vector<Choice>> choices(sharing.size());
  const auto is_on_round = [&](const LocalRefinement& local) {
    return std::ranges::any_of(surfaces.all(),
                               [&](const RoundSurface& surface) { return is_on(surface, local); });
  };
  const double finest =
      std::ranges::any_of(refinement.at_errors, is_on_round) ? kFinestTolerance : kUsualTolerance;
  const auto choose = [&](std::size_t i) {
    std::vector<Candidate> candidates{{{}, 1, 0}};
    for (const RoundSurface* face : sharing[i])
      add_candidates(*face, surfaces, bodies, refinement, candidates);
    choices[i] = in_order_of_need(candidates, law, finest);
  };
  parallel_for(choices.size(), choose, {.uneven = true});
  const double tolerance = tolerance_for(choices, finest, most_elements(law) - basis.elements.size());
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const RoundSurface& surface = *sharing[i][0];
    const std::size_t first = basis.elements.size();
    for (const Choice& choice : choices[i]) {
      if (choice.error > tolerance) basis.add(surface.source(surface.radius * choice.pole, 1), surface.sides);
    }
    basis.end_surface(surface.body, first, surface.inner);
  }
}

}  // namespace efield
