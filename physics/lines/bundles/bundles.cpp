#include "physics/lines/bundles/bundles.hpp"

#include <algorithm>

#include "platform/parallel.hpp"

namespace efield {
namespace {

/// One end of a sample line, in the list of its terminal.
struct SampleEnd {
  double flux;
  std::size_t end;  ///< kSource or kSink.
  LineFoot other;
};

class BundleFinder {
 public:
  BundleFinder(const Terminals& terminals, double resolution)
      : terminals_(terminals), ends_(terminals.size()) {
    double most = 24;
    for (const double quota : terminals.quotas()) most = std::max(most, std::abs(quota));
    // The more lines there are, the finer they must be traced to be told apart, but only up to a point.
    resolution_ = resolution * std::max(1.0, most / 240);
    tolerance_ = 0.24 * resolution_ / most;
  }

  /// Starts evenly in flux. A multiple of 12, at half steps from the origin, shares most scenes' symmetry.
  [[nodiscard]] std::vector<LineFoot> first_starts() const {
    std::vector<LineFoot> starts;
    for (std::size_t i = 0; i < terminals_.size(); ++i) {
      const double gross = terminals_[i].gross_flux();
      const int count = gross == 0 ? 0 : (gross < 12.5 ? 12 : (gross < 36.5 ? 24 : 48));
      for (int k = 0; k < count; ++k) starts.push_back({i, gross * (k + 0.5) / count});
    }
    return starts;
  }

  /// Starts between the neighbours that part. They divide the gap in three, because its middle may be on an
  /// axis of symmetry, from which only rounding would turn a line.
  [[nodiscard]] std::vector<LineFoot> starts_in_gaps() const {
    std::vector<LineFoot> starts;
    for (std::size_t terminal = 0; terminal < ends_.size(); ++terminal) {
      for (std::size_t i = 0; i < ends_[terminal].size(); ++i) {
        const double gap = gap_after(terminal, i);
        if (gap <= resolution_ || far_gap_after(terminal, i)) continue;
        for (const double share : {1.0 / 3, 2.0 / 3})
          starts.push_back({terminal, terminals_[terminal].wrapped(ends_[terminal][i].flux + share * gap)});
      }
    }
    return starts;
  }

  void trace(const std::vector<LineFoot>& starts) {
    const TraceOptions options{.tolerance = tolerance_, .smooth = false};
    std::vector<LineFoot> finishes(starts.size(), {Terminals::kTooWeak});
    parallel_for(starts.size(),
                 [&](std::size_t i) {
                   const Trace traced = terminals_.trace_from(starts[i], options);
                   if (traced.points.size() > 1) finishes[i] = terminals_.foot_of(traced);
                 },
                 {.uneven = true});
    for (std::size_t i = 0; i < starts.size(); ++i) {
      const std::size_t end = terminals_.is_source_at(starts[i]) ? kSource : kSink;
      ends_[starts[i].terminal].push_back({starts[i].flux, end, finishes[i]});
      if (terminals_[finishes[i].terminal].has_coordinate())
        ends_[finishes[i].terminal].push_back({finishes[i].flux, 1 - end, starts[i]});
    }
    for (std::vector<SampleEnd>& list : ends_) std::ranges::stable_sort(list, {}, &SampleEnd::flux);
  }

  /// Adds the bundles that leave a terminal, and those that reach it from one without a coordinate.
  void add_bundles(std::size_t terminal, std::vector<Bundle>& bundles) const {
    const std::vector<SampleEnd>& list = ends_[terminal];
    std::size_t start = 0;
    while (start < list.size() && far_gap_after(terminal, (start + list.size() - 1) % list.size())) ++start;
    for (std::size_t i = start; i < start + list.size(); ++i) {
      const SampleEnd& first = list[i % list.size()];
      std::vector<BundleSample> samples{{{first.flux, first.other.flux}, 0}};
      for (; i < start + list.size(); ++i) {
        const std::optional<double> far = far_gap_after(terminal, i % list.size());
        if (!far) break;
        const double near = gap_after(terminal, i % list.size());
        const BundleSample last = samples.back();
        samples.push_back({{last.flux[0] + near, last.flux[1] - *far},
                           last.width + width_between(terminal, near, first.other.terminal, *far)});
      }
      const bool is_found_at_source = first.end == kSink && terminals_[first.other.terminal].has_coordinate();
      if (is_found_at_source || first.other.terminal == Terminals::kTooWeak ||
          samples.back().width < 3 * resolution_)
        continue;
      const Bundle bundle{{terminal, first.other.terminal}, std::move(samples), start == list.size()};
      bundles.push_back(first.end == kSource ? bundle : seen_from_other_end(bundle));
    }
  }

 private:
  [[nodiscard]] const SampleEnd& after(std::size_t terminal, std::size_t i) const {
    return ends_[terminal][(i + 1) % ends_[terminal].size()];
  }

  [[nodiscard]] double gap_after(std::size_t terminal, std::size_t i) const {
    const double gap = after(terminal, i).flux - ends_[terminal][i].flux;
    return i + 1 == ends_[terminal].size() ? gap + terminals_[terminal].gross_flux() : gap;
  }

  /// The gap between a line and the next at their other ends, or none if they part. The order of lines that
  /// are within the resolution of each other is left to chance by the tracer's error, so it is not relied on.
  [[nodiscard]] std::optional<double> far_gap_after(std::size_t terminal, std::size_t i) const {
    const SampleEnd &line = ends_[terminal][i], &next = after(terminal, i);
    if (line.end != next.end || line.other.terminal != next.other.terminal) return std::nullopt;
    const Terminal& other = terminals_[line.other.terminal];
    if (!other.has_coordinate()) return 0;
    const double slack = 3 * resolution_,
                 gap = other.wrapped(line.other.flux - next.other.flux + slack) - slack;
    if (gap < 2 * slack) return gap;
    const std::vector<SampleEnd>& list = ends_[line.other.terminal];
    const double from = other.wrapped(next.other.flux + slack);
    const auto found = std::ranges::lower_bound(list, from, {}, &SampleEnd::flux);
    const double free = found != list.end() ? found->flux - from : list[0].flux + other.gross_flux() - from;
    return free >= gap - 2 * slack ? std::optional(gap) : std::nullopt;
  }

  [[nodiscard]] double width_between(std::size_t terminal, double near, std::size_t other, double far) const {
    if (!terminals_[other].has_coordinate()) return near;
    far = std::max(far, 0.0);
    if (terminals_[terminal].sets_spacing != terminals_[other].sets_spacing)
      return terminals_[terminal].sets_spacing ? near : far;
    return near + far > 0 ? 2 * near * far / (near + far) : 0;
  }

  static Bundle seen_from_other_end(const Bundle& bundle) {
    Bundle turned{{bundle.terminals[1], bundle.terminals[0]}, {}, bundle.closed};
    for (auto sample = bundle.samples.rbegin(); sample != bundle.samples.rend(); ++sample)
      turned.samples.push_back({{sample->flux[1], sample->flux[0]}, bundle.width() - sample->width});
    return turned;
  }

  const Terminals& terminals_;
  double resolution_ = 0, tolerance_ = 0;
  std::vector<std::vector<SampleEnd>> ends_;  ///< For each terminal, in the order of its coordinate.
};

}  // namespace

std::vector<Bundle> find_bundles(const Terminals& terminals, double resolution) {
  BundleFinder finder(terminals, resolution);
  std::vector<LineFoot> starts = finder.first_starts();
  // Where rounding or a ripple in the field makes neighbours part at random, the gaps would multiply.
  constexpr int kMostRounds = 9;
  const std::size_t most_per_round = 2 * starts.size();
  for (int round = 0; round <= kMostRounds && !starts.empty() && starts.size() <= most_per_round; ++round) {
    finder.trace(starts);
    starts = finder.starts_in_gaps();
  }
  std::vector<Bundle> bundles;
  for (std::size_t terminal = 0; terminal < terminals.size(); ++terminal)
    finder.add_bundles(terminal, bundles);
  return bundles;
}

}  // namespace efield
