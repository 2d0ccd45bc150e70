#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "app/cli/commands.hpp"
#include "platform/errors.hpp"
#include "render/export/export.hpp"

namespace efield {
namespace {

class Parser {
 public:
  explicit Parser(Invocation& invocation) : invocation_(invocation), options_(invocation.options) {
    app_.set_version_flag("--version", "efield " EFIELD_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer("Lengths, times and potentials take units: --at -5cm,0  --time 2ms");
    add_window_options();
    add_picture_commands();
    add_query_commands();
    command("convert", "Write any scene as a scene file, or its charges as a table", convert_command)
        .add_option("-o,--output", options_.output, "A .json or .csv file")
        ->required()
        ->type_name("FILE");
  }

  void parse(const std::vector<std::string>& arguments) {
    std::vector<const char*> words;
    words.reserve(arguments.size());
    for (const std::string& argument : arguments) words.push_back(argument.c_str());
    invocation_.command = window_command;
    try {
      app_.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::Success& done) {
      app_.exit(done);
      invocation_.command = {};
    } catch (const CLI::ParseError& error) {
      throw InputError(
          fmt::format("{}\nRun \"efield --help\" for the commands and their options.", error.what()));
    }
  }

 private:
  void add_backend(CLI::App& app) {
    app.add_option_function<std::string>(
           "--backend",
           [this](const std::string& name) {
             options_.backend = name == "auto" ? BackendKind::automatic
                                               : (name == "cuda" ? BackendKind::cuda : BackendKind::cpu);
           },
           "Where to compute; auto falls back to the CPU")
        ->check(CLI::IsMember({"auto", "cuda", "cpu"}));
  }

  void add_method(CLI::App& app,
                  const char* help = "How fields and forces are summed; auto takes the quicker") {
    app.add_option_function<std::string>(
           "--method",
           [this](const std::string& name) {
             options_.method = named<SumMethod>(kMethodNames, name).value();
           },
           help)
        ->check(CLI::IsMember(std::vector<std::string>(kMethodNames.begin(), kMethodNames.end())));
  }

  void add_size(CLI::App& app, const char* help) {
    app.add_option("--size", options_.size, help)->type_name("WxH");
  }

  CLI::App& command(const char* name, const char* help, void (*run)(const Options&),
                    bool takes_scene = true) {
    CLI::App& sub = *app_.add_subcommand(name, help);
    sub.callback([this, run] { invocation_.command = run; });
    if (takes_scene)
      sub.add_option("SCENE", options_.scene,
                     "A .json, .csv, .tsv, .pqr or .xyz file, or a built-in scene's name")
          ->required();
    add_backend(sub);
    return sub;
  }

  void add_window_options() {
    app_.add_option("SCENE", options_.scene,
                    "A scene file, a built-in scene's name, or a folder of scenes, to open in a window");
    add_backend(app_);
    add_method(app_);
    add_size(app_, "The window's size");
    app_.add_option("--window", options_.window, "The window library")
        ->check(CLI::IsMember({"glfw", "glut"}));
    app_.add_flag("--no-panel", options_.no_panel, "Start with the panel and the tray hidden");
    app_.add_option("--screenshot-dir", options_.screenshot_folder, "Where screenshots go")->type_name("DIR");
    app_.add_option("--or-render", options_.fallback_picture,
                    "Without a display, write the picture to this file instead")
        ->type_name("FILE");
  }

  void add_picture_options(CLI::App& sub, const char* output_help) {
    sub.add_option("-o,--output", options_.output, output_help)->required()->type_name("FILE");
    add_size(sub, "In pixels; 1920x1080 by default");
    sub.add_option_function<std::string>(
        "--layers", [this](const std::string& names) { options_.layers = names; },
        fmt::format("Any of {}, with commas between", fmt::join(kLayerNames, " ")));
    sub.add_option("--theme", options_.theme, "The colours")
        ->check(CLI::IsMember(std::vector<std::string>(kThemeNames.begin(), kThemeNames.end())));
    sub.add_option("--camera", options_.camera,
                   "Show the 3D view from this direction, in degrees; 0,0 looks along -z")
        ->type_name("AZIMUTH,ELEVATION");
    sub.add_option("--plane", options_.plane, "The slice through the view's centre")
        ->check(CLI::IsMember(std::vector<std::string>(kPlaneNames.begin(), kPlaneNames.end())));
    sub.add_flag("--landscape", options_.landscape, "Show V over the slice as a height");
    add_method(sub);
  }

  void add_picture_commands() {
    CLI::App& render =
        command("render", "Write a picture, a lecture's slides, or the raw field", render_command);
    add_picture_options(render, "A .png, .svg, .pdf or .npy file");
    render
        .add_option_function<int>(
            "--step", [this](int step) { options_.step = step; },
            "The step to show, from 1, or 0 for the overview. Without it a PDF has a page for each.")
        ->check(CLI::Range(0, static_cast<int>(kMaxSteps)));
    CLI::App& record = command("record", "Write a video of the motion, through ffmpeg", record_command);
    add_picture_options(record, "An .mp4 or .gif file");
    record.add_option("--time", options_.time, "The simulated time to cover")->required();
    record.add_option("--duration", options_.duration,
                      "How long the video lasts; by default it follows the playback speed");
    record.add_option("--fps", options_.fps, "Frames a second; 30 by default")
        ->check(CLI::Range(1, kMostFramesPerSecond));

    record.add_flag("--orbit", options_.orbit, "Take the camera once round the scene, in 3D");

    CLI::App& simulate = command("simulate", "Advance the scene and write the result", simulate_command);
    simulate.add_option("--time", options_.time, "How far; negative runs backwards")->required();
    simulate.add_option("-o,--output", options_.output, "A .json file")->required()->type_name("FILE");
    simulate.add_option("--dt", options_.dt, "Use this fixed time step");
    simulate.add_option("--trace", options_.trace, "Also write energies and positions over time")
        ->type_name("FILE.csv");
    add_method(simulate);
  }

  void add_query_commands() {
    command("probe", "Print V and E at points", probe_command)
        .add_option("--at", options_.points, "A point; repeat it for more")
        ->required()
        ->allow_extra_args(false)
        ->type_name("X,Y[,Z]");
    CLI::App& info = command("info", "Print the net charge and energies", info_command);
    info.add_flag("--forces", options_.forces, "Add the force on each charge");
    add_method(info, "How forces and energies are summed; auto is exact up to 100,000 charges");
    CLI::App& lines = command("lines", "Print the field lines", lines_command);
    lines
        .add_option_function<int>(
            "--count", [this](int count) { options_.count = count; }, "Lines on the largest charge")
        ->check(CLI::Range(1, kMaxLineCount));
    lines.add_flag("--3d", options_.in_space, "The lines of the 3D view, with points [x, y, z]");
    CLI::App& contours = command("contours", "Print the equipotentials in view", contours_command);
    CLI::App& surfaces = command(
        "surfaces", "Write equipotential surfaces, for other programs and 3D printers", surfaces_command);
    surfaces.add_option("-o,--output", options_.output, "An .obj or .stl file")
        ->required()
        ->type_name("FILE");
    for (CLI::App* sub : {&contours, &surfaces})
      sub->add_option("--level", options_.levels, "A potential; repeat it for more")
          ->required()
          ->type_name("V");
    for (CLI::App* sub : {&lines, &contours}) add_size(*sub, "The shape of the view; 1920x1080 by default");
    command("flux", "Print the flux through a sphere or cylinder, and the charge inside", flux_command)
        .add_option("--circle", options_.circle, "Its centre and radius")
        ->required()
        ->type_name("X,Y,R");
    command("examples", "List the built-in scenes", examples_command, false);
  }

  Invocation& invocation_;
  Options& options_;
  CLI::App app_{"An interactive electrostatics lab. Without a command, it opens its window.", "efield"};
};

}  // namespace

Invocation parse_command_line(const std::vector<std::string>& arguments) {
  Invocation invocation;
  Parser(invocation).parse(arguments);
  return invocation;
}

}  // namespace efield
