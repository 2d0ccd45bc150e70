#include "physics/space/slice.hpp"

#include "platform/parallel.hpp"

namespace efield {

Sources in_axes(const Sources& sources, const Orientation& slice) {
  if (slice == Orientation{}) return sources;
  const Axes axes = slice.axes();
  const auto turned = [&](Double3 vector) { return plain(axes.to_local(to_glm(vector))); };
  Sources local{.points = sources.points, .radius = sources.radius, .law = sources.law};
  auto& blocks = local.points.blocks;
  const auto turn_block = [&](std::size_t index) {
    auto block = std::make_shared<SourceBlock>(*blocks[index]);
    for (std::size_t i = 0; i < block->size(); ++i) {
      const Double3 at = turned((*block)[i].position);
      block->x[i] = at.x, block->y[i] = at.y, block->z[i] = at.z;
    }
    blocks[index] = std::move(block);
  };
  parallel_for(blocks.size(), turn_block, {.threaded = blocks.size() > 16});
  if (!sources.extended) return local;

  std::vector<ExtendedSource> list(sources.extended_list().begin(), sources.extended_list().end());
  for (ExtendedSource& source : list)
    source.centre = turned(source.centre), source.arm = turned(source.arm), source.axis = turned(source.axis);
  const FieldSample applied = sources.extended->applied_at({});
  const HalfSpace& metal = sources.extended->metal();
  local.extended = std::make_shared<const ExtendedSources>(
      std::move(list), AppliedFields{turned(applied.field)}, applied.potential, false,
      HalfSpace{turned(metal.point), turned(metal.normal), metal.potential});
  return local;
}

FlatRegions flat_regions_in(const SolvedWorld& solved, const Orientation& slice) {
  FlatRegions regions = flat_regions_of(solved);
  if (!regions.potential_at || slice == Orientation{}) return regions;
  return {regions.potentials, [in_world = regions.potential_at, axes = slice.axes()](glm::dvec3 point) {
            return in_world(axes.to_world(point));
          }};
}

}  // namespace efield
