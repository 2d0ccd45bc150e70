#include "kernels/field/cpu/sheet/row_map.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/field/cpu/sheet/row_map.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void map_cells(const sheet::RowMap& map, float scale, const float* in, float* out, std::size_t stride,
               int cells) {
  const hn::CappedTag<float, sheet::kRowBlock / 2> d;
  using Vector = hn::Vec<decltype(d)>;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t first = 0; first < static_cast<std::size_t>(cells); first += 2 * lanes) {
    float* sum = out + first;
    for (const auto& terms : map.groups()) {
      // Four outputs for two vectors of cells. Highway's vectors may not be in arrays.
      Vector a0 = hn::Zero(d), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
      for (const sheet::RowMap::Term& term : terms) {
        const Vector a = hn::LoadU(d, in + term.input * stride + first);
        const Vector b = hn::LoadU(d, in + term.input * stride + first + lanes);
        const auto add = [&](int output, Vector& of_a, Vector& of_b) HWY_ATTR {
          of_a = hn::MulAdd(hn::Set(d, term.weights[output]), a, of_a);
          of_b = hn::MulAdd(hn::Set(d, term.weights[output]), b, of_b);
        };
        add(0, a0, b0), add(1, a1, b1), add(2, a2, b2), add(3, a3, b3);
      }
      const auto keep = [&](Vector a, Vector b) HWY_ATTR {
        hn::StoreU(hn::MulAdd(hn::Set(d, scale), a, hn::LoadU(d, sum)), d, sum);
        hn::StoreU(hn::MulAdd(hn::Set(d, scale), b, hn::LoadU(d, sum + lanes)), d, sum + lanes);
        sum += stride;
      };
      keep(a0, b0), keep(a1, b1), keep(a2, b2), keep(a3, b3);
    }
  }
}

}  // namespace
}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace efield {

HWY_EXPORT(map_cells);

void sheet::add_mapped(const RowMap& map, float scale, const float* in, float* out, std::size_t stride,
                       int cells) {
  HWY_DYNAMIC_DISPATCH(map_cells)(map, scale, in, out, stride, cells);
}

}  // namespace efield
#endif
