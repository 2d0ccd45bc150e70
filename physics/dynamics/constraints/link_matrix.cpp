#include "physics/dynamics/constraints/link_matrix.hpp"

#include <Eigen/SparseCholesky>
#include <array>
#include <utility>
#include <vector>

namespace efield {
namespace {

/// Added to the diagonal, which is scaled to one.
constexpr double kRegularisation = 1e-10;

/// The bar's diagonal element, inverted. Zero if neither end can move along it.
double inverse_diagonal(const Bar& bar, std::span<const Double3> mobilities) {
  const Double3 squares{bar.span.x * bar.span.x, bar.span.y * bar.span.y, bar.span.z * bar.span.z};
  const double diagonal = dot(squares, mobilities[bar.a] + mobilities[bar.b]);
  return diagonal > 0 ? 1 / diagonal : 0;
}

}  // namespace

// G W Gᵀ itself is dense among the bars that share a member. So this factorises the augmented matrix
// [ε, B; Bᵀ, -1] with B = G √W, which is as sparse as the linkage and whose Schur complement is ε + G W Gᵀ.
// Its rows are the bars, then three for each member.
struct LinkMatrix::Sparse {
  Eigen::SparseMatrix<double> lower;
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors;
  Eigen::VectorXd scales, right_side, solution;
  bool factorised = false;

  [[nodiscard]] int row_of(std::size_t member, int axis) const {
    return static_cast<int>(scales.size() + 3 * member) + axis;
  }
};

LinkMatrix::LinkMatrix(std::span<const Bar> bars, std::size_t members) {
  if (bars.size() == 1) return;
  sparse_ = std::make_unique<Sparse>();
  const int count = static_cast<int>(bars.size()), rows = count + 3 * static_cast<int>(members);
  sparse_->scales.setZero(count);
  sparse_->right_side.setZero(rows);
  std::vector<Eigen::Triplet<double>> entries;
  for (int i = 0; i < rows; ++i) {
    entries.emplace_back(i, i, i < count ? kRegularisation : -1);
    for (int axis = 0; axis < 3 && i < count; ++axis) {
      entries.emplace_back(sparse_->row_of(bars[i].a, axis), i, 0);
      entries.emplace_back(sparse_->row_of(bars[i].b, axis), i, 0);
    }
  }
  sparse_->lower.resize(rows, rows);
  sparse_->lower.setFromTriplets(entries.begin(), entries.end());
  sparse_->factors.analyzePattern(sparse_->lower);
}

LinkMatrix::~LinkMatrix() = default;

void LinkMatrix::factorise(std::span<const Bar> bars, std::span<const Double3> mobilities) {
  if (!sparse_) {
    single_inverse_ = inverse_diagonal(bars[0], mobilities);
    return;
  }
  constexpr std::array kAxes{&Double3::x, &Double3::y, &Double3::z};
  bool changed = !std::exchange(sparse_->factorised, true);
  for (int i = 0; i < sparse_->scales.size(); ++i) {
    const Bar& bar = bars[i];
    const double scale = sparse_->scales[i] = std::sqrt(inverse_diagonal(bar, mobilities));
    for (const auto& [member, factor] : {std::pair{bar.a, scale}, {bar.b, -scale}}) {
      for (int axis = 0; axis < 3; ++axis) {
        const double entry = factor * (bar.span.*kAxes[axis]) * std::sqrt(mobilities[member].*kAxes[axis]);
        changed |= std::exchange(sparse_->lower.coeffRef(sparse_->row_of(member, axis), i), entry) != entry;
      }
    }
  }
  if (changed) sparse_->factors.factorize(sparse_->lower);
}

void LinkMatrix::solve(std::span<double> rates) {
  if (!sparse_) {
    rates[0] *= single_inverse_;
    return;
  }
  Eigen::Map<Eigen::VectorXd> values(rates.data(), sparse_->scales.size());
  sparse_->right_side.head(values.size()) = values.cwiseProduct(sparse_->scales);
  sparse_->solution = sparse_->factors.solve(sparse_->right_side);
  values = sparse_->solution.head(values.size()).cwiseProduct(sparse_->scales);
}

}  // namespace efield
