#include "physics/measure/mutual_force.hpp"

#include <array>
#include <map>

#include "kernels/field/cpu/extended_field.hpp"
#include "physics/boundary/element_means.hpp"
#include "physics/measure/source_slices.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

Double3 field_from(const ExtendedSources& sources, double wire_radius, Double3 point) {
  ExactField sum;
  add_extended(sources, wire_radius, point, Wanted::field, sum);
  return sum.sample.field;
}

/// The extended sources outside a set, as one of its members sees them.
struct OtherSources {
  ExtendedSources outside;  ///< With the applied field.
  ExtendedSources inside;   ///< Those within a shell or a tube.

  static OtherSources seen_by(const ExtendedSource& own, std::span<const ExtendedSource> all,
                              const AppliedFields& applied) {
    std::vector<ExtendedSource> outside, inside;
    for (const ExtendedSource& source : all)
      (acts_as_point(own) && is_within(source, own) ? inside : outside).push_back(source);
    return {{std::move(outside), applied}, {std::move(inside), {}}};
  }
};

/// The mean of the others' field over a source, weighted by its density.
Double3 mean_field_of(const OtherSources& others, const ExtendedSource& own, double wire_radius) {
  const auto field = [&](Double3 point) { return field_from(others.outside, wire_radius, point); };
  if (!acts_as_point(own)) return mean_over_source(own, field);
  // To what is outside it, a round source is a charge at its pole. To what is inside, it is the Kelvin image
  // of that charge.
  const double ratio2 = dot(own.arm, own.arm) / (own.radius * own.radius);
  if (ratio2 <= 1e-30) return field(own.centre);
  return field(own.centre + own.arm) +
         (own.kind == ExtendedSource::Kind::tube ? 1 : 1 / std::sqrt(ratio2)) *
             field_from(others.inside, wire_radius, own.centre + 1 / ratio2 * own.arm);
}

template <class Term>
void add_terms(std::size_t count, std::size_t cost, const Term& term, ForceSum& sum) {
  std::vector<Double3> terms(count);
  parallel_for(count, [&](std::size_t i) { terms[i] = term(i); }, {.threaded = count * cost > 20'000});
  for (const Double3 one : terms) sum.add(to_glm(one));
}

}  // namespace

ForceSum force_on_set(const SolvedWorld& solved, const SourceSet& set, bool with_applied) {
  const std::span all = solved.field.extended_list();
  const double radius = solved.field.radius;
  // All flat sources see the same others, and so do all sources on one round surface.
  std::map<std::array<double, 4>, std::vector<ExtendedSource>> surfaces;
  std::vector<ExtendedSource> own, rest;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const ExtendedSource& source = all[i];
    if (!set.has_source(i)) {
      rest.push_back(source);
    } else if (source.kind != ExtendedSource::Kind::sheet) {
      surfaces[acts_as_point(source)
                   ? std::array{source.radius, source.centre.x, source.centre.y, source.centre.z}
                   : std::array<double, 4>{}]
          .push_back(own.emplace_back(source));
    }
  }
  ForceSum sum;
  const AppliedFields applied = with_applied ? applied_fields(solved.world.uniform) : AppliedFields{};
  for (const auto& surface : surfaces) {
    const std::vector<ExtendedSource>& sources = surface.second;
    const OtherSources others = OtherSources::seen_by(sources[0], rest, applied);
    add_terms(
        sources.size(), all.size(),
        [&](std::size_t i) { return sources[i].strength * mean_field_of(others, sources[i], radius); }, sum);
  }
  const ExtendedSources of_set(std::move(own), {}), of_rest(std::move(rest), applied);
  std::vector<PointSource> members, strangers;
  for (std::size_t i = 0; i < solved.field.points.size(); ++i) {
    const PointSource charge = solved.field.points[i];
    if (charge.strength != 0)
      (set.has_point(to_glm(charge.position)) ? members : strangers).push_back(charge);
  }
  const auto on_member = [&](std::size_t i) {
    Double3 field = field_from(of_rest, radius, members[i].position);
    for (const PointSource& other : strangers) {
      const Double3 offset = members[i].position - other.position;
      field = field + other.strength *
                          unit_field(solved.field.law, dot(offset, offset), radius * radius).field * offset;
    }
    return members[i].strength * field;
  };
  add_terms(members.size(), of_rest.cost() + strangers.size(), on_member, sum);
  // Point charges pull as hard as they are pulled.
  add_terms(
      strangers.size(), of_set.cost(),
      [&](std::size_t i) {
        return -strangers[i].strength * field_from(of_set, radius, strangers[i].position);
      },
      sum);
  return sum;
}

}  // namespace efield
