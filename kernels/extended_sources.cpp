#include "kernels/extended_sources.hpp"

#include <algorithm>

namespace efield {

PlateColumns::PlateColumns(std::span<const ExtendedSource> sources) {
  const auto is_plate = [](const ExtendedSource& source) {
    return source.kind == ExtendedSource::Kind::plate;
  };
  const std::size_t count = std::ranges::count_if(sources, is_plate);
  for (auto* column : {&x, &y, &arm_x, &arm_y, &radius, &strength})
    column->resize((count + kPadding - 1) / kPadding * kPadding);
  std::size_t next = 0;
  const auto add = [&](const ExtendedSource& plate, double weight) {
    x[next] = plate.centre.x, y[next] = plate.centre.y;
    arm_x[next] = plate.arm.x, arm_y[next] = plate.arm.y;
    radius[next] = plate.radius, strength[next] = weight;
    ++next;
  };
  for (const ExtendedSource& source : sources) {
    if (!is_plate(source)) continue;
    add(source, source.strength);
    while (next >= count && next < x.size()) add(source, 0);
  }
}

ExtendedSources::ExtendedSources(std::vector<ExtendedSource> list, FieldSample uniform, bool mirrored)
    : list_(std::move(list)), plates_(list_), uniform_(uniform), mirrored_(mirrored) {
  for (const ExtendedSource& source : list_) {
    largest_ = std::max(largest_, std::abs(source.strength));
    cost_ += cost_of(source);
    if (source.kind != ExtendedSource::Kind::plate) others_.push_back(source);
  }
}

}  // namespace efield
