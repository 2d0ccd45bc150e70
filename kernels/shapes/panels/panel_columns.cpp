#include "kernels/shapes/panels/panel_columns.hpp"

#include <algorithm>

namespace efield {

template <class Real>
PanelColumns<Real>::PanelColumns(std::span<const ExtendedSource> sources, bool upper_half) {
  std::vector<const ExtendedSource*> panels;
  double longest = 0, strongest = 0;
  for (const ExtendedSource& source : sources) {
    if (!is_panel_element(source) || (upper_half && mirror_weight(source) == 0)) continue;
    panels.push_back(&source);
    longest = std::max(longest, source.radius), strongest = std::max(strongest, std::abs(source.strength));
  }
  count_ = panels.size();
  if (panels.empty()) return;
  // Doubles need no origin of their own, and subtracting one would cost them digits.
  units_ = {sizeof(Real) == sizeof(float) ? panels[0]->centre : Double3{},
            std::exp2(std::ceil(std::log2(longest))), strongest > 0 ? strongest : 1};
  terms_.resize(kPanelTerms * padded_count());
  for (std::size_t i = 0; i < padded_count(); ++i) {
    const ExtendedSource& panel = *panels[std::min(i, count_ - 1)];
    const PanelTerms<Real> terms(panel, units_, i >= count_ ? 0 : (upper_half ? mirror_weight(panel) : 1));
    for (int term = 0; term < kPanelTerms; ++term) terms_[term * padded_count() + i] = terms.values[term];
  }
}

template class PanelColumns<float>;
template class PanelColumns<double>;

}  // namespace efield
