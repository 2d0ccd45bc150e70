// The buttons that time the kernels, and the plots of what they found.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/panels/panels.hpp"

namespace efield {
namespace {

ImU32 series_colour(std::size_t index) {
  // From Okabe and Ito's palette, which is safe for colour blindness and shows on dark and light.
  constexpr std::array kColours{rgb(0xcc79a7), rgb(0x009e73), rgb(0xd55e00), rgb(0x56b4e9), rgb(0xe69f00)};
  return im_colour(kColours[index % kColours.size()]);
}

void put_text(ImVec2 at, float align, const std::string& text,
              ImU32 colour = ImGui::GetColorU32(ImGuiCol_TextDisabled)) {
  const ImVec2 size = ImGui::CalcTextSize(text.c_str());
  ImGui::GetWindowDrawList()->AddText({at.x - align * size.x, at.y - 0.5F * size.y}, colour, text.c_str());
}

/// Plots throughput against block size, with a ring around the configuration that is in use.
void draw_curves(std::span<const BlockCurve> curves, int chosen_pixels, int chosen_block) {
  double top = 0;
  int largest = 64;
  for (const BlockCurve& curve : curves) {
    for (const auto& [block, rate] : curve.rates)
      top = std::max(top, rate), largest = std::max(largest, block);
  }
  const double step = round_up_125(top / 4);
  const int ticks = static_cast<int>(std::ceil(top / step));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, px(132));
  ImGui::Dummy(size);
  const Rect area{{corner.x + px(44), corner.y + px(8)},
                  {corner.x + size.x - px(16), corner.y + size.y - px(22)}};
  const auto place = [&](int block, double rate) {
    return im_point({area.low.x + area.size().x * std::log(block / 32.0) / std::log(largest / 32.0),
                     area.high.y - area.size().y * rate / (ticks * step)});
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int tick = 0; tick <= ticks; ++tick) {
    const ImVec2 left = place(32, tick * step);
    list.AddLine(left, place(largest, tick * step), ImGui::GetColorU32(ImGuiCol_Separator));
    put_text({left.x - px(7), left.y}, 1, format_quantity(tick * step / 1e9, Dimension::none));
  }
  for (int block = 32; block <= largest; block *= 2)
    put_text({place(block, 0).x, place(block, 0).y + px(13)}, 0.5F, std::to_string(block));
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const ImU32 colour = series_colour(curves.size() == 1 ? 3 : i);
    for (const auto& [block, rate] : curves[i].rates) {
      list.PathLineTo(place(block, rate));
    }
    list.PathStroke(colour, 0, px(1.8));
    for (const auto& [block, rate] : curves[i].rates) {
      list.AddCircleFilled(place(block, rate), px(2.4), colour);
      if (block == chosen_block && curves[i].pixels_per_thread == chosen_pixels)
        list.AddCircle(place(block, rate), px(6), ImGui::GetColorU32(ImGuiCol_Text), 24, px(1.5));
    }
  }
}

void draw_block_trial(const BlockTrial& trial, const Tuning& in_use) {
  muted_text("G pairs/s by block size; the ring marks the one in use.");
  wrapped_text(fmt::format("Direct field, {} charges", format_count(trial.charges)));
  draw_curves(trial.field, in_use.pixels_per_thread, in_use.field_block);
  ImGui::TextDisabled("Pixels/thread");
  for (std::size_t i = 0; i < trial.field.size(); ++i) {
    ImGui::SameLine(0, px(14));
    ImGui::TextColored(ImColor(series_colour(i)), "%d", trial.field[i].pixels_per_thread);
  }
  wrapped_text(fmt::format("N-body, {} charges", format_count(trial.particles)));
  draw_curves({&trial.nbody, 1}, 0, in_use.nbody_block);
}

/// Plots time against N on logarithmic axes, where N² has twice the slope of N.
void draw_scaling_trial(const ScalingTrial& trial) {
  wrapped_text("Time of a step against the number of charges");
  const std::array curves{std::pair{"All pairs: N²", &trial.direct}, std::pair{"Multipoles: N", &trial.fast}};
  int lowest = 0, highest = -9;  // powers of ten
  for (const auto& [name, curve] : curves) {
    for (const auto& [count, seconds] : *curve) {
      lowest = std::min(lowest, static_cast<int>(std::floor(std::log10(seconds))));
      highest = std::max(highest, static_cast<int>(std::ceil(std::log10(seconds))));
    }
  }
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, px(160));
  ImGui::Dummy(size);
  const Rect area{{corner.x + px(56), corner.y + px(8)},
                  {corner.x + size.x - px(16), corner.y + size.y - px(22)}};
  const auto place = [&](double count, double seconds) {
    return im_point({area.low.x + area.size().x * (std::log10(count) - 3) / 3,
                     area.high.y - area.size().y * (std::log10(seconds) - lowest) / (highest - lowest)});
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int power = lowest; power <= highest; ++power) {
    const double seconds = std::pow(10.0, power);
    const ImVec2 left = place(1e3, seconds);
    list.AddLine(left, place(1e6, seconds), ImGui::GetColorU32(ImGuiCol_Separator));
    put_text({left.x - px(7), left.y}, 1, format_quantity(seconds, Dimension::time));
  }
  for (const auto& [count, label] : {std::pair{1e3, "10³"}, {1e4, "10⁴"}, {1e5, "10⁵"}, {1e6, "10⁶"}})
    put_text({place(count, 1).x, static_cast<float>(area.high.y) + px(13)}, 0.5F, label);
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const ImU32 colour = series_colour(4 - i);
    for (const auto& [count, seconds] : *curves[i].second)
      list.PathLineTo(place(static_cast<double>(count), seconds));
    list.PathStroke(colour, 0, px(1.8));
    for (const auto& [count, seconds] : *curves[i].second)
      list.AddCircleFilled(place(static_cast<double>(count), seconds), px(2.4), colour);
    if (i > 0) ImGui::SameLine(0, px(14));
    ImGui::TextColored(ImColor(colour), "%s", curves[i].first);
  }
}

void draw_bar(const char* name, double seconds, double longest, ImU32 colour) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight());
  ImGui::Dummy(size);
  const float left = at.x + px(40), middle = at.y + 0.5F * size.y;
  const float length = std::max(px(2), static_cast<float>(seconds / longest) * (size.x - px(110)));
  put_text({at.x, middle}, 0, name);
  ImGui::GetWindowDrawList()->AddRectFilled({left, at.y + px(2)}, {left + length, at.y + size.y - px(2)},
                                            colour, px(2));
  put_text({left + length + px(6), middle}, 0, format_quantity(seconds, Dimension::time, 2),
           ImGui::GetColorU32(ImGuiCol_Text));
}

void draw_comparisons(std::span<const Comparison> comparisons) {
  for (const Comparison& comparison : comparisons) {
    const double ratio = comparison.cpu_seconds / comparison.gpu_seconds.value_or(comparison.cpu_seconds);
    wrapped_text(comparison.gpu_seconds
                     ? fmt::format("{}: {}×", comparison.name, format_quantity(ratio, Dimension::none, 2))
                     : comparison.name);
    const double longest = std::max(comparison.cpu_seconds, comparison.gpu_seconds.value_or(0));
    draw_bar("CPU", comparison.cpu_seconds, longest, series_colour(3));
    if (comparison.gpu_seconds) draw_bar("GPU", *comparison.gpu_seconds, longest, series_colour(1));
  }
  if (!comparisons.empty())
    muted_text(comparisons[0].gpu_seconds
                   ? "Fields are 1920×1080."
                   : "Fields are 1920×1080. CUDA cannot be used here, so only the CPU was timed.");
}

void start_comparison(Simulation& simulation, Trials& trials) {
  trials.start([tuning = simulation.engine().tuning](const Progress& progress) {
    const Engine best{make_backend(BackendKind::automatic), tuning};
    const bool has_gpu = best.backend->kind() == BackendKind::cuda;
    return compare_processors({make_backend(BackendKind::cpu)}, has_gpu ? std::optional(best) : std::nullopt,
                              progress);
  });
}

}  // namespace

void draw_trials_section(Simulation& simulation, Trials& trials) {
  const bool cuda = simulation.engine().backend->kind() == BackendKind::cuda;
  const auto trial_button = [&](const char* label, bool enabled, std::string_view help) {
    ImGui::BeginDisabled(!enabled || trials.running());
    const bool pressed = button(label, {-FLT_MIN, 0});
    ImGui::EndDisabled();
    tooltip(help);
    if (pressed) simulation.set_playing(false);  // playback would compete for the processor
    return pressed;
  };
  if (trial_button(
          "Find the best block sizes", cuda,
          "Times both CUDA kernels in each launch shape, and takes the fastest. The CPU has no blocks.")) {
    trials.start([engine = simulation.engine(), movers = simulation.snapshot()->charges.totals.movers](
                     const Progress& progress) { return time_block_sizes(engine, movers, progress); });
  }
  if (trial_button("Compare CPU and GPU", true, "Times the same three jobs on each."))
    start_comparison(simulation, trials);
  if (trial_button("Compare all pairs and multipoles", true,
                   "Times a step by each method, for up to a million charges.")) {
    trials.start([engine = simulation.engine()](const Progress& progress) {
      return time_step_methods(engine, progress);
    });
  }
  if (trials.running()) ImGui::ProgressBar(static_cast<float>(trials.share()), {-FLT_MIN, 0});
  if (trials.blocks && cuda) draw_block_trial(*trials.blocks, simulation.engine().tuning);
  if (trials.scaling) draw_scaling_trial(*trials.scaling);
  draw_comparisons(trials.comparisons);
}

void collect_trials(Simulation& simulation, SceneView& scene_view, Trials& trials, Notices& notices) {
  auto result = trials.take();
  if (!result) return;
  if (auto* comparisons = std::get_if<std::vector<Comparison>>(&*result)) {
    trials.comparisons = std::move(*comparisons);
    return;
  }
  if (auto* scaling = std::get_if<ScalingTrial>(&*result)) {
    trials.scaling = std::move(*scaling);
    return;
  }
  trials.blocks = std::get<BlockTrial>(std::move(*result));
  const Engine& engine = simulation.engine();
  Tuning best = trials.blocks->best;
  best.method = engine.tuning.method;
  use_engine(simulation, scene_view, engine.with_tuning(best));
  notices.inform(fmt::format(
      "Now in use: blocks of {} with {} pixels a thread for the field, and of {} for the N-body kernel.",
      best.field_block, best.pixels_per_thread, best.nbody_block));
}

}  // namespace efield
