#include <gtest/gtest.h>

#include "tests/support/bodies.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

class ErrorEstimate : public testing::TestWithParam<ForceLaw> {
 protected:
  /// 1 nC, or 1 nC/m, at 2 from the centre of a grounded conductor of unit radius.
  static World world() {
    World made = with(world_of({at(2, 0, 1e-9)}), {held(ball({0, 0}, 1), 0)});
    made.constants.law = GetParam();
    return made;
  }
};

TEST_P(ErrorEstimate, IsSmallForAResolvedCharge) {
  const SolvedWorld solved = solve_world(world());
  EXPECT_LT(solved.problem->estimate_error(solved.boundary, solved.field).volts, 1e-3 * kK * 1e-9);
}

TEST_P(ErrorEstimate, FindsAChargeThatTheSolutionLeftOut) {
  World more = world();
  more.add(at(0, -5, 1e-9));
  const SolvedWorld solved = solve_world(world());
  Sources field = solved.field;
  field.points = solve_world(more).field.points;
  const BoundaryError error = solved.problem->estimate_error(solved.boundary, field);
  // Its |V| is largest at the nearest point under the point law, and at the furthest under the line law.
  const bool line = GetParam() == ForceLaw::line;
  EXPECT_NEAR(error.volts / (kK * 1e-9 * (line ? 2 * std::log(6) : 0.25)), 1, 5e-3);
  EXPECT_LT(glm::distance(error.at, {0, line ? 1 : -1, 0}), 0.2);
}

INSTANTIATE_TEST_SUITE_P(Laws, ErrorEstimate, testing::Values(ForceLaw::point, ForceLaw::line),
                         [](const auto& law) { return law.param == ForceLaw::line ? "line" : "point"; });

}  // namespace

}  // namespace efield::test
