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

PanelColumns::PanelColumns(std::span<const ExtendedSource> sources) {
  std::ranges::copy_if(sources, std::back_inserter(panels), is_panel_element);
  constexpr std::size_t kPadding = StripColumns::kPadding;
  for (auto* column : {&x, &y, &z, &strength, &reach2, &xx, &xy, &xz, &yy, &yz, &zz})
    column->resize((panels.size() + kPadding - 1) / kPadding * kPadding);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const ExtendedSource& panel = panels[std::min(i, panels.size() - 1)];
    const Trapezoid& base = panel.trapezoid;
    const Double3 u = panel.arm, v = cross(panel.axis, panel.arm);
    const Double3 of_u = base.xx * u + base.xy * v, of_v = base.xy * u + base.yy * v;
    const double mean = (base.xx + base.yy) / 3;
    x[i] = panel.centre.x, y[i] = panel.centre.y, z[i] = panel.centre.z;
    strength[i] = i < panels.size() ? panel.strength : 0;
    reach2[i] = PanelForm::reach(panel) * PanelForm::reach(panel);
    xx[i] = u.x * of_u.x + v.x * of_v.x - mean, xy[i] = u.x * of_u.y + v.x * of_v.y;
    yy[i] = u.y * of_u.y + v.y * of_v.y - mean, yz[i] = u.y * of_u.z + v.y * of_v.z;
    zz[i] = u.z * of_u.z + v.z * of_v.z - mean, xz[i] = u.x * of_u.z + v.x * of_v.z;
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
      applied_(applied),
      offset_(offset),
      mirrored_(mirrored),
      metal_(metal) {
  std::size_t panel_count = 0;
  for (const ExtendedSource& source : list_) {
    panel_indices_.push_back(panel_count);
    panel_count += is_panel_element(source) ? 1 : 0;
    largest_ = std::max(largest_, std::abs(source.strength));
    cost_ += cost_of(source);
    if (source.kind != ExtendedSource::Kind::strip && !is_panel_element(source)) others_.push_back(source);
  }
}

}  // namespace efield
