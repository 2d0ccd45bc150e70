#include "physics/sources.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <span>
#include <tuple>

#include "physics/boundary/shielding.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

static_assert(SourceBlock::kCapacity == SharedVector<Charge>::kChunk);

ChargeTotals combined(const ChargeTotals& a, const ChargeTotals& b) {
  return {a.positive + b.positive,
          a.negative + b.negative,
          std::max(a.largest, b.largest),
          std::max(a.top_speed2, b.top_speed2),
          a.sources + b.sources,
          a.movers + b.movers,
          std::min(a.lowest_z, b.lowest_z),
          std::max(a.highest_z, b.highest_z)};
}

std::pair<std::shared_ptr<const SourceBlock>, ChargeTotals> block_of(const std::vector<Charge>& charges,
                                                                     const Constants& constants) {
  ChargeTotals totals;
  auto block = std::make_shared<SourceBlock>();
  for (auto* column : {&block->x, &block->y, &block->z, &block->strength}) column->reserve(charges.size());
  const double coupling = constants.coupling();
  for (const Charge& charge : charges) {
    const double q = charge.source_q();
    block->add({plain(constants.project_for_law(charge.position)), coupling * q});
    totals =
        combined(totals, {std::max(q, 0.0), std::min(q, 0.0), std::abs(q),
                          charge.fixed ? 0 : glm::dot(charge.velocity, charge.velocity), q != 0 ? 1U : 0U,
                          charge.fixed ? 0U : 1U, q != 0 ? charge.position.z : HUGE_VAL,
                          q != 0 ? charge.position.z : -HUGE_VAL});
  }
  return {block, totals};
}

/// A coincident group's total goes to its largest member of that sign.
void merge_coincident(std::vector<IndexedSource>& list) {
  const auto place = [](const IndexedSource& entry) {
    const Double3 at = entry.source.position;
    return std::tuple(at.x, at.y, at.z);
  };
  std::ranges::stable_sort(list, {}, place);
  for (auto first = list.begin(); first != list.end();) {
    const std::span group(first, std::find_if(first, list.end(), [&](const IndexedSource& entry) {
                            return place(entry) != place(*first);
                          }));
    double net = 0;
    double gross = 0;
    for (const IndexedSource& entry : group)
      net += entry.source.strength, gross += std::abs(entry.source.strength);
    IndexedSource& leader = *std::ranges::max_element(group, {}, [&](const IndexedSource& entry) {
      return entry.source.strength * std::copysign(1.0, net);
    });
    for (IndexedSource& entry : group) entry.source.strength = 0;
    constexpr double kRounding = 1e-15;
    if (std::abs(net) > kRounding * gross) leader.source.strength = net;
    first += std::ssize(group);
  }
  std::erase_if(list, [](const IndexedSource& entry) { return entry.source.strength == 0; });
  std::ranges::sort(list, {}, &IndexedSource::charge);
}

void compact_field(WorldSources& sources) {
  std::vector<IndexedSource> list;
  for (std::size_t i = 0; i < sources.block_totals.size(); ++i) {
    const SourceBlock& block = *sources.charges.points.blocks[i];
    for (std::size_t j = 0; sources.block_totals[i].sources > 0 && j < block.size(); ++j) {
      if (block.strength[j] != 0) list.push_back({block[j], i * SourceBlock::kCapacity + j});
    }
  }
  merge_coincident(list);
  sources.set_field(list);
}

void solve_boundaries(WorldSources& sources) {
  BoundaryProblem::Ptr& problem = sources.problem;
  sources.fault = problem->fault_with(sources.origin, sources.totals.sources);
  if (sources.fault) return sources.set_field({});
  std::vector<PointSource> charges;
  for (std::size_t i = 0; problem->system() != nullptr && i < sources.field.points.size(); ++i) {
    if (sources.field.points[i].strength != 0) charges.push_back(sources.field.points[i]);
  }
  problem = BoundaryProblem::refined_near(problem, charges);
  BoundarySolution solved = charges.empty() ? problem->bare() : problem->respond_to(charges);
  sources.charges.extended = sources.field.extended = solved.sources;
  sources.conductors = std::move(solved.conductors);
  sources.is_empty_outside = solved.is_empty_outside;
}

}  // namespace

double WorldSources::net_charge() const {
  double net = totals.net_charge(), gross = 0;
  const auto add = [&](double q) { net += q, gross += std::abs(q); };
  for (const Body& body : origin.bodies) add(body.is_conductor() ? 0 : body.q);
  for (const ConductorState& conductor : conductors) add(conductor.q);
  constexpr double kRounding = 1e-11;
  return std::abs(net) < kRounding * gross ? 0 : net;
}

ConductorState WorldSources::shown_state(std::size_t body) const {
  ConductorState state = conductors[body - problem->first_conductor()];
  double gross = 0;
  for (const ExtendedSource& source : field.extended_list())
    gross += source.induced ? std::abs(source.strength) : 0;
  const double least = 1e-7 * gross;
  const auto clean = [](double& value, double noise) { value = std::abs(value) < noise ? 0 : value; };
  const Body& shape = origin.bodies[body];
  clean(state.outer_q, least / origin.constants.coupling());
  shape.potential
      ? clean(state.q, least / origin.constants.coupling())
      : clean(state.potential, least / (field.law == ForceLaw::line ? 1 : shape.shape.outline().radius()));
  return state;
}

std::optional<double> WorldSources::shielded_potential(glm::dvec3 point) const {
  if (conductors.empty()) return std::nullopt;
  point = origin.constants.project_for_law(point);
  const std::size_t first = problem->first_conductor();
  const auto around = innermost_conductor(origin.bodies, first, point);
  if (around) {
    const ConductorState& state = conductors[*around - first];
    return state.is_empty || origin.bodies[*around].shape.contains(point, field.law)
               ? std::optional(state.potential)
               : std::nullopt;
  }
  if (!is_empty_outside) return std::nullopt;
  // The largest is not within another.
  const auto size = [&](std::size_t i) { return origin.bodies[first + i].diagonal().length(); };
  return conductors[std::ranges::max(std::views::iota(std::size_t{0}, conductors.size()), {}, size)]
      .potential;
}

bool WorldSources::is_in_metal(glm::dvec3 point) const {
  return !conductors.empty() && std::ranges::any_of(origin.bodies, [&](const Body& body) {
    return body.shape.contains(origin.constants.project_for_law(point), origin.constants.law);
  });
}

bool WorldSources::lacks_ground() const {
  return !fault && field.empty() && field.law == ForceLaw::line &&
         std::ranges::any_of(origin.bodies, [](const Body& body) { return body.potential.value_or(0) != 0; });
}

bool WorldSources::reaches_off(double z) const {
  return field.law == ForceLaw::point &&
         (totals.lowest_z < z || totals.highest_z > z || (z != 0 && !origin.bodies.empty()));
}

void WorldSources::set_field(std::span<const IndexedSource> list) {
  field.on_device.reset();
  charge_indices.clear();
  field.points = {};
  std::shared_ptr<SourceBlock> block;
  for (const IndexedSource& entry : list) {
    if (charge_indices.size() % SourceBlock::kCapacity == 0)
      field.points.blocks.push_back(block = std::make_shared<SourceBlock>());
    block->add(entry.source);
    charge_indices.push_back(entry.charge);
  }
}

WorldSources gather_sources(const World& world, const WorldSources& earlier) {
  WorldSources sources{.charges = {.radius = world.constants.radius, .law = world.constants.law},
                       .origin = world};
  const Constants& before = earlier.origin.constants;
  const bool same_terms =
      before.law == world.constants.law && before.coupling() == world.constants.coupling();
  auto& blocks = sources.charges.points.blocks;
  blocks.resize(world.charges.chunk_count());
  sources.block_totals.resize(blocks.size());
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (same_terms && world.charges.shares_chunk(earlier.origin.charges, i)) {
      blocks[i] = earlier.charges.points.blocks[i];
      sources.block_totals[i] = earlier.block_totals[i];
    } else {
      changed.push_back(i);
    }
  }
  parallel_for(changed.size(),
               [&](std::size_t j) {
                 const std::size_t i = changed[j];
                 std::tie(blocks[i], sources.block_totals[i]) =
                     block_of(world.charges.chunk(i), world.constants);
               },
               {.threaded = changed.size() * SourceBlock::kCapacity > kLargestSmallScene});
  sources.totals =
      std::accumulate(sources.block_totals.begin(), sources.block_totals.end(), ChargeTotals{}, combined);
  sources.field = sources.charges;
  if (sources.totals.sources <= kLargestSmallScene) compact_field(sources);
  sources.problem = BoundaryProblem::of(world, earlier.problem);
  if (sources.problem) solve_boundaries(sources);
  return sources;
}

PixelGrid pixel_grid(const Viewport& viewport, int stride) {
  return {plain(viewport.view.centre),
          viewport.pixel_size() * stride,
          0.5 - 0.5 * viewport.width / stride,
          0.5 * viewport.height / stride - 0.5,
          (viewport.width + stride - 1) / stride,
          (viewport.height + stride - 1) / stride};
}

}  // namespace efield
