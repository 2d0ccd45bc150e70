#include "physics/boundary/boundary_system.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <algorithm>

#include "platform/parallel.hpp"

namespace efield {

using Eigen::Index, Eigen::MatrixXd, Eigen::VectorXd;

namespace {

double shift_for(std::span<const ExtendedSource> elements) {
  Bounds box{to_glm(elements[0].centre), to_glm(elements[0].centre)};
  for (const ExtendedSource& element : elements) {
    for (const double side : {-element.radius, element.radius})
      box.include(to_glm(element.centre) + glm::dvec3(side, side, 0));
  }
  return 2 * std::log(4 * box.extent());
}

}  // namespace

struct BoundarySystem::Matrices {
  bool is_symmetric = true;
  Eigen::LLT<MatrixXd> cholesky;     ///< Of the equations, if they are symmetric.
  Eigen::PartialPivLU<MatrixXd> lu;  ///< If not.
  MatrixXd free;  ///< Column j holds Influence::free of element j. Empty without dielectrics.
  /// For each element of a dielectric, the factor that makes its equation as large as a conductor's. Else
  /// zero.
  VectorXd interface_scale;
  MatrixXd counted;   ///< Row i sums Influence::free over conductor i.
  MatrixXd charges;   ///< Row i gives the free strength of conductor i from the elements' strengths.
  MatrixXd per_volt;  ///< Column i holds the elements' strengths with conductor i at 1 V and the rest at 0.
  MatrixXd capacitance, elastance;

  [[nodiscard]] MatrixXd solve(const MatrixXd& right) const {
    if (right.size() == 0) return right;
    return is_symmetric ? MatrixXd(cholesky.solve(right)) : MatrixXd(lu.solve(right));
  }

  /// Column j of `mutual` holds the mean potentials of all elements over element j.
  void factorise(MatrixXd mutual, const VectorXd& touching) {
    if (is_symmetric) {
      cholesky.compute(mutual);
      // Round surfaces that touch may overlap a little, which can make an eigenvalue just negative.
      for (const double regularisation : {1e-8, 1e-6, 1e-4}) {
        if (cholesky.info() == Eigen::Success || touching.isZero()) break;
        mutual.diagonal() += regularisation * touching;
        cholesky.compute(mutual);
      }
      return;
    }
    mutual.transposeInPlace();
    for (Index column = 0; column < free.cols(); ++column)
      mutual.col(column) = (interface_scale.array() != 0)
                               .select(interface_scale.cwiseProduct(free.col(column)), mutual.col(column));
    if (mutual.size() > 0) lu.compute(mutual);
  }

  void find_elastance(std::optional<std::size_t> ground) {
    elastance = capacitance = charges * per_volt;
    const auto isolate_ground = [&](double diagonal) {
      if (!ground) return;
      const auto index = static_cast<Index>(*ground);
      elastance.row(index).setZero(), elastance.col(index).setZero(), elastance(index, index) = diagonal;
    };
    isolate_ground(1);
    if (elastance.size() > 0)
      elastance =
          MatrixXd(elastance.partialPivLu().solve(MatrixXd::Identity(elastance.rows(), elastance.rows())));
    isolate_ground(0);
  }
};

BoundarySystem::BoundarySystem(const BoundaryBasis& basis, const InfluenceFinder& finder,
                               const BodyTopology& topology, ForceLaw law, std::optional<std::size_t> ground)
    : law_(law), matrices_(std::make_unique<Matrices>()) {
  const Index count = std::ssize(basis.elements), groups = static_cast<Index>(topology.group_count());
  if (law == ForceLaw::line && !ground && count > 0) shift_ = shift_for(basis.elements);
  Matrices& made = *matrices_;
  made.is_symmetric = finder.is_symmetric();
  MatrixXd mutual(count, count);
  if (finder.has_dielectrics()) made.free.resize(count, count);
  const auto fill_column = [&](std::size_t index) {
    const Influence influence = finder.of_element(index);
    const auto column = static_cast<Index>(index);
    mutual.col(column) = Eigen::Map<const VectorXd>(influence.potential.data(), count).array() + shift_;
    if (finder.has_dielectrics())
      made.free.col(column) = Eigen::Map<const VectorXd>(influence.free.data(), count);
  };
  parallel_for(count, fill_column, {.uneven = true});

  MatrixXd members = MatrixXd::Zero(count, groups);
  VectorXd touching = made.interface_scale = VectorXd::Zero(count);
  made.counted = MatrixXd::Zero(groups, count);
  for (const Surface& surface : basis.surfaces) {
    const auto first = static_cast<Index>(surface.first), size = static_cast<Index>(surface.count);
    if (surface.body < topology.first_conductor()) {
      for (Index i = first; i < first + size; ++i)
        made.interface_scale(i) = mutual(i, i) / basis.sides[i].mean();
      continue;
    }
    const auto group = static_cast<Index>(topology.group_of(surface.body));
    members.col(group).segment(first, size).setOnes();
    made.counted.row(group).segment(first, is_flat(basis.elements[first]) ? size : 1).setOnes();
    if (topology.touches_another(surface.body)) touching.segment(first, size).setOnes();
  }
  made.charges =
      finder.has_dielectrics() ? MatrixXd(made.counted * made.free) : MatrixXd(members.transpose());
  made.factorise(std::move(mutual), touching);
  made.per_volt = made.solve(members);
  made.find_elastance(ground);
}

BoundarySystem::~BoundarySystem() = default;

bool BoundarySystem::is_factorised() const {
  const Matrices& made = *matrices_;
  return (!made.is_symmetric || made.cholesky.info() == Eigen::Success) && made.elastance.allFinite() &&
         (made.is_symmetric || made.per_volt.rows() == 0 ||
          made.lu.matrixLU().diagonal().cwiseInverse().allFinite());
}

BoundarySystem::Solution BoundarySystem::solve(const Influence& imposed,
                                               std::span<const SurfaceCondition> conditions,
                                               double other_strength, std::optional<double> constant) const {
  const Matrices& known = *matrices_;
  const Index count = known.per_volt.rows(), conductors = known.per_volt.cols();
  const Eigen::Map<const VectorXd> free(imposed.free.data(), std::ssize(imposed.free));
  VectorXd given = Eigen::Map<const VectorXd>(imposed.potential.data(), count);
  if (free.size() > 0)
    given = (known.interface_scale.array() != 0).select(known.interface_scale.cwiseProduct(free), given);
  // What the other sources induce with every conductor grounded.
  const VectorXd induced = -known.solve(given);
  VectorXd drawn = known.charges * induced;
  if (free.size() > 0) drawn += known.counted * free;
  const auto held = std::ranges::find_if(
      conditions, [](const SurfaceCondition& condition) { return condition.potential.has_value(); });
  const bool neutral = law_ == ForceLaw::line && held != conditions.end() && !constant;
  // Measuring potentials from a held one gives a lone held conductor exactly zero charge.
  const double reference = neutral ? *held->potential : constant.value_or(0);

  // The unknowns are each conductor's potential without the constant, and then the constant.
  MatrixXd equations = MatrixXd::Zero(conductors + 1, conductors + 1);
  VectorXd right(conductors + 1);
  for (Index i = 0; i < conductors; ++i) {
    const double own = known.capacitance(i, i);
    if (conditions[i].potential) {
      equations(i, i) = equations(i, conductors) = 1;
      right(i) = *conditions[i].potential - reference;
    } else {
      equations.row(i).head(conductors) = known.capacitance.row(i) / own;
      right(i) = (conditions[i].strength - drawn(i)) / own;
    }
  }
  equations(conductors, conductors) = neutral ? 0 : 1;
  if (neutral) equations.row(conductors).head(conductors) = known.per_volt.colwise().sum();
  right(conductors) = neutral ? -induced.sum() - other_strength : 0;
  const VectorXd found = equations.partialPivLu().solve(right);

  Solution solution{.elements = std::vector<double>(count), .free = imposed.free};
  Eigen::Map<VectorXd> strengths(solution.elements.data(), count);
  strengths = known.per_volt * found.head(conductors) + induced;
  if (free.size() > 0) Eigen::Map<VectorXd>(solution.free.data(), count) += known.free * strengths;
  const double shifted = shift_ * strengths.sum();
  solution.constant = neutral ? found(conductors) + reference + shifted : reference;
  for (Index i = 0; i < conductors; ++i)
    solution.potentials.push_back(conditions[i].potential.value_or(found(i) - shifted + solution.constant));
  return solution;
}

double BoundarySystem::elastance(std::size_t group) const {
  return matrices_->elastance(static_cast<Index>(group), static_cast<Index>(group));
}

double BoundarySystem::elastance(std::size_t a, std::size_t b) const {
  const MatrixXd& between = matrices_->elastance;
  const auto i = static_cast<Index>(a), j = static_cast<Index>(b);
  return between(i, i) + between(j, j) - between(i, j) - between(j, i);
}

}  // namespace efield
