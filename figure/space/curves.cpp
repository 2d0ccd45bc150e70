#include "figure/space/curves.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace efield {
namespace {

/// A curve is drawn in runs that each span at most this depth.
constexpr double kRunDepth = 0.016;

/// Cuts a curve into runs, and draws each at its own depth.
class CurvePainter {
 public:
  CurvePainter(DepthCanvas& space, const Pen& pen, CurveLook look)
      : space_(space),
        pen_(pen),
        look_(look),
        relief_(space.canvas().projection().relief().get()),
        limit_(space.canvas().bounds().grown(50)) {}

  void go_to(glm::dvec3 point) {
    const double presence = relief_ != nullptr
                                ? (relief_->covers(point) ? 1 : 0)
                                : (look_ == CurveLook::field_line ? presence_at(space_, point) : 1);
    const Projected next = space_.project(space_.canvas().projection().placed(point));
    if (relief_ != nullptr && presence == 0) return finish();
    if (run_.empty()) return start(next, presence);
    const bool behind = is_behind_slice(next.height);
    if (behind != behind_) {
      const double share = (last_.height + kSliceThickness) / (last_.height - next.height);
      const Projected crossing{glm::mix(last_.at, next.at, share), std::lerp(last_.depth, next.depth, share),
                               next.height};
      extend(crossing, presence), finish(), start(crossing, presence);
    }
    extend(next, presence);
    if (nearest_ - furthest_ > 0.5 * kRunDepth || std::abs(presence - presence_) > 0.06)
      finish(), start(next, presence);
  }

  void finish() {
    if (run_.size() > 1 && presence_ + last_presence_ > 0.03) {
      const auto is_within = [&](Point at) { return limit_.contains(at); };
      if (std::ranges::all_of(run_, is_within)) {
        draw_run(run_);
      } else {
        for (const std::vector<Point>& part : clip_path(run_, limit_)) draw_run(part);
      }
    }
    run_.clear();
  }

 private:
  void start(const Projected& at, double presence) {
    nearest_ = furthest_ = at.depth, behind_ = is_behind_slice(at.height), presence_ = presence;
    extend(at, presence);
  }
  void extend(const Projected& to, double presence) {
    run_.push_back(to.at);
    last_ = to, last_presence_ = presence;
    nearest_ = std::max(nearest_, to.depth), furthest_ = std::min(furthest_, to.depth);
  }

  void draw_run(const std::vector<Point>& points) {
    const double depth = relief_ != nullptr ? nearest_ + kRunDepth : 0.5 * (nearest_ + furthest_);
    const auto stroke = [&](double at_depth, double width, Colour colour) {
      space_.add(at_depth, behind_,
                 Stroke{points, space_.canvas().px(width), colour, false, look_ != CurveLook::tube});
    };
    if (look_ == CurveLook::tube) {
      // The dark edge lies further back, so that it does not cut into the next run.
      stroke(depth - kRunDepth, pen_.width, darker(pen_.colour, 0.45));
      stroke(depth, 0.68 * pen_.width, pen_.colour);
      return stroke(depth + 0.5 * kRunDepth, 0.22 * pen_.width, lighter(pen_.colour, 0.35));
    }
    if (look_ == CurveLook::plain || relief_ != nullptr) return stroke(depth, pen_.width, pen_.colour);
    const double presence = 0.5 * (presence_ + last_presence_),
                 width = pen_.width * (1 + 0.6 * std::clamp(depth, -0.5, 0.5));
    if (presence > 0.5)
      stroke(furthest_ - 1.5 * kRunDepth, width + 2.6, space_.theme().background.faded(0.5 * presence));
    stroke(depth, width, pen_.colour.faded(presence));
  }

  DepthCanvas& space_;
  Pen pen_;
  CurveLook look_;
  const Relief* relief_;
  Rect limit_;
  std::vector<Point> run_;
  Projected last_{};
  double nearest_ = 0, furthest_ = 0, presence_ = 1, last_presence_ = 1;
  bool behind_ = false;
};

}  // namespace

double presence_at(const DepthCanvas& space, glm::dvec3 point) {
  const glm::dvec3 share = 2.0 * (point - space.region().centre()) / space.region().size(),
                   squares = share * share;
  const double out = std::sqrt(std::sqrt(glm::dot(squares, squares)));
  const double nearness = std::clamp(0.5 + 1.2 * space.project(point).depth, 0.0, 1.0);
  return std::clamp((1.22 - out) / 0.32, 0.0, 1.0) * (0.42 + 0.58 * nearness);
}

void draw_curve(DepthCanvas& space, std::span<const glm::dvec3> points, const Pen& pen, CurveLook look) {
  constexpr double kMostPieces = 200;
  const Canvas& canvas = space.canvas();
  const double step = (canvas.projection().relief() ? 0.4 : 1) * kRunDepth * canvas.viewport().view.height;
  CurvePainter painter(space, pen, look);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool is_unseen = i == 0 || (look == CurveLook::field_line &&
                                      presence_at(space, points[i - 1]) + presence_at(space, points[i]) == 0);
    const int pieces = is_unseen
                           ? 1
                           : static_cast<int>(std::fmin(
                                 std::ceil(glm::distance(points[i - 1], points[i]) / step), kMostPieces));
    for (int piece = 1; piece < pieces; ++piece)
      painter.go_to(glm::mix(points[i - 1], points[i], 1.0 * piece / pieces));
    painter.go_to(points[i]);
  }
  painter.finish();
}

void draw_cone(DepthCanvas& space, glm::dvec3 base, glm::dvec3 tip, Colour colour) {
  const Canvas& canvas = space.canvas();
  const Projected foot = space.project(base), apex = space.project(tip);
  const double length = glm::distance(base, tip), radius = 0.34 * length / canvas.viewport().pixel_size();
  if (!(length > 0) || !canvas.viewport().shows(foot.at, 3 * radius)) return;
  const double towards = glm::dot(tip - base, canvas.projection().axes().towards) / length,
               seen = glm::distance(foot.at, apex.at);
  const Point along = seen > 1e-6 ? (apex.at - foot.at) / seen : Point(1, 0);
  // The base is an ellipse. The lines from the tip touch it at the angles ±touch.
  const double minor = radius * std::abs(towards), touch = seen > minor ? std::acos(minor / seen) : 0;
  const Point across = std::copysign(1.0, along.x - along.y) * Point(along.y, -along.x);
  const auto arc = [&](double from, double to, bool with_tip) {
    constexpr int kPieces = 8;
    std::vector<Point> points;
    for (int i = 0; i <= kPieces; ++i) {
      const double angle = std::lerp(from, to, 1.0 * i / kPieces);
      points.push_back(foot.at + minor * std::cos(angle) * along + radius * std::sin(angle) * across);
    }
    if (with_tip) points.push_back(apex.at);
    return points;
  };
  const double depth =
                   std::max(foot.depth, apex.depth) + (canvas.projection().relief() ? 2 : 0.5) * kRunDepth,
               pi = std::numbers::pi;
  const bool behind = is_behind_slice(0.5 * (foot.height + apex.height));
  space.add(depth, behind, Fill{arc(touch, 2 * pi - touch, touch > 0), darker(colour, 0.25)});
  space.add(depth, behind, Fill{arc(touch, 0.95 * pi, true), lighter(colour, 0.15)});
  if (towards < -0.15) space.add(depth, behind, Fill{arc(0, 16 * pi / 9, false), darker(colour, 0.45)});
}

void draw_solid_arrow(DepthCanvas& space, glm::dvec3 from, glm::dvec3 to, const Pen& pen) {
  const double length = glm::distance(from, to);
  if (!(length > space.metres(2))) return;
  const glm::dvec3 neck = glm::mix(to, from, std::min(space.metres(5 + 3.2 * pen.width) / length, 0.6));
  const int pieces = pen.dash > 0 ? 2 * static_cast<int>(length / space.metres(2 * pen.dash)) + 1 : 1;
  for (int i = 0; i < pieces; i += 2)
    draw_straight(space, glm::mix(from, neck, 1.0 * i / pieces), glm::mix(from, neck, (i + 1.0) / pieces),
                  pen, pen.width > 2 ? CurveLook::tube : CurveLook::plain);
  const Projection& projection = space.canvas().projection();
  if (projection.relief() && !projection.relief()->covers(to)) return;
  const glm::dvec3 base = projection.placed(neck);
  draw_cone(space, base, base + glm::distance(neck, to) * glm::normalize(projection.placed(to) - base),
            pen.colour);
}

}  // namespace efield
