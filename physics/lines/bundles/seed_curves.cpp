#include "physics/lines/bundles/seed_curves.hpp"

#include <algorithm>
#include <complex>
#include <numbers>
#include <numeric>

namespace efield {
namespace {

using std::numbers::pi;

/// A face with less flux than this, in lines, gets none.
constexpr double kLeastFlux = 0.02;

/// A place on a face that follows the scene when that is turned or mirrored, as a fraction of the face's
/// length. It is a peak of the lowest harmonic of the flux's magnitude that is above `noise`. On a face of
/// one sign it is a trough instead: lines avoid the origin, and one from there would run into a null or to
/// infinity.
double symmetric_origin(const Face& face, double noise) {
  constexpr int kHighestHarmonic = 8;
  const double length = face.length();
  const double turn = std::abs(face.net_strength()) < (1 - 1e-3) * face.strength() ? 1 : -1;
  for (int harmonic = 1; harmonic <= kHighestHarmonic; ++harmonic) {
    std::complex<double> sum;
    double gross = 0, before = 0;
    for (const Patch& patch : face.patches) {
      const double share = patch.side.length() / length, half = pi * harmonic * share;
      sum += std::polar(std::abs(patch.strength) * std::sin(half) / half, 2 * pi * harmonic * before + half);
      gross += std::abs(patch.strength), before += share;
    }
    if (std::abs(sum) > noise * gross) return std::fmod(1 + std::arg(turn * sum) / (2 * pi * harmonic), 1.0);
  }
  return 0;
}

Face in_lines(Face face, double strength_per_line) {
  for (Patch& patch : face.patches) patch.strength /= strength_per_line;
  return face;
}

/// The distance from a charge to the nearest other source.
double clearance_of(const SolvedWorld& solved, std::size_t source) {
  const PointSources& points = solved.field.points;
  const glm::dvec3 at = to_glm(points[source].position);
  double least = distance_to_charges(points, at, source);
  for (const Body& body : solved.world.bodies) least = std::min(least, glm::length(body.shape.offset_to(at)));
  return least;
}

}  // namespace

SeedCurve::SeedCurve(LineEnd of_kind, Face face, double origin)
    : kind(of_kind), face_(std::move(face)), starts_{0} {
  double ahead = origin * face_.length();
  for (const Patch& patch : face_.patches) {
    origin_ += std::abs(patch.strength) * std::clamp(ahead / patch.side.length(), 0.0, 1.0);
    ahead -= patch.side.length();
    starts_.push_back(starts_.back() + std::abs(patch.strength));
  }
}

double SeedCurve::wrapped(double flux) const {
  const double rest = flux - gross_flux() * std::floor(flux / gross_flux());
  return rest < gross_flux() ? rest : 0;
}

FacePoint SeedCurve::point_at(double flux) const {
  const double along = wrapped(flux + origin_);
  const std::size_t patch = std::ranges::upper_bound(starts_, along) - starts_.begin() - 1;
  return face_.point_at(patch, (along - starts_[patch]) / (starts_[patch + 1] - starts_[patch]));
}

std::size_t SeedCurve::nearest_patch(glm::dvec2 point) const {
  std::size_t nearest = 0;
  double least = HUGE_VAL;
  for (std::size_t i = 0; i < face_.patches.size(); ++i) {
    const Side& side = face_.patches[i].side;
    double distance = 0;
    if (face_.circle) {
      // The chord that the ray from the centre crosses.
      const glm::dvec2 centre = face_.circle->centre, ray = (face_.inner ? -1.0 : 1.0) * (point - centre);
      if (glm::dot(side.from - centre, point - centre) <= 0) continue;
      distance = std::max(cross(ray, side.from - centre), cross(side.to - centre, ray));
    } else {
      const glm::dvec2 offset = point - side.nearest(point);
      distance = 2 * glm::length(offset) - glm::dot(offset, side.normal());
    }
    if (distance < least) least = distance, nearest = i;
  }
  return nearest;
}

double SeedCurve::flux_at(glm::dvec2 point) const {
  if (!has_coordinate()) return 0;
  const std::size_t patch = nearest_patch(point);
  const Side& side = face_.patches[patch].side;
  const glm::dvec2 span = side.to - side.from;
  const double share = face_.circle ? cross(face_.circle->centre - side.from, point - face_.circle->centre) /
                                          cross(span, point - face_.circle->centre)
                                    : glm::dot(point - side.from, span) / glm::dot(span, span);
  return wrapped(std::lerp(starts_[patch], starts_[patch + 1], std::clamp(share, 0.0, 1.0)) - origin_);
}

double SeedCurve::distance_in_front(glm::dvec2 point) const {
  if (face_.circle) {
    const double height =
        (face_.inner ? -1 : 1) * (glm::distance(point, face_.circle->centre) - face_.circle->radius);
    return 2 * std::abs(height) - height;
  }
  const Side& side = face_.patches[nearest_patch(point)].side;
  const glm::dvec2 offset = point - side.nearest(point);
  return 2 * glm::length(offset) - glm::dot(offset, side.normal());
}

SeedCurves::SeedCurves(const SolvedWorld& solved, const Viewport& viewport, const LineRequest& request,
                       std::vector<Face> faces)
    : tracer_(solved, viewport, request.region),
      sense_(std::copysign(1.0, request.strength_per_line)),
      all_{SeedCurve(LineEnd::far_away), SeedCurve(LineEnd::null_point), SeedCurve(LineEnd::unfinished)} {
  // In a slice of a field in space, the lines that leave a scene crowd together, and say nothing of its flux.
  const bool flux_is_kept = solved.field.law == ForceLaw::line || field_at_infinity(solved.field) > 0;
  if (flux_is_kept || request.local) {
    const Face edge = in_lines(edge_of(solved, viewport, request.region), request.strength_per_line);
    if (edge.strength() > kLeastFlux) all_[kEdge] = {LineEnd::far_away, edge, symmetric_origin(edge, 1e-4)};
    all_[kEdge].sets_spacing = flux_is_kept;
  }
  add_charges(solved, request, solved.world.constants.project_for_law(viewport.view.centre).z);
  add_bodies(solved, request, std::move(faces));
}

void SeedCurves::add_charges(const SolvedWorld& solved, const LineRequest& request, double z) {
  constexpr int kPatches = 48;
  const PointSources& points = solved.field.points;
  curve_of_source_.assign(points.size(), kTooWeak);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double lines = solved.boundary.free_strength_of(points[i]) / request.strength_per_line,
                 line_count = std::round(lines);
    const glm::dvec2 centre = in_plane(points[i]);
    if (line_count == 0 || !is_within(request.region, centre) || solved.boundary.is_in_metal({centre, z}))
      continue;
    const auto face_at = [&](double radius) {
      return face_of_circle(solved.field, solved.boundary.media, {centre, radius}, z,
                            equal_chords({centre, radius}, kPatches), false, radius);
    };
    const double rim = tracer_.rim_radius(i);
    Face face = face_at(rim);
    const double net = face.net_strength();
    if (!(net * points[i].strength > 0)) continue;
    // The neighbours show more clearly further out than on the rim.
    const double origin = symmetric_origin(
        face_at(std::max(rim, 0.4 * std::min(clearance_of(solved, i), request.region.radius))), 1e-6);
    curve_of_source_[i] = all_.size();
    all_.emplace_back(LineEnd::charge, in_lines(std::move(face), net / lines), origin).owner =
        line_counts_.size();
    line_counts_.push_back(line_count);
  }
}

void SeedCurves::add_bodies(const SolvedWorld& solved, const LineRequest& request, std::vector<Face> faces) {
  const World& world = solved.world;
  const std::size_t first_owner = line_counts_.size();
  std::vector<double> lines(world.bodies.size());
  for (Face& face : faces) {
    face = in_lines(std::move(face), request.strength_per_line);
    lines[*face.body] += face.net_strength();
  }
  for (std::size_t i = 0; i < world.bodies.size(); ++i) {
    const Body& body = world.bodies[i];
    if (body.is_conductor() && is_within(request.region, body)) {
      const ConductorState& state = solved.boundary.conductors[i - solved.boundary.first_conductor()];
      lines[i] = world.constants.strength_of(state.inner_q + state.outer_q) / request.strength_per_line;
    }
    // The allowance keeps rounding from treating equal bodies differently.
    line_counts_.push_back(std::round((1 + 1e-6) * lines[i]));
    if (body.is_charged() && (line_counts_.back() != 0 || body.density != 0)) tracer_.stop_lines_at(i);
  }
  first_face_ = all_.size();
  for (Face& face : faces) {
    const std::size_t owner = first_owner + *face.body;
    const Body& body = world.bodies[*face.body];
    const bool too_weak =
        face.strength() < kLeastFlux || (line_counts_[owner] == 0 && body.is_charged() && body.density == 0);
    if (too_weak) {
      for (Patch& patch : face.patches) patch.strength = 0;
    }
    const double origin = symmetric_origin(face, 1e-3);
    all_.emplace_back(LineEnd::body, std::move(face), origin).owner = owner;
  }
}

bool SeedCurves::is_source_at(const Endpoint& endpoint) const {
  return all_[endpoint.curve].point_at(endpoint.flux).positive;
}

Trace SeedCurves::trace_from(const Endpoint& endpoint, const TraceOptions& options) const {
  const SeedCurve& curve = all_[endpoint.curve];
  FacePoint root = curve.point_at(endpoint.flux);
  root.positive = root.positive == (sense_ > 0);
  if (curve.kind == LineEnd::body) return tracer_.trace_from_body(root, options);
  const double inwards = curve.kind == LineEnd::far_away ? 1e-9 * tracer_.region().radius : 0;
  return tracer_.trace(root.at + inwards * root.normal, root.positive ? 1 : -1, options);
}

Endpoint SeedCurves::endpoint_of(const Trace& trace) const {
  std::size_t curve = kTooWeak;
  if (trace.end == LineEnd::far_away) curve = kEdge;
  if (trace.end == LineEnd::null_point) curve = kNulls;
  if (trace.end == LineEnd::charge) curve = curve_of_source_[trace.source];
  if (trace.end != LineEnd::body) return {curve, all_[curve].flux_at(trace.points.back())};
  // The last point is on the surface, so only the one before can tell the face.
  const glm::dvec2 end = trace.points.back(), before = trace.points[trace.points.size() - 2];
  double least = HUGE_VAL;
  for (std::size_t i = first_face_; i < all_.size(); ++i) {
    const double distance = all_[i].distance_in_front(before);
    if (distance < least) least = distance, curve = i;
  }
  if (!all_[curve].has_coordinate()) return {kTooWeak};
  return {curve, all_[curve].flux_at(end + 1e-3 * (before - end))};
}

std::size_t SeedCurves::source_of(std::size_t curve) const {
  return std::ranges::find(curve_of_source_, curve) - curve_of_source_.begin();
}

}  // namespace efield
