#include "physics/lines/line_tracer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>

#include "kernels/field/cpu/exact_field.hpp"
#include "scene/defaults.hpp"

namespace efield {
namespace {

// These are fractions of the distance to the nearest charge, which is the scale on which the field changes.
constexpr double kTolerance = 2e-6;
constexpr double kLongestStep = 0.6;
constexpr double kShortestStep = 1e-4;
// The tolerance near a surface is looser, because the field there varies on a far longer scale than the gap.
constexpr double kSurfaceTolerance = 1e-4;

// Dormand and Prince's 5(4) pair. The last row gives the new point, whose slope opens the next step.
constexpr std::array<std::array<double, 6>, 6> kStages{{
    {1.0 / 5},
    {3.0 / 40, 9.0 / 40},
    {44.0 / 45, -56.0 / 15, 32.0 / 9},
    {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
    {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
    {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
}};
constexpr std::array<double, 7> kErrorWeights{71.0 / 57600,      0,          -71.0 / 16695, 71.0 / 1920,
                                              -17253.0 / 339200, 22.0 / 525, -1.0 / 40};

}  // namespace

struct LineTracer::Node {
  glm::dvec2 point;
  glm::dvec2 field;
  glm::dvec2 heading;  ///< The unit direction of travel, or zero where the field vanishes.
  double clearance;
  double surface_gap;

  /// The length over which the field changes.
  [[nodiscard]] double scale() const { return std::min(clearance, surface_gap); }
};

LineTracer::LineTracer(const Sources& sources, const Viewport& viewport, int max_steps,
                       const DistantField* distant)
    : sources_(sources),
      distant_(distant),
      viewport_(viewport),
      plane_(project_for_law(sources.law, plain(viewport.view.centre)).z),
      max_steps_(max_steps) {
  if (sources.empty()) return;
  Bounds box{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
  double net = 0;
  double gross = 0;
  const auto include = [&](Double3 at, double reach, double strength) {
    for (const double side : {-reach, reach}) box.include(to_glm(at) + glm::dvec3(side, side, 0));
    net += strength, gross += std::abs(strength);
  };
  for (std::size_t i = 0; i < sources.points.size(); ++i)
    include(sources.points[i].position, 0, sources.points[i].strength);
  for (const ExtendedSource& source : sources.extended_list())
    include(source.centre, source.radius, source.strength);
  const auto [low, high] = box.low.x <= box.high.x ? box : Bounds{};
  centre_ = 0.5 * (low + high);
  const double depth = std::max(high.z - plane_, plane_ - low.z);
  const double extent = glm::distance(low, high) + depth + sources.radius;
  // Where the net charge dominates the field, a line never returns. In a neutral scene it may, from very far.
  constexpr double kFurthestReturn = 1e5;
  const bool uniform = sources.extended && sources.extended->has_applied_field();
  const double monopole_rules =
      extent * (uniform ? 1.5 : std::min(kFurthestReturn, 4 * gross / std::abs(net)));
  const double view_reach = glm::distance(centre_, glm::dvec2(viewport.view.centre)) +
                            0.55 * glm::length(viewport.size()) * viewport.pixel_size();
  escape_distance_ = std::max(monopole_rules, view_reach);

  // The rim has a minimum size, because a double cannot resolve directions around a tiny charge that is far
  // from the origin.
  const double largest_coordinate = std::max(glm::length(low), glm::length(high));
  least_rim_ = std::max(sources.radius, 1e-9 * largest_coordinate);
  widest_rim_distance_ = std::hypot(std::max(least_rim_, 0.1 * depth), depth);
  // Closer in, the ripple from the joints of a conductor's elements would turn the lines aside.
  surface_rim_ = 1e-3 * extent;
  for (const ExtendedSource& source : sources.extended_list()) {
    if (source.kind != ExtendedSource::Kind::strip || !source.induced)
      surface_rim_ = std::min(surface_rim_, 0.02 * source.radius);
  }
  surface_rim_ = std::max(std::min(surface_rim_, 1.5 * viewport.pixel_size()), 1e-9 * largest_coordinate);
}

double LineTracer::rim_radius(std::size_t source) const {
  // A charge off the plane shows in it as a broad, smooth source.
  return std::max(least_rim_, 0.1 * std::abs(sources_.points[source].position.z - plane_));
}

LineTracer::Node LineTracer::node_at(glm::dvec2 point, double direction) const {
  const ExactField exact = exact_field(sources_, {point.x, point.y, plane_}, SIZE_MAX, Wanted::field);
  const glm::dvec2 field =
      glm::dvec2(to_glm(exact.sample.field)) + (distant_ != nullptr ? distant_->at(point) : glm::dvec2(0));
  const double strength = glm::length(field);
  constexpr double kRoundingNoise = 1e-12;
  const bool has_heading = strength > kRoundingNoise * exact.gross_field;
  return {point, field, has_heading ? field * (direction / strength) : glm::dvec2(0),
          std::max(std::min(exact.clearance, 4 * escape_distance_), 0.5 * least_rim_),
          std::max(exact.surface_gap, 0.05 * surface_rim_)};
}

LineTracer::Node LineTracer::step(const Node& from, double length, double direction, double& error) const {
  std::array<glm::dvec2, 7> slopes{from.heading};
  Node node = from;
  for (std::size_t stage = 0; stage < kStages.size(); ++stage) {
    glm::dvec2 slope{0};
    for (std::size_t i = 0; i <= stage; ++i) slope += kStages[stage][i] * slopes[i];
    node = node_at(from.point + length * slope, direction);
    slopes[stage + 1] = node.heading;
  }
  glm::dvec2 difference{0};
  for (std::size_t i = 0; i < slopes.size(); ++i) difference += kErrorWeights[i] * slopes[i];
  error = length * glm::length(difference) /
          std::min(kTolerance * from.clearance, kSurfaceTolerance * from.surface_gap);
  return node;
}

std::optional<std::size_t> LineTracer::arrival(const Node& node, double direction) const {
  constexpr double kReach = 1.05;
  if (node.clearance > kReach * widest_rim_distance_) return std::nullopt;
  const PointSources& points = sources_.points;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i].strength * direction >= 0) continue;
    const glm::dvec2 offset = node.point - in_plane(points[i]);
    const double rim = rim_radius(i);
    if (glm::dot(offset, offset) > kReach * kReach * rim * rim) continue;
    // A line ends on a charge only if that charge's field exceeds all others' at its rim. Otherwise it passes
    // through.
    const double height = points[i].position.z - plane_;
    const auto pull = [&](double r2) {
      return points[i].strength *
             unit_field(sources_.law, r2 + height * height, sources_.radius * sources_.radius).field;
    };
    const glm::dvec2 others = node.field - pull(glm::dot(offset, offset)) * offset;
    if (glm::length(others) < std::abs(pull(rim * rim)) * rim) return i;
  }
  return std::nullopt;
}

bool LineTracer::meet_surface(Node& node, double direction, std::vector<glm::dvec2>& points) const {
  if (node.surface_gap > surface_rim_) return false;
  const auto offset_of = [&](const ExtendedSource& source) {
    return offset_from(source, {node.point.x, node.point.y, plane_});
  };
  const ExtendedSource& source =
      *std::ranges::min_element(sources_.extended_list(), {}, [&](const ExtendedSource& other) {
        return glm::length(to_glm(offset_of(other))) - (is_wire(other) ? sources_.radius : 0);
      });
  const glm::dvec2 towards = -to_glm(offset_of(source));
  const double least_cosine = node.surface_gap < 0.1 * surface_rim_ ? 0 : 0.5;
  if (glm::dot(node.heading, towards) < least_cosine * glm::length(towards)) return false;
  points.push_back(node.point + towards);
  if (source.induced) return true;
  // A line passes through a charged segment or ring if the field on the far side carries it onwards.
  const Node beyond = node_at(node.point + 2.0 * towards, direction);
  if (glm::dot(beyond.heading, towards) <= 0 || beyond.heading == glm::dvec2(0)) return true;
  points.back() = beyond.point;
  node = beyond;
  return false;
}

// Appends one step as a cubic Hermite curve, subdivided finely where it is in view and bends.
void LineTracer::add_curve(const Node& from, const Node& to, double length,
                           std::vector<glm::dvec2>& points) const {
  const double pixels = length / viewport_.pixel_size();
  const double bend = glm::distance(from.heading, to.heading);
  constexpr double kSagPixels = 0.05;
  constexpr double kCoarsestBend = 0.1;
  const bool in_view = viewport_.shows(viewport_.to_pixel(from.point), pixels);
  const double wanted =
      std::max(bend / kCoarsestBend, in_view ? std::sqrt(pixels * bend / (8 * kSagPixels)) : 0);
  const int pieces = static_cast<int>(std::clamp(std::ceil(wanted), 1.0, 256.0));
  const glm::dvec2 chord = to.point - from.point;
  for (int i = 1; i < pieces; ++i) {
    const double t = static_cast<double>(i) / pieces;
    points.push_back(from.point + t * t * (3 - 2 * t) * chord +
                     length * t * (1 - t) * ((1 - t) * from.heading - t * to.heading));
  }
  points.push_back(to.point);
}

Trace LineTracer::trace(glm::dvec2 start, double direction) const {
  Trace trace{{start}};
  if (distant_ != nullptr && !distant_->covers(start)) return trace;
  Node here = node_at(start, direction);
  double length = 0.25 * here.scale();
  for (int attempt = 0; attempt < max_steps_; ++attempt) {
    // The direction reverses at a null point, so steps towards one shrink without end.
    if (here.heading == glm::dvec2(0) || length < kShortestStep * here.scale()) {
      trace.end = LineEnd::null_point;
      break;
    }
    // Stop at a ball's surface, where the field has a kink, rather than within it.
    const double gap = here.clearance - least_rim_;
    length = std::min(
        {length, kLongestStep * here.clearance, 0.8 * here.surface_gap, std::max(gap, 0.25 * least_rim_)});
    if (distant_ != nullptr) length = std::min(length, 0.1 * viewport_.view.height);  // stay near its square
    double error = 0;
    const Node next = step(here, length, direction, error);
    if (error <= 1) {
      add_curve(here, next, length, trace.points);
      here = next;
      if (const auto source = arrival(here, direction)) {
        trace.end = LineEnd::charge;
        trace.source = *source;
        break;
      }
      if (meet_surface(here, direction, trace.points)) {
        trace.end = LineEnd::body;
        break;
      }
      if (distant_ != nullptr ? !distant_->covers(here.point)
                              : glm::distance(here.point, centre_) > escape_distance_) {
        trace.end = LineEnd::far_away;
        break;
      }
    }
    length *= std::clamp(0.9 * std::pow(error + 1e-12, -0.2), 0.2, 4.0);
  }
  return trace;
}

}  // namespace efield
