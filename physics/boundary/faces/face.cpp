#include "physics/boundary/faces/face.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/conversions.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

/// Neighbouring patches of one sign. Indices wrap around the face.
struct Stretch {
  std::size_t first, end;
  double strength;
};

std::vector<Stretch> stretches_of(const Face& face) {
  const std::size_t count = face.patches.size();
  const auto strength = [&](std::size_t i) { return face.patches[i % count].strength; };
  const auto sign = [&](std::size_t i) { return (strength(i) > 0 ? 1 : 0) - (strength(i) < 0 ? 1 : 0); };
  std::size_t start = 0;
  while (start < count && sign(start) == sign(start + count - 1)) ++start;
  std::vector<Stretch> stretches;
  for (std::size_t i = start; i < start + count; ++i) {
    if (i == start || sign(i) != sign(i - 1)) stretches.push_back({i, i, 0});
    ++stretches.back().end;
    stretches.back().strength += strength(i);
  }
  return stretches;
}

}  // namespace

double Face::strength() const {
  double positive = 0, negative = 0;
  for (const Patch& patch : patches) (patch.strength > 0 ? positive : negative) += std::abs(patch.strength);
  return std::max(positive, negative);
}

double Face::net_strength() const {
  double net = 0;
  for (const Patch& patch : patches) net += patch.strength;
  return net;
}

double Face::length() const {
  double sum = 0;
  for (const Patch& patch : patches) sum += patch.side.length();
  return sum;
}

FacePoint Face::point_at(std::size_t patch, double share) const {
  const auto& [side, strength] = patches[patch];
  if (!circle) return {side.at(share), side.normal(), strength > 0, thickness, side.length()};
  const glm::dvec2 out = glm::normalize(side.at(share) - circle->centre);
  return {circle->centre + circle->radius * out, inner ? -out : out, strength > 0, thickness};
}

std::vector<Side> equal_chords(const Circle& circle, int count) {
  const auto corner = [&](int i) {
    const double angle = 2 * std::numbers::pi * i / count;
    return circle.centre + circle.radius * glm::dvec2(std::cos(angle), std::sin(angle));
  };
  std::vector<Side> chords(count);
  for (int i = 0; i < count; ++i) chords[i] = {corner(i), corner(i + 1)};
  return chords;
}

Face face_of_circle(const Sources& sources, const Media& media, const Circle& circle, double z,
                    std::vector<Side> chords, bool inner, double depth) {
  if (inner) std::ranges::reverse(chords);
  Face face{.circle = circle, .inner = inner};
  for (const Side& chord : chords) face.patches.push_back({inner ? Side{chord.to, chord.from} : chord, 0});
  const double band = (sources.law == ForceLaw::line ? 1 : 2 * depth) / (4 * std::numbers::pi);
  // The field is taken just off the curve, where it may jump.
  const double clear = 1e-9 * circle.radius + 1e-14 * glm::length(circle.centre);
  const auto measure = [&](std::size_t i) {
    const FacePoint middle = face.point_at(i, 0.5);
    const Double3 at = plain({middle.at + clear * middle.normal, z});
    const glm::dvec2 field = to_glm(exact_field(sources, at, SIZE_MAX, Wanted::picture).sample.field);
    const double arc = 2 * circle.radius * std::asin(0.5 * chords[i].length() / circle.radius);
    face.patches[i].strength = media.at({middle.at + 3e-4 * circle.radius * middle.normal, z}) * band * arc *
                               glm::dot(field, middle.normal);
  };
  parallel_for(chords.size(), measure, {.threaded = chords.size() * sources.cost() > 20'000});
  return face;
}

std::vector<FacePoint> spread_over(const Face& face, double each, double rounding) {
  const std::vector<Stretch> stretches = stretches_of(face);
  const bool one_sign = stretches.size() == 1;
  std::vector<FacePoint> points;
  for (const Stretch& stretch : stretches) {
    const double total = std::abs(stretch.strength);
    const double wanted = one_sign ? std::floor(total / each + rounding) : 2 * std::round(0.5 * total / each);
    if (wanted == 0) continue;
    const double spacing = one_sign ? total / wanted : each;
    double ahead = 0.5 * (total - (wanted - 1) * spacing);
    for (std::size_t i = stretch.first; i < stretch.end; ++i) {
      const std::size_t patch = i % face.patches.size();
      const double strength = std::abs(face.patches[patch].strength);
      for (; ahead < strength; ahead += spacing) points.push_back(face.point_at(patch, ahead / strength));
      ahead -= strength;
    }
  }
  return points;
}

std::vector<FacePoint> middles_of(const Face& face, double least) {
  std::vector<FacePoint> middles;
  for (const Stretch& stretch : stretches_of(face)) {
    if (std::abs(stretch.strength) <= least) continue;
    double ahead = 0.5 * std::abs(stretch.strength);
    std::size_t patch = stretch.first % face.patches.size();
    for (; ahead > std::abs(face.patches[patch].strength); patch = (patch + 1) % face.patches.size())
      ahead -= std::abs(face.patches[patch].strength);
    middles.push_back(face.point_at(patch, ahead / std::abs(face.patches[patch].strength)));
  }
  return middles;
}

}  // namespace efield
