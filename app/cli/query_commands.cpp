// The commands that print numbers. All compute in double precision, unless they warn that they approximate.
#include <fmt/core.h>

#include "app/cli/command_watch.hpp"
#include "app/cli/commands.hpp"
#include "physics/bodies/regions.hpp"
#include "physics/dynamics/force_method.hpp"
#include "physics/lines/contours.hpp"
#include "physics/lines/field_lines.hpp"
#include "physics/lines/shown_lines.hpp"
#include "physics/measure/body_force.hpp"
#include "physics/measure/energy.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "physics/measure/probe.hpp"
#include "physics/space/region.hpp"
#include "physics/space/space_lines.hpp"
#include "platform/errors.hpp"
#include "platform/files.hpp"
#include "platform/standard_streams.hpp"
#include "render/export/mesh_writers.hpp"
#include "scene/examples.hpp"
#include "scene/io/json/json_writer.hpp"

namespace efield {
namespace {

constexpr std::string_view kRowSeparator = ",\n ";

SolvedScene scene_for(const Options& options) {
  SolvedScene solved = load_scene_with_field(options.scene, options.points);
  if (options.backend == BackendKind::cuda) make_backend(BackendKind::cuda);  // throws without CUDA
  return solved;
}

/// For the commands whose results leave out the fields of regions.
SolvedScene scene_without_regions_for(const Options& options) {
  SolvedScene loaded = scene_for(options);
  // With conductors, every command has said so.
  if (has_electric_region(loaded.scene.world) && loaded.solved.boundary.conductors.empty())
    print_warning(fmt::format("{}: {}", options.scene, kRegionRemark));
  return loaded;
}

/// The flat view of xy, whatever the scene was saved with.
Viewport viewport_for(const Scene& scene, const Options& options) {
  const glm::ivec2 size = picture_size(options);
  return {{scene.view.centre, scene.view.height}, size.x, size.y};
}

/// Runs `work` while showing its progress, and returns its result.
template <class Work>
auto watched(const Work& work) {
  CommandWatch watch(CommandWatch::OnInterrupt::end_at_once);
  return work(watch.progress());
}

std::vector<Interaction> interactions_for(const SolvedWorld& solved, const Options& options) {
  constexpr std::size_t kMostChargesExactByDefault = 100'000;
  const World& world = solved.world;
  // Starting CUDA takes longer than the N² sum of any smaller scene.
  Engine engine{make_backend(is_large_scene(world) ? options.backend : BackendKind::cpu, print_warning),
                {.method = options.method}};
  if (world.charges.size() > kMostChargesExactByDefault)
    engine = with_force_method(engine, world, world.charges.size());
  std::vector<Interaction> interactions = watched([&](const Progress& progress) {
    return all_interactions(solved, engine.make_force_solver().get(), progress);
  });
  if (engine.tuning.method == SumMethod::fast) {
    print_warning(fmt::format(
        "forces and potential energy are approximated by the multipole method, with an rms force error of "
        "about {:.0e} on a sample of the charges; --method direct is exact",
        sampled_force_error(solved, interactions)));
  }
  return interactions;
}

template <class Vector>
std::string points_json(const std::vector<Vector>& points) {
  return json_list(
      points,
      [](const Vector& point) { return json_list(std::span(&point.x, Vector::length()), json_number, ","); },
      ",");
}

std::string index_json(std::optional<std::size_t> index) { return index ? std::to_string(*index) : "null"; }

std::string vector_json(glm::dvec3 v) { return json_list(std::array{v.x, v.y, v.z}, json_number); }

template <class Lines>
void print_lines(const Lines& traced) {
  if (traced.thinned) print_warning("the lines are thinned, as in the picture; --count gives them all");
  const auto line_json = [](const auto& line) {
    return JsonObject()
        .raw("from", index_json(line.from))
        .raw("to", index_json(line.to))
        .raw("points", points_json(line.points))
        .str();
  };
  fmt::print("{}\n", json_list(traced.lines, line_json, kRowSeparator));
}

std::vector<double> levels_option(const Options& options) {
  std::vector<double> levels;
  levels.reserve(options.levels.size());
  for (const std::string& level : options.levels)
    levels.push_back(quantity_option("--level", level, {Dimension::voltage}));
  return levels;
}

void refuse_crowd_in_space(const SolvedWorld& solved) {
  if (solved.field.cost() > kMostSourcesInSpace)
    throw InputError(
        fmt::format("lines and surfaces in space are limited to {} charges", kMostSourcesInSpace));
}

std::string force_json(const SolvedWorld& solved, std::size_t body) {
  const BodyForce force = force_on_body(solved, body);
  if (force.is_inaccurate)
    print_warning(fmt::format("the force on {} may be far off, because {}", key_of_body(solved.world, body),
                              kInaccurateForceCause));
  return vector_json(force.newtons);
}

std::string dielectrics_json(const SolvedWorld& solved) {
  std::vector<std::string> rows;
  for (std::size_t i = 0; i < solved.world.bodies.size(); ++i) {
    if (solved.world.bodies[i].is_dielectric())
      rows.push_back(JsonObject().raw("force", force_json(solved, i)).str());
  }
  return json_list(rows, std::identity());
}

std::string conductors_json(const SolvedWorld& solved) {
  std::vector<std::string> rows;
  for (const ConductorState& state : solved.boundary.conductors) {
    const std::size_t body = solved.boundary.first_conductor() + rows.size();
    rows.push_back(JsonObject()
                       .number("q", state.q)
                       .number("potential", state.potential)
                       .number("inner_q", state.inner_q)
                       .number("outer_q", state.outer_q)
                       .raw("force", force_json(solved, body))
                       .str());
  }
  return json_list(rows, std::identity());
}

std::string capacitances_json(const SolvedWorld& solved, const Display& display) {
  const double depth = solved.field.law == ForceLaw::line ? display.depth.value_or(1) : 1;
  const BodyTopology& topology = *solved.boundary.topology;
  const std::size_t first = topology.first_conductor();
  std::vector<std::string> pairs;
  for (std::size_t a = 0; a < solved.boundary.conductors.size(); ++a) {
    for (std::size_t b = a + 1; b < solved.boundary.conductors.size(); ++b) {
      if (topology.group_of(first + a) == topology.group_of(first + b)) continue;
      const double capacitance = solved.problem->capacitance(a, b);
      pairs.push_back(JsonObject()
                          .raw("between", fmt::format("[{}, {}]", a, b))
                          .number("capacitance", capacitance)
                          .number("farads", capacitance * depth)
                          .str());
    }
  }
  return json_list(pairs, std::identity(), kRowSeparator);
}

}  // namespace

void probe_command(const Options& options) {
  const auto [scene, solved] = scene_for(options);
  const auto reading_json = [&](const std::string& text) {
    return probe_json(solved, probe_point(text, scene.view));
  };
  fmt::print("{}\n", json_list(options.points, reading_json, kRowSeparator));
}

void info_command(const Options& options) {
  const auto [scene, solved] = scene_for(options);
  const World& world = scene.world;
  const std::vector<Interaction> interactions = interactions_for(solved, options);
  JsonObject info;
  info.raw("charges", std::to_string(world.charges.size())).number("net_charge", solved.net_charge());
  info.number("potential_energy", potential_energy(world, interactions))
      .number("kinetic_energy", kinetic_energy(world))
      .number("stored_energy", stored_energy(solved))
      .raw("conductors", conductors_json(solved))
      .raw("dielectrics", dielectrics_json(solved));
  if (solved.has_corner_gaps()) print_warning(fmt::format("{}: {}", options.scene, kCornerGapRemark));
  if (solved.boundary.conductors.size() > 1)
    info.raw("capacitances", capacitances_json(solved, scene.display));
  const auto on_charge = [](const Interaction& on) { return vector_json(on.force); };
  if (options.forces) info.raw("forces", json_list(interactions, on_charge, kRowSeparator));
  fmt::print("{}\n", info.str());
}

void lines_command(const Options& options) {
  const auto [scene, solved] = scene_without_regions_for(options);
  const std::optional<int> count = options.count ? options.count : scene.display.line_count;
  if (options.in_space) {
    refuse_crowd_in_space(solved);
    const Bounds region = region_of(scene.view, fit_reach(scene.world, scene.view));
    return print_lines(watched([&](const Progress& progress) {
      return trace_space_lines(solved, region, flux_from_bodies(solved, region, progress),
                               {count, scene.display.quantity, options.count.has_value()}, progress);
    }));
  }
  print_lines(watched([&](const Progress& progress) {
    const Viewport viewport = viewport_for(scene, options);
    return shown_lines(solved, viewport,
                       trace_field_lines(solved, viewport, count, options.count.has_value(), progress),
                       scene.display.quantity);
  }));
}

void contours_command(const Options& options) {
  const auto [scene, solved] = scene_without_regions_for(options);
  const std::vector<double> levels = levels_option(options);
  const auto contour_json = [](const Contour& contour) {
    return JsonObject()
        .number("level", contour.level)
        .flag("closed", contour.closed)
        .raw("points", points_json(contour.points))
        .str();
  };
  const std::vector<Contour> contours = watched([&](const Progress& progress) {
    return exact_contours(solved.field, viewport_for(scene, options), levels, progress,
                          flat_regions_of(solved));
  });
  fmt::print("{}\n", json_list(contours, contour_json, kRowSeparator));
}

void surfaces_command(const Options& options) {
  require_extension("-o", options.output, {".obj", ".stl"});
  const std::vector<double> levels = levels_option(options);
  const auto [scene, solved] = scene_without_regions_for(options);
  refuse_crowd_in_space(solved);
  const SurfaceRequest request{region_of(scene.view, glm::dvec3(0.5)), scene.view.height, true};
  // The lattice is a small part of the work, and not worth starting CUDA for.
  const Engine engine{
      make_backend(options.backend == BackendKind::cuda ? BackendKind::cuda : BackendKind::cpu)};
  const std::vector<Equipotential> surfaces = watched([&](const Progress& progress) {
    return find_equipotentials(solved, request, levels, *engine.make_field_evaluator(), progress);
  });
  for (const std::string& remark : remarks_on(surfaces)) print_warning(remark);
  save_surfaces(surfaces, options.output);
}

void flux_command(const Options& options) {
  const auto [scene, solved] = scene_without_regions_for(options);
  const std::vector<double> circle = lengths_option("--circle", options.circle, "X,Y,R");
  const double radius = quantity_option("--circle: the radius", split_at_commas(options.circle)[2],
                                        {Dimension::length, Sign::positive});
  const GaussReading reading = watched([&](const Progress& progress) {
    return gauss_sphere(solved, {circle[0], circle[1], scene.view.centre.z}, radius, progress);
  });
  fmt::print("{}\n", JsonObject()
                         .number("flux", reading.flux)
                         .number("enclosed_charge", reading.enclosed_charge)
                         .number("bound_charge", reading.bound_charge)
                         .str());
}

void examples_command(const Options& /*options*/) {
  for (const std::string_view name : example_names()) {
    fmt::print("{:<16}{}\n", name, example_preview(name).title);
  }
}

}  // namespace efield
