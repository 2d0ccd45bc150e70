#include "kernels/shapes/extended_sources.hpp"

#include <algorithm>

namespace efield {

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

ExtendedSources::ExtendedSources(std::vector<ExtendedSource> list, const AppliedFields& applied,
                                 double offset, bool mirrored)
    : list_(std::move(list)), strips_(list_), applied_(applied), offset_(offset), mirrored_(mirrored) {
  for (const ExtendedSource& source : list_) {
    largest_ = std::max(largest_, std::abs(source.strength));
    cost_ += cost_of(source);
    if (source.kind != ExtendedSource::Kind::strip) others_.push_back(source);
  }
}

}  // namespace efield
