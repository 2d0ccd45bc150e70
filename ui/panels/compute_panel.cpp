#include <fmt/core.h>

#include <algorithm>

#include "platform/errors.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

void tuning_row(const char* label, int& value, const std::vector<int>& legal, std::string_view help) {
  std::vector<std::string> names(legal.size());
  std::ranges::transform(legal, names.begin(), [](int number) { return std::to_string(number); });
  if (const auto picked = choice_row(label, names, std::ranges::find(legal, value) - legal.begin(), help))
    value = legal[*picked];
}

void report_rows(const KernelReport& report, std::string_view per) {
  if (report.seconds <= 0) return;
  value_row("Time", fmt::format("{} {}", format_quantity(report.seconds, Dimension::time), per),
            "The time that the kernel took.");
  value_row("Rate", format_quantity(report.pairs / report.seconds / 1e9, Dimension::none) + " G pairs/s",
            "A pair is one charge acting on one pixel or one other charge.");
  if (report.registers == 0) return;
  value_row("Occupancy", fmt::format("{:.0f}%, {} registers", 100 * report.occupancy, report.registers),
            "The share of a multiprocessor's threads that this block size and register count keep resident. "
            "Higher is not always faster.");
}

void draw_backend_choice(Simulation& simulation, SceneView& scene_view, Notices& notices,
                         CommandQueue& commands, const Engine& engine) {
  const std::array<std::string, 3> names{"Whichever is quicker", "CUDA", "CPU"};  // as in BackendKind
  const BackendKind current = engine.automatic ? BackendKind::automatic : engine.backend->kind();
  const auto picked = choice_row(
      "Back end", names, static_cast<std::size_t>(current),
      "Where the field and the motion are computed. A GPU is quicker, except at moving a few charges.");
  muted_text(engine.backend->description());
  if (!picked) return;
  commands.defer(
      [&simulation, &scene_view, &notices, kind = static_cast<BackendKind>(*picked), tuning = engine.tuning] {
        try {
          use_engine(simulation, scene_view, Engine::of_kind(kind, tuning));
        } catch (const BackendError& error) {
          notices.warn(fmt::format("CUDA cannot be used: {}.", error.what()));
        }
      });
}

void draw_field_report(SceneView& scene_view) {
  const LiveField& field = scene_view.field();
  if (!scene_view.drawing().list.needs_field()) return muted_text("No layer that is shown needs it.");
  report_rows(field.cost().kernel, "a picture");
  if (field.cost().kernel.fast)
    muted_text("The fast method is in use: it interpolates the field of distant charges.");
  if (field.cost().route == FieldRoute::cuda_interop)
    muted_text("It writes straight into OpenGL's pixel buffer, through CUDA interop.");
  if (field.cost().route == FieldRoute::cuda_through_host)
    muted_text("Interop is unavailable here, so the field is copied through the host.");
  if (field.cost().route == FieldRoute::background)
    muted_text("It takes longer than a frame, so it is worked out in the background.");
  if (field.stride() > 1)
    muted_text(fmt::format("Showing one pixel in {0}×{0} until the rest is ready.", field.stride()));
}

void draw_step_report(const KernelReport& report) {
  value_row("Steps by", report.fast ? "Fast multipole method" : "All pairs",
            "The time of all pairs grows as N², and that of the multipole method as N. A few hundred charges "
            "always use all pairs.");
  report_rows(report, "a step");
  if (report.fast) muted_text("The rate is that of a direct sum that took as long.");
}

}  // namespace

void use_engine(Simulation& simulation, SceneView& scene_view, const Engine& engine) {
  const Engine legal = engine.with_tuning(engine.tuning);
  scene_view.set_engine(legal);
  simulation.set_engine(legal);
}

void draw_compute_section(Simulation& simulation, SceneView& scene_view, Notices& notices,
                          CommandQueue& commands) {
  const Engine engine = simulation.engine();
  draw_backend_choice(simulation, scene_view, notices, commands, engine);
  const bool cuda = engine.backend->kind() == BackendKind::cuda;
  const TuningChoices legal = engine.backend->choices(engine.tuning.pixels_per_thread);
  Tuning tuning = engine.tuning;

  const std::array<std::string, 3> methods{"Whichever is quicker", "Direct", "Fast"};
  if (const auto method = choice_row(
          "Method", methods, static_cast<std::size_t>(tuning.method),
          "The direct method sums every pair. The fast one groups distant charges, and errs by 0.01% of the "
          "field and 0.1% of the forces."))
    tuning.method = static_cast<SumMethod>(*method);

  bold_text("Field kernel");
  ImGui::PushID("field");
  if (cuda) {
    tuning_row("Block size", tuning.field_block, legal.field_block,
               "Threads in a block of the direct kernel. Its registers set the largest.");
    tuning_row("Pixels/thread", tuning.pixels_per_thread, legal.pixels_per_thread,
               "More pixels share each charge's loads, and cost more registers.");
  }
  draw_field_report(scene_view);
  ImGui::PopID();

  bold_text("N-body kernel");
  if (cuda)
    tuning_row("Block size", tuning.nbody_block, legal.nbody_block,
               "Threads in a block of the cooperative grid.");
  if (!simulation.snapshot()->has_movers) {
    muted_text("Nothing is free to move.");
  } else if (simulation.cost_per_step().pairs > 0) {
    draw_step_report(simulation.cost_per_step());
    if (cuda && simulation.cost_per_step().registers == 0) muted_text("The CPU takes this scene's steps.");
  } else if (!simulation.busy()) {
    simulation.step_once(0);
  }
  if (scene_view.markers_from_device())
    muted_text("The charges stay on the GPU from here to the field and their markers.");
  if (tuning != engine.tuning)
    commands.defer([&simulation, &scene_view, retuned = engine.with_tuning(tuning)] {
      use_engine(simulation, scene_view, retuned);
    });
}

}  // namespace efield
