#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "kernels/maths.hpp"
#include "kernels/shapes/extended_sources.hpp"

namespace efield {

namespace cuda {
class DeviceCharges;
}

/// In SI. `strength` is kq/ε.
struct PointSource {
  Double3 position;
  double strength = 0;
};

/// Point sources as parallel arrays.
struct SourceBlock {
  static constexpr std::size_t kCapacity = 512;
  std::vector<double> x, y, z, strength;

  [[nodiscard]] std::size_t size() const { return x.size(); }
  PointSource operator[](std::size_t i) const { return {{x[i], y[i], z[i]}, strength[i]}; }

  void add(const PointSource& source) {
    x.push_back(source.position.x);
    y.push_back(source.position.y);
    z.push_back(source.position.z);
    strength.push_back(source.strength);
  }
};

/// Point sources in immutable blocks, so a cache can tell from a block's address whether it has changed.
struct PointSources {
  std::vector<std::shared_ptr<const SourceBlock>> blocks;  ///< All but the last are full.

  [[nodiscard]] std::size_t size() const {
    return blocks.empty() ? 0 : (blocks.size() - 1) * SourceBlock::kCapacity + blocks.back()->size();
  }
  PointSource operator[](std::size_t i) const {
    return (*blocks[i / SourceBlock::kCapacity])[i % SourceBlock::kCapacity];
  }
  bool operator==(const PointSources&) const = default;
};

/// All sources of field: point charges and extended sources. Under the line law every z is zero.
struct Sources {
  PointSources points;
  std::shared_ptr<const ExtendedSources> extended;  ///< Null where there are only points.
  double radius = 1;
  ForceLaw law = ForceLaw::point;
  /// The charges as the N-body kernel left them. Where it is set, CUDA reads it in place of `points`.
  std::shared_ptr<const cuda::DeviceCharges> on_device;

  [[nodiscard]] bool empty() const { return points.size() == 0 && (!extended || extended->empty()); }
  [[nodiscard]] std::span<const ExtendedSource> extended_list() const {
    return extended ? extended->list() : std::span<const ExtendedSource>();
  }
  /// The time to sum all sources, as an equivalent number of point sources.
  [[nodiscard]] std::size_t cost() const { return points.size() + (extended ? extended->cost() : 0); }

  bool operator==(const Sources&) const = default;
};

}  // namespace efield
