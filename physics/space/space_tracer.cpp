#include "physics/space/space_tracer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/lines/source_extent.hpp"
#include "physics/lines/tracing/dormand_prince.hpp"
#include "physics/space/surface_flux.hpp"

namespace efield {
namespace {

bool is_wire_body(const Body& body) {
  const auto* segment = body.shape.as<Segment>();
  return body.shape.is<Ring>() || (segment != nullptr && segment->depth == 0);
}

double molecular_rim(const World& world) {
  double sum = 0;
  for (const Charge& atom : world.charges) sum += atom.atom_radius;
  return 1.5 * sum / static_cast<double>(world.charges.size());
}

}  // namespace

struct SpaceTracer::Node {
  glm::dvec3 point;
  glm::dvec3 heading;  ///< The unit direction of travel, or zero where the field vanishes.
  double strength;     ///< |E|
  double clearance;    ///< The length over which the field of the charges changes.
};

SpaceTracer::SpaceTracer(const SolvedWorld& solved, const Bounds& region, std::optional<glm::dvec3> normal)
    : solved_(solved), region_(region), normal_(normal) {
  const SourceExtent extent(solved.field, region.centre().z);
  rim_ = std::max({solved.field.radius, 1e-9 * extent.largest_coordinate,
                   solved.world.is_molecule() ? molecular_rim(solved.world) : 0});
  for (const Body& body : solved.world.bodies)
    skins_.push_back(is_wire_body(body) ? std::max(solved.field.radius, 1e-4 * body.size())
                                        : skin_of(body, region));
  constexpr double kFurthestReturn = 1000;
  const double sizes = field_at_infinity(solved.field) > 0
                           ? 1
                           : std::fmin(kFurthestReturn, 2 * extent.gross / std::abs(extent.net));
  escape_radius_ = glm::distance(extent.centre, glm::dvec2(region.centre())) +
                   std::max(sizes * extent.size, glm::length(region.size()));
}

SpaceTracer::Node SpaceTracer::node_at(glm::dvec3 point, double direction) const {
  const ExactField exact = exact_field(solved_.field, plain(point), SIZE_MAX, Wanted::field);
  glm::dvec3 field = to_glm(exact.sample.field);
  if (normal_) field -= glm::dot(field, *normal_) * *normal_;
  const double strength = glm::length(field);
  constexpr double kRoundingNoise = 1e-12;
  const double outermost = 0.25 * region_.extent() + glm::distance(point, region_.centre());
  return {point,
          strength > kRoundingNoise * exact.gross_field ? field * (direction / strength) : glm::dvec3(0),
          strength, std::max(std::min(exact.clearance, std::max(outermost, 2 * rim_)), 0.5 * rim_)};
}

std::size_t SpaceTracer::nearest_source(glm::dvec3 point) const {
  const PointSources& points = solved_.field.points;
  std::pair<double, std::size_t> nearest(HUGE_VAL, SIZE_MAX);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::dvec3 offset = point - to_glm(points[i].position);
    if (points[i].strength != 0) nearest = std::min(nearest, {glm::dot(offset, offset), i});
  }
  return nearest.first < 1.2 * rim_ * rim_ ? nearest.second : SIZE_MAX;
}

/// The tracing of one line.
class SpaceTracer::Walk {
 public:
  Walk(const SpaceTracer& tracer, glm::dvec3 start, double direction, double rank)
      : tracer_(tracer),
        world_(tracer.solved_.world),
        direction_(direction),
        rank_(rank),
        here_(tracer.node_at(start, direction)),
        length_(0.5 * here_.clearance),
        trace_{{start}} {}

  SpaceTrace finish() && {
    constexpr int kMostSteps = 1500;
    meet_bodies();
    for (int attempt = 0; attempt < kMostSteps && trace_.end == LineEnd::unfinished; ++attempt) {
      if (here_.heading == glm::dvec3(0) || length_ < 1e-5 * std::min(here_.clearance, room_)) {
        trace_.end = LineEnd::null_point;
      } else if (const Node before = here_; advance()) {
        check_for_end(before);
      }
    }
    return std::move(trace_);
  }

 private:
  /// One step of the present length. `error` is relative to the tolerance.
  [[nodiscard]] Node step(double& error) const {
    using dormand_prince::kErrorWeights, dormand_prince::kStages;
    std::array<glm::dvec3, 7> slopes{here_.heading};
    Node node = here_;
    error = 100;  // across a null, where the estimate may vanish by chance
    for (std::size_t stage = 0; stage < kStages.size(); ++stage) {
      glm::dvec3 slope{0};
      for (std::size_t i = 0; i <= stage; ++i) slope += kStages[stage][i] * slopes[i];
      node = tracer_.node_at(here_.point + length_ * slope, direction_);
      slopes[stage + 1] = node.heading;
      if (glm::dot(node.heading, here_.heading) < 0) return node;
    }
    glm::dvec3 difference{0};
    for (std::size_t i = 0; i < slopes.size(); ++i) difference += kErrorWeights[i] * slopes[i];
    // The field of panels ripples near them, and is no better than 1e-3 anyway.
    const double tolerance = world_.bodies.empty() ? 3e-6 : 3e-5;
    error = length_ * glm::length(difference) / (tolerance * std::min(here_.clearance, 50 * room_));
    return node;
  }

  /// Tries one step, and returns whether it was taken.
  bool advance() {
    const double to_rim = std::max(std::abs(here_.clearance - tracer_.rim_), 0.05 * tracer_.rim_);
    length_ = std::min(
        {length_, room_, moving_away_ ? 1.5 * here_.clearance : std::min(0.7 * here_.clearance, to_rim)});
    double error = 0;
    const Node next = step(error);
    const double taken = length_;
    length_ *= std::clamp(0.85 * std::pow(error + 1e-12, -0.2), 0.2, 4.0);
    if (error > 1) return false;
    add_curve(next, taken);
    moving_away_ = next.clearance - here_.clearance > 0.99 * taken;
    if (next.clearance < here_.clearance) length_ *= next.clearance / here_.clearance;
    here_ = next;
    return true;
  }

  /// Appends a step as a cubic Hermite curve, finely divided where it bends near the region.
  void add_curve(const Node& to, double length) {
    const Bounds& region = tracer_.region_;
    const double sag = 1e-4 * std::max(region.extent(), glm::distance(to.point, region.centre()));
    const double wanted = std::sqrt(length * glm::distance(here_.heading, to.heading) / (8 * sag));
    const int pieces = static_cast<int>(std::clamp(std::ceil(wanted), 1.0, 32.0));
    for (int i = 1; i < pieces; ++i) {
      const double t = 1.0 * i / pieces;
      trace_.points.push_back(here_.point + t * t * (3 - 2 * t) * (to.point - here_.point) +
                              length * t * (1 - t) * ((1 - t) * here_.heading - t * to.heading));
    }
    trace_.points.push_back(to.point);
  }

  void end_on(LineEnd end, std::size_t target) { trace_.end = end, trace_.target = target; }

  void check_for_end(const Node& before) {
    if (glm::distance(here_.point, tracer_.region_.centre()) > tracer_.escape_radius_)
      return end_on(LineEnd::far_away, 0);
    if (here_.clearance < 1.02 * tracer_.rim_ && here_.clearance <= before.clearance) {
      const std::size_t source = tracer_.nearest_source(here_.point);
      if (source != SIZE_MAX &&
          (world_.is_molecule() || tracer_.solved_.field.points[source].strength * direction_ < 0))
        return end_on(LineEnd::charge, source);
    }
    if (solid_) thin_out_in(*solid_, before);
    if (trace_.end == LineEnd::unfinished) meet_bodies();
  }

  /// In a charge density, lines end at the rate div E / |E| per length.
  void thin_out_in(std::size_t solid, const Node& before) {
    const Body& body = world_.bodies[solid];
    const glm::dvec3 middle = 0.5 * (before.point + here_.point);
    if (!body.shape.fills(middle)) return;
    const double divergence = 4 * std::numbers::pi / tracer_.solved_.boundary.media.at(middle) *
                              world_.constants.strength_of(std::abs(body.charge_density(ForceLaw::point)));
    share_ *= std::exp(-2 * divergence * glm::distance(before.point, here_.point) /
                       (before.strength + here_.strength));
    if (share_ < rank_) end_on(LineEnd::body, solid);
  }

  /// Sets the room for the next step, and deals with a surface that the line has reached.
  void meet_bodies() {
    room_ = HUGE_VAL, solid_.reset();
    // From the last, so that a conductor comes before a dielectric that lies flush on it.
    for (std::size_t i = world_.bodies.size(); i-- > 0 && trace_.end == LineEnd::unfinished;) {
      const Body& body = world_.bodies[i];
      const glm::dvec3 across = -body.shape.offset_to(here_.point);
      const double gap = glm::length(across), skin = tracer_.skins_[i];
      if (body.is_charged() && body.is_solid(ForceLaw::point)) {
        const bool is_at = gap < 5 * skin || body.shape.fills(here_.point);
        room_ = std::min(room_, is_at ? 0.01 * body.size() : gap);
        if (is_at && body.q * direction_ < 0) solid_ = i;
        continue;
      }
      room_ = std::min(room_, std::max(0.8 * gap, 0.7 * skin));
      if (gap < 1.01 * skin && glm::dot(here_.heading, across) > 0.02 * gap) meet_surface(i, across);
    }
  }

  /// `across` leads to the nearest point of the surface.
  void meet_surface(std::size_t index, glm::dvec3 across) {
    const Body& body = world_.bodies[index];
    const glm::dvec3 normal = glm::normalize(across);
    const auto slanted = [&](glm::dvec3 heading, double gap) {
      const double cosine = glm::dot(heading, normal);
      return gap * (cosine > 0.2 && !body.is_conductor() ? heading / cosine : normal);
    };
    const bool takes_in = body.is_charged() && body.charge_of_content() * direction_ < 0;
    if (is_wire_body(body) && !takes_in) return;
    const glm::dvec3 hit = here_.point + slanted(here_.heading, glm::length(across));
    trace_.points.push_back(hit);
    if (body.is_conductor() || is_wire_body(body)) return end_on(LineEnd::body, index);
    const double skin = tracer_.skins_[index];
    const Node beyond = tracer_.node_at(hit + skin * normal, direction_);
    if (takes_in)
      share_ *= beyond.strength * glm::dot(beyond.heading, normal) /
                (here_.strength * glm::dot(here_.heading, normal));
    if (share_ < rank_) return end_on(LineEnd::body, index);
    here_ = tracer_.node_at(hit + slanted(beyond.heading, skin), direction_);
    trace_.points.push_back(here_.point);
  }

  const SpaceTracer& tracer_;
  const World& world_;
  double direction_, rank_;
  Node here_;
  double length_;
  SpaceTrace trace_;
  double room_ = HUGE_VAL;            ///< The longest step that passes no surface.
  double share_ = 1;                  ///< Of the lines that started beside this one, those that get this far.
  std::optional<std::size_t> solid_;  ///< A solid here whose charge takes lines in.
  bool moving_away_ = false;
};

SpaceTrace SpaceTracer::trace(glm::dvec3 start, double direction, double rank) const {
  return Walk(*this, start, direction, rank).finish();
}

}  // namespace efield
