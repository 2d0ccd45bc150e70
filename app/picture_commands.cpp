#include <fmt/format.h>

#include "app/command_watch.hpp"
#include "app/commands.hpp"
#include "app/cpu_fallback.hpp"
#include "app/egl_context.hpp"
#include "physics/pace.hpp"
#include "platform/errors.hpp"
#include "render/export.hpp"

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
    const bool colours = layer == Layer::strength || layer == Layer::potential;
    if (colours && (layers.has(Layer::strength) || layers.has(Layer::potential)) && !layers.has(*layer)) {
      fmt::print(stderr, "efield: warning: strength and potential both colour every pixel; showing {}\n",
                 name);
    }
    layers.set(*layer, true);
  }
  return layers;
}

/// The scene with the options applied, and the means to compute it.
struct Subject {
  glm::ivec2 size;
  SolvedScene solved;
  Engine engine;

  explicit Subject(const Options& options)
      : size(picture_size(options)), solved(load_scene_with_field(options.scene)) {
    Display& display = solved.scene.display;
    if (options.layers) display.layers = layers_option(*options.layers);
    display.theme = named<ThemeKind>(kThemeNames, options.theme).value_or(display.theme);
    engine = {make_backend(options.backend), {.method = options.method}};
  }
};

/// An offscreen context with a renderer in it.
struct Studio {
  EglContext context;
  Font font;
  PictureRenderer renderer;
  FigureSpec spec;

  explicit Studio(const Subject& subject)
      : renderer(font, subject.engine),
        spec(figure_of(subject.solved.scene, subject.size.x, subject.size.y, renderer.evaluator(),
                       subject.solved.sources)) {}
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
  const Subject subject(options);
  if (extension_of(options.output) == ".npy") {
    const auto& [scene, sources] = subject.solved;
    return finish(export_npy(make_snapshot(scene.world, 0, sources),
                             {scene.view, subject.size.x, subject.size.y}, subject.engine, options.output),
                  options, watch);
  }
  Studio studio(subject);
  finish(export_picture(studio.spec, studio.renderer, options.output), options, watch);
}

void record_command(const Options& options) {
  CommandWatch watch(CommandWatch::OnInterrupt::request_stop);
  require_extension("-o", options.output, {".mp4", ".gif"});
  constexpr Measure kSpan{Dimension::time, Sign::positive};
  Film film{.time = quantity_option("--time", options.time, kSpan), .fps = options.fps};
  const Subject subject(options);
  const Scene& scene = subject.solved.scene;
  film.duration =
      options.duration.empty()
          ? film_duration(film.time,
                          scene.display.playback_speed.value_or(watchable_speed(scene.world, scene.view)))
          : quantity_option("--duration", options.duration, kSpan);
  Studio studio(subject);
  finish(export_video(studio.spec, film, subject.engine, studio.renderer, options.output), options, watch);
}

}  // namespace efield
