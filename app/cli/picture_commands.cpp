#include <fmt/format.h>

#include "app/cli/command_watch.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/cpu_fallback.hpp"
#include "app/cli/motion_warnings.hpp"
#include "app/window/offscreen_context.hpp"
#include "physics/playback/playback_speed.hpp"
#include "platform/errors.hpp"
#include "platform/standard_streams.hpp"
#include "render/export/export.hpp"

namespace efield {
namespace {

LayerSet layers_option(std::string_view names) {
  LayerSet layers;
  for (std::string_view name : split_at_commas(names)) {
    while (name.starts_with(' ')) name.remove_prefix(1);
    if (name.empty()) continue;
    const auto layer = named<Layer>(kLayerNames, name);
    if (!layer)
      throw InputError(fmt::format("--layers: \"{}\" is not one of {}", name, fmt::join(kLayerNames, ", ")));
    const LayerSet before = layers;
    layers.set(*layer, true);
    for (const Layer other : kColourLayers) {
      if (before.has(other) && !layers.has(other))
        print_warning(fmt::format("{} and {} both colour every pixel; showing {}",
                                  kLayerNames[static_cast<std::size_t>(std::min(other, *layer))],
                                  kLayerNames[static_cast<std::size_t>(std::max(other, *layer))], name));
    }
  }
  return layers;
}

Orientation camera_option(std::string_view text) {
  const std::vector<std::string_view> parts = split_at_commas(text);
  if (parts.size() != 2)
    throw InputError(fmt::format("--camera: expected AZIMUTH,ELEVATION, but found \"{}\"", text));
  const double azimuth = quantity_option("--camera", parts[0], {Dimension::angle});
  const double elevation = quantity_option("--camera", parts[1], {Dimension::angle});
  if (std::abs(elevation) > 90)
    throw InputError(fmt::format("--camera: the elevation must be from -90 to 90, but is {}", elevation));
  return {std::remainder(azimuth, 360), elevation};
}

void apply_view_options(const Options& options, Scene& scene) {
  View& view = scene.view;
  ViewMode mode = view.camera.mode;
  if (const auto plane = named<std::size_t>(kPlaneNames, options.plane)) {
    if (*plane != 0 && scene.world.constants.law == ForceLaw::line)
      throw InputError("--plane: under the line law nothing changes along z, so the slice is always xy");
    view.slice = kNamedPlanes[*plane], view.slice_offset = 0;
    mode = ViewMode::flat;
  }
  if (!options.camera.empty() || (options.orbit && mode == ViewMode::flat)) mode = ViewMode::space;

  if (options.landscape) mode = ViewMode::landscape;
  if (mode != view.camera.mode) change_view_mode(mode, scene.world, view, scene.display);
  if (!options.camera.empty()) view.camera.orientation = camera_option(options.camera);
}

/// The scene with the command-line options applied, and the engine that computes it.
struct PictureRequest {
  glm::ivec2 size;
  SolvedScene loaded;
  Engine engine;

  explicit PictureRequest(const Options& options)
      : size(picture_size(options)), loaded(load_scene_with_field(options.scene)) {
    Display& display = loaded.scene.display;
    apply_view_options(options, loaded.scene);
    if (options.layers) display.layers = layers_option(*options.layers);
    display.theme = named<ThemeKind>(kThemeNames, options.theme).value_or(display.theme);
    engine = Engine::of_kind(options.backend, {.method = options.method}, print_warning);
  }
};

/// An offscreen context with a renderer in it.
struct OffscreenRenderer {
  OffscreenContext context;
  Font font;
  PictureRenderer renderer;
  FigureSpec spec;

  explicit OffscreenRenderer(const PictureRequest& request)
      : renderer(font, request.engine),
        spec(figure_of(request.loaded.scene, request.size.x, request.size.y, renderer.evaluator(),
                       request.loaded.solved)) {}
};

void finish(const std::unique_ptr<ExportJob>& job, const Options& options, CommandWatch& watch) {
  while (!with_cpu_fallback(options, *job, [&] { return job->step(); })) {
    watch.check();
    watch.report(job->progress());
  }
}

}  // namespace

void render_command(const Options& options) {
  CommandWatch watch(CommandWatch::OnInterrupt::request_stop);
  require_extension("-o", options.output, {".png", ".svg", ".pdf", ".npy"});
  const PictureRequest request(options);
  if (extension_of(options.output) == ".npy") {
    const auto& [scene, solved] = request.loaded;
    return finish(export_npy(*make_snapshot(scene.world, 0, solved),
                             {scene.view, request.size.x, request.size.y}, request.engine, options.output),
                  options, watch);
  }
  OffscreenRenderer offscreen(request);
  finish(export_picture(offscreen.spec, offscreen.renderer, options.output), options, watch);
  if (const auto warning = offscreen.font.take_warning()) print_warning(*warning);
}

void record_command(const Options& options) {
  CommandWatch watch(CommandWatch::OnInterrupt::request_stop);
  require_extension("-o", options.output, {".mp4", ".gif"});
  constexpr Measure kSpan{Dimension::time, Sign::positive};
  Video video{.time = quantity_option("--time", options.time, kSpan), .fps = options.fps};
  if (const int most = most_frames_per_second(extension_of(options.output)); video.fps > most) {
    print_warning(fmt::format("--fps: a GIF plays at most {0} frames a second, so this one has {0}", most));
    video.fps = most;
  }
  const PictureRequest request(options);
  const Scene& scene = request.loaded.scene;
  video.duration =
      options.duration.empty()
          ? video_duration(video.time, scene.display.playback_speed.value_or(default_playback_speed(
                                           scene.world, scene.view, request.loaded.solved)))
          : quantity_option("--duration", options.duration, kSpan);
  if (options.orbit) {
    video.turn = 360;
  } else if (scene.view.camera.circling && !scene.view.is_flat()) {
    video.turn = Camera::kDegreesPerSecond * video.duration;
  }
  warn_before_run(request.loaded.solved, video.time);
  OffscreenRenderer offscreen(request);
  finish(export_video(offscreen.spec, video, request.engine, offscreen.renderer, options.output), options,
         watch);
  if (const auto warning = offscreen.font.take_warning()) print_warning(*warning);
}

}  // namespace efield
