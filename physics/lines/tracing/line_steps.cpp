// Integrates one field line, with steps that adapt to the error, until it ends.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "physics/lines/null_points.hpp"
#include "physics/lines/tracing/dormand_prince.hpp"
#include "physics/lines/tracing/line_tracer.hpp"

namespace efield {
namespace {

// These are fractions of the distance to the nearest charge, which is the scale on which the field changes.
constexpr double kLongestStep = 0.75, kLongestStepAway = 1.5;
constexpr double kShortestStep = 1e-6;
// The tolerance near a surface is looser, because the field there varies on a far longer scale than the gap.
constexpr double kSurfaceSlack = 50;

using dormand_prince::kErrorWeights, dormand_prince::kStages;

// Near a surface the gap limits the step, and not the error. Among panels, where the field is costly, steps
// below this fraction of the distance to a charge use Bogacki and Shampine's 3(2) pair, with half the stages.
constexpr double kShortStep = 0.25;
constexpr std::array<std::array<double, 3>, 3> kShortStages{{{0.5}, {0, 0.75}, {2.0 / 9, 1.0 / 3, 4.0 / 9}}};
constexpr std::array<double, 4> kShortErrorWeights{-5.0 / 72, 1.0 / 12, 1.0 / 9, -1.0 / 8};

/// Where the straight line through `point` meets the circle. It must be close to the circle.
glm::dvec2 onto_circle(glm::dvec2 point, glm::dvec2 heading, const Circle& circle) {
  const glm::dvec2 offset = point - circle.centre;
  const double distance = glm::length(offset), cosine = glm::dot(heading, offset) / distance;
  if (!(std::abs(cosine) > 0.1)) return point;
  return point + (circle.radius - distance) / cosine * heading;
}

}  // namespace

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

}  // namespace efield
