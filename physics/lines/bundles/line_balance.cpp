// Each charge or body gets a factor, which multiplies the widths that leave it and divides those that reach
// it. The logarithms of the factors minimise a convex function, whose gradient is what each line count is
// missed by.
#include "physics/lines/bundles/line_balance.hpp"

#include <Eigen/Cholesky>
#include <algorithm>

namespace efield {
namespace {

using Eigen::Index, Eigen::MatrixXd, Eigen::VectorXd;

/// A bundle as an edge of a flow network. The last node stands for every seed curve without a line count.
struct Flow {
  Index from, to;
  double width;
  bool fixed = false;
};

class FlowNetwork {
 public:
  FlowNetwork(const SeedCurves& curves, std::span<const Bundle> bundles)
      : owners_(std::ssize(curves.line_counts())),
        first_body_(static_cast<Index>(curves.charge_count())),
        line_counts_(Eigen::Map<const VectorXd>(curves.line_counts().data(), owners_)),
        bound_(VectorXd::Ones(owners_)),
        logarithms_(VectorXd::Zero(owners_ + 1)) {
    const auto node = [&](std::size_t curve) {
      return static_cast<Index>(curves[curve].owner.value_or(owners_));
    };
    for (const Bundle& bundle : bundles)
      flows_.push_back({node(bundle.curves[kSource]), node(bundle.curves[kSink]), bundle.width()});
  }

  [[nodiscard]] double width(std::size_t flow) const { return width_of(flows_[flow], logarithms_); }
  void fix(std::size_t flow, double width) { flows_[flow].width = width, flows_[flow].fixed = true; }

  /// Meets the line counts, giving up one after another while some cannot be met.
  void balance() {
    for (Index attempt = 0; attempt <= owners_; ++attempt) {
      minimise();
      const std::optional<Index> yielding = count_to_give_up();
      if (!yielding) return;
      bound_(*yielding) = 0;
      logarithms_.setZero();
    }
  }

 private:
  /// Keeps the factors finite where the line counts cannot be met.
  static constexpr double kStiffness = 1e-5;

  static double width_of(const Flow& flow, const VectorXd& logarithms) {
    return flow.fixed ? flow.width : flow.width * std::exp(logarithms(flow.from) - logarithms(flow.to));
  }

  [[nodiscard]] double objective(const VectorXd& logarithms) const {
    double sum = 0.5 * kStiffness * logarithms.squaredNorm() - line_counts_.dot(logarithms.head(owners_));
    for (const Flow& flow : flows_)
      sum += width_of(flow, logarithms) * (flow.fixed ? logarithms(flow.from) - logarithms(flow.to) : 1);
    return sum;
  }

  /// By how much each line count is exceeded.
  [[nodiscard]] VectorXd excess() const {
    VectorXd net = VectorXd::Zero(owners_ + 1);
    for (const Flow& flow : flows_) {
      net(flow.from) += width_of(flow, logarithms_);
      net(flow.to) -= width_of(flow, logarithms_);
    }
    return (net.head(owners_) - line_counts_).cwiseProduct(bound_);
  }

  /// Newton's method, with backtracking.
  void minimise() {
    constexpr int kMostSteps = 40;
    for (int i = 0; i < kMostSteps; ++i) {
      const VectorXd gradient = excess() + kStiffness * logarithms_.head(owners_);
      if (gradient.norm() < 1e-8) return;
      MatrixXd hessian = MatrixXd::Zero(owners_ + 1, owners_ + 1);
      for (const Flow& flow : flows_) {
        const double width = flow.fixed ? 0 : width_of(flow, logarithms_);
        hessian(flow.from, flow.from) += width, hessian(flow.to, flow.to) += width;
        hessian(flow.from, flow.to) -= width, hessian(flow.to, flow.from) -= width;
      }
      MatrixXd among_bound =
          bound_.asDiagonal() * hessian.topLeftCorner(owners_, owners_) * bound_.asDiagonal();
      among_bound.diagonal().array() += kStiffness;
      VectorXd step = VectorXd::Zero(owners_ + 1);
      step.head(owners_) = -among_bound.llt().solve(gradient);
      const double before = objective(logarithms_) + 1e-10;
      for (int halvings = 0; halvings < 40 && !(objective(logarithms_ + step) <= before); ++halvings)
        step *= 0.5;
      logarithms_ += step;
    }
  }

  /// Among the line counts that are missed, one without an equal comes first, so that a symmetric scene stays
  /// so. Then comes a body's, since lines are counted on charges, and then the largest.
  [[nodiscard]] std::optional<Index> count_to_give_up() const {
    const VectorXd missed = excess().cwiseAbs();
    std::optional<Index> best;
    const auto rank = [&](Index i) {
      const auto equals = (line_counts_.array() == line_counts_(i) && missed.array() > kMissed).count();
      return std::tuple(line_counts_(i) != 0, equals == 1, i >= first_body_, std::abs(line_counts_(i)));
    };
    for (Index i = 0; i < owners_; ++i) {
      if (missed(i) > kMissed && (!best || rank(i) > rank(*best))) best = i;
    }
    return best;
  }

  static constexpr double kMissed = 2e-3;

  Index owners_, first_body_;
  VectorXd line_counts_;
  VectorXd bound_;  ///< 1 for a line count that must be met, and 0 for one that has been given up.
  VectorXd logarithms_;
  std::vector<Flow> flows_;
};

}  // namespace

void balance_bundles(const SeedCurves& curves, std::span<Bundle> bundles) {
  FlowNetwork network(curves, bundles);
  network.balance();
  bool any_fixed = false;
  for (std::size_t i = 0; i < bundles.size(); ++i) {
    if (std::ranges::count(bundles[i].curves, SeedCurves::kNulls) == 0) continue;
    // The lines into the middle of a ring come in fours, which keeps both its axes of symmetry.
    const double width = network.width(i) + 1e-3, unit = !bundles[i].closed ? 1 : (width < 3 ? 2 : 4);
    network.fix(i, unit * std::round(width / unit));
    any_fixed = true;
  }
  if (any_fixed) network.balance();
  for (std::size_t i = 0; i < bundles.size(); ++i) {
    const double factor = network.width(i) / bundles[i].width();
    for (BundleSample& sample : bundles[i].samples) sample.width *= factor;
  }
}

}  // namespace efield
