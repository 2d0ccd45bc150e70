#include "physics/boundary/conductor_system.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <algorithm>

#include "physics/boundary/mutual_potential.hpp"
#include "platform/parallel.hpp"
#include "scene/defaults.hpp"

namespace efield {

using Eigen::Index, Eigen::MatrixXd, Eigen::VectorXd;

struct ConductorSystem::Matrices {
  Eigen::LLT<MatrixXd> mutual;
  MatrixXd per_volt;  ///< Column i holds the elements' strengths with conductor i at 1 V and the rest at 0.
  MatrixXd capacitance;  ///< The columns of `per_volt`, summed over each conductor's elements.
  MatrixXd elastance;
};

ConductorSystem::ConductorSystem(ConductorBasis basis, const BodyTopology& topology, ForceLaw law)
    : basis_(std::move(basis)), law_(law), matrices_(std::make_unique<Matrices>()) {
  const std::vector<ExtendedSource>& elements = basis_.elements;
  const Index count = std::ssize(elements);
  if (law == ForceLaw::line) {
    const auto centre_of = [](const ExtendedSource& of) { return glm::dvec3(of.centre.x, of.centre.y, 0); };
    Bounds box{centre_of(elements[0]), centre_of(elements[0])};
    for (const ExtendedSource& element : elements) {
      for (const double side : {-element.radius, element.radius})
        box.include(centre_of(element) + glm::dvec3(side, side, 0));
    }
    shift_ = 2 * std::log(4 * box.extent());
  }
  MatrixXd mutual = MatrixXd::Zero(count, count);
  parallel_for(count,
               [&](std::size_t index) {
                 const auto column = static_cast<Index>(index);
                 for (Index row = column; row < count; ++row)
                   mutual(row, column) = mutual_potential(elements[row], elements[column]) + shift_;
               },
               {.uneven = true});
  MatrixXd members = MatrixXd::Zero(count, static_cast<Index>(topology.group_count()));
  VectorXd touching = VectorXd::Zero(count);
  for (const Surface& surface : basis_.surfaces) {
    const auto first = static_cast<Index>(surface.first), size = static_cast<Index>(surface.count);
    members.col(static_cast<Index>(topology.group_of(surface.body))).segment(first, size).setOnes();
    if (topology.touches_another(surface.body)) touching.segment(first, size).setOnes();
  }
  Matrices& made = *matrices_;
  made.mutual.compute(mutual);
  // Round surfaces that touch may overlap a little, which can make an eigenvalue just negative.
  for (const double regularisation : {1e-8, 1e-6, 1e-4}) {
    if (made.mutual.info() == Eigen::Success || touching.isZero()) break;
    mutual.diagonal() += regularisation * touching;
    made.mutual.compute(mutual);
  }
  made.per_volt = made.mutual.solve(members);
  made.capacitance = members.transpose() * made.per_volt;
  made.elastance = made.capacitance.llt().solve(MatrixXd::Identity(members.cols(), members.cols()));
}

ConductorSystem::~ConductorSystem() = default;

bool ConductorSystem::is_factorised() const {
  return matrices_->mutual.info() == Eigen::Success && matrices_->elastance.allFinite();
}

ConductorSystem::Solution ConductorSystem::solve(std::span<const double> imposed,
                                                 std::span<const SurfaceCondition> conditions,
                                                 double other_strength) const {
  const Matrices& known = *matrices_;
  const Index count = known.per_volt.rows(), conductors = known.per_volt.cols();
  const Eigen::Map<const VectorXd> given(imposed.data(), count);
  const VectorXd drawn = known.per_volt.transpose() * given;
  const auto held = std::ranges::find_if(
      conditions, [](const SurfaceCondition& condition) { return condition.potential.has_value(); });
  const bool neutral = law_ == ForceLaw::line && held != conditions.end();
  // Measuring potentials from a held one gives a lone held conductor exactly zero charge.
  const double reference = neutral ? *held->potential : 0;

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
      right(i) = (conditions[i].strength + drawn(i)) / own;
    }
  }
  equations(conductors, conductors) = neutral ? 0 : 1;
  if (neutral) equations.row(conductors).head(conductors) = known.capacitance.colwise().sum();
  right(conductors) = neutral ? drawn.sum() - other_strength : 0;
  const VectorXd found = equations.partialPivLu().solve(right);

  Solution solution{std::vector<double>(count)};
  Eigen::Map<VectorXd> strengths(solution.elements.data(), count);
  strengths = known.per_volt * found.head(conductors) - known.mutual.solve(given);
  const double shifted = shift_ * strengths.sum();
  solution.constant = neutral ? found(conductors) + reference + shifted : 0;
  for (Index i = 0; i < conductors; ++i)
    solution.potentials.push_back(conditions[i].potential.value_or(found(i) - shifted + solution.constant));
  return solution;
}

double ConductorSystem::elastance(std::size_t a, std::size_t b) const {
  const MatrixXd& between = matrices_->elastance;
  const auto i = static_cast<Index>(a), j = static_cast<Index>(b);
  return between(i, i) + between(j, j) - between(i, j) - between(j, i);
}

}  // namespace efield
