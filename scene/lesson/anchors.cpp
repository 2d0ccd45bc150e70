#include "scene/lesson/anchors.hpp"

namespace efield {
namespace {

std::vector<glm::dvec3> points_of_shape(const Shape& shape) {
  const glm::dvec3 middle = shape.bounds().centre();
  std::vector points{middle};
  if (shape.is<Plane>()) return points;
  const Outline outline = shape.outline(middle.z);
  for (const auto& [centre, radius] : outline.circles) {
    for (const glm::dvec2 way : {glm::dvec2(1, 0), {0, 1}, {-1, 0}, {0, -1}})
      points.emplace_back(centre + radius * way, middle.z);
  }
  // A curve of many short sides has no corners to speak of.
  constexpr std::size_t kMostCorners = 16;
  if (outline.corners.size() > kMostCorners) return points;
  for (const glm::dvec2 corner : outline.corners) points.emplace_back(corner, middle.z);
  for (const Side& side : outline.sides()) points.emplace_back(side.at(0.5), middle.z);
  return points;
}

}  // namespace

std::vector<glm::dvec3> anchor_points(Thing thing, const World& world, const Instruments& instruments,
                                      double z) {
  if (const Charge* charge = thing.kind == Thing::Kind::charge ? world.find(thing.id) : nullptr)
    return {charge->position};
  if (const Body* body = thing.kind == Thing::Kind::body ? world.find_body(thing.id) : nullptr)
    return points_of_shape(body->shape);
  if (thing.kind == Thing::Kind::instrument && thing.id < instruments.size())
    return instruments[thing.id].points(z);
  return {};
}

Instruments following_anchors(Instruments instruments, const World& world, double z) {
  // Twice, since an annotation may follow an instrument that comes later and follows a charge.
  for (int pass = 0; pass < 2; ++pass) {
    for (Instrument& instrument : instruments) {
      if (!instrument.is_anchored()) continue;
      std::vector<glm::dvec3> points = instrument.points(z);
      for (std::size_t i = 0; i < std::min(points.size(), instrument.anchors.size()); ++i) {
        const std::optional<Anchor>& anchor = instrument.anchors[i];
        if (!anchor) continue;
        const std::vector<glm::dvec3> places = anchor_points(anchor->thing, world, instruments, z);
        if (anchor->point < places.size()) points[i] = places[anchor->point] + anchor->offset;
      }
      instrument.set_points(points, z);
    }
  }
  return instruments;
}

const Charge* charge_under(const Instrument& instrument, std::size_t point, const World& world) {
  const std::optional<Anchor>& anchor = instrument.anchors.at(point);
  return anchor && anchor->thing.kind == Thing::Kind::charge ? world.find(anchor->thing.id) : nullptr;
}

void remove_instrument(std::size_t index, Instruments& instruments, Lesson& lesson) {
  instruments.erase(instruments.begin() + static_cast<std::ptrdiff_t>(index));
  for (Instrument& instrument : instruments) {
    for (std::optional<Anchor>& anchor : instrument.anchors) {
      if (!anchor || anchor->thing.kind != Thing::Kind::instrument || anchor->thing.id < index) continue;
      if (anchor->thing.id-- == index) anchor.reset();
    }
  }
  lesson.locked.forget_instrument(index);
  lesson.concealed.forget_instrument(index);
  for (LessonStep& step : lesson.steps) step.concealed.forget_instrument(index);
}

}  // namespace efield
