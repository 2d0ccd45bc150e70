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
  const hn::CappedTag<float, sheet::kRowBlock / 4> d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t first = 0; first < static_cast<std::size_t>(cells); first += 4 * lanes) {
    float* sum = out + first;
    for (const auto& terms : map.outputs) {
      auto a = hn::Zero(d), b = a, c = a, e = a;
      for (const auto [input, weight] : terms) {
        const float* const values = in + input * stride + first;
        const auto factor = hn::Set(d, weight);
        a = hn::MulAdd(factor, hn::LoadU(d, values), a);
        b = hn::MulAdd(factor, hn::LoadU(d, values + lanes), b);
        c = hn::MulAdd(factor, hn::LoadU(d, values + 2 * lanes), c);
        e = hn::MulAdd(factor, hn::LoadU(d, values + 3 * lanes), e);
      }
      const auto keep = [&](decltype(a) value, float* to) HWY_ATTR {
        hn::StoreU(hn::MulAdd(hn::Set(d, scale), value, hn::LoadU(d, to)), d, to);
      };
      if (!terms.empty())
        keep(a, sum), keep(b, sum + lanes), keep(c, sum + 2 * lanes), keep(e, sum + 3 * lanes);
      sum += stride;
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
