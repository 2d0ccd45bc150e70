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
#include "render/export/slides.hpp"
#include "scene/examples.hpp"
#include "ui/editor/playlist.hpp"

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

void apply_options(const Options& options, Scene& scene) {
  apply_view_options(options, scene);
  if (options.layers) scene.display.layers = layers_option(*options.layers);
  scene.display.theme = named<ThemeKind>(kThemeNames, options.theme).value_or(scene.display.theme);
}

Engine engine_for(const Options& options) {
  return Engine::of_kind(options.backend, {.method = options.method}, print_warning);
}

/// The scene with the command-line options applied, and the engine that computes it.
struct PictureRequest {
  glm::ivec2 size;
  SolvedScene loaded;
  Engine engine;

  PictureRequest(const Options& options, SolvedScene scene)
      : size(picture_size(options)), loaded(std::move(scene)) {
    apply_options(options, loaded.scene);
    engine = engine_for(options);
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

void render_slides(Slides slides, const Options& options, CommandWatch& watch) {
  slides.size = picture_size(options);
  slides.adjust = [&](Scene& scene) { apply_options(options, scene); };
  const OffscreenContext context;
  const Font font;
  PictureRenderer renderer(font, engine_for(options));
  finish(export_slides(std::move(slides), renderer, options.output), options, watch);
  if (const auto warning = font.take_warning()) print_warning(*warning);
}

void render_folder(const Options& options, CommandWatch& watch) {
  if (extension_of(options.output) != ".pdf" || options.step)
    throw InputError(options.scene + ": a folder is rendered to a .pdf, and without --step");
  const Playlist lecture = Playlist::for_source(options.scene);
  render_slides(
      {.scene_count = lecture.slides.size(),
       .scene = [&](std::size_t i) { return load_scene_with_field(lecture.slides[i].source).scene; },
       .title = lecture.name()},
      options, watch);
}

/// The index of the step that --step names, if it names one.
std::optional<std::size_t> step_option(const Options& options, const Scene& scene) {
  const std::size_t count = scene.lesson.steps.size();
  if (options.step.value_or(0) == 0) return std::nullopt;
  if (std::cmp_greater(*options.step, std::max<std::size_t>(count, 1)))
    throw InputError(fmt::format("--step {}: {} has {} step{}", *options.step, options.scene, count,
                                 count == 1 ? "" : "s"));
  return count == 0 ? std::nullopt : std::optional<std::size_t>(*options.step - 1);
}

}  // namespace

void render_command(const Options& options) {
  CommandWatch watch(CommandWatch::OnInterrupt::request_stop);
  require_extension("-o", options.output, {".png", ".svg", ".pdf", ".npy"});
  const std::string extension = extension_of(options.output);
  if (std::error_code ignored;
      std::filesystem::is_directory(options.scene, ignored) && !example_text(options.scene))
    return render_folder(options, watch);
  picture_size(options);  // so that bad usage is reported before a large scene is read
  SolvedScene loaded = load_scene_with_field(options.scene);
  const std::optional<std::size_t> step = step_option(options, loaded.scene);
  if (step && extension == ".npy")
    throw InputError("--step: a .npy holds the field of the scene as it is saved");
  if (step || (!options.step && extension == ".pdf" && !loaded.scene.lesson.steps.empty())) {
    return render_slides({.scene = [&](std::size_t /*index*/) { return loaded.scene; },
                          .only_step = step,
                          .title = loaded.scene.title},
                         options, watch);
  }
  const PictureRequest request(options, std::move(loaded));
  if (extension == ".npy") {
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
  const PictureRequest request(options, load_scene_with_field(options.scene));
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
