// Laws that must hold whatever the bodies are.
#include <gtest/gtest.h>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/lines/shown_lines.hpp"
#include "physics/measure/body_force.hpp"
#include "physics/measure/energy.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/matter.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;

/// The fluxes of E and of εE by the midpoint rule, on a Fibonacci lattice or round a circle.
glm::dvec2 summed_fluxes(const SolvedWorld& solved, glm::dvec3 centre, double radius) {
  constexpr int kCount = 40'000;
  const bool flat = solved.field.law == ForceLaw::line;
  glm::dvec2 sum(0);
  for (int i = 0; i < kCount; ++i) {
    const glm::dvec3 normal =
        flat ? around({0, 0}, 1, (i + 0.5) / kCount)
             : around({0, 0}, 1, std::numbers::phi * i, std::asin((2.0 * i + 1) / kCount - 1));
    const glm::dvec3 point = centre + radius * normal;
    sum += glm::dot(to_glm(exact_field(solved.field, plain(point)).sample.field), normal) *
           glm::dvec2(1, solved.boundary.media.at(point));
  }
  return sum * (flat ? 2 * pi * radius : 4 * pi * radius * radius) / static_cast<double>(kCount);
}

TEST(Matter, GaussSurfacesAgreeWithTheFieldSummedOverThem) {
  std::vector<World> worlds = charged_body_scenes();
  std::ranges::copy(polarised_scenes(), std::back_inserter(worlds));
  for (std::size_t i = 0; i < worlds.size(); ++i) {
    worlds[i].constants.radius = 1e-4;
    const SolvedWorld solved = solve_world(worlds[i]);
    for (const auto& [centre, radius] : {std::pair{glm::dvec3(0.35, 0.25, 0), 0.73}, {{0.1, 0.3, 0}, 1.45}}) {
      const GaussReading reading = gauss_sphere(solved, centre, radius);
      const glm::dvec2 summed = summed_fluxes(solved, centre, radius) / (4 * pi * kK * kQ);
      // The sum is rough where the surface crosses a sheet or passes a wire.
      EXPECT_NEAR(reading.flux / (4 * pi * kK * kQ), summed.x, 3e-3) << i << " " << radius;
      EXPECT_NEAR(reading.enclosed_charge / kQ, summed.y, 3e-3) << i << " " << radius;
      EXPECT_NEAR((reading.enclosed_charge + reading.bound_charge) / kQ, reading.flux / (4 * pi * kK * kQ),
                  1e-5)
          << i;
    }
  }
}

TEST(Matter, GaussSurfacesEncloseTheClosedFormsShare) {
  const auto share = [](Body body, double radius) {
    return gauss_sphere(solve_world(with({}, {std::move(body)})), {}, radius).enclosed_charge / kQ;
  };
  EXPECT_NEAR(share(charged(Ball{.radius = 1}, kQ), 0.5), 0.125, 1e-9);
  EXPECT_NEAR(share(charged(Disc{.radius = 1}, kQ), 0.01), 1e-4, 1e-10);
  EXPECT_NEAR(share(charged(box({-1, -1}, {1, 1}, 2), kQ), 0.9), pi * 0.729 / 6, 1e-6);
  EXPECT_NEAR(share(charged(Cylinder{.radius = 0.6, .length = 4}, kQ), 1), (1 - 0.512) / (3 * 0.36), 1e-6);
  EXPECT_NEAR(share(sheet({{0, 0.6, 0}}, kQ), 1), 0.64 * pi, 1e-6);
  EXPECT_NEAR(gauss_box(solve_world(with({}, {sheet({}, kQ)})), {-1, -0.5}, {2, 0.5}, 0).enclosed_charge / kQ,
              3, 1e-6);
  // Within a radius ρ of its foot, the plane has -q(1 - d/√(d² + ρ²)).
  const SolvedWorld over_plane = solve_world(with(world_of({at(0, 3, kQ)}), {at_volts(Plane{}, 0)}));
  EXPECT_NEAR(gauss_sphere(over_plane, {}, 4).enclosed_charge / kQ, 0.6, 1e-5);
  const GaussReading inside =
      gauss_sphere(solve_world(with(world_of({at(0, 0, kQ)}), {dielectric(Ball{.radius = 1}, 4)})), {}, 0.5);
  EXPECT_NEAR(inside.enclosed_charge / kQ, 1, 1e-9);
  EXPECT_NEAR(inside.bound_charge / kQ, -0.75, 1e-9);
}

TEST(Matter, AllForcesAddUpToZero) {
  for (const World& world : polarised_scenes()) {
    const SolvedWorld solved = solve_world(world);
    glm::dvec3 net(0);
    double gross = 0;
    bool is_inaccurate = false;
    for (std::size_t i = 0; i < world.bodies.size() + world.charges.size(); ++i) {
      const BodyForce force = i < world.bodies.size()
                                  ? force_on_body(solved, i)
                                  : BodyForce{interaction_of(solved, i - world.bodies.size()).force};
      net += force.newtons, gross += glm::length(force.newtons),
          is_inaccurate = is_inaccurate || force.is_inaccurate;
    }
    EXPECT_LT(glm::length(net), (is_inaccurate ? 2e-2 : 1e-3) * gross) << world.bodies.size();
  }
}

class PassingCharge : public OnEachBackend {};

TEST_P(PassingCharge, KeepsItsEnergy) {
  const Charge passing{.position = {-3, 0.9, 0}, .velocity = {1.2e-3, 0, 0}, .q = kQ, .mass = 0.1};
  const World empty = world_of({passing});
  for (const World& world :
       {with(empty, {dielectric(Ball{.radius = 0.6}, 5)}),
        with(empty, {dielectric(box({-0.4, -0.4}, {0.4, 0.4}, 0.8), 5)}),
        with(empty, {{Disc{.radius = 0.5}, Role::conductor, 0.3 * kQ}}), with(empty, {at_volts(Plane{}, 0)}),
        with(empty, {charged(Cylinder{{0, 0.8, 0}, 0.5, 1}, -kQ)}),
        as_rods(with(empty, {dielectric(box({-0.4, -0.6}, {0.4, 0}), 3)})),
        with(world_of({passing, pinned(at(0, -1, kQ))}), {dielectric(Ball{.radius = 9}, 2)})}) {
    Integrator integrator(world, engine);
    const Energies start = measure_energies(solve_world(world));
    double exchanged = 0, drift = 0;
    SolvedWorld solved;
    for (int i = 1; i <= 8; ++i) {
      integrator.advance_to(500.0 * i, HUGE_VAL);
      const Energies now = measure_energies(solved = solve_world(integrator.world_at(500.0 * i), solved));
      exchanged = std::max(exchanged, std::abs(now.kinetic - start.kinetic));
      drift = std::max(drift, std::abs(now.kinetic + now.potential - start.kinetic - start.potential));
    }
    EXPECT_GT(exchanged, 1e-3 * start.kinetic) << world.bodies[0].name(world.constants.law);
    EXPECT_LT(drift, 2e-3 * exchanged) << world.bodies[0].name(world.constants.law);
  }
}

TEST_P(PassingCharge, StopsAtADielectric) {
  Integrator integrator(
      with(world_of({{.position = {0, 1.2, 0}, .q = 1e-6}}), {dielectric(Ball{.radius = 1}, 4)}), engine);
  integrator.advance_to(5, HUGE_VAL);
  EXPECT_NEAR(integrator.world_at(5).charges[0].position.y, 1.01, 1e-6);
}

EFIELD_ON_EACH_BACKEND(PassingCharge);

FieldLines lines_of(const World& world, FieldQuantity quantity, int count) {
  const SolvedWorld solved = solve_world(world);
  const Viewport viewport{{{}, 6}, 1200, 800};
  return shown_lines(solved, viewport, trace_field_lines(solved, viewport, count), quantity);
}

TEST(Matter, LinesOfEAndPShareOutThoseOfD) {
  const World world =
      as_rods(with(world_of({at(0, 0, kQ)}), {dielectric(Ball{.radius = 2, .inner_radius = 1}, 4)}));
  for (const auto& [quantity, within, beyond] : {std::tuple{FieldQuantity::electric, 6, 24},
                                                 {FieldQuantity::displacement, 24, 24},
                                                 {FieldQuantity::polarisation, 18, 0}}) {
    const FieldLines traced = lines_of(world, quantity, 24);
    const auto crossing = [&](double radius) {
      return std::ranges::count_if(traced.lines, [&](const FieldLine& line) {
        return glm::length(line.points.front()) < radius && glm::length(line.points.back()) > radius;
      });
    };
    EXPECT_EQ(crossing(0.5), beyond);
    EXPECT_EQ(crossing(1.5), within);
    EXPECT_EQ(crossing(2.5), beyond);
  }
}

TEST(Matter, LinesAreRefractedAndKeepTheirFlux) {
  // The flux function of D is y(1 + γ/r²) outside the cylinder, and y(1 + γ) inside, with γ = 0.6.
  const FieldLines traced = lines_of(in_field(as_rods(with({}, {dielectric(Ball{.radius = 1}, 4)})), {1, 0}),
                                     FieldQuantity::displacement, 24);
  const auto flux = [](glm::dvec2 at) { return at.y * (1 + 0.6 / std::max(glm::dot(at, at), 1.0)); };
  ASSERT_GT(traced.lines.size(), 20);
  for (const FieldLine& line : traced.lines) {
    EXPECT_EQ(line.end, LineEnd::far_away);
    for (const glm::dvec2 point : line.points) {
      if (glm::length(point) < 3) {
        ASSERT_NEAR(flux(point), flux(line.points[0]), 3e-3);
      }
    }
  }
}

TEST(Matter, EachBodyGetsLinesForItsChargeAndNoneStopsInTheOpen) {
  for (const Body& body :
       {charged(Ball{.radius = 0.5}, -kQ), charged(Disc{.radius = 0.6}, -kQ),
        charged(Cylinder{.radius = 0.3, .length = 1}, -kQ), charged(box({-0.4, -0.3}, {0.4, 0.3}, 1), -kQ),
        Body{box({-0.4, -0.3}, {0.4, 0.3}, 1), Role::conductor, -kQ},
        Body{Disc{.radius = 0.6}, Role::conductor, -kQ}}) {
    const FieldLines traced =
        lines_of(with(world_of({at(2.5, 0.4, 2 * kQ)}), {body}), FieldQuantity::electric, 24);
    const auto count = [&](LineEnd FieldLine::* end, LineEnd kind) {
      return std::ranges::count(traced.lines, kind, end);
    };
    EXPECT_EQ(count(&FieldLine::start, LineEnd::charge), 24) << body.name(ForceLaw::point);
    EXPECT_EQ(count(&FieldLine::end, LineEnd::body) - count(&FieldLine::start, LineEnd::body), 12)
        << body.name(ForceLaw::point);
    for (const FieldLine& line : traced.lines) {
      const glm::dvec3 end(line.points.back(), 0);
      if (line.end == LineEnd::body) {
        EXPECT_TRUE(body.shape.fills(end) || glm::length(body.shape.offset_to(end)) < 0.01);
      }
    }
  }
  const FieldLines onto_plane =
      lines_of(with(world_of({at(0, 1, kQ)}), {at_volts(Plane{}, 0)}), FieldQuantity::electric, 24);
  EXPECT_EQ(std::ranges::count(onto_plane.lines, LineEnd::body, &FieldLine::end), 24);
}

}  // namespace
}  // namespace efield::test
