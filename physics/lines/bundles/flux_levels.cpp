#include "physics/lines/bundles/flux_levels.hpp"

#include <algorithm>
#include <complex>
#include <numbers>
#include <optional>

namespace efield {
namespace {

/// A level that is within this many lines of a bundle's edge counts as on it.
constexpr double kOnEdge = 5e-3;
/// Other lines keep this far from the edges, where they would turn sharply and magnify every error.
constexpr double kClearOfEdge = 0.02;

/// One end of a bundle, as it is met on the way around a seed curve.
struct BundleEnd {
  std::size_t bundle, end;
  double from, to;   ///< The seed curve's coordinates of its edges. Their middle is wrapped.
  double level = 0;  ///< The flux function at the bundle's first sample, relative to the seed curve's origin.
};

/// The width of the bundle from its first sample to a coordinate of one of its seed curves.
double width_up_to(const Bundle& bundle, std::size_t end, double flux) {
  double width = 0;
  for (std::size_t i = 1; i < bundle.samples.size(); ++i) {
    const BundleSample &a = bundle.samples[i - 1], &b = bundle.samples[i];
    if (b.width > a.width && a.flux[end] != b.flux[end])
      width += (b.width - a.width) * std::clamp((flux - a.flux[end]) / (b.flux[end] - a.flux[end]), 0.0, 1.0);
  }
  return width;
}

std::vector<BundleEnd> ends_around(const SeedCurves& curves, std::size_t index,
                                   std::span<const Bundle> bundles) {
  const SeedCurve& curve = curves[index];
  std::vector<BundleEnd> ends;
  if (!curve.has_coordinate()) return ends;
  double level = 0;
  for (std::size_t i = 0; i < bundles.size(); ++i) {
    for (const std::size_t end : {kSource, kSink}) {
      const Bundle& bundle = bundles[i];
      if (bundle.curves[end] != index) continue;
      const auto [from, to] = std::minmax(bundle.samples.front().flux[end], bundle.samples.back().flux[end]);
      const double middle = 0.5 * (from + to), shift = curve.wrapped(middle) - middle;
      ends.push_back({i, end, from + shift, to + shift});
      // A bundle may straddle the origin, at either end of the way round.
      const double low = width_up_to(bundle, end, -shift),
                   high = width_up_to(bundle, end, curve.gross_flux() - shift);
      level -= end == kSource ? low - (bundle.width() - high) : high - (bundle.width() - low);
    }
  }
  std::ranges::sort(ends, {}, [](const BundleEnd& end) { return end.from + end.to; });
  for (BundleEnd& end : ends) {
    const double width = bundles[end.bundle].width();
    end.level = end.end == kSource ? level : level - width;
    level += end.end == kSource ? width : -width;
  }
  return ends;
}

constexpr double kTurn = 2 * std::numbers::pi;

/// Weighted levels as points on a circle that is one line round, and on one that is half a line round.
struct LevelVotes {
  std::complex<double> sum, doubled;
  double total = 0;

  void add(double level, double weight) {
    sum += std::polar(weight, kTurn * level), doubled += std::polar(weight, 2 * kTurn * level),
        total += weight;
  }
};

/// The flux function at each seed curve's origin and at each bundle's first sample. Lines lie at
/// half-integers.
class FluxFunction {
 public:
  FluxFunction(const SeedCurves& curves, std::span<const Bundle> bundles, Ties ties)
      : curves_(curves),
        bundles_(bundles),
        ties_(ties),
        at_origins_(curves.size()),
        at_bundles_(bundles.size()) {
    for (std::size_t i = 0; i < curves.size(); ++i) ends_.push_back(ends_around(curves, i, bundles));
    for (std::size_t i = 0; i < curves.size(); ++i) {
      if (!at_origins_[i] && !ends_[i].empty()) spread_from(i);
    }
  }

  [[nodiscard]] double at_bundle(std::size_t bundle) const { return at_bundles_[bundle].value_or(0); }
  /// The function at the edge where a bundle is left, on the way around a seed curve.
  [[nodiscard]] double after(const BundleEnd& end) const {
    return at_bundle(end.bundle) + (end.end == kSource ? bundles_[end.bundle].width() : 0);
  }
  [[nodiscard]] const std::vector<BundleEnd>& ends_at(std::size_t curve) const { return ends_[curve]; }

 private:
  /// Sets the function on all that is joined to a seed curve by bundles.
  void spread_from(std::size_t first) {
    std::vector<std::size_t> reached{first}, crossed;
    at_origins_[first] = 0;
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const BundleEnd& end : ends_[reached[next]]) {
        if (at_bundles_[end.bundle]) continue;
        const double level = at_origins_[reached[next]].value_or(0) + end.level;
        at_bundles_[end.bundle] = level;
        crossed.push_back(end.bundle);
        const std::size_t other = bundles_[end.bundle].curves[1 - end.end];
        if (at_origins_[other] || ends_[other].empty()) continue;
        at_origins_[other] = level - std::ranges::find(ends_[other], end.bundle, &BundleEnd::bundle)->level;
        reached.push_back(other);
      }
    }
    const double constant = symmetric_level(reached);
    for (const std::size_t bundle : crossed) at_bundles_[bundle] = at_bundle(bundle) - constant;
  }

  /// The level to call zero, which lines are to avoid: the circular mean of the levels of the separatrices
  /// or, without any, of the origins. A mirror that maps the scene onto itself leaves it as it is, so the
  /// lines are symmetric too.
  [[nodiscard]] double symmetric_level(std::span<const std::size_t> curves) const {
    LevelVotes seams, origins;
    for (const std::size_t curve : curves) {
      vote_for_seams(curve, seams);
      origins.add(at_origins_[curve].value_or(0),
                  curve == SeedCurves::kEdge ? 1e-3 : curves_[curve].gross_flux());
    }
    const LevelVotes& votes = seams.total > 0 ? seams : origins;
    // Seams half a line apart cancel, as on both sides of a charge with an odd number of lines. They may lie
    // on the mirror or a quarter to each side of it, and only the origins can tell which.
    const bool cancel = std::abs(votes.sum) < 5e-3 * votes.total;
    const double mean =
        std::arg(cancel ? origins.sum : votes.sum) / kTurn + (cancel && ties_ == Ties::moved ? 0.5 : 0);
    // Where the levels all but cancel, their mean is uncertain. The second harmonic then knows the axis
    // better.
    const double to_axis = std::remainder(std::arg(votes.doubled) / (2 * kTurn) - mean, 0.25);
    return std::abs(votes.sum) < 0.2 * std::abs(votes.doubled) && std::abs(to_axis) < 0.05 ? mean + to_axis
                                                                                           : mean;
  }

  void vote_for_seams(std::size_t curve, LevelVotes& votes) const {
    // The tracer's error can split a sliver off a bundle, which must not silence the seam beside it.
    constexpr double kSliver = 0.03;
    std::vector<BundleEnd> ends = ends_[curve];
    std::erase_if(ends, [&](const BundleEnd& end) { return bundles_[end.bundle].width() < kSliver; });
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const BundleEnd &end = ends[i], &next = ends[(i + 1) % ends.size()];
      // Where lines graze the region's edge depends on the view, which should not drag them along.
      if (bundles_[end.bundle].closed || (curve == SeedCurves::kEdge && end.end != next.end)) continue;
      // The seam between the widest bundles has the most say. Equal votes would cancel again and again
      // during a drag, and each time every line would jump by half a spacing.
      const double weight = std::pow(bundles_[end.bundle].width() * bundles_[next.bundle].width(), 3);
      votes.add(after(end), weight);
      votes.add(at_bundle(next.bundle) + (next.end == kSource ? 0 : bundles_[next.bundle].width()), weight);
    }
  }

  const SeedCurves& curves_;
  std::span<const Bundle> bundles_;
  Ties ties_;
  std::vector<std::vector<BundleEnd>> ends_;
  std::vector<std::optional<double>> at_origins_, at_bundles_;
};

/// Where to start the line at a width across a bundle: at the end where neighbours are further apart, since
/// the error in the start then shrinks along the line.
Endpoint start_at(const SeedCurves& curves, const Bundle& bundle, double width) {
  const auto above = std::ranges::upper_bound(bundle.samples.begin() + 1, bundle.samples.end() - 1, width, {},
                                              &BundleSample::width);
  const BundleSample &a = above[-1], &b = *above;
  const auto spread = [&](std::size_t end) {
    const std::size_t curve = bundle.curves[end];
    return std::tuple(curves[curve].has_coordinate(), curve != SeedCurves::kEdge,
                      std::abs(b.flux[end] - a.flux[end]) * (end == kSource ? 1.01 : 1));
  };
  const std::size_t end = spread(kSource) >= spread(kSink) ? kSource : kSink;
  const double flux =
      std::lerp(a.flux[end], b.flux[end], b.width > a.width ? (width - a.width) / (b.width - a.width) : 0);
  return {bundle.curves[end], curves[bundle.curves[end]].wrapped(flux)};
}

}  // namespace

LineStarts place_lines(const SeedCurves& curves, std::span<const Bundle> bundles, Ties ties) {
  const FluxFunction function(curves, bundles, ties);
  LineStarts starts;
  for (std::size_t i = 0; i < bundles.size(); ++i) {
    const Bundle& bundle = bundles[i];
    const double margin = bundle.closed || ties == Ties::broken ? 0 : kOnEdge;
    const double level = function.at_bundle(i) + (ties == Ties::broken ? 2 * kOnEdge : 0);
    const double first = std::ceil(level + margin - 0.5) + 0.5 - level;
    const double count =
        bundle.closed ? std::round(bundle.width()) : std::ceil(bundle.width() - margin - first);
    const double clear = bundle.closed ? 0 : std::min(kClearOfEdge, 0.5 * bundle.width());
    for (int line = 0; line < count; ++line)
      starts.in_bundles.push_back(
          start_at(curves, bundle, std::clamp(first + line, clear, bundle.width() - clear)));
  }
  for (std::size_t curve = 0; curve < curves.size() && ties != Ties::broken; ++curve) {
    const std::vector<BundleEnd>& ends = function.ends_at(curve);
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const BundleEnd &end = ends[i], &next = ends[(i + 1) % ends.size()];
      const Bundle& bundle = bundles[end.bundle];
      const double level = function.after(end);
      if (bundle.closed || end.end != next.end || std::abs(level - std::floor(level) - 0.5) > kOnEdge)
        continue;
      const double next_from = next.from + (i + 1 == ends.size() ? curves[curve].gross_flux() : 0);
      starts.on_separatrices.push_back({curve, curves[curve].wrapped(0.5 * (end.to + next_from))});
    }
  }
  return starts;
}

}  // namespace efield
