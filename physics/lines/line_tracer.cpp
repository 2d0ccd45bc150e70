#include "physics/lines/line_tracer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/lines/dormand_prince.hpp"
#include "physics/lines/null_points.hpp"

namespace efield {
namespace {

// These are fractions of the distance to the nearest charge, which is the scale on which the field changes.
constexpr double kLongestStep = 0.75, kLongestStepAway = 1.5;
constexpr double kShortestStep = 1e-6;
// The tolerance near a surface is looser, because the field there varies on a far longer scale than the gap.
constexpr double kSurfaceSlack = 50;

/// The field at a surface changes over the distance to a charge, and over the length of the strips, which
/// shrink towards an edge. Lines are traced to within these fractions of either, so that neighbours land in
/// order.
constexpr double kRimInClearances = 0.02, kRimInStrips = 0.1;

using dormand_prince::kErrorWeights, dormand_prince::kStages;

// Near a surface the gap limits the step, and not the error. Among panels, where the field is costly, steps
// below this fraction of the distance to a charge use Bogacki and Shampine's 3(2) pair, with half the stages.
constexpr double kShortStep = 0.25;
constexpr std::array<std::array<double, 3>, 3> kShortStages{{{0.5}, {0, 0.75}, {2.0 / 9, 1.0 / 3, 4.0 / 9}}};
constexpr std::array<double, 4> kShortErrorWeights{-5.0 / 72, 1.0 / 12, 1.0 / 9, -1.0 / 8};

/// The chord of a line across the last gap to a surface, or the first from it. `across` spans the gap at
/// right angles, and `heading` is the line's direction at the end that is off the surface. `slant` is 1 if
/// the line keeps that direction, and ½ if it turns to meet the surface at right angles, as it does metal.
glm::dvec2 last_stretch(const ExtendedSource& surface, glm::dvec2 across, glm::dvec2 heading, double slant) {
  const double gap = glm::length(across), approach = glm::dot(heading, across);
  if (is_wire(surface) || approach <= 0.1 * gap) return across;
  return glm::mix(across, gap * gap / approach * heading, slant);
}

/// Where the straight line through `point` meets the circle. It must be close to the circle.
glm::dvec2 onto_circle(glm::dvec2 point, glm::dvec2 heading, const Circle& circle) {
  const glm::dvec2 offset = point - circle.centre;
  const double distance = glm::length(offset), cosine = glm::dot(heading, offset) / distance;
  if (!(std::abs(cosine) > 0.1)) return point;
  return point + (circle.radius - distance) / cosine * heading;
}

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

/// The tracing of one line.
class LineTracer::Walk {
 public:
  Walk(const LineTracer& tracer, glm::dvec2 start, double direction, const TraceOptions& options)
      : tracer_(tracer),
        options_(options),
        direction_(direction),
        here_(tracer.node_at(start, direction)),
        length_(0.25 * here_.scale()),
        trace_{{start}} {
    // Panels are good to 1e-3, and finer steps would only follow their ripple.
    among_panels_ = tracer.sources_.extended && tracer.sources_.extended->panels().count() > 0;
    if (among_panels_) options_.tolerance = std::max(options_.tolerance, 1e-4);
    // From the rim of a charge, a line runs nearly straight out.
    moving_away_ =
        std::abs(here_.clearance / tracer.least_rim_ - 1) < 0.01 && tracer.arrival(here_, -direction);
    if (moving_away_) length_ = here_.clearance;
  }

  Trace finish() && {
    // A step costs as much as there are sources, and among many a line soon meets one.
    const int budget = tracer_.sources_.points.size() > 500 ? 600 : 3000;
    for (int attempt = 0; attempt < budget && trace_.end == LineEnd::unfinished; ++attempt) {
      if (here_.heading == glm::dvec2(0) || length_ < kShortestStep * null_scale()) {
        end_at_null(0.01 * null_scale());
        trace_.end = LineEnd::null_point;
      } else if (follow_valley() || advance()) {
        check_for_end();
      }
    }
    return std::move(trace_);
  }

 private:
  [[nodiscard]] PlaneField field() const {
    return [this](glm::dvec2 point) { return direction_ * tracer_.node_at(point, direction_).field; };
  }

  /// The length against which a null counts as reached. In a close view that must be within a pixel.
  [[nodiscard]] double null_scale() const { return std::min(here_.scale(), tracer_.viewport_.view.height); }

  void end_at_null(double reach) {
    const std::optional<glm::dvec2> null = find_null(field(), here_.point, reach, here_.scale());
    if (!null) return;
    trace_.points.push_back(*null);
    trace_.end = LineEnd::null_point;
  }

  /// One step of a Runge-Kutta pair. `error` is relative to the tolerance.
  template <std::size_t kCount>
  [[nodiscard]] Node step(const std::array<std::array<double, kCount>, kCount>& stages,
                          const std::array<double, kCount + 1>& error_weights, double& error) const {
    std::array<glm::dvec2, kCount + 1> slopes{here_.heading};
    Node node = here_;
    for (std::size_t stage = 0; stage < kCount; ++stage) {
      glm::dvec2 slope{0};
      for (std::size_t i = 0; i <= stage; ++i) slope += stages[stage][i] * slopes[i];
      node = tracer_.node_at(here_.point + length_ * slope, direction_);
      slopes[stage + 1] = node.heading;
      // The direction reverses across a null, and the error estimate may then vanish by chance.
      constexpr double kErrorAcrossNull = 100;
      error = kErrorAcrossNull;
      if (glm::dot(node.heading, here_.heading) < 0) return node;
    }
    glm::dvec2 difference{0};
    for (std::size_t i = 0; i < slopes.size(); ++i) difference += error_weights[i] * slopes[i];
    error = length_ * glm::length(difference) /
            (options_.tolerance * std::min(here_.clearance, kSurfaceSlack * here_.surface_gap));
    return node;
  }

  /// Tries one step, and returns whether it was taken.
  bool advance() {
    // Stop at a ball's surface, where the field has a kink, rather than within it.
    const double rim = tracer_.least_rim_, to_rim = std::max(std::abs(here_.clearance - rim), 0.04 * rim);
    const double longest =
        moving_away_ ? kLongestStepAway * here_.clearance : std::min(kLongestStep * here_.clearance, to_rim);
    length_ = std::min({length_, longest, 0.8 * here_.surface_gap});
    if (tracer_.distant_ != nullptr) length_ = std::min(length_, 0.1 * tracer_.viewport_.view.height);
    double error = 0;
    const bool is_short = among_panels_ && length_ < kShortStep * here_.clearance;
    const Node next =
        is_short ? step(kShortStages, kShortErrorWeights, error) : step(kStages, kErrorWeights, error);
    const double taken = length_;
    short_steps_ = taken < 0.02 * here_.scale() ? short_steps_ + 1 : 0;
    length_ *= growth_after(error, next);
    if (error > 1 || overshoots_region(next, taken)) return false;
    options_.smooth ? tracer_.add_curve(here_, next, taken, trace_.points)
                    : trace_.points.push_back(next.point);
    to_null_ = taken * glm::length(next.field) / glm::distance(next.field, here_.field);
    // Only a line that still runs nearly straight out from a charge has no other close ahead.
    moving_away_ = here_.clearance > 0.99 * rim && next.clearance - here_.clearance > 0.99 * taken;
    here_ = next;
    return true;
  }

  /// The factor from the length of the step just tried to that of the next.
  [[nodiscard]] double growth_after(double error, const Node& next) const {
    // On the way into a charge, the error depends on the share of the distance that a step covers, and
    // rises more steeply than the method's order says. Without allowing for that, every other step fails.
    const bool is_closing_in = here_.clearance - next.clearance > 0.8 * length_;
    if (!is_closing_in) return std::clamp(0.9 * std::pow(error + 1e-12, -0.2), 0.2, 4.0);
    const double growth = std::clamp(0.9 * std::pow(error + 1e-12, -0.125), 0.2, 4.0);
    return error > 1 ? growth : growth * next.clearance / here_.clearance;
  }

  /// Shortens a step that ends well beyond the region's edge, so that the crossing is found accurately.
  bool overshoots_region(const Node& next, double taken) {
    const Circle& region = tracer_.region_;
    const double inside = region.radius - glm::distance(here_.point, region.centre);
    const double outside = glm::distance(next.point, region.centre) - region.radius,
                 margin = 2e-3 * region.radius;
    if (outside < margin || inside < 0) return false;
    length_ = taken * (inside + 0.5 * margin) / (inside + outside);
    return true;
  }

  /// Takes an implicit step if explicit ones have stalled in a valley, and returns whether it did.
  bool follow_valley() {
    constexpr int kStalledAfter = 24;
    if (short_steps_ < kStalledAfter) return false;
    const LinearField linear(field(), here_.point, here_.scale());
    if (!linear.is_stiff(here_.scale())) {
      short_steps_ = 0;
      return false;
    }
    const glm::dvec2 move = linear.implicit_step(0.04 * here_.scale());
    here_ = tracer_.node_at(here_.point + move, direction_);
    trace_.points.push_back(here_.point);
    to_null_ = glm::length(move);
    return true;
  }

  void check_for_end() {
    const Circle& region = tracer_.region_;
    if (tracer_.enter_solid(std::exchange(tested_, trace_.points.size()), direction_, trace_.points)) {
      trace_.end = LineEnd::body;
      return;
    }
    if (const auto source = tracer_.arrival(here_, direction_)) {
      trace_.end = LineEnd::charge;
      trace_.source = *source;
      const Circle rim{in_plane(tracer_.sources_.points[*source]), tracer_.rim_radius(*source)};
      if (glm::distance(here_.point, rim.centre) > 0.9 * rim.radius)
        trace_.points.back() = onto_circle(here_.point, here_.heading, rim);
    } else if (tracer_.meet_surface(here_, direction_, trace_.points)) {
      trace_.end = LineEnd::body;
    } else if (tracer_.distant_ != nullptr ? !tracer_.distant_->covers(here_.point)
                                           : glm::distance(here_.point, region.centre) > region.radius) {
      trace_.end = LineEnd::far_away;
      if (tracer_.distant_ == nullptr) trace_.points.back() = onto_circle(here_.point, here_.heading, region);
    } else if (const double reach = options_.seeks_null ? 0.1 * here_.scale() : 1e-4 * null_scale();
               to_null_ < reach) {
      // A null of higher order is several times further off than its gradient suggests.
      end_at_null(std::min(20 * reach, 0.3 * here_.scale()));
    }
  }

  const LineTracer& tracer_;
  TraceOptions options_;
  double direction_;
  Node here_;
  double length_;
  double to_null_ = HUGE_VAL;  ///< How far the field would take to vanish, at the rate of the last step.
  bool moving_away_ = false, among_panels_ = false;
  int short_steps_ = 0;
  std::size_t tested_ = 1;  ///< How many points enter_solid() has seen.
  Trace trace_;
};

Trace LineTracer::trace(glm::dvec2 start, double direction, const TraceOptions& options) const {
  if (distant_ != nullptr && !distant_->covers(start)) return {{start}};
  return Walk(*this, start, direction, options).finish();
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
