// The field that a line follows, and where a line meets charges and bodies. line_steps.cpp integrates it.
#include "physics/lines/tracing/line_tracer.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "kernels/field/cpu/exact_field.hpp"

namespace efield {
namespace {

/// The field at a surface changes over the distance to a charge, and over the length of the strips, which
/// shrink towards an edge. Lines are traced to within these fractions of either, so that neighbours land in
/// order.
constexpr double kRimInClearances = 0.02, kRimInStrips = 0.1;

/// The chord of a line across the last gap to a surface, or the first from it. `across` spans the gap at
/// right angles, and `heading` is the line's direction at the end that is off the surface. `slant` is 1 if
/// the line keeps that direction, and ½ if it turns to meet the surface at right angles, as it does metal.
glm::dvec2 last_stretch(const ExtendedSource& surface, glm::dvec2 across, glm::dvec2 heading, double slant) {
  const double gap = glm::length(across), approach = glm::dot(heading, across);
  if (is_wire(surface) || approach <= 0.1 * gap) return across;
  return glm::mix(across, gap * gap / approach * heading, slant);
}

}  // namespace

LineTracer::LineTracer(const SolvedWorld& solved, const Viewport& viewport, const Circle& region,
                       const DistantField* distant)
    : sources_(solved.field),
      boundary_(solved.boundary),
      distant_(distant),
      viewport_(viewport),
      region_(region),
      plane_(plane_of(sources_, viewport)) {
  const SourceExtent extent(sources_, plane_);
  // The rim has a minimum size, because a double cannot resolve directions around a tiny charge that is far
  // from the origin.
  least_rim_ = std::max(sources_.radius, 1e-9 * extent.largest_coordinate);
  widest_rim_distance_ = std::hypot(std::max(least_rim_, 0.1 * extent.depth), extent.depth);
  // Closer in, the ripple from the joints of a conductor's strips would turn the lines aside.
  surface_rim_ = 1e-3 * (extent.size + (field_at_infinity(sources_) > 0 ? viewport.view.height : 0));
  for (const ExtendedSource& source : sources_.extended_list()) {
    if (source.radius > 0 && !is_solid(source) && !(source.induced && is_flat(source)))
      surface_rim_ = std::min(surface_rim_, 0.02 * source.radius);
  }
  for (std::size_t i = 0; i < boundary_.bodies.size(); ++i) {
    if (boundary_.bodies[i].is_charged() && boundary_.bodies[i].is_solid(sources_.law))
      charged_solids_.push_back(i);
  }
  surface_rim_ =
      std::max(std::min(surface_rim_, 1.5 * viewport.pixel_size()), 1e-9 * extent.largest_coordinate);
}

double LineTracer::rim_radius(std::size_t source) const {
  // A charge off the plane shows in it as a broad, smooth source.
  return std::max(least_rim_, 0.1 * std::abs(sources_.points[source].position.z - plane_));
}

LineTracer::Node LineTracer::node_at(glm::dvec2 point, double direction) const {
  const ExactField exact = exact_field(sources_, {point.x, point.y, plane_}, SIZE_MAX, Wanted::picture);
  const glm::dvec2 field =
      glm::dvec2(to_glm(exact.sample.field)) + (distant_ != nullptr ? distant_->at(point) : glm::dvec2(0));
  const double strength = glm::length(field);
  constexpr double kRoundingNoise = 1e-12;
  const bool has_heading = strength > kRoundingNoise * exact.gross_field;
  return {point, field, has_heading ? field * (direction / strength) : glm::dvec2(0),
          std::max(std::min(exact.clearance, 4 * region_.radius), 0.5 * least_rim_),
          std::max(exact.surface_gap, 1e-4 * surface_rim_)};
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

const ExtendedSource& LineTracer::nearest_source(glm::dvec2 point) const {
  return *std::ranges::min_element(sources_.extended_list(), {}, [&](const ExtendedSource& source) {
    const Double3 at{point.x, point.y, plane_};
    const double reach = source.radius + 2 * surface_rim_;
    if (is_panel_element(source) ? dot(at - source.centre, at - source.centre) > reach * reach
                                 : is_solid(source))
      return HUGE_VAL;
    return norm(offset_from(source, at)) - (is_wire(source) ? sources_.radius : 0);
  });
}

double LineTracer::rim_at(double clearance, double patch_length) const {
  return std::max(std::min({surface_rim_, kRimInClearances * clearance, kRimInStrips * patch_length}),
                  2e-4 * surface_rim_);
}

bool LineTracer::meet_surface(Node& node, double direction, std::vector<glm::dvec2>& points) const {
  if (node.surface_gap > rim_at(node.clearance, HUGE_VAL)) return false;
  const ExtendedSource& source = nearest_source(node.point);
  const auto to_surface = [&](glm::dvec2 from) {
    return -glm::dvec2(to_glm(offset_from(source, {from.x, from.y, plane_})));
  };
  const double rim =
      rim_at(node.clearance, source.kind == ExtendedSource::Kind::strip ? 2 * source.radius : HUGE_VAL);
  const glm::dvec2 towards = to_surface(node.point);
  const double least_cosine = node.surface_gap < 0.1 * rim ? 0 : 0.5;
  if (node.surface_gap > rim || glm::dot(node.heading, towards) < least_cosine * glm::length(towards))
    return false;
  const std::size_t body = boundary_.owners[&source - sources_.extended_list().data()];
  const glm::dvec2 rest =
      last_stretch(source, towards, node.heading, boundary_.bodies[body].is_conductor() ? 0.5 : 1);
  points.push_back(node.point + rest + to_surface(node.point + rest));
  if (boundary_.bodies[body].is_conductor() || std::ranges::count(opaque_bodies_, body) > 0) return true;
  if (boundary_.bodies[body].is_dielectric()) {
    // The line is refracted, and leaves the surface as it arrived: by one straight stretch.
    const glm::dvec2 through = std::max(node.surface_gap, 0.5 * rim) * glm::normalize(towards),
                     hit = points.back();
    node =
        node_at(hit + last_stretch(source, through, node_at(hit + through, direction).heading, 1), direction);
    points.push_back(node.point);
    return false;
  }
  // A line passes through a charged wire or sheet if the field on the far side carries it onwards.
  const Node beyond = node_at(node.point + 2.0 * rest, direction);
  if (glm::dot(beyond.heading, towards) <= 0 || beyond.heading == glm::dvec2(0)) return true;
  points.back() = beyond.point;
  node = beyond;
  return false;
}

bool LineTracer::enter_solid(std::size_t first_new, double direction, std::vector<glm::dvec2>& points) const {
  for (const std::size_t index : charged_solids_) {
    const Body& body = boundary_.bodies[index];
    if (body.q * direction >= 0 && std::ranges::count(opaque_bodies_, index) == 0) continue;
    const auto is_in = [&](glm::dvec2 point) { return body.shape.fills({point, plane_}); };
    for (std::size_t i = first_new; i < points.size(); ++i) {
      if (!is_in(points[i]) || is_in(points[i - 1])) continue;
      points.resize(i + 1);
      constexpr int kBisections = 30;
      glm::dvec2 outside = points[i - 1];
      for (int step = 0; step < kBisections; ++step) {
        const glm::dvec2 middle = 0.5 * (outside + points[i]);
        (is_in(middle) ? points[i] : outside) = middle;
      }
      return true;
    }
  }
  return false;
}

Trace LineTracer::trace_from_body(const FacePoint& root, const TraceOptions& options) const {
  const double direction = root.positive ? 1 : -1;
  const auto node_above = [&](double height) {
    return node_at(root.at + (root.thickness + height) * root.normal, direction);
  };
  const double widest = rim_at(node_above(0).clearance, root.patch_length);
  // The start must not lie beyond the middle of a narrow gap.
  double height = widest;
  Node start = node_above(height);
  for (; start.surface_gap < 0.9 * height && height > 0.01 * widest; start = node_above(height))
    height *= 0.25;
  if (glm::dot(start.heading, root.normal) <= 0) return {};
  const ExtendedSource& surface = nearest_source(start.point);
  const glm::dvec2 first =
      last_stretch(surface, start.point - root.at, start.heading, surface.induced ? 0.5 : 1);
  Trace found = trace(root.at + first, direction, options);
  found.points.insert(found.points.begin(), root.at);
  return found;
}

}  // namespace efield
