#include "kernels/shapes/extended_sources.hpp"

#include <algorithm>

namespace efield {
namespace {

/// A local refinement can leave the mesh of a symmetric scene lopsided, which these odd moments show.
bool are_mirrored(std::span<const ExtendedSource> sources) {
  int surplus = 0;
  double moment = 0, gross = 0;
  for (const ExtendedSource& source : sources) {
    if (!is_panel_element(source)) continue;
    const int side = mirror_weight(source) - 1;
    surplus += side, moment += side * std::abs(source.strength) * source.radius,
        gross += std::abs(source.strength) * source.radius;
  }
  return surplus == 0 && std::abs(moment) <= 1e-8 * gross;
}

}  // namespace

StripColumns::StripColumns(std::span<const ExtendedSource> sources) {
  const auto is_strip = [](const ExtendedSource& source) {
    return source.kind == ExtendedSource::Kind::strip;
  };
  const std::size_t count = std::ranges::count_if(sources, is_strip);
  for (auto* column : {&x, &y, &arm_x, &arm_y, &radius, &strength})
    column->resize((count + kPadding - 1) / kPadding * kPadding);
  std::size_t next = 0;
  const auto add = [&](const ExtendedSource& strip, double weight) {
    x[next] = strip.centre.x, y[next] = strip.centre.y;
    arm_x[next] = strip.arm.x, arm_y[next] = strip.arm.y;
    radius[next] = strip.radius, strength[next] = weight;
    ++next;
  };
  for (const ExtendedSource& source : sources) {
    if (!is_strip(source)) continue;
    add(source, source.strength);
    while (next >= count && next < x.size()) add(source, 0);
  }
}

int cost_of(const ExtendedSource& source) {
  using Kind = ExtendedSource::Kind;
  switch (source.kind) {
    case Kind::strip:
    case Kind::tube:
    case Kind::round_bar:
    case Kind::shell:
    case Kind::ball:
    case Kind::sheet:
      return 1;
    case Kind::panel:
      return source.induced ? 2 : 20;  // most boundary elements are far from any one point
    case Kind::rod:
    case Kind::ring:
      return 12;
    case Kind::bar:
    case Kind::disc:
      return 30;
    case Kind::cylinder:
    case Kind::prism:
      return 150;
  }
  return 1;
}

ExtendedSources::ExtendedSources(std::vector<ExtendedSource> list, const AppliedFields& applied,
                                 double offset, bool mirrored, const HalfSpace& metal)
    : list_(std::move(list)),
      strips_(list_),
      panels_(list_),
      float_panels_(list_),
      applied_(applied),
      offset_(offset),
      mirrored_(mirrored),
      metal_(metal) {
  if (mirrored && panels_.count() > 0 && are_mirrored(list_)) upper_half_.emplace(list_, true);
  for (const ExtendedSource& source : list_) {
    largest_ = std::max(largest_, std::abs(source.strength));
    cost_ += cost_of(source);
    if (source.kind != ExtendedSource::Kind::strip && !is_panel_element(source)) others_.push_back(source);
  }
}

}  // namespace efield
