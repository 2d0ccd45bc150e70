#include "physics/lines/bundles/bundles.hpp"

#include <algorithm>

#include "platform/loop_journal.hpp"

namespace efield {
namespace {

/// One end of a sample line, in the list of its seed curve.
struct SampleEnd {
  double flux;
  std::size_t end;  ///< kSource or kSink.
  Endpoint other;
};

class BundleFinder {
 public:
  BundleFinder(const SeedCurves& curves, double resolution) : curves_(curves), ends_(curves.size()) {
    double most = 24;
    for (const double line_count : curves.line_counts()) most = std::max(most, std::abs(line_count));
    // The more lines there are, the finer they must be traced to be told apart, but only up to a point.
    resolution_ = resolution * std::max(1.0, most / 240);
    tolerance_ = 0.24 * resolution_ / most;
  }

  /// Starts evenly in flux. A multiple of 12, at half steps from the origin, shares most scenes' symmetry.
  [[nodiscard]] std::vector<Endpoint> first_starts() const {
    std::vector<Endpoint> starts;
    for (std::size_t i = 0; i < curves_.size(); ++i) {
      const double gross = curves_[i].gross_flux();
      const int count = gross == 0 ? 0 : (gross < 12.5 ? 12 : (gross < 36.5 ? 24 : 48));
      for (int k = 0; k < count; ++k) starts.push_back({i, gross * (k + 0.5) / count});
    }
    return starts;
  }

  /// Starts between the neighbours that part. They divide the gap in three, because its middle may be on an
  /// axis of symmetry, from which only rounding would turn a line.
  [[nodiscard]] std::vector<Endpoint> starts_in_gaps() const {
    std::vector<Endpoint> starts;
    for (std::size_t curve = 0; curve < ends_.size(); ++curve) {
      for (std::size_t i = 0; i < ends_[curve].size(); ++i) {
        const double gap = gap_after(curve, i);
        if (gap <= resolution_ || far_gap_after(curve, i)) continue;
        for (const double share : {1.0 / 3, 2.0 / 3})
          starts.push_back({curve, curves_[curve].wrapped(ends_[curve][i].flux + share * gap)});
      }
    }
    return starts;
  }

  void trace(const std::vector<Endpoint>& starts, const Progress& progress) {
    const TraceOptions options{.tolerance = tolerance_, .smooth = false};
    const auto finish_of = [&](std::size_t i) {
      const Trace traced = curves_.trace_from(starts[i], options);
      return traced.points.size() > 1 ? curves_.endpoint_of(traced) : Endpoint{SeedCurves::kTooWeak};
    };
    const std::vector<Endpoint> finishes = parallel_map(starts.size(), finish_of, progress);
    for (std::size_t i = 0; i < starts.size(); ++i) {
      const std::size_t end = curves_.is_source_at(starts[i]) ? kSource : kSink;
      ends_[starts[i].curve].push_back({starts[i].flux, end, finishes[i]});
      if (curves_[finishes[i].curve].has_coordinate())
        ends_[finishes[i].curve].push_back({finishes[i].flux, 1 - end, starts[i]});
    }
    for (std::vector<SampleEnd>& list : ends_) std::ranges::stable_sort(list, {}, &SampleEnd::flux);
  }

  /// Adds the bundles that leave a seed curve, and those that reach it from one without a coordinate.
  void add_bundles(std::size_t curve, std::vector<Bundle>& bundles) const {
    const std::vector<SampleEnd>& list = ends_[curve];
    std::size_t start = 0;
    while (start < list.size() && far_gap_after(curve, (start + list.size() - 1) % list.size())) ++start;
    for (std::size_t i = start; i < start + list.size(); ++i) {
      const SampleEnd& first = list[i % list.size()];
      std::vector<BundleSample> samples{{{first.flux, first.other.flux}, 0}};
      for (; i < start + list.size(); ++i) {
        const std::optional<double> far = far_gap_after(curve, i % list.size());
        if (!far) break;
        const double near = gap_after(curve, i % list.size());
        const BundleSample last = samples.back();
        samples.push_back({{last.flux[0] + near, last.flux[1] - *far},
                           last.width + width_between(curve, near, first.other.curve, *far)});
      }
      const bool is_found_at_source = first.end == kSink && curves_[first.other.curve].has_coordinate();
      if (is_found_at_source || first.other.curve == SeedCurves::kTooWeak ||
          samples.back().width < 3 * resolution_)
        continue;
      const Bundle bundle{{curve, first.other.curve}, std::move(samples), start == list.size()};
      bundles.push_back(first.end == kSource ? bundle : seen_from_other_end(bundle));
    }
  }

 private:
  [[nodiscard]] const SampleEnd& after(std::size_t curve, std::size_t i) const {
    return ends_[curve][(i + 1) % ends_[curve].size()];
  }

  [[nodiscard]] double gap_after(std::size_t curve, std::size_t i) const {
    const double gap = after(curve, i).flux - ends_[curve][i].flux;
    return i + 1 == ends_[curve].size() ? gap + curves_[curve].gross_flux() : gap;
  }

  /// The gap between a line and the next at their other ends, or none if they part. The order of lines that
  /// are within the resolution of each other is left to chance by the tracer's error, so it is not relied on.
  [[nodiscard]] std::optional<double> far_gap_after(std::size_t curve, std::size_t i) const {
    const SampleEnd &line = ends_[curve][i], &next = after(curve, i);
    if (line.end != next.end || line.other.curve != next.other.curve) return std::nullopt;
    const SeedCurve& other = curves_[line.other.curve];
    if (!other.has_coordinate()) return 0;
    const double slack = 3 * resolution_,
                 gap = other.wrapped(line.other.flux - next.other.flux + slack) - slack;
    if (gap < 2 * slack) return gap;
    const std::vector<SampleEnd>& list = ends_[line.other.curve];
    const double from = other.wrapped(next.other.flux + slack);
    const auto found = std::ranges::lower_bound(list, from, {}, &SampleEnd::flux);
    const double free = found != list.end() ? found->flux - from : list[0].flux + other.gross_flux() - from;
    return free >= gap - 2 * slack ? std::optional(gap) : std::nullopt;
  }

  [[nodiscard]] double width_between(std::size_t curve, double near, std::size_t other, double far) const {
    if (!curves_[other].has_coordinate()) return near;
    far = std::max(far, 0.0);
    if (curves_[curve].sets_spacing != curves_[other].sets_spacing)
      return curves_[curve].sets_spacing ? near : far;
    return near + far > 0 ? 2 * near * far / (near + far) : 0;
  }

  static Bundle seen_from_other_end(const Bundle& bundle) {
    Bundle turned{{bundle.curves[1], bundle.curves[0]}, {}, bundle.closed};
    for (auto sample = bundle.samples.rbegin(); sample != bundle.samples.rend(); ++sample)
      turned.samples.push_back({{sample->flux[1], sample->flux[0]}, bundle.width() - sample->width});
    return turned;
  }

  const SeedCurves& curves_;
  double resolution_ = 0, tolerance_ = 0;
  std::vector<std::vector<SampleEnd>> ends_;  ///< For each seed curve, in the order of its coordinate.
};

}  // namespace

std::vector<Bundle> find_bundles(const SeedCurves& curves, double resolution, const Progress& progress) {
  BundleFinder finder(curves, resolution);
  std::vector<Endpoint> starts = finder.first_starts();
  // Where rounding or a ripple in the field makes neighbours part at random, the gaps would multiply.
  constexpr int kMostRounds = 9;
  const std::size_t most_per_round = 2 * starts.size();
  for (int round = 0; round <= kMostRounds && !starts.empty() && starts.size() <= most_per_round; ++round) {
    finder.trace(starts, progress);
    starts = finder.starts_in_gaps();
  }
  std::vector<Bundle> bundles;
  for (std::size_t curve = 0; curve < curves.size(); ++curve) finder.add_bundles(curve, bundles);
  return bundles;
}

}  // namespace efield
