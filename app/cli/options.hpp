#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/backend.hpp"
#include "physics/solved_world.hpp"
#include "scene/io/json/scene_file.hpp"
#include "scene/units/quantity.hpp"

namespace efield {

/// The command line. Quantities stay as typed until a command reads them.
struct Options {
  std::string scene = "dipole";
  BackendKind backend = BackendKind::automatic;
  SumMethod method = SumMethod::automatic;
  std::string size;
  std::string output;

  std::string window = "glfw";
  bool no_panel = false;
  std::string screenshot_folder;
  std::string fallback_picture;

  std::optional<std::string> layers;
  std::string theme;
  std::string time, dt, duration, trace;
  int fps = 30;
  std::vector<std::string> points, levels;
  std::string circle;
  std::optional<int> count, step;
  bool forces = false;
  std::string camera, plane;
  bool landscape = false, orbit = false, in_space = false;
};

struct Invocation {
  Options options;
  /// Empty after --help or --version, whose output is already printed.
  std::function<void(const Options&)> command;
};

/// Throws InputError for bad usage.
Invocation parse_command_line(const std::vector<std::string>& arguments);

// These throw InputError, naming the option.
double quantity_option(std::string_view option, std::string_view text, Measure measure);
/// Parses comma-separated lengths: as many as `form` (such as "X,Y,R") has or, with `last_optional`, one
/// fewer.
std::vector<double> lengths_option(std::string_view option, std::string_view text, std::string_view form,
                                   bool last_optional = false);
/// Parses a value of --at, whose z is the view's unless it is given.
glm::dvec3 probe_point(std::string_view text, const View& view);
std::vector<std::string_view> split_at_commas(std::string_view text);
void require_extension(std::string_view option, const std::string& path,
                       std::initializer_list<std::string_view> extensions);
/// None if --size was not given.
std::optional<glm::ivec2> size_option(const Options& options);
glm::ivec2 picture_size(const Options& options);

/// Opens the scene and prints its warnings.
LoadedScene load_scene(const std::string& file_or_example);

struct SolvedScene {
  Scene scene;
  SolvedWorld solved;
};
/// Opens and solves the scene, and prints its warnings. Throws InputError if its conductors cannot be solved.
/// The field is made accurate at `probes` too, which are values of --at.
SolvedScene load_scene_with_field(const std::string& file_or_example,
                                  const std::vector<std::string>& probes = {});
void warn_if_inaccurate(const std::string& file_or_example, const SolvedWorld& solved);

}  // namespace efield
